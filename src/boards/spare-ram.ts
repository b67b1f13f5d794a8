// Shares out the RAM that static data and the stack leave, between the heap, recursion and the copy of the panel.
import type { Compilation } from '../compiler/index.ts';
import { MOST_HEAP_BYTES } from '../compiler/library/heap.ts';
import type { Settings } from '../compiler/low/ir.ts';
import type { Rows } from '../kit/game.ts';
import { SCREEN_WIDTH } from '../kit/raster.ts';

/** The copy of the panel only saves time, so it leaves this much RAM free: 1,900 of an Uno's 2,048 bytes are used. */
export const LEFT_BY_COPY = 148;
/** The heap takes nearly all, since the stack's figure is a bound. */
const LEFT_BY_HEAP = 8;
/** A heap that is smaller than this beside what a launch puts there is of no use. */
export const LEAST_HEAP = 32;
const MOST_DEPTH = 1000;
const ALIGNMENT = 8;

export interface Room {
  /** With the least settings. */
  readonly freeBytes: number;
  /** What each level of recursion takes of the stack. */
  readonly levelBytes: number;
  readonly pointerBytes: number;
}

export function leastSettings({ roots }: Compilation): Settings {
  return { spareBytes: 0, recursionLimit: 0, rootCount: roots.fixed + roots.perLevel };
}

export function shareOut(
  compilation: Compilation,
  rows: Rows,
  { freeBytes, levelBytes, pointerBytes }: Room,
): Settings {
  const { heap, recursion, roots } = compilation;
  const level = Math.max(levelBytes + roots.perLevel * pointerBytes, 1);
  const available = Math.max(freeBytes - LEFT_BY_HEAP - (heap ? heap.launchBytes + LEAST_HEAP : 0), 0);
  // A depth that is known to be needed comes first. Otherwise recursion shares with the heap, and comes before the copy.
  const share =
    recursion?.mostDepth !== undefined && recursion.mostDepth * level <= available / 2 ? 1 : heap ? 1 / 3 : 1;
  const recursionLimit = recursion
    ? Math.min(recursion.mostDepth ?? MOST_DEPTH, MOST_DEPTH, Math.floor((available * share) / level))
    : 0;
  const left = freeBytes - recursionLimit * level;
  const pages = Math.min(Math.floor((left - LEFT_BY_COPY) / SCREEN_WIDTH), rows / 8);
  const forHeap = Math.floor(Math.min(left - LEFT_BY_HEAP, MOST_HEAP_BYTES) / ALIGNMENT) * ALIGNMENT;
  return {
    spareBytes: Math.max(heap ? forHeap : pages * SCREEN_WIDTH, 0),
    recursionLimit,
    rootCount: roots.fixed + roots.perLevel * (recursionLimit + 1),
  };
}
