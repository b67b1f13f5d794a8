// The C printer, held to the simulator. `FUZZ_ROUNDS=200 FUZZ_SEED=1000 npx vitest run c-printer` fuzzes at length.
import { describe, expect, test } from 'vitest';
import { printC, printSettings } from '../../src/compiler/c/index.ts';
import {
  addressOf,
  again,
  array,
  assign,
  binary,
  block,
  call,
  choose,
  clear,
  constant,
  convert,
  copy,
  count,
  declare,
  element,
  give,
  global,
  leave,
  local,
  loop,
  member,
  number,
  perform,
  pointer,
  procedure,
  program,
  ranged,
  SETTINGS,
  setting,
  sizeOf,
  struct,
  target,
  unary,
  update,
  value,
  when,
} from '../support/low-ir.ts';
import { randomLowProgram, reported, simulatedReports } from '../support/random-low-program.ts';
import { reportsAsC, reportsAsCPlusPlus, reportsOnAvr, withC } from '../support/run-low-c.ts';

const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.FUZZ_ROUNDS ?? 3) }, (_, index) => FIRST_SEED + index);
const ARM = ['-mthumb', '-Os', '-Wall', '-Wextra', '-Werror'];

const running = (body) => program([procedure('run', { first: 'u32', second: 'u32' }, undefined, body)]);

function expectAgreement(lowProgram) {
  const wanted = simulatedReports(lowProgram);
  expect(wanted.length).toBeGreaterThan(0);
  expect(reportsAsC(lowProgram)).toEqual(wanted);
  expect(reportsAsCPlusPlus(lowProgram)).toEqual(wanted);
  expect(reportsOnAvr(lowProgram)).toEqual(wanted);
}

test.each(SEEDS)('random program %d does the same as C, as C++ and on an AVR', (seed) => {
  expectAgreement(randomLowProgram(seed));
});

test('it compiles cleanly for 32-bit pointers, and fuses no floats on a processor that could', () => {
  const fusable = procedure('blend', { a: 'f32', b: 'f32' }, 'f32', ({ a, b }) => [
    give(binary(binary(a, '*', b), '+', a)),
  ]);
  const assembly = withC(program([...randomLowProgram(FIRST_SEED).exports, fusable]), (run) =>
    String(
      run(
        'arm-none-eabi-gcc',
        ...ARM,
        '-mcpu=cortex-m4',
        '-mfpu=fpv4-sp-d16',
        '-mfloat-abi=hard',
        '-S',
        '-o',
        '-',
        'whole.c',
      ),
    ),
  );
  expect(assembly).toMatch(/vmul|vmla/);
  expect(assembly).not.toMatch(/vfn?m[as]/);
});

