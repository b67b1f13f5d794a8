// Games that run out of heap or stack, or throw, as real firmware. One image serves every test.
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { MARK_TICK } from '../../src/drivers/hardware.ts';
import { frameToText } from '../../src/runtime/frame.ts';
import { inputFrom, NO_INPUT } from '../../src/runtime/input-frame.ts';
import { paint } from '../support/paint.ts';
import { buildUno, chain, hold, opening, powerOn, taps, type UnoFirmware } from '../support/uno-firmware.ts';

const LONG_MESSAGE = [
  'The dragon has no',
  'lair to go home to,',
  'because this level',
  'was drawn without one',
  'and nobody has',
];

let firmware: UnoFirmware;

beforeAll(async () => {
  const files = ['stopper', 'counter'].map((name) => fileURLToPath(new URL(`stopping/${name}.ts`, import.meta.url)));
  firmware = await buildUno(files);
});

/** With no comparison, since a host has no such screen. */
function play(uno, inputs) {
  for (const { buttons } of inputs) {
    uno.setButtons(buttons);
    for (let mark = 0; mark !== MARK_TICK; mark = uno.runToMark(2000)) expect(mark).toBeDefined();
  }
}

const topOf = (uno, rows) => frameToText(uno.frame()).split('\n').slice(0, rows).join('\n');
const lines = (texts, rows = 64) =>
  paint(
    (screen) => {
      for (const [index, text] of texts.entries()) screen.text(text, 0, index === 5 ? 54 : index * 10);
    },
    128,
    rows,
  );

test.for([
  ['up', 'it ran out of memory', ['Out of memory']],
  ['down', 'it ran out of stack', ['Out of stack']],
  ['left', 'the game threw an error', LONG_MESSAGE],
  ['right', 'the game threw an error', ['No room 2 in launch 1']],
  ['b', 'the game threw an error', ['Cannot draw']],
] as const)('after %s, %s: the board says so, keeps the save, and restarts at a button', ([button, cause, message]) => {
  const { uno, session, verify } = powerOn(firmware);
  expect(verify(chain(opening(0), taps('a'))).failure).toBeUndefined();
  // The host would throw too, so from here it stands still.
  session.tick = () => {};
  session.draw = () => uno.frame();
  expect(verify(taps(button)).failure).toMatch(new RegExp(`^The board stopped the game after tick \\d+: ${cause}\\.`));

  // A press in the first second is ignored.
  play(uno, chain(hold(NO_INPUT, 20), taps('a'), hold(NO_INPUT, 90)));
  expect(topOf(uno, 64)).toBe(lines([...message, '', '', '', ''].slice(0, 5).concat('Press a button')));

  const afterPowerCut = powerOn(firmware, undefined, { storage: uno.storage }).uno;
  play(afterPowerCut, opening(0));
  expect(topOf(afterPowerCut, 20)).toBe(lines(['presses 0', 'launch 2'], 20));

  play(uno, taps('a', 'a'));
  expect(topOf(uno, 30)).toBe(lines(['presses 1', 'launch 2', '-492'], 30));
  expect(uno.peakStack).toBeLessThanOrEqual(firmware.memory.stack);
  if (button === 'down') expect(uno.peakStack).toBeGreaterThan(firmware.memory.stack / 2);
});

test('a top-level `let` is fresh at each launch, in each game of an image', () => {
  const { uno, verify } = powerOn(firmware);
  const after = (inputs, rows) => [verify(inputs).failure, topOf(uno, rows)];
  expect(after(chain(opening(1), taps('a', 'a')), 10)).toEqual([undefined, lines(['7'], 10)]);
  play(uno, chain(taps('end', 'up', 'a', 'a')));
  expect(topOf(uno, 20)).toBe(lines(['presses 1', 'launch 1'], 20));
  play(uno, taps('end', 'a'));
  expect(topOf(uno, 20)).toBe(lines(['presses 0', 'launch 2'], 20));
  play(uno, taps('end', 'down', 'a'));
  expect(topOf(uno, 10)).toBe(lines(['5'], 10));
});

test('numbers past 2³¹ are drawn as on a host', () => {
  const verdict = powerOn(firmware).verify(chain(opening(0), hold(inputFrom({}), 60)));
  expect([verdict.failure, verdict.framesCompared > 60]).toEqual([undefined, true]);
});
