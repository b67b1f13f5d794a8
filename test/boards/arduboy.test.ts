// Real firmware on the virtual Arduboy.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { PNG } from 'pngjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { ARDUBOY } from '../../src/boards/arduboy/board.ts';
import { Chords } from '../../src/boards/arduboy/chords.ts';
import { readPackage } from '../../src/boards/arduboy/package.ts';
import { addressOf, BANK_WORDS } from '../../src/boards/arduboy/storage.ts';
import { runTool } from '../../src/boards/toolchain.ts';
import { verifyFirmware } from '../../src/boards/verify.ts';
import { firstTicks, randomInput } from '../../src/boards/verify-input.ts';
import { SaveSlots, slotId } from '../../src/drivers/save-slots.ts';
import { VirtualArduboy } from '../../src/emulator/arduboy.ts';
import { Panel } from '../../src/emulator/panel.ts';
import { runFor } from '../../src/emulator/virtual-board.ts';
import { buttonBit } from '../../src/kit/input.ts';
import { Save, saveLength } from '../../src/kit/save.ts';
import { inputFrom, NO_INPUT } from '../../src/runtime/input-frame.ts';
import { saveName } from '../../src/runtime/save-data.ts';
import { Session } from '../../src/runtime/session.ts';
import { Caterina } from '../support/caterina.ts';
import { BIN, oledcade, scratchFolder } from '../support/command.ts';
import { serveOnTerminal } from '../support/serial-servers.ts';
import { buildUno, COMPILERS, chain, hold, taps, type UnoFirmware } from '../support/uno-firmware.ts';

const [UP, DOWN, LEFT, RIGHT, A, B, PAUSE, END] = ['up', 'down', 'left', 'right', 'a', 'b', 'pause', 'end'].map(
  buttonBit,
);

function powerOn({ image }, held = 0, storage = undefined) {
  const panel = new Panel();
  const board = new VirtualArduboy(image, { panel, storage });
  board.setButtons(held);
  return { board, panel };
}

function verify(board, session, inputs) {
  return verifyFirmware(board, session, inputs, { hasSensor: false, pad: ARDUBOY.emulation.pad() });
}

describe.each(COMPILERS)('with %s', (compiler) => {
  let card: UnoFirmware;
  beforeAll(async () => {
    card = await buildUno(['test-card'], { compiler }, 'arduboy');
  });

  function pitchOfA(board) {
    board.setButtons(0);
    runFor(board, 200);
    board.setButtons(A);
    runFor(board, 60);
    return Math.round(board.toneHertz);
  }

  test("shows Node's frames, asleep for most of the time", () => {
    const { board, panel } = powerOn(card);
    const input = chain(firstTicks(randomInput(2), 400), hold(inputFrom({ buttons: ['end'] }), 200));
    const { failure, framesCompared } = verify(board, new Session(card.plan.setup), input);
    expect([failure, panel.faults, board.isLedOn]).toEqual([undefined, [], false]);
    expect(framesCompared).toBeGreaterThan(580);
    expect(board.busyCycles / board.cycles).toBeLessThan(0.5);
    expect(board.peakStack).toBeLessThanOrEqual(card.memory.stack);
  });

  test.each([
    ['on', 0xff, 0, 784, 0xff],
    ['off', 0, 0, 0, 0],
    ['turned on by B and Up', 0, B | UP, 784, 1],
    ['turned off by B and Down', 1, B | DOWN, 0, 0],
  ])('obeys a sound switch that is %s', (_, before, held, hertz, after) => {
    const { board } = powerOn(card, held, new Uint8Array(1024).fill(before));
    runFor(board, 50);
    expect([pitchOfA(board), board.storage[2], board.eeprom.writes]).toEqual([hertz, after, held ? 1 : 0]);
  });

  test('Up at power-on leads to the bootloader, and without an upload to the game', () => {
    const { board, panel } = powerOn(card, UP);
    runFor(board, 100);
    expect([board.isInBootloader, panel.isLit]).toEqual([true, false]);
    board.setButtons(0);
    runFor(board, 8300);
    expect([board.isInBootloader, panel.isLit]).toEqual([false, true]);
  });

  test('so do Up and Down, after three unbroken seconds', () => {
    const { board } = powerOn(card);
    const holdFor = (buttons, milliseconds) => {
      board.setButtons(buttons);
      runFor(board, milliseconds);
      return board.isInBootloader;
    };
    const steps = [holdFor(0, 200), holdFor(END, 2000), holdFor(UP, 50), holdFor(END, 2950), holdFor(END, 100)];
    expect(steps).toEqual([false, false, false, false, true]);
  });
});

