// Seeded random programs of the low IR that are hard on registers: dozens of values stay live across loops over arrays,
// calls with many operands, and cycles of calls. They export and report as those of random-low-program.ts do.
import {
  ABANDON,
  addressOf,
  array,
  assign,
  attempt,
  binary,
  call,
  choose,
  constant,
  convert,
  copy,
  declare,
  element,
  give,
  global,
  leave,
  local,
  loop,
  member,
  number,
  pointer,
  procedure,
  program,
  struct,
  target,
  update,
  value,
  when,
} from './low-ir.ts';
import { reported } from './random-low-program.ts';
import { INTEGERS, ValueMaker } from './random-low-values.ts';

const LENGTH = 12;
/** The last member is further in than `ldd` reaches. */
const RECORD = struct('Record', { a: 'u8', b: 'i16', c: 'u32', filler: array('u8', 55), d: 'i16', e: 'i32' });
const FIELDS = ['a', 'b', 'c', 'd', 'e'];

export function randomCrowdedProgram(seed) {
  return new CrowdMaker(seed).program();
}

class CrowdMaker extends ValueMaker {
  private locals = [];
  private counters = [];
  private records = [];
  private callees = [];
  private fuel;

  private readonly lists = ['u8', 'u8', 'i16', 'u32'].map((type, index) =>
    global(`list${index}`, array(type, LENGTH + 2), this.items(type)),
  );
  private readonly tables = ['u8', 'i16', 'i32'].map((type, index) =>
    constant(`TABLE${index}`, array(type, LENGTH + 2), this.items(type)),
  );
  private readonly store = global('store', array(RECORD, 2));
  private readonly model = constant(
    'MODEL',
    RECORD,
    ['u8', 'i16', 'u32'].map((type) => this.literal(type)),
  );

  private items(type) {
    return Array.from({ length: LENGTH }, () => this.literal(type));
  }

  program() {
    const made = [0, 1, 2].map((index) => {
      const operands = Array.from({ length: this.pick([0, 2, 5, 16]) }, (_, at) => [
        `operand${at}`,
        this.pick(INTEGERS),
      ]);
      return procedure(
        `work${index}`,
        { fuel: 'u8', record: pointer('ram', RECORD), ...Object.fromEntries(operands) },
        this.pick(INTEGERS),
      );
    });
    const isCycle = this.oneIn(3);
    for (const [index, each] of made.entries()) {
      const [fuel, record, ...operands] = each.parameters;
      Object.assign(this, {
        fuel,
        locals: operands,
        records: [target(record)],
        callees: isCycle ? made : made.slice(0, index),
      });
      const mayAbandon = () => (this.oneIn(4) ? [when(binary(this.under(16, 1), '==', 3), [ABANDON])] : []);
      each.body = [...this.body(), ...mayAbandon(), give(this.checksum(each.result))];
    }
    const run = procedure('run', { first: 'u32', second: 'u32' }, undefined, ({ first, second }) => {
      Object.assign(this, { fuel: local('fuel', 'u8'), locals: [first, second], records: [], callees: made });
      const start = [declare(this.fuel, 2), ...this.declarations()];
      const tried = attempt(
        [...this.statements(2), ...made.map((each) => this.called(each))],
        [reported(number('u8', 99))],
      );
      const ends = this.lists.map((list) => element(list, 3));
      return [...start, tried, ...[...this.locals, ...ends].map(reported)];
    });
    return program([run]);
  }

  private body() {
    const own = local('own', RECORD);
    const start = [...this.declarations(), ...(this.oneIn(3) ? [declare(own), copy(own, this.model)] : [])];
    if (start.at(-1).kind === 'copy') this.records.push(own);
    return [...start, ...this.statements(2)];
  }

  private declarations() {
    return Array.from({ length: this.pick([2, 6, 12, 24]) }, (_, index) => {
      const made = local(`value${index}`, this.pick(INTEGERS));
      const first = declare(made, convert(made.type, this.stored()));
      this.locals.push(made);
      return first;
    });
  }

