// Follows calls. A function is a value like any other, so each call chooses among all that its callee may be.
import ts from 'typescript';
import { I32 } from '../intervals.ts';
import type { Code, Operand, Parameter, Routine } from '../ir.ts';
import { propertyNameIn } from '../lower/names.ts';
import { fieldsOf } from '../lower/routines.ts';
import { MESSAGES } from '../messages.ts';
import { byObjects, type Case } from './conditions.ts';
import { ANY_FIELD, forget } from './facts.ts';
import { readField, refuseForeign, withObjects } from './fields.ts';
import type { Frame } from './frame.ts';
import { asList, gather, lengthOf, orDefault, readItem } from './lists.ts';
import { nativeOf } from './natives.ts';
import { clampedTo, stored, whole, withNumbersOf } from './numbers.ts';
import { type HeapObject, isList, MOST_IN_TUPLE, type RecordObject } from './objects.ts';
import { makeRecord } from './records.ts';
import { constantTerm, inOrder, isCalm, narrowed, type Term } from './terms.ts';
import {
  FRACTION,
  has,
  isConstant,
  isEmpty,
  isWhole,
  NUMBER,
  numbersOf,
  UNDEFINED,
  UNSIGNED,
  type Value,
  withoutFlags,
} from './values.ts';
import type { Walk } from './walk.ts';

export interface Call {
  readonly self?: Term;
  readonly operands: readonly Operand<Term>[];
  readonly node: ts.Node;
}

/** What the compiler does in place of a function that has no source, or none that it could translate. */
export type BuiltIn = (walk: Walk, call: Call) => Term;

const partsIn = (operands: readonly Operand<Term>[]): Term[] => operands.map(({ part }) => part);

function withParts(operands: readonly Operand<Term>[], parts: readonly Term[]): Operand<Term>[] {
  return operands.map(({ isSpread }, index) => ({ part: parts[index], isSpread }));
}

export function invoke(walk: Walk, callee: Term, { self, operands, node }: Call): Term {
  const { analysis } = walk;
  const receiver = self ?? walk.nothing(node);
  const targetOf = (object: HeapObject): unknown => {
    const { code, site, source } = object as RecordObject;
    if (object.kind !== 'function') return undefined;
    return code && !analysis.builtIns.has(source) ? analysis.targetOf(code, site?.frame) : source;
  };
  return withObjects(walk, [callee, receiver, ...partsIn(operands)], node, ([, heldSelf, ...parts]) =>
    byObjects(callee.value, targetOf, (subject, target) => {
      const call = { self: heldSelf, operands: withParts(operands, parts), node };
      const { code, source } = subject.value.objects[0] as RecordObject;
      const builtIn = analysis.builtIns.get(source);
      if (builtIn) return inOrder([subject, builtIn(walk, call)], node);
      if (target && code) return callRoutine(walk, analysis.routines.of(code), subject, call);
      const name = ts.isCallExpression(node) || ts.isNewExpression(node) ? node.expression : node;
      return walk.refuse(name, MESSAGES.foreignCode(name.getText()), [subject, ...parts]);
    }),
  );
}

/** Spreads the lists whose length is known. Any other can come only last, or into a rest parameter. */
export function spreading(
  walk: Walk,
  { operands, node }: Call,
  count: number,
  use: (operands: Operand<Term>[]) => Term,
): Term {
  if (!operands.some(({ isSpread }) => isSpread)) return use([...operands]);
  const given = operands.map(({ part, isSpread }) => (isSpread ? asList(walk, part) : part));
  return walk.given(given, node, () =>
    walk.holding(given, (parts) => {
      const spread: Operand<Term>[] = [];
      for (const [index, part] of parts.entries()) {
        const length = operands[index].isSpread ? lengthOf(walk, part, node).value : undefined;
        const isKnown = length && isConstant(length) && length.low <= MOST_IN_TUPLE;
        const taken = isKnown
          ? length.low
          : index === parts.length - 1 && count >= 0
            ? Math.max(count - spread.length, 0)
            : undefined;
        if (!length || taken === undefined) spread.push({ part, isSpread: length !== undefined });
        else for (let at = 0; at < taken; at++) spread.push({ part: readItem(walk, part, whole(at, node), part.node) });
      }
      return use(spread);
    }),
  );
}

