// Follows the reading and writing of a property by its name, whatever each object that may be there makes of that.
import ts from 'typescript';
import { type Limit, promisedRange } from '../limits.ts';
import { MESSAGES } from '../messages.ts';
import { byObjects, type Case, dispatch } from './conditions.ts';
import { forget, keyOf } from './facts.ts';
import { lengthOf, orDefault } from './lists.ts';
import { numeric, stored, truncated } from './numbers.ts';
import { type HeapObject, isList, type RecordObject } from './objects.ts';
import { isCalm, narrowed, type Term, type TermOf } from './terms.ts';
import {
  has,
  isEmpty,
  isOnly,
  joinAll,
  MISSING,
  NO_RESULT,
  NOTHING,
  referenceTo,
  UNKNOWN,
  type Value,
} from './values.ts';
import { plainly, type Walk } from './walk.ts';

/** Objects with the same access are served by the same code. It is a word, a function or an object inherited from. */
type Access = 'own' | 'list' | 'dictionary' | 'foreign' | object;

/** Does something to whichever object a term is. That it is one is the author's promise. */
export function withObjects(
  walk: Walk,
  terms: readonly Term[],
  node: ts.Node,
  casesOf: (held: readonly Term[]) => Case[],
): Term {
  // What is unknown among the others flows on, so that the code which gets it is still followed.
  const isKnown = terms.every(({ value }) => !isEmpty(value)) && !has(terms[0].value, UNKNOWN);
  return walk.given(isKnown ? [] : terms, node, () => {
    const [object] = terms;
    const cases = casesOf(terms).filter(([among]) => !isEmpty(among));
    if (cases.length === 0 && !isOnly(object.value, MISSING)) return walk.refuse(node, MESSAGES.notAnObject(), terms);
    if (cases.length === 1) return dispatch(walk, object, cases);
    return walk.holding(terms, (held) => dispatch(walk, held[0], casesOf(held)));
  });
}

function accessOf(walk: Walk, object: HeapObject, name: string, side: 'get' | 'set'): Access {
  if (isList(object)) return 'list';
  if (object.kind === 'foreign') return 'foreign';
  if (walk.isDictionary(object)) return 'dictionary';
  const member = walk.analysis.snapshot.memberOf(object, name);
  if (member.kind === 'accessor') return walk.analysis.calling(member[side]);
  if (member.kind === 'method' && side === 'get') return member.value as object;
  return member.kind === 'inherited' && side === 'get' ? walk.analysis.inheriting(member.from) : 'own';
}

export function readField(walk: Walk, object: Term, name: string, node: ts.Node): Term {
  const read = (subject: Term, access: Access): Term => {
    if (access === 'own') return readOwn(walk, subject, name, node);
    if (access === 'list') return readOfList(walk, subject, name, node);
    if (access === 'foreign') return refuseForeign(walk, subject, node);
    if (access === 'dictionary') return walk.library('maps.lookUp', [subject, walk.constant(name, node)], node);
    if ('called' in access) return walk.invoke(walk.constant(access.called, node), subject, [], node);
    if (!('parent' in access)) return walk.holding([subject], () => walk.constant(access, node));
    return orDefault(walk, readOwn(walk, subject, name, node), () =>
      readField(walk, walk.constant(access.parent, node), name, node),
    );
  };
  return withObjects(walk, [object], node, () =>
    byObjects(object.value, (each) => accessOf(walk, each, name, 'get'), read),
  );
}

export function readOwn(walk: Walk, object: Term, name: string, node: ts.Node): Term {
  const records = object.value.objects as readonly RecordObject[];
  const value = joinAll(records.map((record) => walk.read(walk.analysis.snapshot.slotOf(record, name, node))));
  return walk.again({ kind: 'field', object, name, value, node });
}

function readOfList(walk: Walk, list: Term, name: string, node: ts.Node): Term {
  if (name === 'length') return lengthOf(walk, list, node);
  const isBuiltIn = list.value.objects.some(({ source }) => name in Object(source ?? []) || name in Object(''));
  return isBuiltIn ? walk.refuse(node, MESSAGES.builtIn(name), [list]) : walk.holding([list], () => walk.nothing(node));
}

