// Follows what treats an object as a collection of properties: literals, spreading, computed keys, `in`, `delete` and
// `Object.keys`. Where the keys are known, each is a field. Otherwise the object becomes a dictionary of the library.
import type ts from 'typescript';
import type { Code } from '../ir.ts';
import type { Limit } from '../limits.ts';
import { MESSAGES } from '../messages.ts';
import {
  byObjects,
  type Case,
  choose,
  dispatch,
  negated,
  preceded,
  settled,
  testAmong,
  testEqual,
  truthy,
} from './conditions.ts';
import { readField, readOwn, refuseForeign, withObjects, writeField, writeOwn } from './fields.ts';
import { listOf, type Reading, readItem, type Storing, writeItem } from './lists.ts';
import { stored } from './numbers.ts';
import { type HeapObject, isBuiltText, isList, RecordObject, type RecordShape } from './objects.ts';
import { inOrder, narrowed, type Term } from './terms.ts';
import { isText, joinTexts } from './texts.ts';
import {
  BOOLEAN,
  FALSE,
  FRACTION,
  has,
  isConstant,
  isWhole,
  MISSING,
  NO_RESULT,
  NUMBER,
  referenceTo,
  TRUE,
  type Value,
  withoutFlags,
} from './values.ts';
import type { Branch, Walk } from './walk.ts';

/** Each key that a store may have costs a comparison and a field, so with more than this the object is a dictionary. */
const MOST_STORED_KEYS = 24;

export type Field = readonly [name: string, term: Term];

/** A property of a literal or, without a key, an object that is spread into it. */
export interface Part {
  readonly key?: Term;
  readonly part: Term;
}

export function makeRecord(
  walk: Walk,
  shape: RecordShape,
  fields: readonly Field[],
  name: string,
  node: ts.Node,
  form = '',
): Term {
  const names = fields.map(([each]) => each);
  const made = walk.make(node, `${form} ${shape.keys} ${names}`, name, (birth) => new RecordObject(birth, shape));
  const operands = fields.map(([, term]) => stored(walk, term, 'inferred'));
  for (const [index, { value }] of operands.entries())
    walk.analysis.snapshot.slotOf(made, names[index], node).addFrom(made, value);
  for (const optional of names.filter((each) => !shape.keys.includes(each)))
    made.optionalKeys.add(walk.constant(optional, node).value);
  return { kind: 'record', made, names, operands, value: referenceTo([made]), node };
}

/** A function, or without code a box. What a function captures may itself be unknown, and it is still followed. */
export function makeClosure(walk: Walk, code: Code | undefined, fields: readonly Field[], node: ts.Node): Term {
  const keys = code ? fields.map(([name]) => name) : ['value'];
  const shape: RecordShape = {
    kind: code ? 'function' : 'record',
    prototype: code ? Function.prototype : null,
    keys,
    code,
  };
  return makeRecord(walk, shape, fields, code ? 'closure' : 'box', node);
}

export function makeLiteral(walk: Walk, parts: readonly Part[], omitted: readonly string[], node: ts.Node): Term {
  const terms = parts.flatMap(({ key, part }) => (key ? [key, part] : [part]));
  return walk.given(terms, node, () => {
    const names = parts.map(({ key }) => key && nameOf(key.value));
    const isOpen = parts.some(({ key, part }, index) =>
      key ? names[index] === undefined : part.value.objects.some((object) => walk.isDictionary(object)),
    );
    if (isOpen || walk.analysis.snapshot.dictionaries.has(node)) return makeDictionary(walk, parts, node);
    const isPlain = new Set(names).size === names.length && parts.every(({ key }) => key?.kind === 'constant');
    if (isPlain)
      return plainRecord(
        walk,
        parts.map(({ part }, index) => [names[index] as string, part]),
        names as string[],
        node,
      );
    return spreadRecord(walk, parts, omitted, node);
  });
}

function plainRecord(walk: Walk, fields: readonly Field[], keys: readonly string[], node: ts.Node): Term {
  // JavaScript puts the keys that are indexes first.
  const ordered = Object.keys(Object.fromEntries(keys.map((key) => [key, true])));
  return makeRecord(walk, { kind: 'record', prototype: Object.prototype, keys: ordered }, fields, 'record', node);
}