function callRoutine(walk: Walk, routine: Routine, environment: Term, call: Call): Term {
  const { parameters } = routine;
  const { node } = call;
  const rest = parameters.findIndex(({ isRest }) => isRest);
  return spreading(walk, call, rest < 0 ? parameters.length : -1, (operands) => {
    const fixed = rest < 0 ? operands : operands.slice(0, rest);
    if (fixed.some(({ isSpread }) => isSpread)) return walk.refuse(node, MESSAGES.unevenSpread(), partsIn(operands));
    const role = walk.analysis.roleOf(routine.code);
    // No 32 bits hold both a negative number and the upper half of a `u32`, so such a function splits it at the call.
    const isWide = (index: number): boolean =>
      parameters[index].clampedTo?.high === I32.high &&
      index in fixed &&
      mayPassSigned(fixed[index].part.value) &&
      isInline(routine.code);
    const given = parameters.map((parameter, index) => {
      if (isWide(index)) return withNumbersOf(walk, [fixed[index].part], node, ([number]) => number);
      if (index === rest) return walk.within('rest', () => gather(walk, operands.slice(rest), node));
      return passed(walk, parameter, fixed[index]?.part ?? walk.nothing(node), role === 'kit');
    });
    const extra = partsIn(fixed.slice(parameters.length));
    const isFollowed = role === 'author' && [...given, ...extra].every(({ value }) => !isEmpty(value));
    return walk.given(isFollowed ? [] : [...given, ...extra], node, () => {
      const self = call.self ?? walk.nothing(node);
      if (role === 'library' && isInline(routine.code)) return writeOut(walk, routine, [...given, ...extra], node);
      if (parameters.some((_, index) => isWide(index)))
        return walk.holding([self], ([held]) => writeOut(walk, routine, [...given, ...extra], node, held));
      return callFrame(walk, routine, [environment, self, ...given, ...extra], node);
    });
  });
}

function passed(
  walk: Walk,
  { variable, fallback, isOptional, clampedTo: bounds }: Parameter,
  given: Term,
  isKit: boolean,
): Term {
  const filled = fallback ? orDefault(walk, given, () => walk.evaluate(fallback)) : given;
  // The kit tests no argument that it needs, and a checked run makes sure that there is one.
  const term =
    isKit && !isOptional && !isEmpty(withoutFlags(filled.value, UNDEFINED))
      ? narrowed(filled, withoutFlags(filled.value, UNDEFINED))
      : filled;
  if (bounds && !has(term.value, UNDEFINED))
    return withNumbersOf(walk, [term], term.node, ([number]) => clampedTo(walk, number, bounds));
  return stored(walk, term, variable.limit, isKit);
}

function mayPassSigned(value: Value): boolean {
  return value.high > I32.high && (has(value, FRACTION) || (has(value, UNSIGNED) && value.low >= 0));
}

function isInline(code: Code): boolean {
  return code.getSourceFile().text.slice(code.pos, code.getStart()).includes('@inline');
}

/** A short function of the library becomes part of its caller, so what it makes may live on the caller's stack. */
function writeOut(walk: Walk, routine: Routine, operands: readonly Term[], node: ts.Node, self?: Term): Term {
  const { parameters, body } = routine;
  return walk.holding(operands, (held) => {
    const named = new Map(parameters.map(({ variable }, index) => [variable, held[index]]));
    if (self) named.set(routine.receiver, self);
    const scope = {
      ...walk.scope,
      role: 'library' as const,
      locals: new Map(),
      named,
      calls: [...walk.scope.calls, node],
    };
    return walk.inScope(scope, () => {
      const steps = body.map((statement) =>
        walk.evaluate((statement as Extract<typeof statement, { part: unknown }>).part),
      );
      return inOrder(body.at(-1)?.kind === 'return' ? steps : [...steps, walk.nothing(node)], node);
    });
  });
}

function callFrame(walk: Walk, routine: Routine, operands: readonly Term[], node: ts.Node): Term {
  const { analysis, frame: caller } = walk;
  const values = operands.slice(0, routine.parameters.length + 2).map(({ value }) => value);
  const frame: Frame = analysis.frameFor(routine, values, caller, walk.blame(node), walk.placeOf(node));
  frame.callers.add(caller);
  for (const [index, value] of values.entries()) {
    frame.incoming[index].addFrom(node, value, frame.parameters[index].limit, () => frame.isAbove(frame));
  }
  if (!frame.isVisited) analysis.visit(frame);
  walk.storingInto(frame.storedNames);
  return { kind: 'call', frame, operands, value: walk.read(frame.result), node };
}

