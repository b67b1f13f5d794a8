// What the library needs and TypeScript cannot say. The compiler knows each of these by its name and never translates
// it. The bodies let the library run, and be tested, as JavaScript.
import type { Int, u32 } from '../../kit/numbers.ts';

/** A length or an index. No object on an AVR can be longer. */
export type Count = Int<0, 32767>;
/** The character codes of a string that is being built. */
export type TextBuffer = Uint16Array;

/** A list whose items must all be set, or cut off by `shorten`, before anything reads them. */
export function newList<Item>(length: Count): Item[] {
  return new Array<Item>(length);
}

/** Like `newList`, but a typed array when the model is one. */
export function newListLike<Item>(model: readonly unknown[], length: Count): Item[] {
  return new (model.constructor as ArrayConstructor)<Item>(length);
}

/** Cuts a list from `newList` that nothing else has seen yet. Unlike `resize`, it costs the list no room to grow in. */
export function shorten<Item>(list: Item[], length: Count): Item[] {
  return list.slice(0, length);
}

/** Makes a list shorter, which never needs memory. */
export function cut<Item>(list: Item[], length: Count): void {
  list.length = length;
}

/** Changes a list's length. Any new items must be set before anything reads them. */
export function resize<Item>(list: Item[], length: Count): void {
  list.length = length;
}

/**
 * Room for a string. `_sources` tell the compiler which glyphs the string may need, and cost nothing: a string or a list
 * of them gives its characters, and a number gives all that a whole number is written with.
 */
export function newText(capacity: Count, ..._sources: unknown[]): TextBuffer {
  return new Uint16Array(capacity);
}

/** As a source for `newText`: the characters of a string in both cases. */
export function inEitherCase(text: string): unknown {
  return text;
}

/** As a source for `newText`: the character of a code. */
export function withCode(code: number): unknown {
  return code;
}

/** The string of a buffer's first codes. The buffer must not be used again. */
export function finishText(buffer: TextBuffer, length: Count): string {
  return String.fromCharCode(...buffer.subarray(0, length));
}

/** These two need an index that is inside the string. */
export function codeAt(text: string, index: number): number {
  return text.charCodeAt(index);
}

export function characterAt(text: string, index: number): string {
  return text[index];
}

/** Like `===`, but on a board two strings are the same only if they are one object. */
export function isSame(left: unknown, right: unknown): boolean {
  return left === right;
}

const FLOAT = new Float32Array(1);
const BITS = new Uint32Array(FLOAT.buffer);

/** The 32 bits of a float. */
export function bitsOf(value: number): u32 {
  FLOAT[0] = value;
  return BITS[0];
}

export function floatFrom(bits: u32): number {
  BITS[0] = bits;
  return FLOAT[0];
}
