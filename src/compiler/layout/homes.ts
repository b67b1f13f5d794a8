// Where each object lives. What never changes is in flash. What a game may replace starts in the heap, so that its room
// is used again. The rest of the snapshot is static.
import type { Analysis } from '../analysis/analysis.ts';
import { type HeapObject, isList } from '../analysis/objects.ts';
import type { Value } from '../analysis/values.ts';
import { Escapes } from './escapes.ts';
import { Owners, partsOfSnapshot } from './owners.ts';
import type { Survey } from './survey.ts';

/** An object of the 'image' is copied into the heap when its game is launched. */
export type Home = 'flash' | 'static' | 'image' | 'stack' | 'heap';

export class Homes {
  readonly owners: Owners;
  readonly escapes: Escapes;
  readonly usesHeap: boolean;
  private readonly inRam = new Set<HeapObject>();
  private readonly image = new Set<HeapObject>();
  readonly spare?: HeapObject;

  constructor(
    analysis: Analysis,
    private readonly survey: Survey,
  ) {
    const known = [...analysis.snapshot.known];
    this.spare = known.find(({ source }) => analysis.setUp.isSpare(source));
    this.owners = new Owners(analysis);
    this.escapes = new Escapes(survey, known);
    const grows = [...survey.resized].some((list) => survey.liveness.isLive(list));
    this.usesHeap = grows || [...survey.makings.keys()].some((object) => this.escapes.isInHeap(object));
    for (const object of known) if (survey.written.has(object) || object === this.spare) this.inRam.add(object);
    for (const value of survey.values.keys()) this.keepTogether(value);
    if (this.usesHeap) this.findImage(known);
  }

  of(object: HeapObject): Home {
    const { constants, onStack } = this.escapes;
    if (object.site) return constants.has(object) ? 'flash' : onStack.has(object) || !this.usesHeap ? 'stack' : 'heap';
    return this.image.has(object) ? 'image' : this.inRam.has(object) ? 'static' : 'flash';
  }

  /** Whether it is one object, with an address that is known when the program is built. */
  isFixed(object: HeapObject): boolean {
    return this.of(object) === 'flash' || this.of(object) === 'static';
  }

  isCollected(object: HeapObject): boolean {
    return this.of(object) === 'heap' || this.of(object) === 'image';
  }

  /** For a constant list that holds records which change. */
  moveToRam(objects: readonly HeapObject[]): void {
    for (const object of objects) this.inRam.add(object);
  }

  /** A pointer to either memory is slow on an AVR, so a game's own constant that shares one with a variable moves to RAM. */
  private keepTogether({ objects }: Value): void {
    if (objects.length < 2 || objects.every((object) => this.of(object) === 'flash')) return;
    for (const object of objects) {
      if (!object.site && object.kind !== 'text' && this.survey.solid.has(object) && this.owners.isState(object))
        this.inRam.add(object);
    }
  }

  private findImage(known: readonly HeapObject[]): void {
    const { named, written, liveness } = this.survey;
    const isCandidate = (object: HeapObject): boolean =>
      this.inRam.has(object) && typeof this.owners.of(object) === 'object';
    const kept = new Set([...named, ...this.owners.games]);
    // Only RAM that a launch puts back can point into the heap.
    for (const object of known) if (!isCandidate(object)) for (const part of partsOfSnapshot(object)) kept.add(part);
    for (const object of kept) {
      const steady = isList(object)
        ? written.has(object)
          ? []
          : partsOfSnapshot(object)
        : [...object.slots.values()].flatMap((slot) =>
            written.has(slot) && liveness.isLive(slot) ? [] : (slot.initial?.objects ?? []),
          );
      for (const part of steady) kept.add(part);
    }
    for (const object of known) if (isCandidate(object) && !kept.has(object)) this.image.add(object);
  }
}
