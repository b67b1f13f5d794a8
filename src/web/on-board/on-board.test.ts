import fc from 'fast-check';
import { expect, it } from 'vitest';
import { PARTS, wireUno } from '../../boards/uno/wiring.ts';
import { BUSES } from '../../emulator/wiring.ts';
import { writeText } from '../storage.ts';
import { Builds } from './builds.ts';
import { lastChoice, orderOf, pinsOffered, rememberChoice, USUAL_CHOICE, withPin } from './choice.ts';

const orderFor = (board, id = 'maze') => orderOf({ ...USUAL_CHOICE, board }, { games: [{ id }] }, 'en');
const END = ':00000001FF\n';
const built = (hex = `:02000000FFCF30\n${END}`) => ({
  kind: 'built',
  hex,
  about: { title: 'A', description: '' },
  prefersTilt: false,
});

it('every pin that is offered gives a wiring that works, with the part on that pin', () => {
  const moves = fc.array(fc.tuple(fc.constantFrom(...PARTS), fc.nat()), { maxLength: 20 });
  const staysRight = (bus, steps) => {
    let choice = { bus };
    for (const [part, index] of steps) {
      const pins = pinsOffered(part, wireUno(choice));
      const pin = pins[index % pins.length];
      choice = withPin(choice, part, pin);
      expect(wireUno(choice)[part]).toBe(pin);
    }
  };
  fc.assert(fc.property(fc.constantFrom(...BUSES), moves, staysRight), { seed: 1, numRuns: 200 });
});

it('a stored choice that is damaged, impossible or from a later release gives an Uno', ({ onTestFinished }) => {
  const stored = new Map();
  globalThis.window = {
    localStorage: { getItem: (key) => stored.get(key), setItem: (key, text) => stored.set(key, text) },
  };
  onTestFinished(() => void delete globalThis.window);
  const choice = { ...USUAL_CHOICE, board: 'nano', pins: 'a=A0' };
  rememberChoice(choice);
  expect(lastChoice()).toEqual(choice);
  const text = stored.get('oledcade:board');
  for (const bad of [text.slice(0, -9), text.replace('A0', 'A4'), text.replace('"version":1', '"version":2')]) {
    writeText('localStorage', 'oledcade:board', bad);
    expect(lastChoice()).toEqual(USUAL_CHOICE);
  }
});

it.each([
  ['nothing', undefined],
  ['a text that is no hex', built('hello')],
  ['a wrong checksum', built(`:02000000FFCF31\n${END}`)],
  ["a byte in a Nano's bootloader", built(`:017800000087\n${END}`)],
  ['a title that is no text', { ...built(), about: { title: {}, description: '' } }],
])('%s from the compiler is no firmware', async (_, answer) => {
  await expect(new Builds(async () => answer).of(orderFor('nano'))).rejects.toThrow('is no firmware for this board');
});

it('builds an order once, skips one that was replaced as it waited, and tries a failed one again', async () => {
  const compiled = [];
  const builds = new Builds(async ({ content }) => {
    if (compiled.push(content.games[0].id) === 1) throw new Error('Not fetched.');
    return built();
  });
  await expect(builds.of(orderFor('uno'))).rejects.toThrow('Not fetched.');
  const asked = ['snake', 'dino', 'maze', 'maze'].map((id) => builds.of(orderFor('uno', id)));
  const outcomes = await Promise.allSettled(asked);
  expect(outcomes.map(({ value }) => value?.image)).toEqual([
    undefined,
    undefined,
    Uint8Array.of(0xff, 0xcf),
    Uint8Array.of(0xff, 0xcf),
  ]);
  expect(compiled).toEqual(['maze', 'maze']);
});
