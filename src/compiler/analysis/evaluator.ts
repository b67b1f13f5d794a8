// Evaluates expressions on abstract values, following what each local variable may hold from step to step.
import ts from 'typescript';
import { contains, type Expression, type ExpressionOf, type Routine, type Variable } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { nativeMethods } from '../natives.ts';
import type { Analysis, Frame, Target } from './analysis.ts';
import { type HeapObject, joinAll, Refusal } from './heap.ts';
import { keysOf, mayHold, readElement, readField, writeElement, writeField } from './memory.ts';
import { MIRRORED, OPPOSITE, operateOn, satisfying, stored } from './numbers.ts';
import { forget, type Path, pathOf } from './paths.ts';
import { getterOf, getterTargets, methodTargets } from './targets.ts';
import { booleanValue, join, NONE, objectsOf, referenceTo, type Value } from './values.ts';

/** What each variable may hold at one point of a function. Undefined at a point that is never reached. */
export type Locals = Map<Variable, Value> | undefined;

const FALSE = booleanValue(true, false);

export function merge(a: Locals, b: Locals): Locals {
  if (!a || !b) return a ?? b;
  const merged = new Map(a);
  for (const [variable, value] of b) merged.set(variable, join(merged.get(variable) ?? NONE, value));
  forget(merged, (path) => !a.has(path) || !b.has(path));
  return merged;
}

export class Evaluator {
  locals: Locals = new Map();
  private readonly frame: Frame;
  /** The fields that have been read since the last store or call, so that a test of one still tells of it. */
  private readonly fresh = new Set<Expression>();

  constructor(
    private readonly analysis: Analysis,
    private readonly routine: Routine,
  ) {
    this.frame = analysis.frameOf(routine);
  }

  evaluate(expression: Expression): Value {
    if (!this.locals) return NONE;
    const value = this.analysis.at(expression.node, () => this.compute(expression));
    this.analysis.values.set(expression, value);
    return value;
  }

  /** Evaluates a condition, and returns what is known when it is true and when it is false. */
  branch(test: Expression): [yes: Locals, no: Locals] {
    if (!this.locals) return [undefined, undefined];
    const [yes, no] = this.split(test);
    this.analysis.values.set(test, booleanValue(no !== undefined, yes !== undefined));
    return [yes, no];
  }

  setVariable(variable: Variable, value: Value): Value {
    const cell = this.analysis.cellOf(variable);
    cell.add(value);
    this.changing(({ base }) => base === variable);
    this.locals?.set(variable, value);
    return cell.value.kind === 'conflict' ? cell.value : NONE;
  }

  /** The locals, given that an operand has only these values. That tells of a variable, or of `variable.kind`. */
  assuming(operand: Expression, value: Value, locals = this.locals): Locals {
    if (!locals || value.kind === 'none') return undefined;
    if (operand.kind === 'variable') return new Map(locals).set(operand.variable, value);
    if (operand.kind !== 'field' || !this.fresh.has(operand)) return new Map(locals);
    const objects = objectsOf(this.analysis.valueOf(operand.object));
    const left = objects.filter((object) => mayHold(object, operand.name, value));
    const known =
      left.length < objects.length ? this.assuming(operand.object, referenceTo(left), locals) : new Map(locals);
    const path = value.kind === 'reference' && pathOf(operand);
    return path ? known?.set(path, value) : known;
  }

  private changing(isStale: (path: Path) => boolean): void {
    this.fresh.clear();
    forget(this.locals, isStale);
  }

  private storingInto(names: ReadonlySet<string>): void {
    for (const name of names) this.frame.storedNames.add(name);
    this.changing(({ name }) => names.has(name));
  }

