import { execFileSync } from 'node:child_process';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { programFor } from '../../../test/support/fuzz-avr.ts';
import {
  array,
  assign,
  binary,
  call,
  constant,
  convert,
  count,
  declare,
  element,
  give,
  global,
  local,
  loop,
  perform,
  procedure,
  program,
  SETTINGS,
  update,
  when,
} from '../../../test/support/low-ir.ts';
import { INPUTS, REPORT, reported, simulatedReports } from '../../../test/support/random-low-program.ts';
import { buildForAvr, READ, runOnCore, sendWord, WRITE, withReport } from '../../../test/support/run-low-avr.ts';
import { readIntelHex } from '../../emulator/intel-hex.ts';
import { ATMEGA32U4, ATMEGA328P, compileForAvr } from './index.ts';

const INPUT = call(READ, 0x23);
const output = (byte) => perform(WRITE, 0x25, byte);
const main = (...body) => procedure('main', {}, undefined, () => body);
const imageOf = (...exports) => compileForAvr(program(exports), ATMEGA328P).link(SETTINGS);
const runOf = (body) => program([procedure('run', { first: 'u32', second: 'u32' }, undefined, body)]);

/** The mnemonics of a routine. */
function codeOf(image, name = 'main') {
  const section = image
    .listing()
    .split('\n\n')
    .find((text) => text.startsWith(`${name}:`));
  return [...section.matchAll(/^ {2}\w{4} .{12}(\w+)/gm)].map(([, mnemonic]) => mnemonic).join(' ');
}

describe('the code', () => {
  test('works out only the bytes that are used', () => {
    const sum = binary(convert('u32', INPUT), '+', 0x10203);
    expect(codeOf(imageOf(main(output(convert('u8', sum)))))).toBe('in subi out ret');
  });

  test('keeps no flag for a test in two steps, and does not compare a count that it has just stepped', () => {
    const [holds, left] = [local('holds', 'bool'), local('left', 'u16')];
    const isZero = (thing) => binary(thing, '==', 0);
    const wait = loop(undefined, () => [
      declare(holds, isZero(binary(INPUT, '&', 0x80))),
      when(holds, [update(left, '-', 1), assign(holds, binary(left, '!=', 0))]),
      when(holds, [], [give()]),
    ]);
    expect(codeOf(imageOf(main(declare(left, 2000), wait)))).toBe('ldi ldi sbic ret sbiw brne ret');
  });

  test('inlines a small procedure and folds what is then constant', () => {
    const table = constant('TABLE', array('u8', 3), [5, 6, 7]);
    const item = procedure('item', { index: 'u8' }, 'u8', ({ index }) => [give(binary(element(table, index), '*', 3))]);
    const image = imageOf(main(output(call(item, 1)), output(call(item, 2))));
    expect(codeOf(image)).toBe('ldi out ldi out ret');
    expect(image.flashUsers.map(({ name }) => name)).not.toContain('TABLE');
  });

  test('walks arrays with pointers', () => {
    const [from, to, index] = [
      constant('FROM', array('u8', 9), 'abcdefghi'),
      global('to', array('u8', 9)),
      local('index', 'u8'),
    ];
    const image = imageOf(main(...count(index, 9, () => [assign(element(to, index), element(from, index))])));
    expect(codeOf(image)).toMatch(/ lpm st inc cpi brlo ret$/);
  });

  test('links only the runtime that it calls', () => {
    const names = (value) => imageOf(main(output(convert('u8', value)))).flashUsers.map(({ name }) => name);
    expect(names(binary(INPUT, '/', 10)).toSorted()).toEqual(['initial values', 'main', 'reset', 'vectors']);
    const withSum = names(binary(convert('f32', INPUT), '+', 0.5));
    expect([withSum.includes('floatSubtract'), withSum.includes('floatMultiply')]).toEqual([true, false]);
  });

  test('reads what an interrupt changes each time', () => {
    const flag = global('flag', 'u8');
    const handler = procedure('INT0_vect', {}, undefined, () => [assign(flag, 1)]);
    const image = imageOf(
      main(
        assign(flag, 0),
        loop(binary(flag, '==', 0), () => []),
        output(1),
      ),
      handler,
    );
    expect(codeOf(image)).toBe('std ldd cp breq ldi out ret');
    expect(codeOf(image, 'INT0_vect')).toMatch(/^push push in push ldi std pop out pop pop reti$/);
  });

  test('jumps and calls further than the short forms reach', () => {
    const total = global('total', 'u32');
    const mix = (first, step) => [
      update(total, '^', binary(first, '+', (step * 0x01020305) % 0x7fffffff)),
      update(total, '-', binary(total, '>>', step % 31)),
    ];
    const far = runOf(({ first, second }) => [
      ...count(local('round', 'u8'), 2, () => [
        when(
          binary(first, '<', second),
          [...Array(150).keys()].flatMap((step) => [
            ...mix(first, step),
            reported(binary(total, '/', binary(second, '|', 1))),
          ]),
        ),
      ]),
      reported(total),
    ]);
    const built = buildForAvr(far);
    expect(codeOf(built.image)).toMatch(/ jmp /);
    expect(built.image.listing()).toMatch(/ call /);
    expect(runOnCore(built, INPUTS).reports).toEqual(simulatedReports(far));
  });
});

