import { expect, test } from 'vitest';
import { PmodDisplay } from './display.ts';

test('an inverted frame flips both the bytes that were there and those that come later', () => {
  const bytes = new Uint8Array(512);
  const sent: number[][] = [];
  const display = new PmodDisplay({
    read: (index) => bytes[index],
    write: (index, value) => bytes.set([value], index),
    update: () => sent.push([bytes[0], bytes[129], bytes[511]]),
  });
  display.write(1, 1, 2, Uint8Array.of(9, 0x0f), 0);
  display.endFrame(true);
  display.write(0, 0, 1, Uint8Array.of(9, 0x01), 1);
  display.endFrame(true);
  display.endFrame(false);
  expect(sent).toEqual([
    [0xff, 0xf0, 0xff],
    [0xfe, 0xf0, 0xff],
    [0x01, 0x0f, 0x00],
  ]);
});
