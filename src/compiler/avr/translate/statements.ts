// Translates the statements of one procedure, or of the body of one `attempt`, into a routine.

import type { DataType, Label, Local, Place, Statement, StatementOf } from '../../low/ir.ts';
import { nodesIn } from '../../low/nodes.ts';
import { Sizes } from '../../low/sizes.ts';
import { SPH, SPL } from '../chips.ts';
import { Emitter, type FlashReader } from '../ssa/emitter.ts';
import { fold } from '../ssa/fold.ts';
import { constant, Routine, Value, wrap } from '../ssa/graph.ts';
import { Cursor, type Join, type Location } from './cursor.ts';
import { Expressions, type Surroundings, wholeOf } from './expressions.ts';

const SIZES = new Sizes();
/** A switch with more cases than this is halved before its cases are tried in turn. */
const LONGEST_CHAIN = 7;
/** Up to this, storing each byte is shorter than a call. */
const MOST_BYTES_IN_LINE = 4;
/** What the body of an attempt returns. Each jump out of it has a number above these. */
const FINISHED = 0;
export const ABANDONED = 1;

/** Where the structs and arrays of a procedure go. */
export interface Frame {
  /** A recursive procedure needs the stack. The others have fixed addresses. */
  readonly isOnStack: boolean;
  top: number;
  highest: number;
}

export const isAggregate = (type: DataType): boolean => typeof type === 'object' && type.kind !== 'pointer';

export class Statements {
  private readonly emit: Emitter;
  private readonly cursor: Cursor;
  private readonly expressions: Expressions;
  private readonly labels = new Map<Label, { break: Join; continue?: Join }>();
  private readonly end: Join;
  private readonly results: Value[] = [];
  private readonly stackFrame?: Value;
  /** In the body of an attempt: takes a jump or a return that leaves it. */
  private escape?: (statement: Statement) => void;

  constructor(
    private readonly routine: Routine,
    private readonly frame: Frame,
    private readonly surroundings: Surroundings,
    readFlash: FlashReader,
  ) {
    this.emit = new Emitter(routine.blocks[0], fold, readFlash);
    this.emit.origin = routine.origin;
    this.cursor = new Cursor(this.emit);
    this.expressions = new Expressions(this.cursor, surroundings);
    this.end = this.cursor.join();
    if (frame.isOnStack) this.stackFrame = this.emit.binary('add', this.stackPointer(), 1);
  }

  translate(parameters: readonly Local[], body: readonly Statement[]): void {
    for (const local of parameters) {
      const parameter = this.addParameter(SIZES.of(local.type));
      if (local.type === 'bool') parameter.bits = 1;
      this.cursor.locals.set(local, parameter);
    }
    this.list(body);
    this.finish(new Value('anything', this.routine.resultSize));
    if (this.frame.isOnStack) this.routine.frameBytes = this.frame.highest;
  }

  private addParameter(size: number): Value {
    const parameter = new Value('parameter', size);
    this.routine.parameters.push(parameter);
    return parameter;
  }

  private stackPointer(): Value {
    const { emit } = this;
    const [low, high] = [SPL, SPH].map((address) =>
      emit.resize(emit.load(constant(address, 2), 1, { space: 'io' }), 2),
    );
    return emit.binary('or', low, emit.binary('shiftLeft', high, 8));
  }

  private returnWith(result: Value): void {
    this.results.push(result);
    this.cursor.jump(this.end);
  }

  private finish(lastResult: Value): void {
    const { resultSize } = this.routine;
    this.returnWith(lastResult);
    this.cursor.open(this.end);
    this.cursor.leave('return', resultSize > 0 ? this.end.block.addPhi(resultSize, this.results) : undefined);
  }

  private list(statements: readonly Statement[]): void {
    const { top } = this.frame;
    for (const statement of statements) this.statement(statement);
    for (const statement of statements) if (statement.kind === 'declare') this.cursor.locals.delete(statement.local);
    this.frame.top = top;
  }

