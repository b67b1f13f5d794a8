// One image with the launcher and all three games: steering, faults, saves and the stack.
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { savedStorage } from '../../src/boards/saved-storage.ts';
import { verifyFirmware } from '../../src/boards/verify.ts';
import { botInput, firstTicks, randomInput } from '../../src/boards/verify-input.ts';
import { MARK_SHOWN, MARK_TICK } from '../../src/drivers/hardware.ts';
import { EEPROM_BYTES } from '../../src/emulator/eeprom.ts';
import { Panel } from '../../src/emulator/panel.ts';
import { runFor } from '../../src/emulator/virtual-board.ts';
import { frameToText } from '../../src/runtime/frame.ts';
import { inputFrom, NO_INPUT } from '../../src/runtime/input-frame.ts';
import { Session } from '../../src/runtime/session.ts';
import { buildUno, COMPILERS, chain, hold, opening, powerOn, taps, type UnoFirmware } from '../support/uno-firmware.ts';

const [MAZE, SNAKE, DINO] = [0, 1, 2];
/** The LED's code repeats after 128 ticks. */
const BLINK_MILLISECONDS = (128 * 1000) / 60;

const images: Record<string, UnoFirmware> = {};
let firmware: UnoFirmware;
beforeAll(async () => {
  for (const compiler of COMPILERS) images[compiler] = await buildUno(['maze', 'snake', 'dino'], { compiler });
});

function describeWith(compilers, title, tests) {
  describe.each(compilers)(`${title}, with %s`, (compiler) => {
    beforeAll(() => {
      firmware = images[compiler];
    });
    tests();
  });
}

const idle = (ticks) => hold(NO_INPUT, ticks);
const lean = (tiltX, tiltY) => chain(hold(inputFrom({ tiltX, tiltY }), 5), idle(20));

function* until(isDone, frames) {
  for (const frame of firstTicks(frames, 20_000)) {
    if (isDone()) return;
    yield frame;
  }
  throw new Error('Still waiting after 20,000 ticks.');
}

function* doing(action) {
  action();
  yield NO_INPUT;
}

/** Runs on for one round of the LED's code. */
function countBlinks(uno) {
  let blinks = 0;
  for (const end = uno.milliseconds + BLINK_MILLISECONDS; uno.milliseconds < end; ) {
    const wasOn = uno.isLedOn;
    runFor(uno, Math.min(20, end - uno.milliseconds));
    if (uno.isLedOn && !wasOn) blinks++;
  }
  return blinks;
}

function withSaves(saves) {
  const { setup } = firmware.plan;
  return { ...setup, games: setup.games.map((game) => ({ ...game, save: saves[game.definition.id] ?? {} })) };
}

describeWith(COMPILERS, 'the launcher', () => {
  test('with buttons alone opens each game, and End leads back', () => {
    const { uno, session, verify } = powerOn(firmware);
    const scores = [];
    function* tour() {
      yield* idle(20);
      for (const _ of [MAZE, SNAKE, DINO]) {
        yield* chain(taps('a'), firstTicks(botInput(session), 400), taps('pause', 'pause'));
        scores.push([session.definition.id, session.context.inPlay]);
        yield* chain(hold(inputFrom({ buttons: ['end'] }), 70), idle(5), taps('down'));
      }
    }
    expect(verify(tour()).failure).toBeUndefined();
    expect([...scores, session.definition.id].join(' ')).toBe('maze,true snake,true dino,true arcade');
    expect(countBlinks(uno)).toBe(0);
  });

  test('with the sensor alone opens a game, plays it and leaves it', () => {
    const { session, verify } = powerOn(firmware, 'mpu6050');
    const [left, right, down] = [() => lean(-400, 0), () => lean(400, 0), () => lean(0, 400)];
    const isLost = () => session.context.outcome === 'lost';
    const moves = chain(idle(20), down(), right(), right(), until(isLost, idle(2000)), idle(100), left(), left());
    expect(verify(moves).failure).toBeUndefined();
    expect([session.machine.place, session.context.previousPlace, session.machine.input.usesButtons]).toEqual([
      0,
      2,
      false,
    ]);
  });

  test.each([1, 2])('agrees with Node under random input from seed %i, within the reported stack', (seed) => {
    const { uno, rig, verify } = powerOn(firmware, 'bmx055', { panel: new Panel({ address: 0x3d }) });
    const verdict = verify(chain(opening(seed), firstTicks(randomInput(seed), 1200)));
    expect([verdict.difference?.pixels, verdict.ticks > 1200, rig.panel.faults]).toEqual([undefined, true, []]);
    expect(uno.peakStack).toBeLessThanOrEqual(firmware.memory.stack);
  });
});

