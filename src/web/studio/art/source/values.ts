// What an expression is known to be without running it. `undefined` stands for anything else.
import type { Sprite } from '../../../../kit/sprite.ts';
import { isWithin, type Node, type Place, type Source } from './syntax.ts';

/** Text that is written out in one place: a string, strings with + between them, or a list of strings that is joined. */
export interface Text extends Place {
  readonly kind: 'text';
  readonly text: string;
  readonly strings: readonly Node[];
  /** What a list is joined with. */
  readonly joint?: string;
}

export interface List {
  readonly kind: 'list';
  readonly items: readonly Value[];
  /** Where it is written out, item by item. */
  readonly place?: Place;
  /** The call of `frames` that made it. */
  readonly use?: Use;
}

export interface Fields {
  readonly kind: 'fields';
  readonly fields: ReadonlyMap<string, Value>;
  /** Whether code may add more. */
  readonly isOpen: boolean;
  readonly place: Place;
}

export interface Picture {
  readonly kind: 'picture';
  readonly sprite?: Sprite;
  /** The call that made it from art, and which of that call's frames it is. */
  readonly use?: Use;
  readonly frame?: number;
}

export type Value =
  | Text
  | List
  | Fields
  | Picture
  /** A number has no `place` when it comes from a constant, which other code may depend on. */
  | { readonly kind: 'number'; readonly number: number; readonly place?: Place }
  /** Text that code puts together, and those of its parts that are written out. */
  | { readonly kind: 'joined'; readonly parts: readonly Text[] }
  | { readonly kind: 'either'; readonly options: readonly Value[] }
  | { readonly kind: 'function'; readonly node: Node; readonly scope: Scope }
  /** A class or one of its objects, whose fields are taken to keep their first values. */
  | { readonly kind: 'class'; readonly body: Node; readonly scope: Scope }
  | { readonly kind: 'module'; readonly source: Source }
  /** A function of the kit, or without a name all of it. */
  | { readonly kind: 'kit'; readonly name?: string }
  | undefined;

/** A file, or one call of a function. */
export interface Scope extends Place {
  readonly parent?: Scope;
  readonly given: readonly Value[];
  readonly known: Map<string, Value>;
}

export const MAKERS = ['sprite', 'frames', 'level', 'tune'] as const;
export type Maker = (typeof MAKERS)[number];

/** One way in which a maker is called. */
export interface Use {
  readonly maker: Maker;
  readonly call: Place;
  readonly given: readonly Value[];
  /** Whether `frames` was given a sprite of this art, and not the art itself. */
  readonly isOfSprite?: boolean;
  /** What `font` takes the frames for. */
  characters?: string;
}

export function optionsOf(value: Value): readonly Value[] {
  return value?.kind === 'either' ? value.options : [value];
}

export function either(values: readonly Value[]): Value {
  return { kind: 'either', options: [...new Set(values.flatMap(optionsOf))] };
}

export function joined(values: readonly Value[]): Value {
  const parts = values.flatMap(optionsOf).flatMap((value) => {
    if (value?.kind === 'joined') return value.parts;
    return value?.kind === 'text' ? [value] : [];
  });
  return { kind: 'joined', parts: [...new Set(parts)] };
}

export function numberIn(value: Value): number | undefined {
  return value?.kind === 'number' ? value.number : undefined;
}

function isWrittenIn(value: Value, node: Node, source: Source): value is Text {
  return value?.kind === 'text' && value.joint === undefined && value.source === source && isWithin(value.node, node);
}

/** Of two texts. */
export function sum(left: Value, right: Value, node: Node, source: Source): Value {
  if (!isWrittenIn(left, node, source) || !isWrittenIn(right, node, source)) return joined([left, right]);
  return { kind: 'text', source, node, text: left.text + right.text, strings: [...left.strings, ...right.strings] };
}

export function joinedList(items: readonly Value[], joint: Value, list: Node | undefined): Value {
  const [first] = items;
  if (!list || first?.kind !== 'text' || joint?.kind !== 'text') return joined(items);
  const { source } = first;
  const isPlain = (item: Value): item is Text => isWrittenIn(item, list, source) && item.strings.length === 1;
  if (!items.every(isPlain)) return joined(items);
  const text = items.map((item) => item.text).join(joint.text);
  return { kind: 'text', source, node: list, text, strings: items.map((item) => item.node), joint: joint.text };
}