  private statement(statement: Statement): unknown {
    const { cursor, expressions } = this;
    switch (statement.kind) {
      case 'declare':
        return this.declare(statement);
      case 'assign':
        return this.assign(statement.place, expressions.value(statement.value));
      case 'evaluate':
        return expressions.value(statement.value);
      case 'clear':
        return this.clear(statement.place);
      case 'copy': {
        const [to, from] = [statement.place, statement.from].map((place) => expressions.location(place).address);
        return this.emit.make('copy', 0, to, from, expressions.sizeOf(statement.place.type));
      }
      case 'if':
        return this.choice(statement);
      case 'loop':
        return this.loop(statement);
      case 'switch':
        return this.dispatch(statement);
      case 'block': {
        const end = cursor.join();
        this.labels.set(statement.label, { break: end });
        this.list(statement.body);
        return cursor.flowInto(end);
      }
      case 'break':
      case 'continue': {
        const target = this.labels.get(statement.label)?.[statement.kind];
        return target ? cursor.jump(target) : this.escape?.(statement);
      }
      case 'return':
        if (this.escape) return this.escape(statement);
        return this.returnWith(statement.value ? expressions.value(statement.value) : new Value('anything', 0));
      case 'attempt':
        return this.attempt(statement);
      case 'abandon': {
        const { address, access } = wholeOf(this.surroundings.symbols.attemptStack);
        this.emit.make('abandon', 0, this.emit.load(address, 2, access));
        return cursor.leave('stop');
      }
      case 'unreachable':
        return cursor.leave('stop');
    }
  }

  private declare({ local, value }: StatementOf<'declare'>): void {
    const bytes = SIZES.of(local.type);
    if (!isAggregate(local.type)) {
      const first = value ? this.expressions.value(value) : new Value('anything', bytes);
      this.cursor.locals.set(local, first);
      return;
    }
    const { frame, stackFrame } = this;
    const location: Location = stackFrame
      ? { address: this.emit.binary('add', stackFrame, frame.top), access: { space: 'ram' } }
      : wholeOf(this.surroundings.symbols.add({ name: local.name, space: 'ram', bytes, frameOffset: frame.top }));
    this.cursor.locations.set(local, location);
    frame.top += bytes;
    frame.highest = Math.max(frame.highest, frame.top);
  }

  private assign(place: Place, value: Value): void {
    if (place.kind === 'local' && !this.cursor.locations.has(place.local)) this.cursor.locals.set(place.local, value);
    else {
      const { address, access } = this.expressions.location(place);
      this.emit.store(address, value, access);
    }
  }

  private clear(place: Place): unknown {
    const bytes = this.expressions.sizeOf(place.type);
    if (!isAggregate(place.type)) return this.assign(place, constant(0, bytes.number));
    const { address, access } = this.expressions.location(place);
    if (!bytes.isNumber || bytes.number > MOST_BYTES_IN_LINE) return this.emit.make('clear', 0, address, bytes);
    for (let offset = 0; offset < bytes.number; offset++) {
      this.emit.store(this.emit.binary('add', address, offset), constant(0, 1), access);
    }
    return undefined;
  }

  private choice({ test, yes, no }: StatementOf<'if'>): void {
    const { cursor } = this;
    const [whenTrue, whenFalse, end] = [cursor.join(), cursor.join(), cursor.join()];
    this.expressions.branch(test, whenTrue, whenFalse);
    cursor.open(whenTrue);
    this.list(yes);
    cursor.jump(end);
    cursor.open(whenFalse);
    this.list(no);
    cursor.flowInto(end);
  }

  private loop({ label, test, body, step }: StatementOf<'loop'>): void {
    const { cursor } = this;
    const repeat = cursor.openLoop();
    const [start, next, end] = [cursor.join(), cursor.join(), cursor.join()];
    this.labels.set(label, { break: end, continue: next });
    if (test) this.expressions.branch(test, start, end);
    else cursor.jump(start);
    cursor.open(start);
    this.list(body);
    cursor.flowInto(next);
    this.list(step);
    repeat();
    cursor.open(end);
  }

  private dispatch({ label, subject, cases }: StatementOf<'switch'>): void {
    const { cursor } = this;
    const value = this.expressions.value(subject);
    const end = cursor.join();
    const starts = cases.map(() => cursor.join());
    this.labels.set(label, { break: end });
    const targets = cases.flatMap((each, index) =>
      each.value ? [{ number: wrap(each.value.value, value.size), start: starts[index] }] : [],
    );
    this.search(value, targets, starts[cases.findIndex((each) => !each.value)] ?? end);
    for (const [index, { body }] of cases.entries()) {
      cursor.flowInto(starts[index]);
      this.list(body);
    }
    cursor.flowInto(end);
  }

