import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { BLUEPILL } from '../../src/boards/bluepill/board.ts';
import { type BuiltFirmware, buildFirmware } from '../../src/boards/build.ts';
import { savedStorage } from '../../src/boards/saved-storage.ts';
import { rigFor, verifyFirmware } from '../../src/boards/verify.ts';
import { botInput, firstTicks, randomInput } from '../../src/boards/verify-input.ts';
import { MARK_SHOWN, MARK_TICK } from '../../src/drivers/hardware.ts';
import { runFor } from '../../src/emulator/virtual-board.ts';
import { buttonBit } from '../../src/kit/input.ts';
import { frameToText } from '../../src/runtime/frame.ts';
import { Session } from '../../src/runtime/session.ts';
import { PowerCut, SAVES_BYTES } from './bluepill/flash.ts';
import { VirtualBluePill } from './bluepill/virtual-bluepill.ts';
import { builtIn, hold, scratchFolder, tap, whilst } from './rigs.ts';

const folder = scratchFolder();
let snake: BuiltFirmware;
let arcade: BuiltFirmware;

beforeAll(async () => {
  const build = (name, ids) => buildFirmware(BLUEPILL, { games: ids.map(builtIn) }, join(folder, name));
  snake = await build('snake', ['snake']);
  arcade = await build('arcade', ['maze', 'snake', 'dino']);
});

function powerOn(built, { sensor = undefined, storage = undefined, save = undefined, ...options } = {}) {
  const rig = { ...rigFor(built.plan, SAVES_BYTES, sensor), ...(storage && { storage }) };
  const board = new VirtualBluePill(readFileSync(built.files[0]), rig, options);
  onTestFinished(() => board.close());
  const { setup } = built.plan;
  const saves = [];
  const games = setup.games.map((game) => ({ ...game, ...(save && { save }) }));
  const session = new Session({ ...setup, games }, (_, data) => saves.push(data));
  const play = (inputs) => {
    const verdict = verifyFirmware(board, session, inputs, { hasSensor: sensor !== undefined });
    expect([verdict.failure, ...rig.panel.faults]).toEqual([undefined]);
    return verdict;
  };
  return { board, session, panel: rig.panel, saves, play };
}

/** Plays Snake from its title to that many meals, and ends the game. */
function* eatAndEnd(session, meals) {
  yield* hold(20);
  yield* whilst(() => session.context.score < meals, botInput(session));
  yield* hold(2);
  yield* tap('end');
}

function countMarks(board, mark, milliseconds) {
  const end = board.milliseconds + milliseconds;
  let count = 0;
  while (board.milliseconds < end) if (board.runToMark(end - board.milliseconds) === mark) count++;
  return count;
}

describe('frames equal those of Node', () => {
  test('in Snake, through meals, End and a second game', () => {
    const { session, board, play } = powerOn(snake);
    const verdict = play(
      (function* () {
        yield* eatAndEnd(session, 3);
        expect(session.context.outcome).toBe('lost');
        yield* firstTicks(botInput(session), 100);
        expect(session.context.inPlay).toBe(true);
      })(),
    );
    expect(verdict.framesCompared).toBeGreaterThan(200);
    expect(board.peakStack(snake.memory.ram)).toBeLessThanOrEqual(snake.memory.stack);
  });

  test('in the launcher and in each of its games, which End leaves', () => {
    const { session, board, play } = powerOn(arcade, { sensor: 'bmx055' });
    const places = [];
    play(
      (function* () {
        for (let game = 0; game < 3; game++) {
          yield* [...hold(20), ...tap('a')];
          places.push(session.machine.place);
          yield* firstTicks(botInput(session), 120);
          yield* whilst(() => session.machine.place !== 0, hold(70, 'end'));
          yield* [...hold(20), ...tap('down')];
        }
      })(),
    );
    expect(places).toEqual([1, 2, 3]);
    expect(board.peakStack(arcade.memory.ram)).toBeLessThanOrEqual(arcade.memory.stack);
    expect(arcade.memory.stack).toBeLessThan(1.5 * board.peakStack(arcade.memory.ram));
  });

  test('under random tilt and presses, with an MPU-6050', () => {
    const verdict = powerOn(arcade, { sensor: 'mpu6050' }).play(firstTicks(randomInput(7), 600));
    expect(verdict.framesCompared).toBeGreaterThan(500);
  });
});

