// Seeded random programs of the low IR, for holding a back end to the simulator. Each exports `run(first: u32, second: u32)`,
// which keeps state from call to call, and tells what it computed to its one native, `report(value: u32)`. Nothing that
// it reports depends on the size of a pointer or on the order of operands.
import { INTEGER_RANGES } from '../../src/compiler/low/integers.ts';
import { Simulator } from '../../src/compiler/simulator/index.ts';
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
  unary,
  update,
  value,
  when,
} from './low-ir.ts';
import { INTEGERS, NUMBERS, ValueMaker } from './random-low-values.ts';

export const REPORT = procedure('report', { value: 'u32' });
/** The operands of each call of `run`. */
export const INPUTS = [
  [0, 0],
  [1, 0xffffffff],
  [0x80008080, 0x7fff7f7f],
  [0x12345678, 0x9abcdef0],
  [0xffffffff, 0x80000000],
  [200, 3],
];

/** All that a program reports for `INPUTS`. */
export function simulatedReports(lowProgram, mostRounds?) {
  const reports = [];
  const natives = { report: (reported) => reports.push(reported) };
  const simulator = new Simulator(lowProgram, { settings: SETTINGS, natives, checksRanges: true, mostRounds });
  for (const operands of INPUTS) simulator.call('run', ...operands);
  return reports;
}

export function reported(thing) {
  const { type } = thing;
  return perform(
    REPORT,
    type === 'f32' ? unary('toBits', binary(thing, '+', 0)) : type === 'u32' ? thing : convert('u32', thing),
  );
}

/** Its image grows by about 2 KB with each of `procedures`. */
export function randomLowProgram(seed, procedures = 6) {
  return new ProgramMaker(seed).program(procedures);
}

const NODE = struct(
  'Node',
  { tag: 'u8', height: 'i16', weight: 'f32', mask: 'u32', isLit: 'bool', steps: array('i8', 2) },
  { isAliased: true },
);
NODE.members.push({ name: 'next', type: pointer('ram', NODE) });
const NODE_NUMBERS = ['tag', 'height', 'weight', 'mask', 'isLit'];
const TEXT = struct('Text', { length: 'u8', codes: array('u8') }, { isAliased: true });
const ANY_NODE = pointer('either', NODE);
const ANY_TEXT = pointer('either', TEXT);
const RAM_NODE = pointer('ram', NODE);
/** Names that C, C++ or a vendor's header would take for something else. */
const NAMES = [
  'x',
  'index',
  'count',
  'speed',
  'int',
  'class',
  'HIGH',
  'limit',
  'größe',
  'nodes',
  'uint8_t',
  '$',
  'min_uint8',
];

class ProgramMaker extends ValueMaker {
  /** Each has a `type`, and may have the `values` that it is kept within. */
  private locals = [];
  private labels = [];
  private pure = [];
  private impure = [];
  private current: { result?: string; isPure?: boolean; mayAbandon?: boolean } = {};

  private readonly scalars = NUMBERS.map((type, index) => global(`scalar${index}`, type, this.literal(type)));
  private readonly nodes = global('nodes', array(NODE, 2), [this.node()]);
  private readonly models = constant('MODELS', array(NODE, 2), [this.node(), this.node()]);
  private readonly grid = global('grid', array(array('i16', 3), 2));
  private readonly table = constant(
    'TABLE',
    array('i32', 4),
    [1, 2, 3].map(() => this.literal('i32')),
  );
  private readonly overlay = global(
    'overlay',
    struct(undefined, { whole: 'u32', halves: array('i16', 2), bytes: array('u8', 4) }, { isUnion: true }),
  );
  private readonly heap = { ...global('heap', array('u8', 80)), isAligned: true };
  private readonly spare = global('spare', array('u8', 'spareBytes'));
  private readonly typed = global('typed', struct(undefined, { length: 'u8', codes: array('u8', 3) }), [3, [1, 2, 3]]);
  private readonly texts = constant('TEXTS', array(ANY_TEXT, 3), [
    convert(ANY_TEXT, addressOf(constant('GREETING', TEXT, [7, 'a"??/\\\n']))),
    convert(
      ANY_TEXT,
      addressOf(constant('FAREWELL', struct(undefined, { length: 'u8', codes: array('u8', 3) }), [3, 'bye'])),
    ),
    convert(ANY_TEXT, addressOf(this.typed)),
  ]);

