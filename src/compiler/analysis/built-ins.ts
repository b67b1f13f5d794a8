// The built-in functions, constructors and methods that run on a board. Most are handed on to the library.
import ts from 'typescript';
import type { Operand } from '../ir.ts';
import type { Limit } from '../limits.ts';
import { MESSAGES } from '../messages.ts';
import type { SetUp } from '../set-up/set-up.ts';
import { SET_UP_ONLY } from '../set-up-only.ts';
import { mathBuiltIns, numberMethod, taking } from './built-in-math.ts';
import { type BuiltIn, type Call, spreading } from './calls.ts';
import { settled, testAmong, testEqual } from './conditions.ts';
import { readField, writeOwn } from './fields.ts';
import { intrinsics } from './intrinsics.ts';
import { asList, gather, iterable, lengthOf, makeList, orDefault } from './lists.ts';
import { numeric, truncated } from './numbers.ts';
import { isList, TYPED_ARRAYS } from './objects.ts';
import { copyProperties, makeRecord, testKey, viewOf } from './records.ts';
import { inOrder, narrowed, type Term } from './terms.ts';
import { joinTexts } from './texts.ts';
import { FRACTION, has, isOnly, MISSING, NUMBER, numberValue, referenceTo } from './values.ts';
import { plainly, type Walk } from './walk.ts';

const CHANCES = numberValue({ low: 0, high: 1 - 2 ** -24 }, FRACTION);
const chance = taking(0, (walk, _, node) => narrowed(walk.library('chance.randomFraction', [], node), CHANCES));

export function builtInFunctions(setUp: SetUp): Map<unknown, BuiltIn> {
  const views = (['keys', 'values', 'entries'] as const).map((view): [unknown, BuiltIn] => [
    Object[view],
    taking(1, (walk, [object], node) => viewOf(walk, object, view, node)),
  ]);
  const forSetUp = SET_UP_ONLY.map((name): [unknown, BuiltIn] => [
    setUp.kit(name) ?? Symbol(name),
    (walk, { node }) => walk.refuse(ts.isCallExpression(node) ? node.expression : node, MESSAGES.setUpOnly(name)),
  ]);
  const logs = Object.values(console).map((log): [unknown, BuiltIn] => [log, ignore]);
  return new Map([
    ...mathBuiltIns(),
    ...intrinsics(setUp),
    ...views,
    ...forSetUp,
    ...logs,
    [Math.random, chance],
    [setUp.library('portable-random.portableRandom'), chance],
    [Object.assign, assignProperties],
    [Object.freeze, taking(1, (_, [object]) => object)],
    [Object.is, taking(2, (walk, [a, b], node) => settled(walk, testEqual(walk, a, b, node)))],
    [Object.hasOwn, taking(2, (walk, [object, key], node) => settled(walk, testKey(walk, key, object, node, true)))],
    [
      Object.prototype.hasOwnProperty,
      (walk, { self, operands, node }) => settled(walk, testKey(walk, operands[0].part, self as Term, node, true)),
    ],
    [
      Object.fromEntries,
      taking(1, (walk, [entries], node) => walk.library('maps.fromEntries', [iterable(walk, entries, node)], node)),
    ],
    [Array, newArray],
    [Array.of, (walk, { operands, node }) => gather(walk, operands, node)],
    [Array.from, taking(2, (walk, [source, convert], node) => listFrom(walk, source, convert, node))],
    [Array.isArray, taking(1, (walk, [term]) => settled(walk, testAmong(walk, term, arraysIn(term))))],
    [
      Uint8Array.from,
      (walk, call) =>
        taking(2, (_, [source, convert], node) => listFrom(walk, source, convert, node, typedBy(call)))(walk, call),
    ],
    [
      Uint8Array.of,
      (walk, call) =>
        listFrom(walk, gather(walk, call.operands, call.node), walk.nothing(call.node), call.node, typedBy(call)),
    ],
    [String, taking(1, (walk, parts, node) => joinTexts(walk, parts, node))],
    [String.fromCharCode, fromCodes],
    [Error, newError],
  ]);
}