test('the stack is as deep as it says, with a cost for each level of recursion', () => {
  const sum = procedure('sum', { depth: 'u8', seed: 'u32' }, 'u32', ({ depth, seed }, self) => {
    const below = local('below', 'u32');
    return [
      when(binary(depth, '==', 0), [give(binary(seed, '/', binary(seed, '|', 3)))]),
      declare(below, call(self, binary(depth, '-', 1), binary(seed, '+', 7))),
      give(binary(below, '^', seed)),
    ];
  });
  const built = buildForAvr(runOf(({ first, second }) => [perform(REPORT, call(sum, convert('u8', first), second))]));
  const { fixed, perLevel } = built.stack;
  expect(perLevel).toBe(6);
  const unused = [0, 1, 9].map((depth) => fixed + depth * perLevel - runOnCore(built, [[depth, 5]]).deepest);
  // The deepest call never pushes the four bytes that it would keep across another.
  expect(unused).toEqual([4, 4, 4]);
});

test('the settings size RAM when the image is linked, and the biggest users are named', () => {
  const [spare, table] = [global('spare', array('u8', 'spareBytes')), constant('TABLE', array('u8', 300), [1])];
  const { ramFor, link } = compileForAvr(
    program([main(assign(element(spare, INPUT), element(table, INPUT)))]),
    ATMEGA328P,
  );
  const image = link({ ...SETTINGS, spareBytes: 1000 });
  expect([ramFor({ ...SETTINGS, spareBytes: 7 }), image.ram]).toEqual([7, 1000]);
  expect([image.ramUsers[0], image.flashUsers[0]]).toEqual([
    { name: 'spare', bytes: 1000 },
    { name: 'TABLE', bytes: 300 },
  ]);
  expect(readIntelHex(image.hex)).toEqual(image.bytes);
});

test('the listing quotes the source of a procedure where it was inlined', () => {
  const text = 'const PIN = 1;\n  function blink() {\n    light(PIN);\n  }\n';
  const blink = {
    ...procedure('blink', {}, undefined, () => [output(1)]),
    source: { file: '/a/game.ts', line: 2, start: 17, end: text.length - 1 },
  };
  const listing = imageOf(main(perform(blink))).listing(() => ({ name: 'game.ts', text }));
  expect(listing).toMatch(
    /; blink, game.ts:2\n; {4}2 \| {3}function blink\(\) \{\n; {4}3 \| {5}light\(PIN\);\n; {4}4 \| {3}\}\n.* ldi r24, 1\n.* out 5, r24\n/,
  );
});

test('it gives the same bytes where there is nothing of Node', () => {
  const { outputFiles } = buildSync({
    entryPoints: [new URL('index.ts', import.meta.url).pathname],
    bundle: true,
    platform: 'browser',
    globalName: 'avr',
    write: false,
  });
  const run = withReport(programFor(4), sendWord);
  const lowProgram = program([main(perform(run, convert('u32', INPUT), 3))]);
  const script = `${outputFiles[0].text}; avr.compileForAvr(lowProgram, avr.ATMEGA328P).link(SETTINGS).hex`;
  expect(runInNewContext(script, { lowProgram, SETTINGS })).toBe(
    compileForAvr(lowProgram, ATMEGA328P).link(SETTINGS).hex,
  );
});

test.each([ATMEGA328P, ATMEGA32U4])(
  "the $name has avr-libc's vectors and RAM",
  ({ name, vectors, ramStart, ramBytes }) => {
    const macros = execFileSync('avr-gcc', [`-mmcu=${name}`, '-dM', '-E', '-x', 'c', '-'], {
      input: '#include <avr/io.h>',
      encoding: 'utf8',
    });
    const numbers = Object.fromEntries(
      [...macros.matchAll(/(\w+)_vect_num +(\d+)/g)].map(([, vector, number]) => [vector, Number(number)]),
    );
    expect(
      Object.fromEntries(vectors.flatMap((vector, number) => (number > 0 && vector !== '-' ? [[vector, number]] : []))),
    ).toEqual(numbers);
    const input = `#include <avr/io.h>\n_Static_assert(RAMSTART == ${ramStart} && RAMEND == ${ramStart + ramBytes - 1}, "RAM");`;
    expect(() => execFileSync('avr-gcc', [`-mmcu=${name}`, '-fsyntax-only', '-x', 'c', '-'], { input })).not.toThrow();
  },
);

test.each([
  ['must export main', () => [procedure('boot', {}, undefined, () => [])]],
  ['has no interrupt for USB_GEN_vect', () => [main(), procedure('USB_GEN_vect', {}, undefined, () => [])]],
  ['cannot call hardware_led', () => [main(perform(procedure('hardware_led', {})))]],
  ['may not recurse', () => [main(), procedure('INT0_vect', {}, undefined, (_, self) => [perform(self)])]],
])('a program is refused that %s', (message, exports) => {
  expect(() => imageOf(...exports())).toThrow(message);
});
