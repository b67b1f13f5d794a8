import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BANK_BYTES, FakeHardware, PowerCut } from '../../test/support/fake-hardware.ts';
import { MAX_SAVED_NUMBERS, Save } from '../kit/save.ts';
import { SaveSlots, slotId } from './save-slots.ts';

function powerOn(isFlash, storage) {
  const hardware = new FakeHardware();
  hardware.isFlash = isFlash;
  if (storage) hardware.storage.set(storage);
  const save = new Save(MAX_SAVED_NUMBERS);
  const slots = new SaveSlots(hardware, save);
  slots.start();
  const load = (id, count) => {
    slots.open(id, count);
    return [...save.values.subarray(0, count)];
  };
  const change = (id, values) => {
    slots.open(id, values.length);
    save.values.set(values);
    save.changed = true;
  };
  const poll = (frames, inPlay = false) => {
    for (let frame = 0; frame < frames; frame++) slots.poll(inPlay);
  };
  const store = (id, values) => {
    change(id, values);
    poll(BANK_BYTES / 2 + 2);
  };
  return { hardware, save, load, change, poll, store, again: () => powerOn(isFlash, hardware.storage) };
}

const numbers = (count, first) => Array.from({ length: count }, (_, index) => first + index);

describe.each([
  ['EEPROM', false],
  ['flash', true],
])('in %s', (_, isFlash) => {
  test('each game gets back what it stored last, whatever the others did', () => {
    const values = fc.array(fc.oneof(fc.nat(0xffff), fc.constantFrom(0, 0xffff, 0x016f)), { maxLength: 12 });
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(4), values, fc.boolean())), (history) => {
        let board = powerOn(isFlash);
        for (const [id, saved, isRestarted] of history) {
          board.store(id, saved);
          if (isRestarted) board = board.again();
        }
        for (const [id, saved] of new Map(history)) expect(board.again().load(id, saved.length)).toEqual(saved);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test.each([0xff, 0x00, 0x5a])('a power cut at any byte leaves the old save or the new (torn cells: %i)', (torn) => {
    const first = powerOn(isFlash);
    const stages = [
      [1, [7, 8, 9]],
      [2, [500]],
      [1, [70, 8, 0xffff]],
      [1, [71, 80, 900]],
      [2, [501]],
    ];
    const held = new Map([
      [1, [0, 0, 0]],
      [2, [0]],
    ]);
    for (const [id, values] of stages) {
      const seen = new Set();
      for (let step = 0, isCut = true; isCut; step++) {
        const board = first.again();
        Object.assign(board.hardware, { cutAtStep: step, tornByte: torn });
        try {
          board.store(id, values);
          isCut = false;
        } catch (error) {
          if (!(error instanceof PowerCut)) throw error;
        }
        const next = board.again();
        seen.add(String(next.load(id, values.length)));
        expect(next.load(3 - id, held.get(3 - id).length)).toEqual(held.get(3 - id));
        next.store(id, [4242]);
        expect(next.again().load(id, 1)).toEqual([4242]);
      }
      expect([...seen]).toEqual([String(held.get(id)), String(values)]);
      first.store(id, values);
      held.set(id, values);
    }
  });

  test('blank or foreign storage reads as no save, stays untouched, and then takes one', () => {
    const ours = [0x6f, 0x01];
    const noise = fc.uint8Array({ minLength: 2 * BANK_BYTES, maxLength: 2 * BANK_BYTES });
    const uniform = fc.constantFrom(0x00, 0xff, 0x01).map((byte) => new Uint8Array(2 * BANK_BYTES).fill(byte));
    fc.assert(
      fc.property(fc.oneof(noise, uniform), fc.boolean(), (foreign, looksLikeOurs) => {
        if (looksLikeOurs) for (const bank of [0, 1]) foreign.set(ours, bank * BANK_BYTES);
        const board = powerOn(isFlash, foreign);
        expect(board.load(1, 3)).toEqual([0, 0, 0]);
        board.poll(200);
        expect(board.hardware.storageSteps).toBe(0);
        board.store(1, [1, 2, 3]);
        expect(board.again().load(1, 3)).toEqual([1, 2, 3]);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test('a game that gained or lost fields keeps those that it still has', () => {
    const board = powerOn(isFlash);
    board.store(1, [5, 6]);
    expect([board.load(1, 3), board.load(1, 1)]).toEqual([[5, 6, 0], [5]]);
  });

  test('when storage is full, the game that saved longest ago gives way', () => {
    const board = powerOn(isFlash);
    for (const id of [1, 2, 3]) board.store(id, numbers(100, id));
    const next = board.again();
    expect([1, 2, 3].map((id) => next.load(id, 100)[99])).toEqual([0, 101, 102]);
  });

  test('leaving a game stores what it had not stored yet', () => {
    const board = powerOn(isFlash);
    board.change(1, [9]);
    board.load(2, 1);
    expect(board.again().load(1, 1)).toEqual([9]);
  });
});

test('the newer bank wins when the sequence number wraps', () => {
  const board = powerOn(false);
  for (let value = 1; value <= 0x10002; value++) {
    board.change(1, [value % 1000]);
    board.load(1, 1);
    if (value > 0xfffd) expect(board.again().load(1, 1)).toEqual([value % 1000]);
  }
});

test('in play, EEPROM waits for two quiet seconds and then gets a byte a frame', () => {
  const board = powerOn(false);
  board.change(1, [300]);
  board.poll(121, true);
  expect(board.hardware.storageSteps).toBe(0);
  board.poll(3, true);
  expect(board.hardware.storageSteps).toBe(3);
  board.poll(30, true);
  expect(board.again().load(1, 1)).toEqual([300]);
});

test('flash is not erased in play', () => {
  const board = powerOn(true);
  board.change(1, [300]);
  board.poll(1000, true);
  expect(board.hardware.storageSteps).toBe(0);
  board.poll(1);
  expect(board.again().load(1, 1)).toEqual([300]);
});

test('EEPROM cells that already hold the right byte are not written again', () => {
  const board = powerOn(false);
  for (const last of [1, 2]) board.store(1, [...numbers(50, 1000), last]);
  const before = board.hardware.storageSteps;
  board.store(1, [...numbers(50, 1000), 3]);
  // The number, the sequence number and the CRC.
  expect(board.hardware.storageSteps - before).toBeLessThanOrEqual(4);
});

test('the stored format does not change', () => {
  const board = powerOn(false);
  board.store(slotId('snake'), [0x1234]);
  expect(Buffer.from(board.hardware.storage.subarray(0, 16)).toString('hex')).toBe('6f01ae4d01003412ffff0100a44bffff');
});