test.each([
  { hasCrystal: true, megahertz: 72 },
  { hasCrystal: false, megahertz: 64 },
])('at $megahertz MHz, ticks come 60 a second, tones are true and the bus keeps its timing to the cycle', (clock) => {
  const exact = powerOn(snake, { hasCrystal: clock.hasCrystal, sensor: 'bmx055', cyclesPerReading: 1 }).board;
  countMarks(exact, MARK_TICK, 500);
  expect(exact.clocks.megahertz).toBe(clock.megahertz);
  expect(exact.bus.bytes).toBeGreaterThan(50);
  expect(exact.wires.shortestPeriod).toBeCloseTo(2510, -2);

  const { board, session, play } = powerOn(snake, clock);
  play([...hold(20), ...hold(2, 'down')]);
  expect(session.context.sound.hertz).toBeGreaterThan(0);
  expect(board.toneHertz / session.context.sound.hertz).toBeCloseTo(1, 2);
  expect(Math.abs(countMarks(board, MARK_TICK, 3000) - 180)).toBeLessThanOrEqual(1);
  expect(board.toneHertz).toBe(0);
});

test('it reaches 72 MHz when a bootloader has left the PLL running', () => {
  const { board } = powerOn(snake, { isLeftOnPll: true });
  expect([board.runToMark(500), board.clocks.megahertz]).toEqual([MARK_TICK, 72]);
});

// In milliseconds from a tick: up, down, up and so on.
test.each([
  ['a tap between two ticks', [3, 3]],
  ['a press and a release that bounce across a tick', [15, 0.5, 0.5, 32.5, 3, 1]],
])('%s is one press', (_, phases) => {
  const { board, session, play } = powerOn(snake);
  play(hold(30));
  for (const [index, milliseconds] of phases.entries()) {
    board.setButtons(index % 2 === 1 ? buttonBit('down') : 0);
    runFor(board, milliseconds);
  }
  board.setButtons(0);
  countMarks(board, MARK_SHOWN, 100);
  for (const input of tap('down')) session.tick(input);
  const menuOf = (frame) => frameToText(frame).split('\n').slice(36);
  expect(menuOf(board.frame())).toEqual(menuOf(session.draw()));
});

describe('saves', () => {
  const storageWith = (save) =>
    savedStorage({ ...snake.plan.setup, games: [{ ...builtIn('snake'), save }] }, SAVES_BYTES);

  test('alternate between the pages, are erased only outside play, and come back after power-on', () => {
    const { board, session, saves, play } = powerOn(snake);
    const inPlayAtErase = [];
    board.flash.onErase = () => inPlayAtErase.push(session.context.inPlay);
    play(
      (function* () {
        yield* eatAndEnd(session, 1);
        yield* whilst(() => !session.context.inPlay, botInput(session));
        yield* eatAndEnd(session, 2);
      })(),
    );
    expect([board.flash.erasedPages, inPlayAtErase, board.flash.isLocked]).toEqual([[0, 1], [false, false], true]);
    powerOn(snake, { storage: board.storage, save: saves.at(-1) }).play(hold(20));
    expect(() => powerOn(snake, { storage: board.storage }).play(hold(20))).toThrow();
  });

  test('a power cut in the erase, the middle or the last write of a save leaves the save before', () => {
    const first = powerOn(snake);
    first.play(eatAndEnd(first.session, 1));
    const before = { storage: first.board.storage, save: first.saves.at(-1) };
    expect(before.storage).toEqual(storageWith(before.save));
    const steps = first.board.flash.operations;
    for (const step of [0, steps >> 1, steps - 1]) {
      const { board, session, play } = powerOn(snake, before);
      board.flash.cutPowerAt = step;
      expect(() => play(eatAndEnd(session, 2))).toThrow(PowerCut);
      powerOn(snake, { storage: board.storage, save: before.save }).play(hold(15));
    }
  });
});

describe('faults of the bus', () => {
  test.each([
    ['on a bus with pull-ups', true],
    ['and no pull-ups', false],
  ])('with no display %s, it keeps ticking and blinks, and shows the game once there is one', (_, hasPullUps) => {
    const { board, panel, play } = powerOn(snake);
    board.bus.unplug(panel);
    board.wires.hasPullUps = hasPullUps;
    const leds = [];
    play(
      (function* () {
        for (const input of hold(128)) {
          yield input;
          if (board.isLedOn !== (leds.at(-1) ?? false)) leds.push(board.isLedOn);
        }
        board.wires.hasPullUps = true;
        board.bus.plug(panel);
        yield* hold(30);
      })(),
    );
    expect([leds, board.isLedOn]).toEqual([[true, false, true, false], false]);
  });

  test('a device that holds SDA low from power-on is clocked free', () => {
    const { board, play } = powerOn(snake);
    board.wires.stuckClocks = 8;
    expect(play(hold(30)).framesCompared).toBeGreaterThan(10);
  });
});
