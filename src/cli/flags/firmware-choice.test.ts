import { expect, test } from 'vitest';
import { UNO } from '../../boards/uno/board.ts';
import { describeMemory } from './firmware-choice.ts';

test('the report says when an image fits an Uno but not a Nano', () => {
  const report = (flash) =>
    describeMemory(UNO, { memory: { flash, ram: 900, stack: 100 }, settings: { spareBytes: 0 }, compilation: {} }).join(
      '\n',
    );
  expect(report(30_720)).not.toContain('Nano');
  expect(report(30_721)).toContain('too large for a Nano, which has room for 30,720 B');
});
