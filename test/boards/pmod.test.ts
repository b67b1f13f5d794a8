import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { type BuiltFirmware, buildFirmware } from '../../src/boards/build.ts';
import { PMOD } from '../../src/boards/pmod/board.ts';
import { runTool } from '../../src/boards/toolchain.ts';
import { verifyFirmware } from '../../src/boards/verify.ts';
import { botInput, firstTicks, randomInput } from '../../src/boards/verify-input.ts';
import { MARK_TICK } from '../../src/drivers/hardware.ts';
import { runFor } from '../../src/emulator/virtual-board.ts';
import { Session } from '../../src/runtime/session.ts';
import { STRICT_FLAGS, VirtualPmod } from './pmod/virtual-pmod.ts';
import { builtIn, hold, scratchFolder, tap, whilst } from './rigs.ts';

const ZYNQ = ['-D__ARM_ARCH_7A__'];
const DEVICE_TREE = ['-DSDT', '-DOLED_SPI_ADDRESS=0x40010000'];
const MICROBLAZE = ['-D__MICROBLAZE__'];
const CORTEX_A9 = ['-mcpu=cortex-a9', '-mfpu=vfpv3', '-mfloat-abi=hard', '-O2', '-c', 'main.c', 'game.c'];
const START = ['[keypad 40020000]', '[oled 40000000 40010000 orientation 0 invert 0]', 'oledcade: start'];
const EXIT = ['[display off]', '[supplies off]', 'oledcade: exit, and it is safe to switch off'];

const folder = scratchFolder();
const dinoFolder = join(folder, 'dino');
let dino: BuiltFirmware;

beforeAll(async () => {
  dino = await buildFirmware(PMOD, { games: [builtIn('dino')] }, dinoFolder);
});

function* crash(session) {
  yield* whilst(() => !session.context.inPlay, botInput(session));
  yield* firstTicks(botInput(session), 300);
  yield* whilst(() => session.context.outcome === 'playing', hold(3000));
  // The blinking is over, and the line that offers a retry scrolls.
  yield* hold(240);
}

function play(board, session, inputs) {
  const verdict = verifyFirmware(board, session, inputs, { hasSensor: false });
  expect(verdict.failure).toBeUndefined();
  expect(verdict.framesCompared).toBe(verdict.ticks);
}

test('the sources compile without warnings for a Cortex-A9', async () => {
  expect(await runTool('arm-none-eabi-gcc', [...STRICT_FLAGS, ...CORTEX_A9], { directory: dinoFolder })).toBe('');
});

test.each([
  ['Zynq', ZYNQ, []],
  ['Zynq in the system device tree flow', [...ZYNQ, ...DEVICE_TREE], []],
  ['Zynq UltraScale+', [...ZYNQ, '-DARMA53_32'], []],
  ['MicroBlaze', MICROBLAZE, ['[instruction cache]', '[data cache]']],
])('on a %s, Dino equals Node through a crash, a retry and an exit, at 60 ticks a second', async (_, flags, caches) => {
  const board = await VirtualPmod.compile(dinoFolder, flags);
  const session = new Session(dino.plan.setup);
  play(
    board,
    session,
    (function* () {
      yield* crash(session);
      yield* tap('b');
      expect(session.context.inPlay).toBe(true);
      yield* crash(session);
    })(),
  );
  expect(Math.abs(board.milliseconds - ((session.ticks + 1) * 1000) / 60)).toBeLessThan(3);

  board.pressKeys('C');
  runFor(board, 4000);
  board.pressKeys('0');
  expect(board.runToMark(10_000)).toBeUndefined();
  expect(board.log).toEqual([...caches, ...START, 'oledcade: restart', ...EXIT]);
});

test('every key but Pause and End retries', async () => {
  const board = await VirtualPmod.compile(dinoFolder, ZYNQ);
  const restarts = () => board.log.filter((line) => line === 'oledcade: restart').length;
  board.pressKeys('0');
  runFor(board, 50);
  for (const [index, key] of [...'0123456789BDEF'].entries()) {
    board.pressKeys('');
    runFor(board, 30_000);
    board.pressKeys('A');
    runFor(board, 50);
    expect(restarts(), key).toBe(index);
    board.pressKeys(key);
    runFor(board, 50);
  }
  expect(restarts()).toBe(14);
});

test('options reach the drivers, and the test card sees every button', async () => {
  const options = { 'oled-spi': '0x44A1_0000', orientation: 'on-board', invert: true, 'frame-time': '2000' };
  const directory = join(folder, 'card');
  const card = await buildFirmware(PMOD, { games: [builtIn('test-card')] }, directory, options);
  const board = await VirtualPmod.compile(directory, [...ZYNQ, '-DSDT']);
  play(board, new Session(card.plan.setup), firstTicks(randomInput(3), 2000));
  expect(board.log[1]).toBe('[oled 40000000 44a10000 orientation 1 invert 1]');

  // A frame takes the stand-in 4 ms, so counting only 2 stretches each tick by the other 2.
  const slow = await VirtualPmod.compile(directory, MICROBLAZE);
  for (let ticks = 0; ticks < 600; ) if (slow.runToMark(100) === MARK_TICK) ticks++;
  expect(slow.milliseconds / 600).toBeCloseTo(1000 / 60 + 2, 1);
});

test('a platform that does not name an address says which option gives it', async () => {
  await expect(VirtualPmod.compile(dinoFolder, [...ZYNQ, '-DSDT'])).rejects.toThrow('Build with --oled-spi');
});

test('a game that needs 64 rows is refused', async () => {
  await expect(buildFirmware(PMOD, { games: [builtIn('snake')] }, join(folder, 'snake'))).rejects.toThrow(
    'snake needs a screen of 64 rows, and this one has 32.',
  );
});
