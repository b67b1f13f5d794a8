// A tag is an object's first byte. It tells the collector the object's struct, and lets code choose among objects.
import { type HeapObject, isList } from '../analysis/objects.ts';
import type { TermOf } from '../analysis/terms.ts';
import { except, isConstant, meet } from '../analysis/values.ts';
import { groupedBy } from './groups.ts';
import type { Homes } from './homes.ts';
import type { Shapes } from './shapes.ts';

/** Up to this many constants are told from other objects by their addresses. */
const MOST_COMPARED = 2;

/** The two sides of a test of a pointer, and the one that is found by its addresses, if either is. */
export function sidesOf(
  { operand, among }: TermOf<'is'>,
  homes: Homes,
): { inside: readonly HeapObject[]; outside: readonly HeapObject[]; byAddress?: readonly HeapObject[] } {
  const [inside, outside] = [meet(operand.value, among).objects, except(operand.value, among).objects];
  // Two games may keep objects at one address.
  const games = new Set(
    operand.value.objects.flatMap((object) => (homes.of(object) === 'static' ? [homes.owners.of(object)] : [])),
  );
  const isOverlaid = [...games].filter((owner) => typeof owner === 'object').length > 1;
  const canCompare = (side: readonly HeapObject[]): boolean =>
    side.length === 0 ||
    (side.length <= MOST_COMPARED &&
      side.every((object) => homes.of(object) === 'flash' || (homes.isFixed(object) && !isOverlaid)));
  return { inside, outside, byAddress: [inside, outside].sort((a, b) => a.length - b.length).find(canCompare) };
}

export class Tags {
  /** One object for each tag of the heap, in order. */
  readonly collected: readonly HeapObject[];
  /** Objects of the heap with this tag or a higher one may point to others there. */
  readonly firstParent: number;
  readonly count: number;
  private readonly tags = new Map<HeapObject, number>();

  /** `first` is the lowest tag that the heap does not keep for itself. */
  constructor(
    objects: readonly HeapObject[],
    tests: readonly TermOf<'is'>[],
    homes: Homes,
    shapes: Shapes,
    first: number,
  ) {
    const answers = new Map<HeapObject, string>();
    for (const [index, test] of tests.entries()) {
      const { inside, outside, byAddress } = sidesOf(test, homes);
      if (byAddress) continue;
      for (const object of inside) answers.set(object, `${answers.get(object) ?? ''} ${index}`);
      for (const object of outside) answers.set(object, answers.get(object) ?? '');
    }
    const all = shapes.all;
    const formOf = (object: HeapObject): string =>
      homes.isCollected(object)
        ? `${all.indexOf(shapes.of(object))} ${isList(object) && isConstant(object.length.value) && object.length.value.low}`
        : '';
    const tagged = objects.filter((object) => homes.isCollected(object) || answers.has(object));
    const kinds = [...groupedBy(tagged, (object) => `${formOf(object)}:${answers.get(object) ?? ''}`).values()];
    const rankOf = ([object]: readonly HeapObject[]): number =>
      !homes.isCollected(object) ? 2 : isParent(object, homes, shapes) ? 1 : 0;
    kinds.sort((a, b) => rankOf(a) - rankOf(b));
    for (const [index, kind] of kinds.entries()) for (const object of kind) this.tags.set(object, first + index);
    this.collected = kinds.filter((kind) => rankOf(kind) < 2).map(([object]) => object);
    this.firstParent = first + kinds.filter((kind) => rankOf(kind) === 0).length;
    this.count = first + kinds.length;
  }

  has(object: HeapObject): boolean {
    return this.tags.has(object);
  }

  of(object: HeapObject): number {
    return this.tags.get(object) ?? 0;
  }
}

export function isParent(object: HeapObject, homes: Homes, shapes: Shapes): boolean {
  const shape = shapes.of(object);
  const values = shape.kind === 'record' ? shape.fields.map(({ value }) => value) : shape.value ? [shape.value] : [];
  return (
    (shape.kind === 'list' && shape.isResized) ||
    values.some(({ objects }) => objects.some((held) => homes.isCollected(held)))
  );
}
