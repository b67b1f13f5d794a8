import { describe, expect, test } from 'vitest';
import {
  ABANDON,
  addressOf,
  again,
  array,
  assign,
  attempt,
  binary,
  block,
  call,
  choose,
  clear,
  conditional,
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
  UNREACHABLE,
  unary,
  update,
  value,
  when,
} from '../../../test/support/low-ir.ts';
import { Simulator, TooLargeToSimulate } from './index.ts';

const start = (exports, options = {}) => new Simulator(program(exports), { settings: SETTINGS, ...options });
const run = (type, body, options?) => start([procedure('run', {}, type, () => body)], options).call('run');
const sum = (type, left, operator, right) => binary(number(type, left), operator, right);

const POINT = struct('Point', { x: 'u8', y: 'i16' });
const TEXT = struct('Text', { length: 'u8', codes: array('u8') });
const WORD = constant('WORD', TEXT, [2, 'hi']);
const points = global('points', array(POINT, 2), [[1, -2], [3]]);
const index = local('index', 'u8');
const total = local('total', 'u16');

test.each([
  [sum('u8', 200, '+', 100), 44],
  [sum('i8', -128, '-', 1), 127],
  [sum('i16', 300, '*', 300), 24464],
  [sum('u32', 0xffffffff, '*', 0xffffffff), 1],
  [sum('i32', -7, '/', 2), -3],
  [sum('i32', -(2 ** 31), '/', -1), -(2 ** 31)],
  [sum('i16', -7, '%', 7), 0],
  [sum('i8', -7, '>>', 1), -4],
  [sum('u32', 2 ** 31, '>>', 31), 1],
  [sum('u32', 1, '<<', 31), 2 ** 31],
  [sum('u32', 2 ** 31, '|', 1), 2 ** 31 + 1],
  [sum('u32', 2 ** 31, '>', 1), 1],
  [sum('f32', 0.1, '+', 0.2), Math.fround(Math.fround(0.1) + Math.fround(0.2))],
  [sum('f32', -1, '/', 0), -Infinity],
  [unary('~', number('u16', 1)), 65534],
  [unary('abs', number('i8', -128), 'u8'), 128],
  [unary('toBits', number('f32', -0)), 2 ** 31],
  [convert('i8', number('u32', 0x1ff)), -1],
  [convert('u8', number('f32', -0.9)), 0],
  [convert('f32', number('i32', 2 ** 24 + 1)), 2 ** 24],
  [conditional(number('bool', 1), 5, sum('u8', 1, '/', 0)), 5],
  [sizeOf(struct('Node', { tag: 'u8', next: pointer(), rest: array('i16', 'rootCount') })), 13],
  [setting('spareBytes'), 40],
])('expression %#', (expression, wanted) => {
  expect(run(expression.type, [give(expression)])).toBe(wanted);
});

test('jumps leave loops, switches and blocks, and `continue` runs the step', () => {
  const rounds = count(index, 10, (round) => [
    choose(index, (cases) => [
      [1, [again(round)]],
      [2, [update(total, '+', 100)]],
      [3, [update(total, '+', 1000), leave(cases)]],
      [5, [leave(round)]],
      [undefined, [block((out) => [leave(out), UNREACHABLE])]],
    ]),
    update(total, '+', 1),
  ]);
  expect(run('u16', [declare(total, 0), ...rounds, give(total)])).toBe(2104);
});

test('an either pointer reads RAM and flash, and natives can too', () => {
  const either = pointer('either', TEXT);
  const buffer = global('buffer', array('u8', 3), [2, 7, 8]);
  const show = procedure('show', { text: either }, 'u8');
  const last = procedure('last', { text: either }, 'u8', ({ text }) => [
    give(element(member(target(text), 'codes'), 1)),
  ]);
  const both = (callee) =>
    binary(call(callee, convert(either, addressOf(WORD))), '+', call(callee, convert(either, addressOf(buffer))));
  const shown = [];
  const simulator = start(
    [procedure('read', {}, 'u8', () => [give(both(last))]), procedure('send', {}, 'u8', () => [give(both(show))])],
    { natives: { show: (text) => 256 + shown.push([...simulator.bytesAt(text, 'either')]) } },
  );
  expect([simulator.call('read'), simulator.call('send')]).toEqual([113, 3]);
  expect(shown).toEqual([
    [2, 104, 105],
    [2, 7, 8],
  ]);
  expect(simulator.flash[simulator.addressOf(WORD) + 1]).toBe(104);
});