export function callMethod(walk: Walk, object: Term, name: string, { operands, node }: Call): Term {
  const { analysis } = walk;
  const targetOf = (each: HeapObject): unknown => {
    if (isList(each) || each.kind === 'foreign') return each.kind;
    if (each.source && Symbol.for('oledcade.native') in (each.source as object)) return each;
    if (walk.isDictionary(each)) return name in Object.prototype ? Reflect.get(Object.prototype, name) : 'field';
    const member = analysis.snapshot.memberOf(each, name);
    if (member.kind === 'method') return member.value;
    // Objects whose fields hold one and the same code are the only ones that it gets as `this`.
    const held = member.kind === 'own' ? walk.read(analysis.snapshot.slotOf(each, name, node)).objects : [];
    const codes = new Set(held.map((target) => (target as RecordObject).code));
    return codes.size === 1 && [...codes][0] ? `field ${analysis.idOf([...codes][0] as Code)}` : 'field';
  };
  const follow = (self: Term, target: unknown, given: readonly Operand<Term>[]): Term => {
    const call = { self, operands: given, node };
    if (target === 'foreign') return refuseForeign(walk, self, node);
    if (target === 'list' || target === 'text' || target === 'number')
      return analysis.callBuiltInMethod(walk, target, name, call);
    if (typeof target === 'function') return invoke(walk, walk.constant(target, node), call);
    if (typeof target === 'object') return callNative(walk, target as RecordObject, name, call);
    // The field is read before the arguments, so what they stored says nothing of it.
    if (!partsIn(given).every(isCalm)) forget(walk.facts, ({ names }) => names.at(-1) === name);
    return walk.holding([self], ([held]) => invoke(walk, readField(walk, held, name, node), { ...call, self: held }));
  };
  return withObjects(walk, [object, ...partsIn(operands)], node, ([, ...parts]): Case[] => {
    const given = withParts(operands, parts);
    const isOfNumbers = has(object.value, NUMBER) && name in Number.prototype;
    const numbers: Case[] = isOfNumbers ? [[numbersOf(object.value), (self) => follow(self, 'number', given)]] : [];
    return [...numbers, ...byObjects(object.value, targetOf, (self, target) => follow(self, target, given))];
  });
}

function callNative(walk: Walk, owner: RecordObject, name: string, { self, operands, node }: Call): Term {
  const native = nativeOf(walk.analysis, owner, name, node);
  const given = native.parameters.map(({ value }, index) => {
    const { part } = operands[index];
    return isWhole(value) ? stored(walk, part, value) : part;
  });
  // What the compiler supplies may call back.
  if (native.prefix === 'shapes') walk.storingInto(new Set([ANY_FIELD]));
  return inOrder([self as Term, { kind: 'native', native, operands: given, value: native.result, node }], node);
}

export function construct(walk: Walk, callee: Term, { operands, node }: Call): Term {
  const { analysis } = walk;
  const build = (subject: Term, given: readonly Operand<Term>[]): Term => {
    const { source, code, kind } = subject.value.objects[0] as RecordObject;
    const builtIn = analysis.constructors.get(source);
    if (builtIn) return builtIn(walk, { operands: given, node });
    if (kind !== 'function' || !code || !ts.isClassLike(code)) return invoke(walk, subject, { operands: given, node });
    const prototype = Reflect.get(source as object, 'prototype');
    const shape = { kind: 'record' as const, prototype, keys: fieldNamesOf(walk, source) };
    // The arguments come first, so that the object need not be kept alive while they are worked out.
    return walk.holding(partsIn(given), (parts) => {
      const made = makeRecord(walk, shape, [], code.name?.text ?? 'object', node, String(subject.value.objects[0].id));
      const [self, step] = walk.hold(made, 'made');
      return inOrder([step, invoke(walk, subject, { self, operands: withParts(given, parts), node }), self], node);
    });
  };
  return withObjects(walk, [callee, ...partsIn(operands)], node, ([, ...parts]) =>
    byObjects(
      callee.value,
      (each) => each,
      (subject) => inOrder([subject, build(constantTerm(subject.value, node), withParts(operands, parts))], node),
    ),
  );
}

/** Those of the classes that it extends come first. */
function fieldNamesOf(walk: Walk, value: unknown): string[] {
  const { setUp } = walk.analysis;
  const code = setUp.reflection.codeOf(value);
  if (!code || !ts.isClassLike(code)) return value === Error ? ['message'] : [];
  const own = fieldsOf(code).flatMap(({ name }) => propertyNameIn(setUp, name) ?? []);
  return [...new Set([...fieldNamesOf(walk, Object.getPrototypeOf(value)), ...own])];
}