export function builtInConstructors(setUp: SetUp): Map<unknown, BuiltIn> {
  const typed = Object.keys(TYPED_ARRAYS).map((name): [unknown, BuiltIn] => [
    Reflect.get(globalThis, name) ?? Symbol(name),
    taking(1, (walk, [source], node) => {
      if (!has(source.value, NUMBER)) return listFrom(walk, source, walk.nothing(node), node, name);
      return makeList(walk, truncated(walk, numeric(walk, source)), [], node, { typed: name });
    }),
  ]);
  const collection = (name: string): BuiltIn =>
    taking(1, (walk, [source], node) => {
      const [made, step] = walk.hold(
        walk.construct(walk.constant(setUp.library(`maps.${name}`), node), [], node),
        'made',
      );
      if (isOnly(source.value, MISSING)) return inOrder([source, step, made], node);
      const items = asList(walk, iterable(walk, source, node));
      return inOrder([step, walk.callMethod(made, 'addAll', plainly([items]), node), made], node);
    });
  const errors = [Error, RangeError, TypeError, SyntaxError].map((each): [unknown, BuiltIn] => [each, newError]);
  return new Map([
    ...typed,
    ...errors,
    [Array, newArray],
    [Map, collection('OrderedMap')],
    [Set, collection('OrderedSet')],
  ]);
}

/** A board has no console, so only what the arguments change is left of a call. */
function ignore(walk: Walk, { operands, node }: Call): Term {
  return inOrder([...operands.map(({ part }) => part), walk.nothing(node)], node);
}

function arraysIn({ value }: Pick<Term, 'value'>): Term['value'] {
  return referenceTo(value.objects.filter((object) => isList(object) && object.kind === 'list' && !object.typed));
}

function typedBy({ self }: Call): string {
  return ((self as Term).value.objects[0].source as () => void).name;
}

/** `new Error(message)`, or the call of `super` in a class that extends it. */
function newError(walk: Walk, { self, operands, node }: Call): Term {
  const message = operands[0]?.part ?? walk.constant('', node);
  if (self?.value.objects.some(({ site }) => site)) return writeOwn(walk, self, 'message', message, 'inferred', node);
  return makeRecord(
    walk,
    { kind: 'record', prototype: Error.prototype, keys: ['message'] },
    [['message', message]],
    'Error',
    node,
  );
}

function newArray(walk: Walk, call: Call): Term {
  const { operands, node } = call;
  const [first] = operands;
  if (operands.length !== 1 || first.isSpread || !has(first.part.value, NUMBER)) return gather(walk, operands, node);
  const length = truncated(walk, numeric(walk, first.part));
  // `Array(n).fill(0)` never shows its holes.
  const use = node.parent.parent;
  const isFilled =
    ts.isCallExpression(use) && use.arguments.length === 1 && /\.\s*fill$/.test(use.expression.getText());
  return isFilled ? makeList(walk, length, [], node) : walk.library('lists.holes', [length], node);
}

/** `Array.from`, and the same for a typed array. */
function listFrom(walk: Walk, given: Term, convert: Term, node: ts.Node, typed?: string): Term {
  const isLength = given.value.objects.every((object) => !isList(object) && !walk.analysis.isCollection(object));
  const source = isLength
    ? truncated(walk, numeric(walk, readField(walk, given, 'length', node)))
    : asList(walk, iterable(walk, given, node));
  return walk.given([source, convert], node, () =>
    walk.holding([source, convert], ([items, callback]) => {
      const [list, step] = walk.hold(
        makeList(walk, isLength ? items : lengthOf(walk, items, node), [], node, { typed }),
        'list',
      );
      const isPlain = isOnly(callback.value, MISSING);
      if (isLength && isPlain && typed) return inOrder([step, list], node);
      const [name, ...parts] = isLength
        ? isPlain
          ? (['fill', callback] as const)
          : (['generateInto', callback] as const)
        : isPlain
          ? (['copyInto', walk.constant(0, node), items] as const)
          : (['mapInto', items, callback] as const);
      return inOrder([step, walk.library(`lists.${name}`, [list, ...parts], node), list], node);
    }),
  );
}

