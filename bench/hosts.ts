// The browser, the terminal and headless runs. `npm run bench` builds dist/ first.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { spawn } from '@lydell/node-pty';
import { PACKAGE_ROOT } from '../src/compiler/package-root.ts';
import { GAMES } from '../src/games/index.ts';
import type { GameDefinition } from '../src/kit/game.ts';
import { runHeadless } from '../src/runtime/headless.ts';
import { NO_INPUT } from '../src/runtime/input-frame.ts';
import { Session } from '../src/runtime/session.ts';
import { TICKS_PER_SECOND } from '../src/runtime/tick-clock.ts';
import { readWebApp } from '../src/server/web-app.ts';
import { Painter } from '../src/terminal/painter.ts';
import { SessionSource } from '../src/terminal/session-source.ts';
import { compose } from '../src/terminal/view.ts';
import { firstLoads, kilobytesOf, MOST_FIRST_KILOBYTES } from '../test/support/first-load.ts';
import { median, type Row } from './row.ts';

const BIN = join(PACKAGE_ROOT, 'bin', 'oledcade.js');
const STARTS = 21;
const RUNS = 3;
/** Such as NODE_EXTRA_CA_CERTS can triple the start of a bare Node, which would flatter ours. */
const PLAIN_ENV = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_')));
const MINUTE = 60 * TICKS_PER_SECOND;

export async function measure(): Promise<Row[]> {
  return [...(await pageSizes()), ...(await startUp()), ...GAMES.map(headlessSpeed), ...GAMES.map(memoryGrowth)];
}

/** The heaviest first visit: that to the launcher or to a game. */
async function pageSizes(): Promise<Row[]> {
  const files = new Map([...readWebApp()].filter(([path]) => !path.startsWith('studio/')));
  return [
    {
      name: 'player page, gzipped',
      value: Math.max(...(await firstLoads()).values()),
      unit: 'KB',
      atMost: MOST_FIRST_KILOBYTES,
    },
    { name: 'web app with the editor, gzipped', value: kilobytesOf(files, files.keys()), unit: 'KB' },
  ];
}

function timeBareNode(): number {
  const start = performance.now();
  execFileSync(process.execPath, ['-e', '0'], { env: PLAIN_ENV });
  return performance.now() - start;
}

/** From starting `oledcade play` on a pseudo-terminal until the bottom of its first picture arrives. */
function timeFirstFrame(dataFolder: string): Promise<number> {
  const start = performance.now();
  const env = { ...PLAIN_ENV, TERM: 'xterm-256color', OLEDCADE_DATA_DIR: dataFolder };
  const child = spawn(process.execPath, [BIN, 'play'], { cols: 80, rows: 24, env });
  let output = '';
  let ms: number | undefined;
  child.onData((text) => {
    output += text;
    if (ms !== undefined || !output.includes('╯')) return;
    ms = performance.now() - start;
    child.write('q');
  });
  return new Promise((resolve, reject) => child.onExit(() => (ms ? resolve(ms) : reject(new Error(output)))));
}

async function startUp(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), 'oledcade-bench-'));
  const bare: number[] = [];
  const play: number[] = [];
  // By turns, so that a busy spell slows both alike.
  for (let start = 0; start < STARTS; start++) {
    bare.push(timeBareNode());
    play.push(await timeFirstFrame(folder));
  }
  rmSync(folder, { recursive: true });
  return [
    { name: 'bare node', value: median(bare), unit: 'ms' },
    { name: 'play, first frame', value: median(play), unit: 'ms' },
    { name: 'play, first frame against bare node', value: median(play) / median(bare), unit: 'times', atMost: 4 },
  ];
}

/** The loop of `oledcade run`, with the bot and the hash, for ten minutes of ticks. A shorter game is repeated. */
function headlessSpeed(definition: GameDefinition): Row {
  const rates = Array.from({ length: RUNS }, (_, run) => {
    const session = () => new Session({ games: [{ definition }], seed: run + 1 });
    const start = performance.now();
    let frames = 0;
    while (frames < 10 * MINUTE) frames += runHeadless(session(), { input: 'bot', ticks: 10 * MINUTE }).ticks;
    return (frames * 1000) / (performance.now() - start);
  });
  return { name: `${definition.id}, headless with its bot`, value: median(rates), unit: 'frames/s', atLeast: 20_000 };
}

function liveBytes(): number {
  if (!globalThis.gc) throw new Error('Memory is measured with node --expose-gc, as `npm run bench` starts it.');
  // Buffers are freed one collection after their objects.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** An hour of the bot in the terminal player, painted once a second, after five minutes in which the code warms up. */
function memoryGrowth(definition: GameDefinition): Row {
  const source = new SessionSource(new Session({ games: [{ definition }], seed: 1 }), { input: 'bot' });
  const painter = new Painter(true);
  const playFor = (minutes: number): number => {
    for (let tick = 0; tick < minutes * MINUTE; tick++) {
      source.tick(NO_INPUT);
      if (tick % TICKS_PER_SECOND > 0) continue;
      painter.paint(compose(source.draw(), source.caption(false), { columns: 80, rows: 24 }));
    }
    return liveBytes();
  };
  const before = playFor(5);
  const growth = (playFor(60) - before) / 1000;
  return { name: `${definition.id}, memory gained in an hour`, value: growth, unit: 'KB', atMost: 250 };
}