test('odd types, circles and settings do the same everywhere', () => {
  const RING = struct('Ring', { size: 'u8' });
  RING.members.push({ name: 'next', type: pointer('flash', RING) });
  const [ring, other] = [constant('RING', RING, [1]), constant('OTHER', RING, [2])];
  ring.initial.push(addressOf(other));
  other.initial.push(addressOf(ring));
  const roots = global('roots', struct(undefined, { count: 'u16', items: array(pointer('flash', RING), 'rootCount') }));
  const room = global('room', 'u16', setting('spareBytes'));
  const spare = global('spare', array('u8', 'spareBytes'));
  const end = global('end', pointer('ram', 'u8'), addressOf(element(spare, 39)));
  const rows = constant('ROWS', array(array('i16', 2), 2), [
    [1, 2],
    [3, 4],
  ]);
  const copied = local('copied', struct(undefined, { rows: rows.type, Nothing: struct('Empty', {}) }));
  const isOdd = procedure('isOdd', { n: 'u8' }, 'bool', () => []);
  const isEven = procedure('isEven', { n: 'u8' }, 'bool', ({ n }) => [
    give(binary(binary(n, '==', 0), '||', call(isOdd, binary(n, '-', 1)))),
  ]);
  isOdd.body = [give(unary('!', call(isEven, isOdd.parameters[0])))];
  const lastRoot = element(member(roots, 'items'), 4);
  expectAgreement(
    running(({ first, second }) => [
      reported(member(target(member(target(member(ring, 'next')), 'next')), 'size')),
      assign(lastRoot, addressOf(other)),
      reported(member(target(lastRoot), 'size')),
      choose(lastRoot, (label) => [
        [0, [reported(room), leave(label)]],
        [undefined, []],
      ]),
      clear(roots),
      reported(binary(lastRoot, '==', 0)),
      assign(target(end), 7),
      reported(binary(binary(room, '+', sizeOf(spare.type)), '+', convert('u16', element(spare, 39)))),
      declare(copied),
      copy(member(copied, 'rows'), rows),
      reported(element(element(member(target(addressOf(copied)), 'rows'), 1), 0)),
      reported(element(element(target(addressOf(rows)), 0), 1)),
      reported(unary('negate', convert('f32', first))),
      reported(call(isOdd, convert('u8', binary(second, '&', 7)))),
      reported(binary(convert('i32', first), '/', binary(convert('i32', second), '|', 1))),
      reported(binary(number('i32', -(2 ** 31)), '/', binary(convert('i32', second), '|', 1))),
      reported(binary(number('i16', -32768), '%', binary(convert('i16', second), '|', 1))),
      reported(binary(binary(convert('f32', binary(first, '|', 1)), '/', 0), '==', Infinity)),
    ]),
  );
});

test('a struct may be only an array with no length, which g++ alone refuses', () => {
  const bare = constant('BARE', struct('Bare', { items: array('i16') }), [[5, 6]]);
  const lowProgram = running(({ first }) => [reported(element(member(bare, 'items'), binary(first, '&', 1)))]);
  expect([reportsAsC(lowProgram), reportsOnAvr(lowProgram)]).toEqual([0, 1].map(() => simulatedReports(lowProgram)));
});

test('memory may be reached as two aliased structs, through pointers that are declared before them', () => {
  const [BASE, DERIVED] = ['Base', 'Derived'].map((name) => struct(name, { x: 'i32' }, { isAliased: true }));
  for (const type of [BASE, DERIVED]) type.members.push({ name: 'next', type: pointer('ram', type) });
  const heap = { ...global('heap', array('u8', 32)), isAligned: true };
  const [base, derived] = [BASE, DERIVED].map((type) => global(type.name.toLowerCase(), array(type, 2)));
  const xOf = (list, index) => member(target(member(element(list, binary(index, '&', 1)), 'next')), 'x');
  const link = (list) => [0, 1].map((index) => assign(member(element(list, index), 'next'), addressOf(heap)));
  expectAgreement(
    running(({ first, second }) => [
      when(binary(first, '==', 0), [...link(base), ...link(derived)]),
      assign(xOf(base, first), 1),
      assign(xOf(derived, second), 2),
      reported(xOf(base, first)),
    ]),
  );
});

