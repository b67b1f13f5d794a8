import fc from 'fast-check';
import { expect, it } from 'vitest';
import { KeyParser } from './key-parser.ts';
import { Keyboard } from './keyboard.ts';

function parse(...chunks) {
  const parser = new KeyParser();
  return [...chunks.flatMap((chunk) => parser.feed(chunk)), ...parser.flush()];
}

const describeEvent = (event) =>
  event.kind === 'key' ? `${event.control ? '^' : ''}${event.key} ${event.action}` : Object.values(event).join(' ');

it.each([
  ['\x1b[A\x1bOD\x1b[1;2C', ['ArrowUp press', 'ArrowLeft press', 'ArrowRight press']],
  ['\x1b', ['Escape press']],
  ['\x1b\x1b[B\x1bq', ['Escape press', 'ArrowDown press', 'Escape press', 'q press']],
  ['Ы\r\x03\x1a', ['Ы press', 'Enter press', '^c press', '^z press']],
  ['\x1b[32u\x1b[32;1:2u\x1b[32;1:3u', ['  press', '  repeat', '  release']],
  ['\x1b[1;129:3A\x1b[57419u', ['ArrowUp release', 'ArrowUp press']],
  ['\x1b[1089::99;69u\x1b[1079u', ['^c press', 'з press']],
  ['\x1b[?15u\x1b[?1u\x1b[O\x1b[I', ['keyboard true', 'keyboard false', 'focus-lost']],
  ['\x1b[200~quit\x1b[A\x1b[201~p', ['p press']],
  ['\x1b[15~\x1bOP\x1b[?62;4c\x1b[1;1:9A\x1b[99999999999u\x1b[1;', []],
])('reads %j', (text, events) => expect(parse(text).map(describeEvent)).toEqual(events));

const piece = fc.oneof(
  fc.constantFrom('\x1b', '\x1b[', '\x1bO', ';', ':', '?', 'u', 'A', '~', '200', '201', '1', '3', '9'.repeat(40)),
  fc.string({ unit: 'binary', maxLength: 3 }),
);

it('reads any input alike however it is split, and still hears Ctrl+C after Esc', () =>
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      expect(parse(...text.split(''))).toEqual(parse(text));
      const parser = new KeyParser();
      const keyboard = new Keyboard(() => 1);
      for (const event of [...parser.feed(`${text}\x1b`), ...parser.flush()]) keyboard.handle(event);
      expect(parser.feed('\x03').map((event) => keyboard.handle(event))).toEqual(['quit']);
    }),
    { seed: 1, numRuns: 2000 },
  ));

it.each([
  ['a plain press lasts its ticks', ['K', '', '', ''], [16, 16, 0, 0]],
  [
    'a button is held until its last key is up',
    ['\x1b[?3u\x1b[32u', '\x1b[122u', '\x1b[32;1:3u', '\x1b[122;5:3u'],
    [16, 16, 16, 0],
  ],
  ['losing focus lets go', ['\x1b[?3u\x1b[A', '', '', '\x1b[O'], [1, 1, 1, 0]],
])('%s', (_, chunks, buttons) => {
  const keyboard = new Keyboard(() => 2);
  const tick = (chunk) => {
    for (const event of parse(chunk)) keyboard.handle(event);
    return keyboard.next().buttons;
  };
  expect(chunks.map(tick)).toEqual(buttons);
});