describeWith(['gcc'], 'verify fails', () => {
  function verifyThrough(changes) {
    const { uno, session } = powerOn(firmware);
    const board = {
      runToMark: (limit) => uno.runToMark(limit),
      setButtons: (buttons) => uno.setButtons(buttons),
      setTilt() {},
      frame: () => uno.frame(),
      ...changes(uno, session),
    };
    return verifyFirmware(board, session, chain(opening(SNAKE), taps('a'), idle(150)), { hasSensor: false });
  }

  test('when one pixel of one frame is wrong', () => {
    const verdict = verifyThrough((uno, session) => ({
      frame() {
        const frame = uno.frame();
        if (session.ticks === 150) frame.pixels[7 * 128 + 127] ^= 0x80;
        return frame;
      },
    }));
    expect(verdict.failure).toBe('After tick 150, 1 pixel differs, at (127, 63).');
  });

  test('when one bit of the image is wrong', () => {
    const icon = Buffer.from(firmware.plan.setup.games[1].definition.icon.lit);
    const image = Buffer.from(firmware.image);
    expect(image.indexOf(icon)).toBeGreaterThan(0);
    image[image.indexOf(icon) + 5] ^= 4;
    expect(powerOn({ ...firmware, image }).verify(idle(30)).failure).toMatch(/, 1 pixel differs, at /);
  });

  test('when over 2% of the ticks in play go unshown', () => {
    const verdict = verifyThrough((uno, session) => ({
      runToMark(limit) {
        const mark = uno.runToMark(limit);
        return mark === MARK_SHOWN && session.ticks % 20 === 0 ? uno.runToMark(limit) : mark;
      },
    }));
    expect(verdict.failure).toMatch(/^The board is too slow: \d+ of \d+ ticks in play were not shown/);
  });

  test('when the firmware hangs, or never lights the panel', () => {
    const endlessLoop = Uint8Array.of(0xff, 0xcf);
    expect(powerOn({ ...firmware, image: endlessLoop }).verify(idle(5)).failure).toBe(
      'The firmware stopped after tick 0.',
    );
    const elsewhere = { panel: new Panel({ address: 0x20 }) };
    expect(powerOn(firmware, undefined, elsewhere).verify(idle(5)).failure).toBe('The firmware showed no frame.');
  });
});

describeWith(COMPILERS, 'faults', () => {
  test('without a display it blinks twice, and lights one that is plugged in later', () => {
    const { uno, rig } = powerOn(firmware, 'bmx055');
    uno.bus.unplug(rig.panel);
    runFor(uno, 500);
    expect([countBlinks(uno), countBlinks(uno)]).toEqual([2, 2]);
    uno.bus.plug(rig.panel);
    runFor(uno, 500);
    expect([countBlinks(uno), rig.panel.isLit]).toEqual([0, true]);
  });

  test.each([3, 9, 10, 14, 40, 300])(
    'a display lost at byte %i of a scene change is repainted when it is back',
    (byte) => {
      const { uno, rig, session, verify } = powerOn(firmware);
      const loseSoon = () => {
        const lostAt = uno.bus.bytes + byte;
        uno.bus.onByte = () => uno.bus.bytes === lostAt && uno.bus.unplug(rig.panel);
      };
      const lit = [];
      const look = () => lit.push(rig.panel.isLit);
      const plug = () => uno.bus.plug(rig.panel);
      const verdict = verify(
        chain(idle(20), doing(loseSoon), taps('a'), doing(look), doing(plug), idle(30), doing(look)),
      );
      expect([verdict.failure, lit]).toEqual([undefined, [false, true]]);
      expect(frameToText(uno.frame())).toBe(frameToText(session.draw()));
    },
  );

  test('a lost sensor blinks three times, and steers again when it is back', () => {
    const { uno, rig } = powerOn(firmware, 'mpu6050');
    runFor(uno, 1000);
    uno.bus.unplug(rig.sensor);
    expect(countBlinks(uno)).toBe(3);
    uno.bus.plug(rig.sensor);
    expect(countBlinks(uno)).toBe(0);
    const bytes = rig.panel.dataBytes;
    uno.setTilt(400, 0);
    runFor(uno, 100);
    // Only the opening of a game repaints this much.
    expect(rig.panel.dataBytes - bytes).toBeGreaterThan(500);
  });

  test('a device that holds SDA low after a reset does not hide the sensor', () => {
    const { uno, rig, verify } = powerOn(firmware, 'bmx055');
    uno.twi.stick(5);
    expect(verify(chain(idle(20), lean(0, 400))).failure).toBeUndefined();
    expect(rig.sensor.samples).toBeGreaterThan(40);
  });

  test('a stuck bus blinks four times, ticks on at 60 a second, and recovers', () => {
    const { uno, rig } = powerOn(firmware, 'bmx055');
    runFor(uno, 1000);
    uno.twi.stick();
    expect(countBlinks(uno)).toBe(4);
    let ticks = 0;
    for (const end = uno.milliseconds + 1000; uno.milliseconds < end; ) if (uno.runToMark(100) === MARK_TICK) ticks++;
    expect(Math.abs(ticks - 60)).toBeLessThanOrEqual(1);
    const bytes = rig.panel.dataBytes;
    uno.twi.release();
    runFor(uno, 500);
    expect([rig.panel.dataBytes - bytes >= 1024, countBlinks(uno)]).toEqual([true, 0]);
  });

  test('ticks stay at 60 a second through scene changes, with one reading of the sensor each', () => {
    const { uno, rig, verify } = powerOn(firmware, 'bmx055');
    const seen = [];
    const look = () => seen.push([uno.milliseconds, rig.sensor.samples]);
    const inAndOut = Array.from({ length: 5 }, () => taps('a', 'end'));
    expect(verify(chain(idle(29), doing(look), ...inAndOut, idle(29), doing(look))).failure).toBeUndefined();
    expect(seen[1][0] - seen[0][0]).toBeCloseTo(4000, -1);
    expect(seen[1][1] - seen[0][1]).toBe(240);
  });

  test('200 crashes in a row leave the stack where it was', () => {
    const { uno, session, verify } = powerOn(firmware, 'bmx055');
    const depths = new Set();
    let peakAfterTen = 0;
    function* crashing() {
      for (let crashes = 0; session.game.crashes < 200; crashes = session.game.crashes) {
        if (crashes === 10) peakAfterTen = uno.peakStack;
        depths.add(uno.cpu.SP);
        yield inputFrom({ tiltX: -400, tiltY: -400 });
      }
    }
    const verdict = verify(chain(opening(MAZE), taps('a', 'a'), firstTicks(crashing(), 20_000)));
    expect([verdict.failure, session.game.crashes, depths.size]).toEqual([undefined, 200, 1]);
    expect(uno.peakStack).toBe(peakAfterTen);
  });
});