test('memory is read by its type', () => {
  const second = global('second', pointer('ram', POINT), addressOf(element(points, 1)));
  const simulator = start([
    procedure('reset', {}, undefined, () => [
      clear(element(points, 0)),
      copy(target(second), constant('HOME', POINT, [9, -9])),
    ]),
  ]);
  expect(simulator.readGlobal(points)).toEqual([
    { x: 1, y: -2 },
    { x: 3, y: 0 },
  ]);
  simulator.call('reset');
  expect(simulator.read(POINT, simulator.readGlobal(second))).toEqual({ x: 9, y: -9 });
  expect(simulator.read(POINT, simulator.addressOf(points))).toEqual({ x: 0, y: 0 });
});

test('`abandon` leaves any depth of calls, and frees their stack', () => {
  const dive = procedure('dive', { depth: 'u8' }, undefined, ({ depth }, self) => [
    declare(local('room', array('u8', 1000))),
    when(binary(depth, '==', 0), [ABANDON]),
    perform(self, binary(depth, '-', 1)),
  ]);
  const attempts = count(index, 20, () => [attempt([perform(dive, 5), UNREACHABLE], [update(total, '+', 1)])]);
  expect(run('u16', [declare(total, 0), ...attempts, give(total)])).toBe(20);
});

test('allocations and chosen procedures are watched', () => {
  const line = { file: 'game.ts', line: 7, start: 0, end: 1 };
  const take = procedure('take', { size: 'u8' }, 'u8', ({ size }) => [give(binary(size, '*', 2))]);
  const seen = [];
  const options = {
    onAllocation: (asker, operands, allocate) => seen.push([asker.line, operands, allocate()]),
    watchers: { take: (_, proceed) => seen.push(proceed()) },
  };
  expect(run('u8', [perform(take, 1), give({ ...call(take, 4), allocatesFor: line })], options)).toBe(8);
  expect(seen).toEqual([2, 8, [7, [4], 8]]);
});

describe('it traps on', () => {
  const point = local('point', POINT);
  const kept = local('kept', pointer('ram', POINT));
  const past = convert(pointer('ram', 'u16'), binary(convert('address', addressOf(points)), '+', 5));
  test.each([
    ['The index 2 is outside 0 to 1', [give(member(element(points, 2), 'x'))]],
    ['The index -1 is outside', [give(element(member(WORD, 'codes'), number('i8', -1)))]],
    ["+ 3 are outside the pointer's object", [give(element(member(WORD, 'codes'), 2))]],
    ['2 B at 0x25 + 0 are outside', [assign(target(past), 1)]],
    [
      '1 B at 0x20 + 0 are outside',
      [declare(kept), block(() => [declare(point), assign(kept, addressOf(point))]), give(member(target(kept), 'x'))],
    ],
    ['The pointer 1 is no address', [give(member(target(number(pointer('flash', POINT), 1)), 'x'))]],
    ['A store is not to RAM', [assign(member(WORD, 'length'), 1)]],
    ['A whole number is divided by zero', [give(sum('u8', 1, '%', 0))]],
    ['The value 8 is outside 0 to 7', [give(sum('u8', 1, '<<', 8))]],
    ['The value 256 is outside 0 to 255', [give(convert('u8', number('f32', 256)))]],
    ['A float is NaN', [give(convert('u8', sum('f32', 0, '/', 0)))]],
    ['Unreachable code is reached', [UNREACHABLE]],
    ['The end is reached with no result', []],
    ['A loop does not end', [loop(undefined, () => [])]],
    ['There is no attempt to abandon', [attempt([ABANDON], [ABANDON])]],
    ['An attempt starts inside another', [attempt([attempt([], [])], [])]],
    ['Nothing supplies this native', [perform(procedure('beep', {}))]],
    ['Calls are nested too deeply', [perform(procedure('fall', {}, undefined, (_, self) => [perform(self)]))]],
  ])('%s', (reason, body) => {
    expect(() => run('u8', body, { mostRounds: 1000 })).toThrow(reason);
  });

  test('a broken range, if it is asked to, even where wrapping hides it', () => {
    const body = [give(ranged(sum('u8', 200, '+', 100), 0, 99))];
    expect(run('u8', body)).toBe(44);
    expect(() => run('u8', body, { checksRanges: true })).toThrow('The value 300 is outside 0 to 99');
    expect(() => run('u8', [declare(index), give(index)], { checksRanges: true })).toThrow('read before it is set');
  });

  test('and names the procedure and its line', () => {
    const broken = {
      ...procedure('Ship_move', {}, undefined, () => [UNREACHABLE]),
      source: { file: 'game.ts', line: 12 },
    };
    expect(() => start([broken]).call('Ship_move')).toThrow('Unreachable code is reached, in Ship_move (game.ts:12).');
  });
});

test('a program too large for 15-bit addresses is refused', () => {
  expect(() => run('u8', [give(value(element(global('huge', array('u8', 40000)), 0)))])).toThrow(TooLargeToSimulate);
});
