// Writes one frame as a procedure: its steps, and each kind of term in whatever form it is wanted.
import type { Frame } from '../analysis/frame.ts';
import type { HeapObject } from '../analysis/objects.ts';
import { partsOf, type Step, type StepOf, type Term, type TermOf, type Local as Variable } from '../analysis/terms.ts';
import { FRACTION, has, isEmpty, NUMBER, TRUE, wholeRange } from '../analysis/values.ts';
import { integerType, type Representation } from '../layout/representations.ts';
import { assign, convert, evaluate, localPlace, logical, not, number, pointer, read, when } from '../low/build.ts';
import type { Expression, IntegerType, Local, Procedure, Statement } from '../low/ir.ts';
import { floatOperation, wholeOperation } from './arithmetic.ts';
import { attempt, callFrame, callNative } from './calls.ts';
import { converted, floatIn, wholeIn } from './conversions.ts';
import { make, resize } from './making.ts';
import { lengthAt, readGuarded, readPlace, wantAddress, writePlace } from './memory.ts';
import { writeSwitch } from './switches.ts';
import { comparison, testAmong } from './tests.ts';
import type { Unit } from './unit.ts';
import { type Typed, Writer } from './writer.ts';

const TESTS: readonly Term['kind'][] = ['compare', 'is', 'not', 'logical', 'attempt'];

export function writeBody(unit: Unit, frame: Frame, procedure: Procedure): Statement[] {
  return new ProcedureWriter(unit, frame, procedure).body();
}

class ProcedureWriter extends Writer {
  private readonly lastingObjects: Local[] = [];
  /** Those of the statement that is being written, if it can have a block of its own. */
  private briefObjects: Local[] | undefined;

  constructor(
    unit: Unit,
    frame: Frame,
    private readonly procedure: Procedure,
  ) {
    super(unit, frame);
  }

  body(): Statement[] {
    const [statements] = this.apart(() => {
      this.takeParameters();
      this.steps(this.layout.liveness.bodies.get(this.frame) ?? []);
    });
    const last = statements.at(-1);
    if (last?.kind === 'return' && !last.value) statements.pop();
    if (this.procedure.result && last?.kind !== 'return') statements.push({ kind: 'unreachable' });
    return [...this.lastingObjects.map((local): Statement => ({ kind: 'declare', local })), ...statements];
  }

  reserveStack(object: HeapObject, local: Local): void {
    this.stackObjects.set(object, local);
    const isBrief = this.briefObjects && !this.layout.homes.escapes.lasting.has(object);
    (isBrief ? (this.briefObjects as Local[]) : this.lastingObjects).push(local);
  }

  typed(term: Term): Typed {
    const { representations } = this.layout;
    switch (term.kind) {
      case 'variable':
        return { expression: read(this.localOf(term.local)), representation: this.holderOf(term.local) };
      case 'field':
      case 'element':
        return term.kind === 'element' && term.mayMiss ? this.inOwnForm(term) : readPlace(this, term);
      case 'length': {
        const expression = lengthAt(this, term.object, wantAddress(this, term.object)[1](term.object));
        return { expression, representation: { form: 'integer', type: expression.type, value: term.value } };
      }
      case 'identity':
        return { expression: this.identity(term.object), representation: representations.of(term.value) };
      case 'operation':
        if (!term.isFloat && term.operator !== 'floatFrom') return this.inOwnForm(term);
        return {
          expression: floatOperation(this, term),
          representation: { form: 'float', type: 'f32', value: term.value },
        };
      case 'call':
        return { expression: callFrame(this, term, true), representation: this.unit.resultOf(term.frame) };
      case 'native':
        return { expression: callNative(this, term), representation: representations.of(term.native.result) };
      case 'record':
      case 'list':
        return this.made(term);
      case 'sequence':
        return this.typed(this.lastOf(term));
      default:
        return this.inOwnForm(term);
    }
  }

  as(term: Term, to: Representation): Expression {
    if (term.kind === 'constant') return this.styled(this.unit.data.constant(to, term.value, term.name), term);
    if (term.kind === 'sequence') return this.as(this.lastOf(term), to);
    if (term.kind === 'conditional') return this.either(term, (side) => this.as(side, to));
    if (term.kind === 'element' && term.mayMiss) return readGuarded(this, term, to);
    if (TESTS.includes(term.kind))
      return converted(this, { expression: this.test(term), representation: this.boolean(term) }, to, term.value);
    if (this.isWholeOperation(term) && to.form === 'integer') return wholeOperation(this, term, to.type as IntegerType);
    return converted(this, this.typed(term), to, term.value);
  }

