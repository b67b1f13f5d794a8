// The Uno's `hardware`, as each compiler builds it, and the virtual Uno against each other. The programs report through `mark`.
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { COMPILERS } from '../../../test/support/uno-firmware.ts';
import { buildUnoProgram } from '../../../test/support/uno-program.ts';
import { Panel } from '../../emulator/panel.ts';
import { createSensor } from '../../emulator/sensors.ts';
import { VirtualUno } from '../../emulator/uno.ts';
import { runFor } from '../../emulator/virtual-board.ts';

const marks = (board, count) => Array.from({ length: count }, () => board.runToMark(5000));

describe.each(COMPILERS)('with %s', (compiler) => {
  const build = (step, before = '') => buildUnoProgram(step, before, compiler);

  async function start(step, rig = {}, before = '') {
    return new VirtualUno((await build(step, before)).image, { panel: new Panel(), ...rig });
  }

  describe('clock', () => {
    test('gives 60 ticks a second and sleeps between them', async () => {
      const board = await start('hardware.mark(hardware.awaitTicks());');
      expect(new Set(marks(board, 3600))).toEqual(new Set([1]));
      expect(Math.abs(board.milliseconds - 60_000)).toBeLessThan(3);
      expect(board.busyCycles / board.cycles).toBeLessThan(0.005);
    });

    test('counts the ticks that pass during long work, up to 255', async () => {
      const step =
        'hardware.awaitTicks(); for (let n = 0; n < 205; n++) chip.pause(250); hardware.mark(hardware.awaitTicks());';
      const board = await start(
        `${step} for (let n = 0; n < 1100; n++) chip.sleep(); hardware.mark(hardware.awaitTicks());`,
      );
      expect(marks(board, 2)).toEqual([3, 255]);
    });
  });

  describe('buttons', () => {
    let image: Uint8Array;
    beforeAll(async () => {
      ({ image } = await build('hardware.awaitTicks(); hardware.mark(0); hardware.mark(hardware.buttons());'));
    });

    function tick(board, buttons) {
      board.runToMark(20);
      board.setButtons(buttons);
      return board.runToMark(1);
    }

    function pulse(board, buttons) {
      board.setButtons(buttons);
      runFor(board, 6);
      board.setButtons(0);
    }

    test('each tick reads exactly the pins set at its mark', () => {
      const check = (masks) => {
        const board = new VirtualUno(image, { panel: new Panel() });
        expect(masks.map((mask) => tick(board, mask))).toEqual(masks);
      };
      fc.assert(fc.property(fc.array(fc.integer({ min: 0, max: 255 })), check), { seed: 1, numRuns: 30 });
    });

    test('a tap between two ticks counts once, and the bounce of a release does not', () => {
      const board = new VirtualUno(image, { panel: new Panel() });
      tick(board, 0);
      pulse(board, 0x90);
      expect([tick(board, 0), tick(board, 0), tick(board, 1), tick(board, 0)]).toEqual([0x90, 0, 1, 0]);
      pulse(board, 1);
      expect(tick(board, 0)).toBe(0);
    });

    // The contact changes every 0.3 ms for 3 ms, and ticks that are being caught up read it every 0.2 ms.
    test.each([
      ['press', 1],
      ['release', 0],
    ])('a bouncing %s is one change, even in late ticks', async (_, last) => {
      const board = await start('chip.pause(200); hardware.mark(hardware.buttons());');
      for (const begin of [20, 41, 62, 83]) {
        board.setButtons(1 - last);
        runFor(board, begin - board.milliseconds);
        const readings = [];
        while (board.milliseconds < begin + 10) {
          const phase = Math.min(Math.floor((board.milliseconds - begin) / 0.3), 10);
          board.setButtons(phase % 2 === 0 ? last : 1 - last);
          readings.push(board.runToMark(0.05));
        }
        expect(readings.join('')).toMatch(new RegExp(`^${1 - last}?${last}+$`));
      }
    });
  });

  describe('I2C', () => {
    const WRITE = `hardware.awaitTicks(); hardware.mark(9); hardware.i2cBegin(0x3c); hardware.i2cWrite(0x40);
    for (let n = 0; n < 128; n++) hardware.i2cWrite(n);
    hardware.mark(hardware.i2cEnd() ? 1 : 0);`;
    let image: Uint8Array;
    beforeAll(async () => {
      ({ image } = await build(WRITE));
    });

    function transfer(board) {
      board.runToMark(20);
      const before = board.busyCycles;
      return { succeeded: board.runToMark(20), cycles: board.busyCycles - before };
    }

    test('runs at 400 kHz with the wire time charged', () => {
      const panel = new Panel();
      const board = new VirtualUno(image, { panel });
      const { succeeded, cycles } = transfer(board);
      expect([succeeded, panel.dataBytes, board.bus.bytes, board.twi.shortestPeriod]).toEqual([1, 128, 130, 40]);
      expect(cycles).toBeGreaterThan(130 * 360);
      expect(cycles).toBeLessThan(130 * 385);
    });

    describe('while the program does other work', () => {
      const SHORT = `hardware.i2cBegin(0x3c); hardware.i2cWrite(0x40);
      for (let n = 0; n < 6; n++) hardware.i2cWrite(n + 1);
      hardware.mark(9); chip.pause(250); hardware.mark(9); hardware.mark(hardware.i2cEnd() ? 1 : 0);`;

      test('a short transfer goes out', async () => {
        const panel = new Panel();
        const board = await start(SHORT, { panel });
        board.runToMark(1);
        expect(panel.dataBytes).toBe(0);
        board.runToMark(1);
        expect([panel.dataBytes, board.runToMark(1)]).toEqual([6, 1]);
      });

      test.each([0, 1, 4, 7])('a display lost at byte %i gets no more, and its loss is reported', async (byte) => {
        const panel = new Panel();
        const board = await start(SHORT, { panel });
        board.bus.onByte = () => board.bus.bytes === byte && board.bus.unplug(panel);
        expect([...marks(board, 3), board.bus.bytes]).toEqual([9, 9, 0, byte + 1]);
        board.bus.plug(panel);
        expect([...marks(board, 3), board.bus.bytes]).toEqual([9, 9, 1, byte + 9]);
      });
    });

    test.each([0, 1, 60, 129])('reports a display lost at byte %i, and goes on when it is back', (byte) => {
      const panel = new Panel();
      const board = new VirtualUno(image, { panel });
      board.bus.onByte = () => board.bus.bytes === byte && board.bus.unplug(panel);
      expect(marks(board, 4)).toEqual([9, 0, 9, 0]);
      board.bus.plug(panel);
      expect(transfer(board).succeeded).toBe(1);
    });

    test('clocks a stuck bus free, and times out on one that stays stuck', () => {
      const board = new VirtualUno(image, { panel: new Panel() });
      board.bus.onByte = () => board.bus.bytes === 50 && board.twi.stick(8);
      expect(marks(board, 4)).toEqual([9, 0, 9, 1]);
      runFor(board, 1);
      board.twi.stick();
      const { succeeded, cycles } = transfer(board);
      expect(succeeded).toBe(0);
      expect(cycles).toBeLessThan(32_000);
      board.twi.release();
      expect(transfer(board).succeeded).toBe(1);
    });

    test('reads registers, and fails without the device', async () => {
      const sensor = createSensor('bmx055');
      const board = await start(
        `hardware.i2cBegin(0x19); hardware.i2cWrite(0); hardware.i2cEnd(); hardware.i2cRequest(0x19, 4);
       for (let n = 0; n < 4; n++) hardware.mark(hardware.i2cRead());
       hardware.mark(hardware.i2cEnd() ? 1 : 0);`,
        { sensor },
      );
      board.setTilt(981, 0);
      expect(marks(board, 5)).toEqual([0xfa, 0, 0x01, 0x40, 1]);
      expect(board.bus.bytes).toBe(7);
      board.bus.unplug(sensor);
      expect(marks(board, 5)).toEqual([0, 0, 0, 0, 0]);
    });
  });

  describe('storage', () => {
    const WRITE = `for (let n = 0; n < 4; n++) hardware.storageWrite(1, 300 + n, n + 1);
    hardware.mark(hardware.storageReady() ? 1 : 0); hardware.mark(hardware.storageRead(0, 511));`;

    test('is the halves of the EEPROM, at 3.4 ms a byte', async () => {
      const board = await start(WRITE, { storage: new Uint8Array(1024).fill(7, 511, 512) });
      expect(marks(board, 2)).toEqual([0, 7]);
      expect([...board.storage.slice(811, 817)]).toEqual([0, 1, 2, 3, 4, 0]);
      expect(board.milliseconds).toBeCloseTo(13.6, 1);
    });

    test('a power cut spoils one byte and stops the board', async () => {
      const board = await start(WRITE, { storage: new Uint8Array(1024) });
      board.eeprom.cutPowerAtWrite(2, 0x5a);
      expect([board.runToMark(100), board.isPowered, board.milliseconds]).toEqual([undefined, false, 100]);
      expect([...board.storage.slice(812, 816)]).toEqual([1, 2, 0x5a, 0]);
    });
  });

  test('the buzzer sounds each pitch within 1%, and the LED lights', async () => {
    const board = await start(
      `for (let n = 0; n < 4; n++) {
       hardware.tone(PITCHES[n]); hardware.led(n % 2 === 1);
       for (let tick = 0; tick < 6; tick++) hardware.awaitTicks();
       hardware.mark(0);
     }`,
      {},
      'const PITCHES = [40, 440, 4000, 0];',
    );
    for (const [index, hertz] of [40, 440, 4000, 0].entries()) {
      board.runToMark(200);
      expect(Math.abs(board.toneHertz - hertz)).toBeLessThanOrEqual(hertz / 100);
      expect(board.isLedOn).toBe(index % 2 === 1);
    }
  });

  test('an image that is too large still links, with its biggest users named', async () => {
    const { memory } = await build(
      'buffer[hardware.buttons()] = first[hardware.buttons()] ^ second[hardware.buttons()]; hardware.mark(buffer[hardware.buttons()]);',
      `const table = (length: number) => Uint8Array.from({ length }, (_, index) => index);
     const first = table(30000), second = table(10000), buffer = new Uint8Array(3000);`,
    );
    expect(memory.flash).toBeGreaterThan(40_000);
    expect(memory.flashUsers.slice(0, 2)).toEqual([
      { name: 'first', bytes: 30_000 },
      { name: 'second', bytes: 10_000 },
    ]);
    expect(memory.ramUsers[0]).toEqual({ name: 'buffer', bytes: 3000 });
  });
});
