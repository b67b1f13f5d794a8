// Each game's real firmware against Node. Chips and sensors are paired up here; `npm run verify-all` tries every pair.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { botGame, botInput, firstTicks } from '../../src/boards/verify-input.ts';
import { BUILT_IN_LEVELS } from '../../src/games/maze/built-in.ts';
import { COLUMNS, HEIGHT, ROWS, WIDTH } from '../../src/games/maze/formats/level.ts';
import { writeMaze } from '../../src/games/maze/formats/maze-format.ts';
import { buildUno, COMPILERS, powerOn } from '../support/uno-firmware.ts';

const folder = mkdtempSync(join(tmpdir(), 'oledcade-packs-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function play(name, flags, sensor, moves) {
  const firmware = await buildUno([name], flags);
  const { uno, rig, session, verify } = powerOn(firmware, sensor);
  const verdict = verify(moves(session));
  expect([verdict.failure, rig.panel.faults]).toEqual([undefined, []]);
  expect(uno.peakStack).toBeLessThanOrEqual(firmware.memory.stack);
  return { verdict, session };
}

const wholeGame = (session) => firstTicks(botGame(session), 20_000);

test.each([
  ['bmx055', { mode: 'classic' }],
  [
    'mpu6050',
    { mode: 'marble', display: 'sh1106', compiler: 'builtin', rotate: true, swapAxes: true, invertX: true, lang: 'ru' },
  ],
])('the bot wins the maze by tilt alone, with a %s and %j', async (sensor, flags) => {
  const { session } = await play('maze', flags, sensor, wholeGame);
  expect([session.context.score, session.machine.input.usesButtons]).toEqual([5, false]);
});

test.each([
  ['snake', 'bmx055', { display: 'sh1106' }],
  ['snake', undefined, { mode: 'courses', compiler: 'builtin' }],
  ['hopper', undefined, { compiler: 'builtin' }],
  ['dino', 'mpu6050', { mode: 'arcade' }],
  ['dino', undefined, { mode: 'classic', rows: 32, compiler: 'builtin' }],
])('3,000 ticks of %s, with the sensor %s and %j', async (name, sensor, flags) => {
  const { verdict, session } = await play(name, flags, sensor, (running) => firstTicks(botInput(running), 3000));
  expect(verdict.ticksInPlay).toBeGreaterThan(2000);
  expect(session.context.score).toBeGreaterThan(3);
});

/** The five levels as they are and in three mirrors, over and over with a mark in the frame to keep them distinct. */
function packFile(count) {
  const levels = Array.from({ length: count }, (_, index) => {
    const level = BUILT_IN_LEVELS[index % 5];
    const [flipsX, flipsY] = [1, 2].map((bit) => (Math.floor(index / 5) & bit) > 0);
    const mirror = ({ x, y }) => ({ x: flipsX ? WIDTH - 1 - x : x, y: flipsY ? HEIGHT - 1 - y : y });
    const walls = level.walls.map((_, cell) => {
      const [column, row] = [cell % COLUMNS, Math.floor(cell / COLUMNS)];
      return level.walls[(flipsY ? ROWS - 1 - row : row) * COLUMNS + (flipsX ? COLUMNS - 1 - column : column)];
    });
    walls[Math.floor(index / 20)] ^= index < 20 ? 0 : 1;
    return { ...level, walls, ball: mirror(level.ball), hole: mirror(level.hole) };
  });
  const path = join(folder, `${count}.maze`);
  writeFileSync(path, writeMaze(levels));
  return path;
}

test('a pack of 20 levels fits, and the bot wins its last three', async () => {
  const { session } = await play('maze', { levels: packFile(20), level: '18' }, 'bmx055', wholeGame);
  expect([session.game.level, session.context.score]).toEqual([19, 3]);
});

test.each(COMPILERS)('a pack that cannot fit is refused by %s, with the biggest users named', async (compiler) => {
  await expect(buildUno(['maze'], { levels: packFile(120), compiler })).rejects.toThrow(
    /does not fit the Arduino Uno.* of flash, and there is room for 32,256 B\. The biggest users: \S.* \([\d,]+ B\), /,
  );
});