  program(procedures) {
    for (let index = 0; index < procedures; index++) this.procedure(index);
    const run = procedure('run', { first: 'u32', second: 'u32' }, undefined, (parameters) => {
      this.locals = Object.values(parameters);
      this.current = {};
      const calls = [...this.pure, ...this.impure].flatMap((callee) => {
        const tries = this.scoped(() => this.called(callee));
        return [attempt(tries, [reported(number('u8', 99))])];
      });
      return [
        ...this.scalars.slice(0, 3).map((scalar) => assign(scalar, this.value(scalar.type, 1))),
        ...calls,
        ...this.dump(),
      ];
    });
    return program([run]);
  }

  private node() {
    return [...NODE.members.slice(0, 5).map(({ type }) => this.literal(type)), [this.literal('i8')]];
  }

  private dump() {
    const index = local('index', 'u8');
    const eachNode = () => [
      ...NODE_NUMBERS.map((name) => reported(member(element(this.nodes, index), name))),
      reported(member(target(this.heapNode(value(index))), 'mask')),
      reported(element(element(this.grid, index), 1)),
    ];
    return [...this.scalars.map(reported), reported(member(this.overlay, 'whole')), ...count(index, 2, eachNode)];
  }

  private procedure(index) {
    const isPure = index % 3 === 0;
    const result = isPure || !this.oneIn(3) ? this.pick(NUMBERS) : undefined;
    const types = Array.from({ length: this.below(5) }, (_, at) => [
      NAMES[(index + at) % NAMES.length],
      this.pick([...NUMBERS, ANY_NODE]),
    ]);
    const made = procedure(
      this.pick(['move', 'sin', 'Ship_draw']) + (index || ''),
      { depth: 'u8', ...Object.fromEntries(types) },
      result,
      ({ depth, ...rest }, self) => {
        this.current = { result, isPure, mayAbandon: !isPure };
        this.locals = [Object.assign(depth, { isFixed: true }), ...Object.values(rest)];
        const deeper =
          !isPure && this.oneIn(2)
            ? [
                when(
                  binary(depth, '>', 0),
                  this.scoped(() => this.called(self, binary(depth, '-', 1))),
                ),
              ]
            : [];
        return [
          ...this.statements(isPure ? 1 : 3, isPure ? 2 : 5),
          ...deeper,
          ...(result ? [give(this.value(result, 3))] : []),
        ];
      },
    );
    (isPure ? this.pure : this.impure).push(made);
  }

  // Places and values

  private call(callee, depth, first = number('u8', this.below(2))) {
    const operands = callee.parameters
      .slice(1)
      .map(({ type }) => (type === ANY_NODE ? this.anyNode(depth) : this.operand(type, depth)));
    return call(callee, first, ...operands);
  }

  private heapNode(index) {
    const offset = binary(convert('address', index), '*', convert('address', sizeOf(NODE)));
    return convert(RAM_NODE, binary(convert('address', addressOf(this.heap)), '+', offset));
  }

  private ramNode(depth) {
    const near = this.locals.filter(({ type }) => type === RAM_NODE || type === NODE);
    if (near.length > 0 && this.oneIn(2)) {
      const found = this.pick(near);
      return found.type === NODE ? addressOf(found) : value(found);
    }
    return this.lastingNode(depth);
  }

  private lastingNode(depth) {
    return this.oneIn(2)
      ? this.heapNode(this.under(2, depth - 1))
      : addressOf(element(this.nodes, this.under(2, depth - 1)));
  }

