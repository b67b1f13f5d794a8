import fc from 'fast-check';
import { expect, it } from 'vitest';
import { defineGame } from '../kit/index.ts';
import { UserError } from './errors.ts';
import { InputLog } from './input-log.ts';
import { formatReplay, parseReplay } from './replay.ts';
import { resolveSetup } from './session.ts';

const blank = defineGame({ id: 'blank', title: 'Blank', create: () => ({ update() {}, draw() {} }) });
const LIBRARY = { games: [blank] };
const VERSION_1 =
  '{"format":"oledcade-replay","version":1,"games":[{"id":"blank","options":{},"save":{"best":[3]}}],' +
  '"seed":9,"language":"ru","rows":64,"ticks":4,"input":"2 1,8,8 1,0,0,-150,20"}\n';

it('opens version 1, also as an editor on Windows saves it', () => {
  const indented = `\ufeff${JSON.stringify(JSON.parse(VERSION_1), null, 2).replaceAll('\n', '\r\n')}`;
  for (const text of [VERSION_1, indented]) {
    const { setup, input } = parseReplay(text, LIBRARY);
    expect(setup).toMatchObject({ seed: 9, language: 'ru', games: [{ save: { best: [3] } }] });
    expect([...input].map(Object.values)).toEqual([
      [0, 0, 0, 0],
      [0, 0, 0, 0],
      [8, 8, 0, 0],
      [0, 0, -150, 20],
    ]);
  }
});

it('gives back any input that it was given', () => {
  const tilt = fc.oneof(fc.constant(0), fc.integer({ min: -2047, max: 2047 }));
  const frame = fc
    .tuple(fc.nat(255), fc.nat(255), tilt, tilt)
    .map(([buttons, again, tiltX, tiltY]) => ({ buttons, again: again & buttons, tiltX, tiltY }));
  fc.assert(
    fc.property(fc.array(fc.tuple(frame, fc.nat(3)), { size: 'large' }), (runs) => {
      const frames = runs.flatMap(([input, ticks]) => Array(ticks).fill(input));
      const text = formatReplay({
        setup: resolveSetup({ games: [{ definition: blank }] }),
        input: InputLog.of(frames),
      });
      expect([...parseReplay(text, LIBRARY).input]).toEqual(frames);
    }),
    { seed: 1 },
  );
});

it.each([
  ['empty', '', /is empty/],
  ['truncated', VERSION_1.slice(0, -20), /cut short/],
  ['foreign', '{"format":"other","version":1}', /not an oledcade replay/],
  ['newer', VERSION_1.replace('"version":1', '"version":2'), /version 2, from a newer/],
  ['short of ticks', VERSION_1.replace('"ticks":4', '"ticks":5'), /promises 5 ticks and holds 4/],
  ['too long', VERSION_1.replace('"2 ', '"9999999 '), /at most 2,500,000 ticks/],
  ['of another game', VERSION_1.replace('blank', 'pong'), /"pong", which is not one of: blank/],
  ['wrong in a field', VERSION_1.replace('"seed":9', '"seed":-1'), /"seed"/],
])('refuses a replay that is %s', (_, text, message) => expect(() => parseReplay(text, LIBRARY)).toThrow(message));

it('answers any damage with a replay or a one-line message', () =>
  fc.assert(
    fc.property(
      fc.nat(VERSION_1.length),
      fc.nat(4),
      fc.string({ unit: fc.constantFrom(...'019-,. "[]{}:e\\n') }),
      (at, cut, put) => {
        try {
          parseReplay(VERSION_1.slice(0, at) + put + VERSION_1.slice(at + cut), LIBRARY);
        } catch (error) {
          expect(error).toBeInstanceOf(UserError);
          expect(error.message).not.toContain('\n');
        }
      },
    ),
    { seed: 1, numRuns: 3000 },
  ));
