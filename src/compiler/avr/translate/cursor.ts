// Where the translation of a procedure has got to: the open block, and the value that each local has there.
import type { Local } from '../../low/ir.ts';
import type { Emitter } from '../ssa/emitter.ts';
import { type Access, Block, type Value } from '../ssa/graph.ts';

export interface Location {
  readonly address: Value;
  readonly access: Access;
}

type Locals = Map<Local, Value>;

/** A block that is not open yet, with the locals that each way into it brings. */
export interface Join {
  readonly block: Block;
  readonly before: Locals;
  readonly arrivals: Locals[];
}

export class Cursor {
  locals: Locals = new Map();
  /** The locals that live in RAM. */
  readonly locations = new Map<Local, Location>();

  constructor(readonly emit: Emitter) {}

  join(): Join {
    return { block: new Block(), before: new Map(this.locals), arrivals: [] };
  }

  jump(target: Join): void {
    this.leave('jump', undefined, [target]);
  }

  /** What is emitted next, unless a join is opened, goes to a block that nothing reaches. */
  leave(exit: Block['exit'], operand?: Value, targets: readonly Join[] = []): void {
    for (const { arrivals } of targets) arrivals.push(new Map(this.locals));
    this.emit.block.leave(
      exit,
      operand,
      targets.map(({ block }) => block),
    );
    this.emit.block = new Block();
  }

  open({ block, before, arrivals }: Join): void {
    this.emit.block = block;
    this.locals = new Map();
    for (const [local, old] of before) {
      const values = arrivals.map((locals) => locals.get(local) ?? old);
      const [first = old] = values;
      this.locals.set(local, values.every((value) => value === first) ? first : block.addPhi(old.size, values));
    }
  }

  flowInto(join: Join): void {
    this.jump(join);
    this.open(join);
  }

  /** Opens the head of a loop, and returns what jumps back to it. */
  openLoop(): () => void {
    const head = new Block();
    this.emit.block.jump(head);
    this.emit.block = head;
    const phis = new Map([...this.locals].map(([local, value]) => [local, head.addPhi(value.size, [value])]));
    this.locals = new Map(phis);
    return () => {
      for (const [local, phi] of phis) phi.inputs.push(this.locals.get(local) ?? phi);
      this.emit.block.jump(head);
      this.emit.block = new Block();
    };
  }

  /** One of two values, each worked out only on its own side of a test. */
  choose(test: (yes: Join, no: Join) => void, ...sides: [() => Value, () => Value]): Value {
    const [yes, no, end] = [this.join(), this.join(), this.join()];
    test(yes, no);
    const values = [yes, no].map((join, index) => {
      this.open(join);
      const value = sides[index]();
      this.jump(end);
      return value;
    });
    this.open(end);
    return end.block.addPhi(values[0].size, values);
  }

  select(condition: Value, yes: () => Value, no: () => Value): Value {
    if (condition.isNumber) return condition.number ? yes() : no();
    return this.choose((...targets) => this.leave('branch', condition, targets), yes, no);
  }
}