  private split(test: Expression): [yes: Locals, no: Locals] {
    if (test.kind === 'not') {
      const [yes, no] = this.branch(test.operand);
      return [no, yes];
    }
    if (test.kind === 'logical') {
      const [yes, no] = this.branch(test.left);
      this.locals = test.operator === '&&' ? yes : no;
      const [rightYes, rightNo] = this.branch(test.right);
      return test.operator === '&&' ? [rightYes, merge(no, rightNo)] : [merge(yes, rightYes), rightNo];
    }
    if (test.kind === 'compare') return this.compare(test);
    const value = this.evaluate(test);
    if (value.kind !== 'number' && value.kind !== 'none') this.analysis.refuse(test.node, MESSAGES.truthiness());
    if (value.kind !== 'number') return this.undecided();
    return [this.assuming(test, satisfying(value, '!=', FALSE)), this.assuming(test, satisfying(value, '==', FALSE))];
  }

  /** After a refusal both ways are followed, so that one run reports the mistakes in them too. */
  private undecided(): [yes: Locals, no: Locals] {
    const hasFailed = this.analysis.diagnostics.length + this.analysis.routines.diagnostics.length > 0;
    return hasFailed ? [new Map(this.locals), new Map(this.locals)] : [undefined, undefined];
  }

  private compare(test: ExpressionOf<'compare'>): [yes: Locals, no: Locals] {
    const left = this.evaluate(test.left);
    const right = this.evaluate(test.right);
    if (
      this.analysis.at(test.node, () => join(satisfying(left, '==', right), satisfying(left, '!=', right))) === NONE
    ) {
      return this.undecided();
    }
    // The right side may have changed the variable on the left.
    const leftOperand = contains(test.right, 'assign') ? test : test.left;
    const [yes, no] = [test.operator, OPPOSITE[test.operator]].map((operator) => {
      const locals = this.assuming(leftOperand, satisfying(left, operator, right));
      return locals && this.assuming(test.right, satisfying(right, MIRRORED[operator], left), locals);
    });
    return [yes, no];
  }

  private compute(expression: Expression): Value {
    switch (expression.kind) {
      case 'constant':
        return this.analysis.heap.valueOf(expression.value, expression.name ?? 'table');
      case 'variable':
        return this.read(expression.variable);
      case 'field':
        return this.field(expression);
      case 'element':
        return this.element(expression);
      case 'charCode':
        return readElement(this.objectsIn(expression.object), this.evaluate(expression.index));
      case 'operation':
        return operateOn(
          expression.operator,
          expression.operands.map((operand) => this.evaluate(operand)),
        );
      case 'compare':
      case 'not':
      case 'logical':
        this.locals = merge(...this.branch(expression));
        return this.analysis.valueOf(expression);
      case 'conditional':
        return this.conditional(expression);
      case 'assign':
        return this.assign(expression);
      case 'sequence':
        return expression.steps.map((step) => this.evaluate(step)).at(-1) ?? NONE;
      case 'call':
        return this.invoke(
          expression,
          [{ kind: 'routine', routine: expression.callee, objects: [] }],
          expression.operands,
        );
      case 'method': {
        const objects = this.objectsIn(expression.object);
        const targets = methodTargets(this.analysis.routines, expression, objects);
        return this.invoke(expression, targets, expression.operands);
      }
      case 'restore': {
        const targets = objectsOf(this.evaluate(expression.object)).map(
          (owner): Target => ({ kind: 'restore', objects: [owner] }),
        );
        return this.invoke(expression, targets, []);
      }
      case 'refused':
        return NONE;
    }
  }

  private read(variable: Variable): Value {
    const value = this.locals?.get(variable) ?? NONE;
    // A method that set-up took from its object is called without one.
    if (variable === this.routine.self && value.kind === 'none') throw new Refusal(MESSAGES.closure());
    return value;
  }

  /** Types such as `any` let a number get to where an object belongs. */
  private objectsIn(expression: Expression): HeapObject[] {
    const value = this.evaluate(expression);
    if (value.kind !== 'reference' && value.kind !== 'none') throw new Refusal(MESSAGES.mixedKinds());
    return objectsOf(value);
  }