test("a best score is stored, and leaves all but the EEPROM's last bytes to other games", async () => {
  const dino = await buildUno(['dino'], { compiler: 'builtin' }, 'arduboy');
  const others = Uint8Array.from({ length: 1024 }, (_, address) => (address * 7 + 1) & 0xff);
  const { board } = powerOn(dino, 0, others);
  const session = new Session(dino.plan.setup);
  const play = chain(hold(NO_INPUT, 20), taps('a', 'a'), hold(NO_INPUT, 600));
  expect(verify(board, session, play).failure).toBeUndefined();
  expect(board.eeprom.writes).toBeGreaterThan(0);
  const { values } = session.context.save;
  expect(board.storage.findIndex((byte, address) => byte !== others[address])).toBeGreaterThan(980);

  const stored = new Save(values.length);
  const slots = new SaveSlots(
    { storageRead: (bank, offset) => board.storage[addressOf(bank, offset)] },
    stored,
    BANK_WORDS,
  );
  slots.start();
  slots.open(slotId(saveName(session.definition)), saveLength(session.definition.save));
  expect(stored.values).toEqual(values);
});

test("however many games save, the system's bytes stay as they are", () => {
  const eeprom = new Uint8Array(1024).fill(0xff);
  const touched = new Set();
  const hardware = {
    storageIsFlash: () => false,
    storageRead: (bank, offset) => eeprom[addressOf(bank, offset)],
    storageWrite(bank, offset, value) {
      touched.add(addressOf(bank, offset));
      eeprom[addressOf(bank, offset)] = value;
    },
  };
  const save = new Save(1);
  const slots = new SaveSlots(hardware, save, BANK_WORDS);
  for (let game = 1; game < 120; game++) {
    slots.open(game, 1);
    save.values[0] = game;
    save.changed = true;
  }
  expect(Math.min(...touched)).toBeGreaterThanOrEqual(16);
  expect(Math.min(...touched)).toBeLessThan(32);
});

test.each([
  ['together', [LEFT | RIGHT, LEFT | RIGHT, 0], [PAUSE, PAUSE, 0]],
  ['a little apart, going down and coming up', [UP, UP | DOWN | A, DOWN, 0, DOWN], [UP, END | A, 0, 0, DOWN]],
  ['in a roll from one to the other', [...Array(8).fill(LEFT), LEFT | RIGHT], [...Array(8).fill(LEFT), LEFT | RIGHT]],
])('two opposite buttons %s', (_, held, read) => {
  const chords = new Chords();
  expect(held.map((buttons) => chords.apply(buttons))).toEqual(read);
});

describe('the package', () => {
  test('has the image, a title screen and its details, and emulate plays it', () => {
    const folder = scratchFolder();
    const flags = ['--board', 'arduboy', '--compiler', 'builtin', '--out', '.', '--author', 'A "B"', '--lang', 'ru'];
    expect(oledcade(folder, 'build', 'test-card', ...flags).stdout).toMatch(/of 28,672 B.*firmware\.arduboy/s);
    const files = unzipSync(readFileSync(join(folder, 'firmware.arduboy')));
    const info = JSON.parse(strFromU8(files['info.json']));
    expect(info).toMatchObject({ schemaVersion: 2, title: 'Тест экрана', author: 'A "B"', version: '1.0' });
    expect(info.binaries).toEqual([{ title: 'Тест экрана', filename: 'firmware.hex', device: 'Arduboy' }]);
    expect(strFromU8(files['firmware.hex'])).toBe(readFileSync(join(folder, 'firmware.hex'), 'utf8'));
    const { width, height, data } = PNG.sync.read(Buffer.from(files['cart.png']));
    expect([width, height, data[0], data[129 * 4]]).toEqual([128, 64, 255, 0]);

    expect(oledcade(folder, 'emulate', 'firmware.arduboy', '--ticks', '60').stdout).toMatch(/5\d frames shown/);
    const rescue = ['--board', 'arduboy', '--ticks', '100', '--press', 'up@0-9'];
    expect(oledcade(folder, 'emulate', 'firmware.hex', ...rescue).stdout).toContain('The bootloader is waiting');
    expect(oledcade(folder, 'emulate', 'firmware.hex', '--ticks', '1').stderr).toContain('add --board arduboy');
  });

  const withInfo = (text) => zipSync({ 'info.json': strToU8(text) });
  test.each([
    [strToU8(':00000001FF'), 'is a zip file'],
    [zipSync({}), 'has no "info.json"'],
    [withInfo('{'), 'is not JSON'],
    [withInfo('{"binaries":[{"filename":"a.hex","device":"ArduboyFX"}]}'), 'no image for a plain Arduboy'],
    [withInfo('\uFEFF{"binaries":[{"filename":"a.hex"}]}'), 'has no "a.hex"'],
  ])('a bad one is refused with its cause: %#', (bytes, message) => {
    expect(() => readPackage(bytes)).toThrow(message);
  });
});

test('flash sends a game through the bootloader, and the game then runs', async () => {
  const caterina = new Caterina();
  const { port } = serveOnTerminal((bytes) => caterina.receiveStream(bytes));
  const flags = ['--board', 'arduboy', '--compiler', 'builtin', '--port', port];
  expect(await runTool(process.execPath, [BIN, 'flash', 'test-card', ...flags])).toContain('Uploaded and verified');
  const { board, panel } = powerOn({ image: caterina.flash });
  runFor(board, 300);
  expect(panel.isLit).toBe(true);
});