  integer(term: Term, type: IntegerType): Expression {
    if (term.kind === 'constant') {
      const value = has(term.value, NUMBER) ? Math.trunc(term.value.low) : Number(has(term.value, TRUE));
      return this.styled(number(Number.isFinite(value) ? value : 0, type, term.name), term);
    }
    if (term.kind === 'sequence') return this.integer(this.lastOf(term), type);
    if (term.kind === 'conditional' && has(term.value, NUMBER))
      return this.either(term, (side) => this.integer(this.numberIn(side), type));
    return this.isWholeOperation(term)
      ? wholeOperation(this, term, type)
      : convert(wholeIn(this, this.typed(term), term.value), type);
  }

  float(term: Term): Expression {
    if (term.kind === 'constant') return number(has(term.value, NUMBER) ? term.value.low : 0, 'f32', term.name);
    if (term.kind === 'sequence') return this.float(this.lastOf(term));
    if (term.kind === 'conditional' && has(term.value, FRACTION))
      return this.either(term, (side) => this.float(this.numberIn(side)));
    return floatIn(this, this.typed(term), term.value);
  }

  test(term: Term): Expression {
    switch (term.kind) {
      case 'compare':
        return comparison(this, term);
      case 'is':
        return testAmong(this, term);
      case 'not':
        return not(this.test(term.operand));
      case 'attempt':
        return attempt(this, term);
      case 'logical': {
        const left = this.test(term.left);
        const [steps, right] = this.apart(() => this.test(term.right));
        if (steps.length === 0) return logical(term.operator, left, right);
        const holds = this.newLocal('holds', 'bool', false);
        const rest = [...steps, assign(localPlace(holds), right)];
        this.emit(
          { kind: 'declare', local: holds, value: left },
          ...when(term.operator === '&&' ? read(holds) : not(read(holds)), rest),
        );
        return read(holds);
      }
      default:
        return this.as(term, this.boolean(term));
    }
  }

  run(term: Term): void {
    if (term.kind === 'assign') this.assign(term);
    else if (term.kind === 'resize') resize(this, term);
    else if (term.kind === 'call') this.discard(callFrame(this, term, false));
    else if (term.kind === 'native') this.discard(callNative(this, term));
    else if (term.kind === 'restore') this.emit(evaluate(this.unit.restore(term.object.value.objects[0])));
    else if (term.kind === 'abandon') this.emit(this.unit.abandon());
    else if (term.kind === 'attempt' || term.kind === 'logical') this.keep(this.test(term));
    else if (term.kind === 'record' || term.kind === 'list') make(this, term);
    else if (term.kind !== 'conditional') for (const part of partsOf(term)) this.run(part);
    else
      this.emit(
        ...when(this.test(term.test), this.apart(() => this.run(term.yes))[0], this.apart(() => this.run(term.no))[0]),
      );
  }

  steps(steps: readonly Step[]): void {
    for (const step of steps) this.step(step);
  }

  block(steps: readonly Step[]): Statement[] {
    return this.apart(() => this.steps(steps))[0];
  }

  private step(step: Step): void {
    if (step.kind === 'evaluate') this.statement(step.part);
    else if (step.kind === 'return') this.leave(step.part);
    else if (step.kind === 'if') this.emit(...when(this.test(step.test), this.block(step.yes), this.block(step.no)));
    else if (step.kind === 'loop') this.loop(step);
    else if (step.kind === 'switch') writeSwitch(this, step, (body) => this.block(body));
    else if (step.kind === 'block') this.emit({ kind: 'block', label: step.label, body: this.block(step.body) });
    else this.emit(step as Statement);
  }

  /** Objects that last no longer than their statement share their room on the stack. */
  private statement(term: Term): void {
    const objects: Local[] = [];
    this.briefObjects = term.kind === 'assign' && term.isFirst ? undefined : objects;
    const [statements] = this.apart(() => this.run(term));
    this.briefObjects = undefined;
    if (objects.length === 0) this.emit(...statements);
    else
      this.emit({
        kind: 'block',
        label: {},
        body: [...objects.map((local): Statement => ({ kind: 'declare', local })), ...statements],
      });
  }