  private anyNode(depth) {
    const near = this.locals.filter(({ type }) => type === ANY_NODE);
    if (near.length > 0 && this.oneIn(2)) return value(this.pick(near));
    if (depth > 0 && this.oneIn(4))
      return conditional(this.value('bool', depth - 1), this.anyNode(depth - 1), this.anyNode(depth - 1));
    return convert(
      ANY_NODE,
      this.oneIn(2) ? this.ramNode(depth) : addressOf(element(this.models, this.under(2, depth - 1))),
    );
  }

  private partOf(node, depth) {
    return this.oneIn(6)
      ? element(member(node, 'steps'), this.under(2, depth - 1))
      : member(node, this.pick(NODE_NUMBERS));
  }

  private writable(depth) {
    const index = (length) => this.under(length, depth - 1);
    if (depth <= 0) return this.pick(this.scalars);
    return this.pick([
      () => this.pick(this.scalars),
      () => this.partOf(target(this.ramNode(depth)), depth),
      () => this.partOf(element(this.nodes, index(2)), depth),
      () => element(element(this.grid, index(2)), index(3)),
      () => element(target(addressOf(this.grid), array('i16', 6)), index(6)),
      () => element(member(this.overlay, this.pick(['halves', 'bytes'])), index(2)),
      () => element(this.spare, index(SETTINGS.spareBytes)),
      () => element(member(this.typed, 'codes'), index(3)),
      () => target(addressOf(this.pick(this.scalars))),
    ])();
  }

  protected variable(depth) {
    const numbers = this.locals.filter(({ type }) => typeof type === 'string');
    if (depth < 0 || !this.oneIn(3)) {
      const found = this.pick(this.oneIn(4) ? this.scalars : numbers);
      return found.values ? ranged(found, found.values.low, found.values.high) : value(found);
    }
    const text = () => target(element(this.texts, this.under(3, depth - 1)));
    return value(
      this.pick([
        () => this.writable(depth + 1),
        () => this.partOf(target(this.anyNode(depth)), depth),
        () => this.partOf(element(this.models, this.under(2, depth - 1)), depth),
        () => element(this.table, this.under(4, depth - 1)),
        () => (this.oneIn(2) ? member(text(), 'length') : element(member(text(), 'codes'), this.under(3, depth - 1))),
        () => setting(this.pick(Object.keys(SETTINGS))),
        () => (this.pure.length > 0 ? this.call(this.pick(this.pure), depth - 1) : this.pick(numbers)),
      ])(),
    );
  }

  protected otherTest(depth) {
    if (this.oneIn(2)) return binary(this.anyNode(depth), this.pick(['==', '!=']), this.anyNode(depth));
    const next = member(target(this.ramNode(depth)), 'next');
    if (this.oneIn(2)) return binary(next, this.pick(['==', '!=']), this.below(2));
    return binary(binary(next, '>=', 31), '&&', member(target(next), 'isLit'));
  }

  // Statements

  private scoped(make, label?) {
    const { locals, labels } = this;
    this.locals = [...locals];
    this.labels = label ? [...labels, label] : labels;
    const made = make();
    Object.assign(this, { locals, labels });
    return made;
  }

  private statements(depth, length = 1 + this.below(3)) {
    return Array.from({ length }, () => (depth > 0 && this.oneIn(2) ? this.compound(depth - 1) : this.simple())).flat();
  }

  private body(depth, label?) {
    return this.scoped(
      () => [...this.statements(depth), ...(this.oneIn(3) ? [when(this.value('bool', 2), [this.jump()])] : [])],
      label,
    );
  }

  private jump() {
    const { result, mayAbandon } = this.current;
    if (mayAbandon && this.oneIn(10)) return ABANDON;
    if (this.labels.length === 0 || this.oneIn(8)) return give(result && this.value(result, 2));
    const { label, isLoop } = this.pick(this.labels);
    return isLoop && this.oneIn(2) ? again(label) : leave(label);
  }

  private called(callee, first?) {
    const made = this.call(callee, 1, first);
    if (!callee.result) return [{ kind: 'evaluate', value: made }];
    const result = local('result', callee.result);
    this.locals.push(result);
    return [declare(result, made), reported(result)];
  }