export function refuseForeign(walk: Walk, subject: Term, node: ts.Node): Term {
  return walk.refuse(node, MESSAGES.foreignValue(subject.value.objects[0].source), [subject]);
}

export interface Writing {
  /** Whether a constructor gives the field its first value, which runs no setter. */
  readonly isFirst?: boolean;
}

export function writeField(
  walk: Walk,
  object: Term,
  name: string,
  operand: Term,
  limit: Limit,
  node: ts.Node,
  { isFirst }: Writing = {},
): Term {
  const write = (subject: Term, access: Access, given: Term): Term => {
    if (access === 'own') return writeOwn(walk, subject, name, given, limit, node);
    if (access === 'foreign') return refuseForeign(walk, subject, node);
    if (access === 'dictionary') return walk.library('maps.enter', [subject, walk.constant(name, node), given], node);
    if (access !== 'list')
      return narrowed(
        walk.invoke(walk.constant(Reflect.get(access, 'called'), node), subject, plainly([given]), node),
        NO_RESULT,
      );
    if (name !== 'length') return walk.refuse(node, MESSAGES.addedProperty(name), [subject, given]);
    return walk.library('lists.setLength', [subject, truncated(walk, numeric(walk, given))], node);
  };
  return withObjects(walk, [object, operand], node, ([, given]) =>
    byObjects(
      object.value,
      (each) => (isFirst ? 'own' : accessOf(walk, each, name, 'set')),
      (subject, access) => write(subject, access, given),
    ),
  );
}

export function writeOwn(walk: Walk, object: Term, name: string, given: Term, limit: Limit, node: ts.Node): Term {
  const { snapshot } = walk.analysis;
  const records = object.value.objects as readonly RecordObject[];
  const lacking = records.filter((record) => !snapshot.hasOwn(record, name) && !isBox(record));
  if (lacking.some((record) => snapshot.memberOf(record, name).kind === 'method'))
    return walk.refuse(node, MESSAGES.replacedMethod(name), [object, given]);
  if (lacking.length === records.length && isOfAny(walk, object.node))
    return walk.refuse(node, MESSAGES.addedProperty(name), [object, given]);
  for (const record of lacking) record.optionalKeys.add(walk.constant(name, node).value);

  const operand = stored(walk, given, limit);
  const range = promisedRange(limit);
  for (const record of records) snapshot.slotOf(record, name, node).addFrom(walk.placeOf(node), operand.value, range);
  const target: TermOf<'field'> = { kind: 'field', object, name, value: NOTHING, node };
  // No caller can know anything yet of an object that is being constructed.
  const isNew =
    ts.isClassLike(walk.frame.routine.code) && object.kind === 'variable' && object.local === walk.frame.parameters[1];
  if (isNew) forget(walk.facts, ({ names }) => names.includes(name));
  else walk.storingInto(new Set([name]));
  const key = isCalm(operand) && keyOf(target);
  // The path no longer leads to this object if it goes through a field of the same name.
  if (key && !('names' in key && key.names.indexOf(name) < key.names.length - 1)) walk.facts?.set(key, operand.value);
  return { kind: 'assign', target, operand, value: NO_RESULT, node };
}

function isBox({ site, prototype }: RecordObject): boolean {
  return site !== undefined && prototype === null;
}

function isOfAny(walk: Walk, node: ts.Node): boolean {
  const written = ts.findAncestor(
    node,
    (each) => ts.isPropertyAccessExpression(each.parent) || !ts.isExpression(each.parent),
  );
  return (
    ts.isExpression(node) && (walk.analysis.checker.getTypeAtLocation(written ?? node).flags & ts.TypeFlags.Any) !== 0
  );
}

export function recordsIn({ objects }: Value): Value {
  return referenceTo(objects.filter((object) => !isList(object)));
}