function spreadRecord(walk: Walk, parts: readonly Part[], omitted: readonly string[], node: ts.Node): Term {
  const steps: Term[] = [];
  const fields = new Map<string, Term>();
  const certain = new Set<string>();
  const keep = (term: Term): Term => {
    const [held, step] = term.kind === 'constant' ? [term, term] : walk.hold(term);
    steps.push(step);
    return held;
  };
  for (const { key, part } of parts) {
    if (key) steps.push(key);
    const held = keep(part);
    for (const name of key
      ? [nameOf(key.value) as string]
      : keysIn(walk, held.value).filter((each) => !omitted.includes(each))) {
      const presence = key ? undefined : hasProperty(walk, held, name, node, true);
      const earlier = fields.get(name) ?? walk.nothing(node);
      if (!presence?.no) certain.add(name);
      fields.set(
        name,
        presence
          ? keep(
              choose(
                walk,
                presence,
                () => readField(walk, walk.again(held), name, node),
                () => earlier,
              ),
            )
          : held,
      );
    }
  }
  return inOrder(
    [
      ...steps,
      plainRecord(
        walk,
        [...fields],
        [...fields.keys()].filter((name) => certain.has(name)),
        node,
      ),
    ],
    node,
  );
}

function makeDictionary(walk: Walk, parts: readonly Part[], node: ts.Node): Term {
  const [dictionary, start] = walk.hold(
    walk.construct(walk.constant(walk.analysis.setUp.library('maps.Dictionary'), node), [], node),
  );
  const steps = parts.map(({ key, part }) =>
    key
      ? walk.library('maps.enter', [dictionary, keyText(walk, key), part], part.node)
      : copyProperties(walk, dictionary, part, part.node),
  );
  return inOrder([start, ...steps, dictionary], node);
}

function nameOf(value: Value): string | undefined {
  if (!isConstant(value)) return undefined;
  return isText(value) ? (value.objects[0].source as string) : isWhole(value) ? String(value.low) : undefined;
}

function keyText(walk: Walk, key: Term): Term {
  return joinTexts(walk, [key], key.node);
}

function optionalKeysOf(walk: Walk, record: RecordObject): string[] {
  return walk.read(record.optionalKeys).objects.map(({ source }) => source as string);
}