  private simple() {
    const choice = this.below(this.current.isPure ? 3 : 11);
    if (choice < 2) return this.declaration();
    const own = this.locals.filter(({ type, isFixed }) => typeof type === 'string' && !isFixed);
    if (choice < 4) return own.length > 0 ? [this.assignment(this.pick(own))] : this.declaration();
    if (choice < 6) return [this.assignment(this.writable(2))];
    if (choice < 9) return [reported(this.value(this.pick(NUMBERS), 4))];
    return choice === 9 && this.impure.length > 0 && this.labels.length === 0
      ? this.called(this.pick(this.impure))
      : this.memory();
  }

  private declaration() {
    const made = local(this.pick(NAMES), this.pick(NUMBERS));
    if (INTEGERS.includes(made.type) && this.oneIn(2)) {
      const { low, high } = INTEGER_RANGES[made.type];
      made.values = {
        low: Math.max(low, this.pick([0, 0, -5, -200, -40000])),
        high: Math.min(high, this.pick([1, 9, 100, 200, 40000])),
      };
    }
    const first = this.assignment(made, true);
    this.locals.push(made);
    return this.oneIn(4) ? [declare(made), first] : [declare(made, first.value)];
  }

  private assignment(to, isFirst = false) {
    const { type, values } = to;
    if (values) return assign(to, this.clamped(this.value(type, 2), values));
    if (isFirst || !INTEGERS.includes(type) || this.oneIn(2)) return assign(to, this.operand(type, 3));
    return update(to, this.pick(['+', '-', '*', '|', '^']), this.oneIn(2) ? 1 : this.operand(type, 2));
  }

  private memory() {
    const node = target(this.ramNode(1));
    const model = element(this.models, this.under(2, 0));
    const choice = this.below(6);
    if (choice === 0)
      return [clear(this.pick([node, this.grid, this.spare, member(node, 'height'), member(node, 'steps')]))];
    if (choice === 1) return [copy(node, model)];
    if (choice === 2) return [assign(member(node, 'next'), this.oneIn(3) ? 1 : this.lastingNode(1))];
    const made = local('node', [NODE, RAM_NODE, ANY_NODE][choice - 3]);
    const first =
      made.type === NODE
        ? [declare(made), copy(made, model)]
        : [declare(made, made.type === RAM_NODE ? this.ramNode(1) : this.anyNode(1))];
    this.locals.push(made);
    return first;
  }

  private compound(depth) {
    const choice = this.below(7);
    if (choice < 2) return [when(this.value('bool', 3), this.body(depth), this.oneIn(2) ? [] : this.body(depth))];
    if (choice === 2)
      return [when(this.value('bool', 2), this.body(depth), [when(this.value('bool', 2), this.body(depth))])];
    if (choice === 3) return [block((label) => this.body(depth, { label }))];
    return choice === 4 ? [this.switch(depth)] : this.loop(depth);
  }

  private switch(depth) {
    const matches = this.pick([
      [0, 1, 2, 3],
      [3, undefined, 0],
      [1, 2, undefined],
    ]);
    return choose(this.under(4, 2), (label) =>
      matches.map((match) => [
        match,
        this.oneIn(5) ? [] : [...this.body(depth, { label }), ...(this.oneIn(3) ? [] : [leave(label)])],
      ]),
    );
  }

  private loop(depth) {
    const rounds = 1 + this.below(4);
    const counter = { ...local('index', this.pick(INTEGERS)), isFixed: true, values: { low: 0, high: rounds } };
    const [isLong, isEndless] = [this.oneIn(4), this.oneIn(5)];
    const made = this.scoped(() => {
      this.locals.push(counter);
      const step = [update(counter, '+', 1), ...(isLong ? this.scoped(() => this.declaration()) : [])];
      const body = (label) => [
        ...(isEndless ? [when(binary(counter, '>=', rounds), [leave(label)])] : []),
        ...this.body(depth, { label, isLoop: true }),
      ];
      return loop(isEndless ? undefined : binary(counter, '<', rounds), body, step);
    });
    if (this.oneIn(3)) this.locals.push(counter);
    return [declare(counter, 0), made];
  }
}