  private checksum(type) {
    return this.locals.reduce(
      (total, each) => binary(total, this.pick(['+', '^', '-']), convert(type, each)),
      number(type, 1),
    );
  }

  private index() {
    if (this.counters.length === 0 || this.oneIn(5)) return number('u8', this.below(LENGTH));
    const counter = this.pick(this.counters);
    return this.oneIn(3) ? binary(counter, '+', 1) : value(counter);
  }

  private record() {
    return this.records.length > 0 && !this.oneIn(3)
      ? this.pick(this.records)
      : element(this.store, binary(this.index(), '&', 1));
  }

  private writable() {
    const list = this.pick(this.lists);
    if (this.oneIn(3)) return member(this.record(), this.pick(FIELDS));
    return element(this.oneIn(4) ? target(addressOf(list)) : list, this.index());
  }

  private stored() {
    return value(this.oneIn(3) ? element(this.pick(this.tables), this.index()) : this.writable());
  }

  protected variable() {
    return this.oneIn(3) || this.locals.length === 0
      ? this.stored()
      : value(this.pick([...this.locals, ...this.counters]));
  }

  protected otherTest() {
    const tested = this.variable();
    return binary(binary(tested, '&', 1 << this.below(7)), this.pick(['==', '!=']), 0);
  }

  private statements(depth) {
    return Array.from({ length: 1 + this.below(4) }, () => this.statement(depth)).flat();
  }

  private statement(depth) {
    const choice = this.below(depth > 0 ? 11 : 6);
    const to = choice < 3 ? this.pick(this.locals) : this.writable();
    if (choice < 5)
      return [
        update(
          to,
          this.pick(['+', '-', '^', '|', '*']),
          this.oneIn(2) ? convert(to.type, this.variable()) : this.value(to.type, 1),
        ),
      ];
    if (choice === 5)
      return this.callees.length > 0 && this.counters.length < 2 ? [this.called(this.pick(this.callees))] : this.swap();
    if (choice === 6)
      return [when(this.value('bool', 1), this.statements(depth - 1), this.oneIn(2) ? [] : this.swap())];
    return choice === 7 && this.oneIn(3) ? [this.switch()] : this.loop(depth - 1);
  }

  private swap() {
    const first = this.pick(this.locals);
    const second = this.pick(this.locals.filter(({ type }) => type === first.type));
    const spare = local('spare', first.type);
    return [declare(spare, first), assign(first, second), assign(second, spare)];
  }

  private called(callee) {
    const to = this.pick(this.locals);
    const operands = callee.parameters
      .slice(2)
      .map(({ type }) => (this.oneIn(4) ? this.literal(type) : convert(type, this.variable())));
    const made = call(callee, binary(this.fuel, '-', 1), addressOf(this.record()), ...operands);
    return when(binary(this.fuel, '>', 0), [assign(to, convert(to.type, made))]);
  }

  private switch() {
    const cases = (label) =>
      [...Array(10).keys()].map((match) => [
        match === 6 ? undefined : match,
        [...this.statement(0), ...(this.oneIn(4) ? [] : [leave(label)])],
      ]);
    return choose(this.under(12, 1), cases);
  }

  private loop(depth) {
    const counter = local('index', this.pick(['u8', 'u8', 'i8', 'i16', 'u16']));
    const limit = local('limit', counter.type);
    const isDown = this.oneIn(4);
    const start = [
      declare(limit, convert(counter.type, this.under(6, 0))),
      declare(counter, isDown ? limit : this.below(2)),
    ];
    this.counters.push(counter);
    const body = (label) => [
      ...this.statements(depth),
      ...(this.oneIn(4) ? [when(this.value('bool', 1), [leave(label)])] : []),
    ];
    const made = loop(isDown ? binary(counter, '>', 0) : binary(counter, '<', limit), body, [
      update(counter, isDown ? '-' : '+', 1),
    ]);
    this.counters.pop();
    return [...start, made];
  }
}