describe('the C reads well', () => {
  const print = (parameters, result, body) =>
    printC(program([procedure('f', parameters, result, body)])).source.replace(/.* f\(.*?\n/s, '');
  const SHIP = struct('Ship', { x: 'i16', lives: 'u8' });

  test('statements keep their shape', () => {
    const ships = global('ships', array(SHIP, 3));
    const [index, ship] = [local('index', 'u8'), local('ship', pointer('ram', SHIP))];
    const x = member(target(ship), 'x');
    const body = ({ isRight }) => [
      ...count(index, 3, (round) => [
        declare(ship, addressOf(element(ships, index))),
        when(binary(member(target(ship), 'lives'), '==', 0), [again(round)]),
        when(
          binary(isRight, '&&', binary(x, '<', { ...number('i16', 123), name: 'rightEdge' })),
          [assign(x, ranged(binary(x, '+', 2), -500, 125))],
          [when(binary(x, '>', 0), [assign(x, ranged(binary(x, '-', 1), 0, 500))])],
        ),
      ]),
      block((out) => [
        loop(value(isRight), () => [when(isRight, [leave(out)])]),
        update(member(element(ships, 0), 'lives'), '-', 1),
      ]),
    ];
    expect(print({ isRight: 'bool' }, undefined, body)).toBe(`  for (uint8_t index = 0; index < 3; index++) {
    struct Ship *ship = &ships[index];
    if (ship->lives == 0) continue;
    if (isRight && ship->x < RIGHT_EDGE) ship->x += 2;
    else if (ship->x > 0) ship->x--;
  }
  while (isRight) {
    if (isRight) goto done;
  }
  ships[0].lives--;
  done:;
}
`);
  });

  test.each([
    ['a + b', 'i16', ({ a, b }) => binary(convert('i16', a), '+', convert('i16', b))],
    ['(uint8_t)(a + b) >> 1', 'u8', ({ a, b }) => binary(ranged(binary(a, '+', b), 0, 200), '>>', 1)],
    ['(uint16_t)a * b', 'u16', ({ a, b }) => binary(convert('u16', a), '*', convert('u16', b))],
    ['(int32_t)c * c', 'i32', ({ c }) => binary(convert('i32', c), '*', convert('i32', c))],
    ['c * 3', 'i16', ({ c }) => ranged(binary(c, '*', 3), -900, 900)],
    ['(int16_t)(c * 3u)', 'i16', ({ c }) => binary(c, '*', 3)],
    ['(a - 1) & 7', 'u8', ({ a }) => binary(binary(a, '-', 1), '&', 7)],
    ['(float)c * 0.1f', 'f32', ({ c }) => binary(convert('f32', c), '*', 0.1)],
  ])('%s has the casts that it needs', (text, type, make) => {
    expect(print({ a: 'u8', b: 'u8', c: 'i16' }, type, (parameters) => [give(make(parameters))])).toBe(
      `  return ${text};\n}\n`,
    );
  });
});

test("a user's text stays text, and a user's names hide nothing", () => {
  const hostile = '*/ "\\\n#error x ??/ \u202e\\';
  const text = { ...constant('NULL', array('u8', 24), hostile.replace('\u202e', 'é')), comment: hostile };
  const names = ['Int', 'int', 'uint8_t', 'report', 'FLASH', 'Ж', '__flash', 'new', 'errno', hostile];
  const locals = names.map((name) => local(name, 'u8'));
  const sine = {
    ...procedure('sin', {}, 'u8', () => [give({ ...number('u8', 4), name: 'null' })]),
    source: { file: hostile, line: 1 },
  };
  const lowProgram = running(() => [
    ...locals.map((each, index) => declare(each, element(text, index))),
    ...locals.map(reported),
    reported(call(sine)),
  ]);
  expectAgreement(lowProgram);
  expect(printC(lowProgram).source).toContain(`"*/ \\042\\134\\012#error x ?\\077/ \\351\\134"`);
});

test('the header is what the boards expect, and only the settings file depends on the settings', () => {
  const write = procedure('hardware_write', { bytes: pointer('ram', array('u8')), count: 'u16' }, 'bool');
  const spare = global('spare', array('u8', 'spareBytes'));
  const c = printC(
    program([procedure('step', {}, undefined, () => [perform(write, addressOf(spare), setting('spareBytes'))])]),
  );
  expect(c.header).toContain(
    'void step(void);\n\n// The board supplies these.\nbool hardware_write(const uint8_t *bytes, uint16_t count);',
  );
  expect(c.source).toContain('hardware_write(game_spare, game_spareBytes);');
  expect(c.symbols.get(spare)).toBe('game_spare');
  const { apart, whole } = printSettings(c, { ...SETTINGS, spareBytes: 777 });
  expect([c.source, apart, whole].map((file) => [file.includes('777'), file.includes('step(')])).toEqual([
    [false, true],
    [true, false],
    [true, true],
  ]);
});