  private search(value: Value, targets: readonly { number: number; start: Join }[], otherwise: Join): void {
    const { cursor, emit } = this;
    if (targets.length > LONGEST_CHAIN) {
      const lower = targets.toSorted((a, b) => a.number - b.number);
      const upper = lower.splice(lower.length >> 1);
      const halves = [cursor.join(), cursor.join()];
      cursor.leave('branch', emit.compare('below', value, upper[0].number), halves);
      for (const [index, half] of [lower, upper].entries()) {
        cursor.open(halves[index]);
        this.search(value, half, otherwise);
      }
      return;
    }
    for (const { number, start } of targets) {
      const next = cursor.join();
      cursor.leave('branch', emit.compare('equal', value, number), [start, next]);
      cursor.open(next);
    }
    cursor.jump(otherwise);
  }

  /**
   * The body becomes a routine that notes the stack pointer, so `abandon` is a return from it at any depth. The locals
   * that it shares wait in RAM, and it returns a number that says how it ended.
   */
  private attempt({ body, handler }: StatementOf<'attempt'>): void {
    const { cursor, emit, surroundings } = this;
    const routine = new Routine(`${this.routine.name}_attempt`, this.routine.origin, 1, 'attempt');
    const inner = new Statements(routine, this.frame, surroundings, emit.readFlash);
    const inRam = (name: string, bytes: number) => wholeOf(surroundings.symbols.add({ name, space: 'ram', bytes }));
    const used = new Set(nodesIn(body).flatMap((node) => (node.kind === 'local' ? [node.local] : [])));
    const shared = [...cursor.locals]
      .filter(([local]) => used.has(local))
      .map(([local, value]) => ({ local, value, ...inRam(local.name, value.size) }));
    for (const { local, value, address, access } of shared) {
      emit.store(address, value, access);
      inner.cursor.locations.set(local, { address, access });
    }
    const operands: Value[] = [];
    for (const [local, { address, access }] of cursor.locations) {
      if (address.op !== 'constant') operands.push(address);
      inner.cursor.locations.set(local, {
        address: address.op === 'constant' ? address : inner.addParameter(2),
        access,
      });
    }
    const result = inRam('result', this.routine.resultSize);
    const escapes = inner.translateAttempt(body, result);
    const outcome = this.expressions.callRoutine(routine, operands);
    for (const { local, value, address, access } of shared)
      cursor.locals.set(local, emit.load(address, value.size, access));
    const end = cursor.join();
    const starts = [handler, ...escapes].map((_, index) => ({ number: ABANDONED + index, start: cursor.join() }));
    this.search(outcome, starts, end);
    for (const [index, { start }] of starts.entries()) {
      const jump: Statement | undefined = escapes[index - 1];
      cursor.open(start);
      if (jump?.kind === 'return' && jump.value) {
        this.returnWith(emit.load(result.address, this.routine.resultSize, result.access));
      } else this.list(jump ? [jump] : handler);
      cursor.jump(end);
    }
    cursor.open(end);
  }

  /** Returns the statements that leave the body. */
  private translateAttempt(body: readonly Statement[], result: Location): Statement[] {
    const escapes: Statement[] = [];
    this.escape = (statement) => {
      if (statement.kind === 'return' && statement.value) {
        this.emit.store(result.address, this.expressions.value(statement.value), result.access);
      }
      this.returnWith(constant(ABANDONED + escapes.push(statement), 1));
    };
    const noted = wholeOf(this.surroundings.symbols.attemptStack);
    const stack = this.stackPointer();
    this.list(body);
    this.finish(constant(FINISHED, 1));
    // The size of a frame on the stack is known only now, and `abandon` must drop it too.
    this.routine.frameBytes = this.frame.isOnStack ? this.frame.highest : 0;
    const [entry] = this.routine.blocks;
    const rest = entry.values.splice(entry.values.indexOf(stack) + 1);
    this.emit.block = entry;
    this.emit.store(noted.address, this.emit.binary('add', stack, this.routine.frameBytes), noted.access);
    entry.values.push(...rest);
    return escapes;
  }
}
