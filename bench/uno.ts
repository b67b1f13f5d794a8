// The Uno's figures, in emulated cycles with bus time charged. Every frame that is timed is also compared with Node's.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { firstTicks } from '../src/boards/verify-input.ts';
import { PACKAGE_ROOT } from '../src/compiler/package-root.ts';
import { CYCLES_PER_MILLISECOND } from '../src/emulator/uno.ts';
import { runFor } from '../src/emulator/virtual-board.ts';
import { TOP_SPEED } from '../src/games/dino/arcade.ts';
import type { Dino } from '../src/games/dino/scenes.ts';
import type { Maze } from '../src/games/maze/maze.ts';
import { type InputFrame, NO_INPUT } from '../src/runtime/input-frame.ts';
import type { Session } from '../src/runtime/session.ts';
import {
  buildUno,
  COMPILERS,
  chain,
  hold,
  opening,
  powerOn,
  taps,
  type UnoFirmware,
} from '../test/support/uno-firmware.ts';
import type { Row } from './row.ts';

const GAMES = ['maze', 'snake', 'dino'];
const TICK_MILLISECONDS = 1000 / 60;
const LONGEST_RUN = 400_000;
const TICKS_AT_TOP_SPEED = 3000;
/** Classic stops speeding up at this delay. */
const SHORTEST_DELAY = 1500;
/** Snake's mean is taken over each stretch of this many meals, and the worst stretch counts. */
const MEALS_A_STRETCH = 30;

interface TimedFrame {
  /** All the time for which the tick kept the CPU or the bus busy. */
  readonly milliseconds: number;
  readonly busBytes: number;
  readonly score: number;
}

interface Scenario {
  readonly game: string;
  /** Asked after each tick in play but the first, which is a change of scene. */
  counts(session: Session): boolean;
  isDone(session: Session, frames: readonly TimedFrame[]): boolean;
}

function timeFrames(firmware: UnoFirmware, { game, counts, isDone }: Scenario): TimedFrame[] {
  const { uno, session, verify } = powerOn(firmware, 'bmx055');
  const frames: TimedFrame[] = [];
  // Input is asked for as each tick begins, so one turn of this loop spans exactly one tick of the firmware.
  function* timed(): Generator<InputFrame> {
    while (!isDone(session, frames)) {
      const [cycles, bytes, wasInPlay] = [uno.busyCycles, uno.bus.bytes, session.context.inPlay];
      yield session.botInput();
      if (!wasInPlay || !session.context.inPlay || !counts(session)) continue;
      const milliseconds = (uno.busyCycles - cycles) / CYCLES_PER_MILLISECOND;
      frames.push({ milliseconds, busBytes: uno.bus.bytes - bytes, score: session.context.score });
    }
  }
  const start = session.context.hasLauncher ? opening(GAMES.indexOf(game)) : [];
  const { failure } = verify(chain(start, firstTicks(timed(), LONGEST_RUN)));
  if (failure || !isDone(session, frames)) throw new Error(`${game}: ${failure ?? 'The bot did not get far enough.'}`);
  return frames;
}

const mean = (frames: readonly TimedFrame[], figure: keyof TimedFrame = 'milliseconds'): number =>
  frames.reduce((total, frame) => total + frame[figure], 0) / frames.length;
const worst = (frames: readonly TimedFrame[]): number =>
  frames.reduce((most, frame) => Math.max(most, frame.milliseconds), 0);

function mazeRows(firmware: UnoFirmware, image: string): Row[] {
  let place = '';
  const frames = timeFrames(firmware, {
    game: 'maze',
    counts(session) {
      const { x, y } = (session.game as Maze).roll;
      const before = place;
      place = `${x.position},${y.position}`;
      return place !== before;
    },
    isDone: (session) => session.context.score === 1,
  });
  const name = `Maze level 1, a pixel a tick, ${image}`;
  return [
    { name: `${name}: mean (single-purpose C: 0.52)`, value: mean(frames), unit: 'ms', atMost: 0.8 },
    { name: `${name}: on the bus`, value: mean(frames, 'busBytes'), unit: 'B a frame' },
  ];
}