describeWith(COMPILERS, 'saves', () => {
  /** Whether firmware that finds this storage shows the titles that Node shows with these saves. */
  function hasSaves(storage, saves, image = firmware) {
    const { uno } = powerOn(image, undefined, { storage });
    const moves = chain(idle(12), ...['down', 'a', 'end', 'down', 'a'].map((button) => firstTicks(taps(button), 4)));
    return verifyFirmware(uno, new Session(withSaves(saves)), moves).failure === undefined;
  }

  test.each([
    ['blank', new Uint8Array(EEPROM_BYTES).fill(0xff)],
    ['cleared', new Uint8Array(EEPROM_BYTES)],
    ['foreign', Uint8Array.from({ length: EEPROM_BYTES }, (_, index) => (index < 2 ? [0x6f, 1][index] : index * 37))],
  ])('%s EEPROM counts as no save, and is left alone', (_, storage) => {
    const { uno, verify } = powerOn(firmware, undefined, { storage });
    expect([verify(chain(opening(SNAKE), taps('end'))).failure, uno.eeprom.writes]).toEqual([undefined, 0]);
  });

  test("a power cut at each byte of a save leaves the old best or the new, and the other game's", () => {
    const before = { snake: { best: [0, 77] }, dino: { bestArcade: [2] } };
    const storage = savedStorage(withSaves(before), EEPROM_BYTES);
    const { uno } = powerOn(firmware, undefined, { storage });
    // Every state that a cut can leave: the bytes so far, and the one being written erased.
    const cuts = [];
    const write = uno.eeprom.writeMemory.bind(uno.eeprom);
    uno.eeprom.writeMemory = (address, value) => {
      cuts.push(uno.storage.with(address, 0xff));
      write(address, value);
    };
    const session = new Session(withSaves(before));
    const crash = until(() => session.context.outcome === 'lost', idle(2000));
    expect(verifyFirmware(uno, session, chain(opening(DINO), taps('a'), crash, idle(60))).failure).toBeUndefined();
    const after = { ...before, dino: { bestArcade: [session.context.score] } };

    expect(cuts.length).toBeGreaterThan(10);
    expect(cuts.filter((cut) => !hasSaves(cut, before) && !hasSaves(cut, after))).toEqual([]);
    expect([hasSaves(uno.storage, before), hasSaves(uno.storage, after)]).toEqual([false, true]);
    expect(COMPILERS.filter((compiler) => !hasSaves(uno.storage, after, images[compiler]))).toEqual([]);
  });

  test("the first release's saves open", () => {
    const read = (name) => readFileSync(new URL(`../fixtures/version-1/${name}`, import.meta.url));
    const saves = Object.fromEntries(
      ['maze', 'snake', 'dino'].map((id) => [id, JSON.parse(`${read(`${id}.save.json`)}`).fields]),
    );
    expect([hasSaves(read('eeprom.bin'), saves), hasSaves(read('eeprom.bin'), {})]).toEqual([true, false]);
  });
});