/** Every key that any of the records may have. */
function keysIn(walk: Walk, { objects }: Value): string[] {
  const keys = objects.flatMap((object) => (isList(object) ? [] : [...object.keys, ...optionalKeysOf(walk, object)]));
  return [...new Set(keys)].filter((key) => !/^#.* \d+$/.test(key));
}

/** `name in object`, for an object that can be read again. What is no object has nothing. */
function hasProperty(walk: Walk, object: Term, name: string, node: ts.Node, isOwn: boolean): Branch {
  const { snapshot } = walk.analysis;
  const presenceIn = (each: HeapObject): boolean | 'optional' => {
    if (isList(each)) return name === 'length' || (!isOwn && name in []);
    if (optionalKeysOf(walk, each).includes(name)) return 'optional';
    return snapshot.hasOwn(each, name) || (!isOwn && snapshot.memberOf(each, name).kind !== 'own');
  };
  const { objects } = object.value;
  if (objects.every((each) => presenceIn(each) !== 'optional'))
    return testAmong(walk, object, referenceTo(objects.filter(presenceIn)));
  const answer = (subject: Term, presence: boolean | 'optional'): Term =>
    presence === 'optional'
      ? settled(walk, negated(testAmong(walk, readOwn(walk, subject, name, node), NO_RESULT)))
      : walk.constant(presence, node);
  const others: Case = [{ ...object.value, objects: [] }, (subject) => answer(subject, false)];
  return truthy(walk, dispatch(walk, object, [others, ...byObjects(object.value, presenceIn, answer)]));
}

/** `key in object`, or `Object.hasOwn`. */
export function testKey(walk: Walk, key: Term, object: Term, node: ts.Node, isOwn = false): Branch {
  const [[heldKey, held], steps] = walk.holdAll([key, object]);
  const name = nameOf(key.value);
  const isFixed = object.value.objects.length > 0 && !object.value.objects.some((each) => walk.isDictionary(each));
  if (name !== undefined && isFixed) return preceded(steps, hasProperty(walk, held, name, node, isOwn));
  const test = (subject: Term, form: string): Term => {
    if (form === 'dictionary') return walk.library('maps.holds', [subject, keyText(walk, heldKey)], node);
    if (form !== 'record') return walk.library('lists.hasIndex', [subject, heldKey], node);
    const found = (each: string): Term => settled(walk, hasProperty(walk, subject, each, node, isOwn));
    return byKey(walk, heldKey, keysIn(walk, subject.value), found, () => walk.constant(false, node));
  };
  const answer = withObjects(walk, [held, heldKey], node, () =>
    byObjects(held.value, (each) => formOf(walk, each), test),
  );
  return preceded(steps, truthy(walk, answer));
}

function formOf(walk: Walk, object: HeapObject): 'list' | 'text' | 'record' | 'dictionary' | 'foreign' {
  if (walk.isDictionary(object)) return 'dictionary';
  return object.kind === 'function' ? 'record' : object.kind;
}

/** Chooses among some names by a key that can be read again. */
function byKey(
  walk: Walk,
  key: Term,
  names: readonly string[],
  found: (name: string) => Term,
  missing: () => Term,
): Term {
  const { value, node } = key;
  const spellings = names.flatMap((name): [string, Term][] => {
    const text = walk.constant(name, node);
    const isPossible = value.objects.some((object) => isBuiltText(object) || object.source === name);
    const number = Number(name);
    const isNumber = has(value, NUMBER) && String(number) === name && number >= value.low && number <= value.high;
    const isBoolean = has(value, name === 'true' ? TRUE : name === 'false' ? FALSE : 0);
    const others = [...(isNumber ? [number] : []), ...(isBoolean ? [name === 'true'] : [])];
    return [...(isPossible ? [text] : []), ...others.map((other) => walk.constant(other, node))].map((term) => [
      name,
      term,
    ]);
  });
  const from = (index: number): Term => {
    if (index === spellings.length) return missing();
    const [name, spelling] = spellings[index];
    return choose(
      walk,
      testEqual(walk, walk.again(key), spelling, node),
      () => found(name),
      () => from(index + 1),
    );
  };
  return from(0);
}

/** The names that a key may spell, or undefined when there are too many to be fields. */
function namesOf(value: Value): string[] | undefined {
  const count = has(value, NUMBER) ? value.high - value.low + 1 : 0;
  if (has(value, FRACTION) || count + value.objects.length > MOST_STORED_KEYS || value.objects.some(({ site }) => site))
    return undefined;
  const numbers = Array.from({ length: count }, (_, index) => String(value.low + index));
  return [
    ...value.objects.map(({ source }) => String(source)),
    ...numbers,
    ...(has(value, BOOLEAN) ? ['false', 'true'] : []),
  ];
}

/** `object[key]`. */
export function readIndexed(walk: Walk, object: Term, key: Term, node: ts.Node, { isInside }: Reading = {}): Term {
  const name = nameOf(key.value);
  if (key.kind === 'constant' && isText(key.value)) return readField(walk, object, name as string, node);
  const read = (subject: Term, form: string, index: Term): Term => {
    if (form === 'foreign') return refuseForeign(walk, subject, node);
    if (form === 'dictionary') return walk.library('maps.lookUp', [subject, keyText(walk, index)], node);
    if (form !== 'record')
      return readItem(walk, subject, index, node, {
        isInside,
        asCharacter: form === 'text' && walk.scope.role !== 'library',
      });
    // A constant key may also name a method or a getter.
    const names = [...new Set([...keysIn(walk, subject.value), ...(namesOf(referenceTo(index.value.objects)) ?? [])])];
    return walk.holding([subject, index], ([record, held]) =>
      byKey(
        walk,
        held,
        names,
        (each) => readField(walk, record, each, node),
        () => walk.nothing(node),
      ),
    );
  };
  return withObjects(walk, [object, key], node, ([, index]) =>
    byObjects(
      object.value,
      (each) => formOf(walk, each),
      (subject, form) => read(subject, form, index),
    ),
  );
}

/** `object[key] = operand`. */
export function writeIndexed(
  walk: Walk,
  terms: readonly Term[],
  limit: Limit,
  node: ts.Node,
  storing: Storing = {},
): Term {
  const write = (subject: Term, form: string, key: Term, operand: Term): Term => {
    if (form === 'foreign') return refuseForeign(walk, subject, node);
    if (form === 'dictionary')
      return walk.library('maps.enter', [subject, keyText(walk, key), stored(walk, operand, limit)], node);
    if (form !== 'record') return writeItem(walk, subject, key, operand, limit, node, storing);
    return walk.holding([subject, key, operand], ([record, held, given]) =>
      withEachKey(walk, record, held, node, (name) => writeField(walk, record, name, given, limit, node)),
    );
  };
  return withObjects(walk, terms, node, ([object, key, operand]) =>
    byObjects(
      object.value,
      (each) => formOf(walk, each),
      (subject, form) => write(subject, form, key, operand),
    ),
  );
}

function withEachKey(walk: Walk, record: Term, key: Term, node: ts.Node, use: (name: string) => Term): Term {
  const names = namesOf(key.value);
  if (!names) return requireDictionary(walk, record, node);
  return byKey(walk, narrowed(key, withoutFlags(key.value, MISSING)), names, use, () => walk.nothing(node));
}

/** Starts the analysis again, unless the objects are of a class. */
function requireDictionary(walk: Walk, record: Term, node: ts.Node): Term {
  const records = record.value.objects as readonly RecordObject[];
  const isPlain = records.every(
    ({ prototype, kind }) => kind === 'record' && (prototype === null || prototype === Object.prototype),
  );
  if (isPlain) walk.analysis.restartWith(records.map(({ site, source }) => site?.node ?? source));
  return walk.refuse(node, MESSAGES.openClass(), [record]);
}

export function deleteKey(walk: Walk, object: Term, key: Term, node: ts.Node): Term {
  const remove = (subject: Term, form: string, index: Term): Term => {
    if (form === 'dictionary') return walk.library('maps.remove', [subject, keyText(walk, index)], node);
    if (form !== 'record')
      return walk.refuse(node, MESSAGES.unsupported('`delete` on a list', 'Use `splice`.'), [subject]);
    const clear = (record: Term, name: string): Term => {
      for (const each of record.value.objects) (each as RecordObject).optionalKeys.add(walk.constant(name, node).value);
      return writeOwn(walk, record, name, walk.nothing(node), 'inferred', node);
    };
    return walk.holding([subject, index], ([record, held]) =>
      withEachKey(walk, record, held, node, (name) => clear(record, name)),
    );
  };
  const removal = withObjects(walk, [object, key], node, ([, index]) =>
    byObjects(
      object.value,
      (each) => formOf(walk, each),
      (subject, form) => remove(subject, form, index),
    ),
  );
  return inOrder([removal, walk.constant(true, node)], node);
}

export type View = 'keys' | 'values' | 'entries';

/** `Object.keys`, `Object.values` or `Object.entries`. */
export function viewOf(walk: Walk, object: Term, view: View, node: ts.Node): Term {
  const keyOf = (each: HeapObject): string =>
    formOf(walk, each) === 'record' ? JSON.stringify(keysIn(walk, referenceTo([each]))) : formOf(walk, each);
  const list = (subject: Term, form: string): Term => {
    if (form === 'foreign') return refuseForeign(walk, subject, node);
    if (form === 'dictionary') return walk.library(`maps.${view}Of`, [subject], node);
    if (!form.startsWith('[')) return walk.library(`lists.${view}AsObject`, [subject], node);
    if (subject.value.objects.some((each) => optionalKeysOf(walk, each as RecordObject).length > 0))
      return requireDictionary(walk, subject, node);
    return walk.holding([subject], ([record]) => {
      const items = (JSON.parse(form) as string[]).map((name) => {
        const key = walk.constant(name, node);
        if (view === 'keys') return key;
        const value = readField(walk, record, name, node);
        return view === 'values' ? value : walk.within(name, () => listOf(walk, [key, value], node));
      });
      return walk.within(form, () => listOf(walk, items, node));
    });
  };
  return withObjects(walk, [object], node, () => byObjects(object.value, keyOf, list));
}

/** One source of `Object.assign`, into a target that can be read again. */
export function copyProperties(
  walk: Walk,
  target: Term,
  source: Term,
  node: ts.Node,
  limits = new Map<string, Limit>(),
): Term {
  const store = (name: string, term: Term): Term =>
    writeField(walk, target, name, term, limits.get(name) ?? 'inferred', node);
  if (source.kind === 'record') {
    const held = source.operands.map((operand) =>
      operand.kind === 'constant' ? [operand, operand] : walk.hold(operand),
    );
    return inOrder(
      [...held.map(([, step]) => step), ...held.map(([term], index) => store(source.names[index], term))],
      node,
    );
  }
  if (source.value.objects.some((each) => walk.isDictionary(each)))
    return !target.value.objects.every((each) => walk.isDictionary(each))
      ? requireDictionary(walk, target, node)
      : walk.library('maps.copyEntries', [target, source], node);
  const [held, step] = walk.hold(source, 'source');
  const copies = keysIn(walk, source.value).map((name) =>
    choose(
      walk,
      hasProperty(walk, held, name, node, true),
      () => store(name, readField(walk, walk.again(held), name, node)),
      () => walk.nothing(node),
    ),
  );
  return inOrder([step, ...copies, walk.nothing(node)], node);
}
