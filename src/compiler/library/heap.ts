// The heap, for what is made in play and outlives its function. Objects never move, and are found by mark and sweep.
// Each begins with a tag, from which the compiler knows its size and its pointers. Everything here is an offset into the
// spare RAM. The lowest room that fits is always taken, which keeps what lives long packed at the start.
import { nativeObject, runOutOfHeap, SPARE } from '../../drivers/native.ts';
import type { Int, u8, u16 } from '../../kit/numbers.ts';

export const MOST_HEAP_BYTES = 16_384;

/** One unit of free room. So room that is all zeros is free. */
const FILLER = 0;
/** Free room with its size and the offset of the next such. */
const FREE = 1;
/** The items of a list that grows, with their size. */
export const BLOCK = 2;
export const FIRST_TAG = 3;
/** Added to the tag of an object that has been reached. */
export const MARK = 128;

type Offset = Int<0, 16384>;

/** The compiler writes these for each program. */
interface Shapes {
  /** What every size is a multiple of. */
  alignment(): Int<1, 8>;
  sizeAt(at: u16, tag: u8): u16;
  /** No object with a lower tag points to another. */
  firstParent(): u8;
  /** These two call `mark`. */
  markChildren(at: u16, tag: u8): void;
  markRoots(): void;
  clearRoots(): void;
}

const SIZE_AT = 1;
const NEXT_AT = 3;
const FREE_HEADER = 5;
/** The heap grows by a page of the panel's copy at a time. */
const PAGE = 128;
/** A heap with less room than this after a collection would soon need another. */
const LEAST_ROOM = 64;
/** A frame that needs more collections than this is worth another page, which may cost it another run of `draw`. */
const MOST_COLLECTIONS = 32;
/** Marked objects whose children are not. When there are more, the whole heap is looked through for them. */
const WAITING = new Uint16Array(6);

const shapes = nativeObject<Shapes>('shapes');
const bytes = SPARE.bytes;

/** `firstFree`, like each link after it, is at or past the heap's end when there is no more. */
const heap = {
  firstFree: 0 as Offset,
  /** After the latest collection. */
  freeBytes: 0 as Offset,
  waiting: 0 as u8,
  hasOverflowed: false,
  collections: 0 as u8,
  hasGarbage: false,
};

/** Begins again with the objects that a launch has put at the start. */
export function reset(size: u16): void {
  shapes.clearRoots();
  if (SPARE.claimed > size) SPARE.isSpoilt = true;
  SPARE.claimed = size;
  heap.firstFree = MOST_HEAP_BYTES;
}

/** Gives zeros with a tag in front. */
export function take(wanted: u16, tag: u8): Offset {
  const size = rounded(wanted);
  let at = takeFree(size);
  if (at === MOST_HEAP_BYTES) {
    collect();
    if (heap.freeBytes < LEAST_ROOM) grow();
    for (at = takeFree(size); at === MOST_HEAP_BYTES; at = takeFree(size)) if (!grow()) runOutOfHeap();
  }
  const end: Offset = at + size;
  for (let index: Offset = at; index < end; index++) bytes[index] = 0;
  bytes[at] = tag;
  if (tag === BLOCK) setNumber(at + SIZE_AT, size);
  heap.hasGarbage = true;
  return at;
}

/** Between ticks no function holds an object, and there is time to spare. */
export function tidy(): void {
  if (!heap.hasGarbage) return;
  shapes.clearRoots();
  if (heap.collections <= MOST_COLLECTIONS || !grow()) collect();
  heap.collections = 0;
  heap.hasGarbage = false;
}

export function mark(at: u16): void {
  const tag = bytes[at];
  if (tag >= MARK) return;
  bytes[at] = tag + MARK;
  if (tag < shapes.firstParent()) return;
  if (heap.waiting < WAITING.length) WAITING[heap.waiting++] = at;
  else heap.hasOverflowed = true;
}

function rounded(size: u16): u16 {
  const slack = shapes.alignment() - 1;
  return (size + slack) & (0xffff ^ slack);
}

function numberAt(at: u16): Offset {
  return bytes[at] | (bytes[at + 1] << 8);
}

function setNumber(at: u16, value: u16): void {
  bytes[at] = value & 0xff;
  bytes[at + 1] = value >> 8;
}

/** Makes the free room at `previous`, or with none the heap itself, lead to `next`. */
function link(previous: Offset, next: Offset): void {
  if (previous === MOST_HEAP_BYTES) heap.firstFree = next;
  else setNumber(previous + NEXT_AT, next);
}

/** Makes free room that leads to `next`. Gives its offset or, if it is too small to be listed, `next`. */
function release(at: Offset, size: Offset, next: Offset): Offset {
  if (size < FREE_HEADER) {
    for (let index: u8 = 0; index < size; index++) bytes[at + index] = FILLER;
    return next;
  }
  bytes[at] = FREE;
  setNumber(at + SIZE_AT, size);
  setNumber(at + NEXT_AT, next);
  return at;
}

function takeFree(size: u16): Offset {
  let previous: Offset = MOST_HEAP_BYTES;
  for (let at = heap.firstFree; at < SPARE.claimed; at = numberAt(at + NEXT_AT)) {
    const room = numberAt(at + SIZE_AT);
    if (room >= size) {
      link(previous, release(at + size, room - size, numberAt(at + NEXT_AT)));
      return at;
    }
    previous = at;
  }
  return MOST_HEAP_BYTES;
}

/** Takes what is not a whole page of the copy, or else one page. Returns false when nothing is left. */
function grow(): boolean {
  const start: Offset = SPARE.claimed;
  if (start >= bytes.length) return false;
  const added: Int<1, 128> = ((bytes.length - start - 1) & (PAGE - 1)) + 1;
  release(start, added, MOST_HEAP_BYTES);
  SPARE.growTo(start + added);
  collect();
  return true;
}

function sizeAt(at: Offset): Offset {
  const tag = bytes[at] & (MARK - 1);
  if (tag >= FIRST_TAG) return rounded(shapes.sizeAt(at, tag));
  return tag === FILLER ? shapes.alignment() : numberAt(at + SIZE_AT);
}

function collect(): void {
  if (heap.collections < 255) heap.collections++;
  shapes.markRoots();
  markWaiting();
  while (heap.hasOverflowed) {
    heap.hasOverflowed = false;
    for (let at: Offset = 0; at < SPARE.claimed; at += sizeAt(at)) {
      if (bytes[at] < MARK + shapes.firstParent()) continue;
      WAITING[heap.waiting++] = at;
      markWaiting();
    }
  }
  sweep();
}

function markWaiting(): void {
  while (heap.waiting > 0) {
    const at = WAITING[--heap.waiting];
    shapes.markChildren(at, bytes[at] & (MARK - 1));
  }
}

function sweep(): void {
  let previous: Offset = MOST_HEAP_BYTES;
  heap.firstFree = MOST_HEAP_BYTES;
  heap.freeBytes = 0;
  for (let at: Offset = 0; at < SPARE.claimed; ) {
    const start = at;
    while (at < SPARE.claimed && bytes[at] < MARK) at += sizeAt(at);
    if (at === start) {
      bytes[at] &= MARK - 1;
      at += sizeAt(at);
    } else if (release(start, at - start, MOST_HEAP_BYTES) === start) {
      link(previous, start);
      previous = start;
      heap.freeBytes += at - start;
    }
  }
}