function fromCodes(walk: Walk, call: Call): Term {
  const { node } = call;
  return spreading(walk, call, -1, (operands) => {
    if (operands.some(({ isSpread }) => isSpread))
      return walk.library('text.fromCodes', [gather(walk, operands, node)], node);
    const codes = operands.map(({ part }) => truncated(walk, numeric(walk, part)));
    return joinTexts(
      walk,
      codes.map((code) => walk.library('text.fromCode', [code], code.node)),
      node,
    );
  });
}

function assignProperties(walk: Walk, { operands, node }: Call): Term {
  const [target, ...sources] = operands.map(({ part }) => part);
  if (operands.some(({ isSpread }) => isSpread))
    return walk.refuse(node, MESSAGES.unevenSpread(), [target, ...sources]);
  const written = ts.isCallExpression(node) ? (walk.analysis.limits.assignedFields(node) ?? []) : [];
  const limits = new Map<string, Limit>(written.map(({ name, limit }) => [name, limit]));
  const [held, step] = walk.hold(target, 'target');
  const [kept, steps] = sources.length > 1 ? walk.holdAll(sources) : [sources, []];
  const copies = kept.map((source) => copyProperties(walk, held, source, node, limits));
  return inOrder([step, ...steps, ...copies, held], node);
}

/** A method of a list, a string or a number. The library has it under its own name, and takes the owner first. */
export function callBuiltInMethod(walk: Walk, kind: 'list' | 'text' | 'number', name: string, call: Call): Term {
  if (kind === 'number') return numberMethod(walk, name, call);
  const { operands, node } = call;
  const self = call.self as Term;
  const parts = [self, ...operands.map(({ part }) => part)];
  const own = name === 'with' ? 'withItem' : name === 'toString' ? 'asText' : name;
  const isMethod =
    name in (kind === 'list' ? Uint8Array.prototype : String.prototype) ||
    (kind === 'list' && (name in [] || name === 'next'));
  const method = isMethod && walk.analysis.setUp.library(`${kind === 'list' ? 'lists' : 'text'}.${own}`);
  if (!method)
    return walk.refuse(
      ts.isCallExpression(node) ? (node.expression.getLastToken() ?? node) : node,
      MESSAGES.builtIn(name),
      parts,
    );
  const isUnmixed = ({ part: { value }, isSpread }: Operand<Term>): boolean =>
    !isSpread &&
    [0, value.objects.length].includes(arraysIn({ value }).objects.length) &&
    (value.objects.length === 0 || !has(value, NUMBER));
  if (kind === 'list' && name === 'concat' && operands.every(isUnmixed))
    return gather(
      walk,
      parts.map((part) => ({ part, isSpread: arraysIn(part).objects.length > 0 })),
      node,
    );
  if (kind === 'list' && name === 'push') return push(walk, call);
  const given = name === 'splice' ? spliceOperands(walk, call) : operands;
  return walk.invoke(walk.constant(method, node), undefined, [{ part: self }, ...given], node);
}

/** A count that is left out takes all the rest, and one that is `undefined` takes nothing. */
function spliceOperands(walk: Walk, { operands, node }: Call): readonly Operand<Term>[] {
  const [start, count, ...items] = operands;
  if (!count || start.isSpread || count.isSpread) return operands;
  return [start, { part: orDefault(walk, count.part, () => walk.constant(0, node)) }, ...items];
}

/** Each item goes straight into the list, with no list of arguments. */
function push(walk: Walk, { self, operands, node }: Call): Term {
  const isOne = operands.length === 1;
  const steps = ([list, ...items]: readonly Term[]): Term => {
    const pushes = items.map((item, index) =>
      operands[index].isSpread
        ? walk.library('lists.pushAll', [list, asList(walk, item)], node)
        : walk.library('lists.push', [list, item], node),
    );
    return pushes.length > 0 ? inOrder(pushes, node) : lengthOf(walk, list, node);
  };
  const terms = [self as Term, ...operands.map(({ part }) => part)];
  return isOne ? steps(terms) : walk.holding(terms, steps);
}