function snakeRows(firmware: UnoFirmware): Row[] {
  const frames = timeFrames(firmware, {
    game: 'snake',
    counts: () => true,
    isDone: (session) => session.context.outcome === 'won',
  });
  const stretchOf = (frame: TimedFrame): number => Math.floor(frame.score / MEALS_A_STRETCH);
  const stretches = [...new Set(frames.map(stretchOf))].map((index) =>
    frames.filter((frame) => stretchOf(frame) === index),
  );
  const name = 'Snake, fast, to a full field';
  const dearest = Math.max(...stretches.map((stretch) => mean(stretch)));
  return [
    { name: `${name}: mean at the dearest length`, value: dearest, unit: 'ms', atMost: 1.5 },
    { name: `${name}: worst`, value: worst(frames), unit: 'ms', atMost: 4 },
  ];
}

function dinoRows(firmware: UnoFirmware, mode: string): Row[] {
  const frames = timeFrames(firmware, {
    game: 'dino',
    counts({ game }) {
      const { isArcade, arcade, classic } = game as Dino;
      return isArcade ? arcade.speed === TOP_SPEED : classic.delay <= SHORTEST_DELAY;
    },
    isDone: (_, timed) => timed.length === TICKS_AT_TOP_SPEED,
  });
  const name = `Dino ${mode} at top speed`;
  const late = frames.filter((frame) => frame.milliseconds > TICK_MILLISECONDS);
  return [
    { name: `${name}: mean`, value: mean(frames), unit: 'ms', atMost: 8 },
    { name: `${name}: worst`, value: worst(frames), unit: 'ms' },
    { name: `${name}: late`, value: late.length, unit: 'ticks', atMost: 0 },
  ];
}

/** The tilt comes at each millisecond of a tick in turn. The sensor's own low-pass filter is not modelled. */
function worstLatency(maze: UnoFirmware): number {
  const latencies = Array.from({ length: 17 }, (_, phase) => {
    const { uno, verify } = powerOn(maze, 'bmx055');
    verify(chain(hold(NO_INPUT, 20), taps('a', 'a')));
    runFor(uno, phase);
    const [still, tiltedAt] = [uno.frame().pixels, uno.milliseconds];
    uno.setTilt(981, 0);
    while (Buffer.compare(uno.frame().pixels, still) === 0 && uno.milliseconds < tiltedAt + 1000) runFor(uno, 0.05);
    return uno.milliseconds - tiltedAt;
  });
  return Math.max(...latencies);
}

/** The whole command, with Node's start and the loading of the compiler. */
function buildSeconds(compiler: string): number {
  const folder = mkdtempSync(join(tmpdir(), 'oledcade-bench-'));
  const command = ['bin/oledcade.js', 'build', ...GAMES, '--board', 'uno', '--compiler', compiler, '--out', folder];
  try {
    const start = performance.now();
    execFileSync(process.execPath, command, { cwd: PACKAGE_ROOT });
    return (performance.now() - start) / 1000;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Unless a row says otherwise, a game runs in the image of all three, which has the least RAM to spare. */
async function rowsFor(compiler: string): Promise<Row[]> {
  const maze = await buildUno(['maze'], { compiler });
  const all = await buildUno(GAMES, { compiler });
  const others = await buildUno(GAMES, { compiler, option: ['snake.speed=fast', 'dino.mode=classic'] });
  const image = 'Maze, Snake, Dino and launcher';
  return [
    ...mazeRows(maze, 'alone'),
    ...mazeRows(all, 'among three'),
    ...snakeRows(others),
    ...dinoRows(all, 'arcade'),
    ...dinoRows(others, 'classic'),
    { name: 'Full tilt to the first changed pixel: worst', value: worstLatency(maze), unit: 'ms', atMost: 35 },
    { name: 'Maze alone, both modes: flash', value: maze.memory.flash, unit: 'B', atMost: 14 * 1024 },
    { name: `${image}: flash`, value: all.memory.flash, unit: 'B', atMost: 23_830 },
    { name: `${image}: RAM with worst stack`, value: all.memory.ram + all.memory.stack, unit: 'B', atMost: 1900 },
    { name: `${image}: copy of the panel in that`, value: all.copiedPages * 128, unit: 'B' },
    { name: `${image}: build`, value: buildSeconds(compiler), unit: 's', atMost: 10 },
  ];
}

export async function measure(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const compiler of COMPILERS)
    rows.push(...(await rowsFor(compiler)).map((row) => ({ ...row, name: `${compiler}: ${row.name}` })));
  return rows;
}