  private leave(part: Term): void {
    if (!this.procedure.result) this.run(part);
    const value = this.procedure.result && this.as(part, this.unit.resultOf(this.frame));
    this.emit({ kind: 'return', value });
  }

  private loop({ label, ...loop }: StepOf<'loop'>): void {
    const [before, test] = this.apart(() => this.test(loop.test));
    const [body, step] = [this.block(loop.body), this.block(loop.step)];
    if (before.length > 0)
      this.emit({
        kind: 'loop',
        label,
        body: [...before, ...when(not(test), [{ kind: 'break', label }]), ...body],
        step,
      });
    else
      this.emit({
        kind: 'loop',
        label,
        test: test.kind === 'number' && test.value !== 0 ? undefined : test,
        body,
        step,
      });
  }

  private takeParameters(): void {
    for (const [index, [variable, given]] of this.unit.parametersOf(this.frame).entries()) {
      const parameter = this.procedure.parameters[index];
      const own = this.holderOf(variable);
      if (given === own) this.variables.set(variable, parameter);
      else if (this.layout.liveness.isLive(variable))
        this.emit({
          kind: 'declare',
          local: this.localOf(variable),
          value: converted(this, { expression: read(parameter), representation: given }, own, given.value),
        });
    }
  }

  private assign({ target, operand, isFirst }: TermOf<'assign'>): void {
    if (target.kind !== 'variable') {
      writePlace(this, target, operand);
      return;
    }
    const value = this.as(operand, this.holderOf(target.local));
    const local = this.localOf(target.local);
    this.emit(
      isFirst
        ? { kind: 'declare', local, value: convert(value, local.type as Expression['type']) }
        : assign(localPlace(local), value),
    );
  }

  private discard(value: Expression): void {
    if (value.kind === 'call') this.emit(evaluate(value));
  }

  private holderOf(variable: Variable): Representation {
    return this.unit.holderOf(variable);
  }

  private localOf(variable: Variable): Local {
    const { type, value } = this.holderOf(variable);
    const local = this.variables.get(variable) ?? this.newLocal(variable.name, type, this.layout.mayBeCollected(value));
    this.variables.set(variable, local);
    return local;
  }

  private lastOf({ steps }: TermOf<'sequence'>): Term {
    for (const step of steps.slice(0, -1)) this.run(step);
    return steps[steps.length - 1];
  }

  private either({ test, yes, no, value }: TermOf<'conditional'>, write: (side: Term) => Expression): Expression {
    return this.choose(
      this.test(test),
      this.layout.mayBeCollected(value),
      () => write(yes),
      () => write(no),
    );
  }

  /** One side of a choice whose result is promised to be a number. */
  private numberIn(side: Term): Term {
    if (has(side.value, NUMBER) || isEmpty(side.value)) return { ...side, value: { ...side.value, objects: [] } };
    this.run(side);
    return { kind: 'constant', value: side.value, node: side.node };
  }

  private isWholeOperation(term: Term): term is TermOf<'operation'> {
    return term.kind === 'operation' && !term.isFloat && term.operator !== 'floatFrom';
  }

  private boolean({ value }: Term): Representation {
    return { form: 'boolean', type: 'bool', value };
  }

  private inOwnForm(term: Term): Typed {
    const { value } = term;
    const representation: Representation =
      term.kind === 'operation'
        ? { form: 'integer', type: integerType(wholeRange(value)), value }
        : this.layout.representations.of(value);
    return { expression: this.as(term, representation), representation };
  }

  /** A constant that needs no address is a word. */
  private made(term: TermOf<'record' | 'list'>): Typed {
    const representation = this.layout.representations.of(term.value);
    const isConstant = this.layout.homes.isFixed(term.made);
    return {
      expression: isConstant
        ? this.unit.data.code(representation, term.made)
        : convert(make(this, term), representation.type),
      representation,
    };
  }

  private identity(object: Term): Expression {
    // Zero needs no first value in flash.
    if (object.kind === 'constant' && object.value.objects[0]?.source === '') return number(0, 'address');
    return convert(this.as(object, { form: 'pointer', type: pointer('either'), value: object.value }), 'address');
  }

  private styled(code: Expression, { isHex }: TermOf<'constant'>): Expression {
    return isHex && code.kind === 'number' ? { ...code, style: 'hex' } : code;
  }
}