  private element({ object, index }: ExpressionOf<'element'>): Value {
    const objects = this.objectsIn(object);
    const key = this.evaluate(index);
    if (objects[0]?.kind === 'text') throw new Refusal(MESSAGES.stringMethod('Using a string as an array'));
    const names = objects[0]?.kind === 'record' && key.kind !== 'none' ? keysOf(key, objects) : [];
    if (names.some((name) => objects.some((each) => getterOf(this.analysis.routines, name, each)))) {
      throw new Refusal(MESSAGES.unsupported('Reading a getter through `[…]`', 'Write `object.name`.'));
    }
    return readElement(objects, key);
  }

  private field(expression: ExpressionOf<'field'>): Value {
    const objects = this.objectsIn(expression.object);
    const getters = getterTargets(this.analysis.routines, expression, objects);
    if (getters) return this.invoke(expression, getters, []);
    this.fresh.add(expression);
    const path = pathOf(expression);
    try {
      return (path && this.locals?.get(path)) ?? joinAll(objects.map((object) => readField(object, expression.name)));
    } catch (error) {
      if (!(error instanceof Refusal) || objects.some(({ source }) => !(expression.name in Object(source))))
        throw error;
      // A bad value of the snapshot is best shown where the field is given it.
      const declaration = this.analysis.routines.limits.declarationOf(expression.node);
      const origin = declaration && ts.isPropertyDeclaration(declaration) ? declaration : expression.node;
      return this.analysis.refuse(origin, error.reason);
    }
  }

  private conditional({ test, yes, no }: ExpressionOf<'conditional'>): Value {
    const [whenTrue, whenFalse] = this.branch(test);
    this.locals = whenTrue;
    const first = this.evaluate(yes);
    const afterFirst = this.locals;
    this.locals = whenFalse;
    const second = this.evaluate(no);
    this.locals = merge(afterFirst, this.locals);
    return stored(join(first, second), 'inferred');
  }

  private assign(expression: ExpressionOf<'assign'>): Value {
    const { target, limit } = expression;
    if (target.kind === 'variable')
      return this.setVariable(target.variable, stored(this.evaluate(expression.value), target.variable.limit));
    const objects = this.objectsIn(target.object);
    const index = target.kind === 'element' ? this.evaluate(target.index) : NONE;
    const value = this.evaluate(expression.value);
    this.frame.writes.set(expression, objects);
    this.storingInto(new Set(target.kind === 'field' ? [target.name] : []));
    if (target.kind === 'field') this.analysis.note(writeField(objects, target.name, value, limit));
    else this.analysis.note(writeElement(objects, index, value, limit));
    return NONE;
  }

  private invoke(call: Expression, found: readonly Target[], operands: readonly Expression[]): Value {
    const { analysis } = this;
    const targets = found.map((target) =>
      target.kind === 'routine'
        ? { ...target, routine: analysis.routines.copyFor(target.routine, call.node, this.routine) }
        : target,
    );
    // `game.start?.(f())` does not call `f` when there is no `start`.
    if (targets.some(({ kind }) => kind !== 'absent')) for (const operand of operands) this.evaluate(operand);
    analysis.targets.set(call, targets);
    const results = targets.map((target) => {
      if (target.kind === 'native' && call.kind === 'method') {
        return (
          nativeMethods(call.node, analysis.routines.limits).find(({ name }) => name === call.name)?.result ?? NONE
        );
      }
      if (target.kind !== 'routine') return NONE;
      const self = referenceTo(target.objects);
      const given = target.takesObject && call.kind === 'method' ? [call.object, ...operands] : operands;
      const values = target.routine.parameters.map(({ variable, fallback }, index) => {
        const operand = given[index] ?? fallback;
        if (!operand) throw new Refusal(MESSAGES.nothing(`\`${variable.name}\` is left out and has no default`));
        const value = index < given.length ? analysis.valueOf(operand) : this.evaluate(operand);
        return analysis.at(operand.node, () => stored(value, variable.limit));
      });
      this.frame.callees.set(target.routine, call.node);
      const result = analysis.call(target.routine, target.takesObject ? NONE : self, values);
      this.storingInto(analysis.frameOf(target.routine).storedNames);
      return result;
    });
    return stored(results.reduce(join, NONE), 'inferred');
  }
}
