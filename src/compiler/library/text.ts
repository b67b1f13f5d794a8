// The methods of strings, each with its string as the first parameter. Those that build one are marked `@inline`, so that
// it is made in the caller, where it may stay on the stack, and has only the characters of that call.
import type { u16 } from '../../kit/numbers.ts';
import {
  type Count,
  characterAt,
  codeAt,
  finishText,
  inEitherCase,
  isSame,
  newList,
  newText,
  type TextBuffer,
  withCode,
} from './intrinsics.ts';
import { END, placeIn } from './places.ts';

const SPACE = 32;
const NO_BREAK_SPACE = 160;

// Reading

/** @inline */
export function charCodeAt(text: string, index = 0): number {
  return codeAt(text, index);
}

/** @inline */
export function charAt(text: string, index = 0): string {
  const whole = Math.trunc(index);
  return whole >= 0 && whole < text.length ? characterAt(text, whole) : '';
}

/** @inline */
export function at(text: string, index: number): string | undefined {
  const whole = Math.trunc(index);
  const place = whole < 0 ? whole + text.length : whole;
  return place >= 0 && place < text.length ? characterAt(text, place) : undefined;
}

/** @inline */
export function asText(text: string): string {
  return text;
}

// Comparing

function isAt(text: string, start: Count, wanted: string): boolean {
  if (start + wanted.length > text.length) return false;
  for (let index = 0; index < wanted.length; index++)
    if (codeAt(text, start + index) !== codeAt(wanted, index)) return false;
  return true;
}

export function isSameText(left: string, right: string): boolean {
  return left.length === right.length && isAt(left, 0, right);
}

/** @inline */
export function isSameValue(left: unknown, right: unknown): boolean {
  return typeof left === 'string' && typeof right === 'string' ? isSameText(left, right) : isSame(left, right);
}

/** Below zero when the left comes first. */
export function order(left: string, right: string): number {
  for (let index = 0; index < left.length && index < right.length; index++) {
    if (codeAt(left, index) !== codeAt(right, index)) return codeAt(left, index) < codeAt(right, index) ? -1 : 1;
  }
  return Math.sign(left.length - right.length);
}

/** @inline */
function within(index: number, length: Count): Count {
  return Math.min(Math.max(Math.trunc(index), 0), length);
}

function search(text: string, wanted: string, start: Count): number {
  for (let index = start; index <= text.length; index++) if (isAt(text, index, wanted)) return index;
  return -1;
}

function searchBack(text: string, wanted: string, start: Count): number {
  for (let index: number = start; index >= 0; index--) if (isAt(text, index, wanted)) return index;
  return -1;
}

/** @inline */
export function indexOf(text: string, wanted: string, start = 0): number {
  return search(text, wanted, within(start, text.length));
}

/** @inline */
export function lastIndexOf(text: string, wanted: string, start = END): number {
  return searchBack(text, wanted, within(start, text.length));
}

/** @inline */
export function includes(text: string, wanted: string, start = 0): boolean {
  return indexOf(text, wanted, start) >= 0;
}

/** @inline */
export function startsWith(text: string, wanted: string, start = 0): boolean {
  return isAt(text, within(start, text.length), wanted);
}

/** @inline */
export function endsWith(text: string, wanted: string, end = END): boolean {
  const start = within(end, text.length) - wanted.length;
  return start >= 0 && isAt(text, start, wanted);
}

// Building

/** These give the place after what they wrote. */
export function append(buffer: TextBuffer, start: Count, text: string): Count {
  return appendPart(buffer, start, text, 0, text.length);
}

function appendPart(buffer: TextBuffer, start: Count, text: string, first: Count, count: Count): Count {
  for (let index = 0; index < count; index++) buffer[start + index] = codeAt(text, first + index);
  return start + count;
}

function appendRepeated(buffer: TextBuffer, start: Count, text: string, count: Count): Count {
  let from: Count = 0;
  for (let index = 0; index < count; index++) {
    buffer[start + index] = codeAt(text, from);
    from = from + 1 < text.length ? from + 1 : 0;
  }
  return start + count;
}

/** @inline */
function part(text: string, start: Count, count: Count): string {
  const buffer = newText(count, text);
  appendPart(buffer, 0, text, start, count);
  return finishText(buffer, count);
}

/** @inline */
export function slice(text: string, start = 0, end = END): string {
  const first = placeIn(start, text.length);
  return part(text, first, Math.max(placeIn(end, text.length) - first, 0));
}

/** @inline */
export function substring(text: string, start: number, end = END): string {
  const [one, other] = [within(start, text.length), within(end, text.length)];
  return part(text, Math.min(one, other), Math.abs(other - one));
}

/** @inline */
export function substr(text: string, start: number, count = END): string {
  const first = placeIn(start, text.length);
  return part(text, first, within(count, Math.max(text.length - first, 0)));
}

/** @inline */
export function concat(text: string, ...others: string[]): string {
  return text + others.join('');
}

/** @inline */
export function repeat(text: string, count: number): string {
  const length = text.length * Math.max(Math.trunc(count), 0);
  const buffer = newText(length, text);
  appendRepeated(buffer, 0, text, length);
  return finishText(buffer, length);
}

/** @inline */
export function padStart(text: string, width: number, padding = ' '): string {
  const length = padding === '' ? text.length : Math.max(Math.trunc(width), text.length);
  const buffer = newText(length, text, padding);
  append(buffer, appendRepeated(buffer, 0, padding, length - text.length), text);
  return finishText(buffer, length);
}

/** @inline */
export function padEnd(text: string, width: number, padding = ' '): string {
  const length = padding === '' ? text.length : Math.max(Math.trunc(width), text.length);
  const buffer = newText(length, text, padding);
  appendRepeated(buffer, append(buffer, 0, text), padding, length - text.length);
  return finishText(buffer, length);
}

function isBlank(code: u16): boolean {
  return code === SPACE || (code >= 9 && code <= 13) || code === NO_BREAK_SPACE;
}

function blanksBefore(text: string): Count {
  let count: Count = 0;
  while (count < text.length && isBlank(codeAt(text, count))) count++;
  return count;
}

function lengthWithoutBlanks(text: string): Count {
  let length = text.length;
  while (length > 0 && isBlank(codeAt(text, length - 1))) length--;
  return length;
}

/** @inline */
export function trim(text: string): string {
  return slice(text, blanksBefore(text), lengthWithoutBlanks(text));
}

/** @inline */
export function trimStart(text: string): string {
  return slice(text, blanksBefore(text));
}

/** @inline */
export function trimEnd(text: string): string {
  return slice(text, 0, lengthWithoutBlanks(text));
}

/** For the font's alphabets, how far a capital's small letter lies after it. It is 0 for anything else. */
function stepToSmall(code: number): number {
  const isLatin = (code >= 0x41 && code <= 0x5a) || (code >= 0xc0 && code <= 0xde && code !== 0xd7);
  if (isLatin || (code >= 0x410 && code <= 0x42f)) return 0x20;
  return code >= 0x400 && code <= 0x40f ? 0x50 : 0;
}

function appendInCase(buffer: TextBuffer, text: string, isCapital: boolean): void {
  for (let index = 0; index < text.length; index++) {
    const code = codeAt(text, index);
    const step = code >= 0x450 ? 0x50 : 0x20;
    buffer[index] = isCapital ? (stepToSmall(code - step) === step ? code - step : code) : code + stepToSmall(code);
  }
}

/** @inline */
function inCase(text: string, isCapital: boolean): string {
  const buffer = newText(text.length, inEitherCase(text));
  appendInCase(buffer, text, isCapital);
  return finishText(buffer, text.length);
}

/** @inline */
export function toUpperCase(text: string): string {
  return inCase(text, true);
}

/** @inline */
export function toLowerCase(text: string): string {
  return inCase(text, false);
}

/** @inline */
export function fromCode(code: number): string {
  const buffer = newText(1, withCode(code));
  buffer[0] = code & 0xffff;
  return finishText(buffer, 1);
}

export function fromCodes<Code extends number>(codes: Code[]): string {
  return codes.map((code) => fromCode(code)).join('');
}

/** @inline */
export function replace(text: string, wanted: string, replacement: string): string {
  const start = search(text, wanted, 0);
  return start < 0 ? text : `${slice(text, 0, start)}${replacement}${slice(text, start + wanted.length)}`;
}

/** @inline */
export function replaceAll(text: string, wanted: string, replacement: string): string {
  return split(text, wanted).join(replacement);
}

// As lists

/** @inline */
export function charactersOf(text: string): string[] {
  const characters = newList<string>(text.length);
  copyCharacters(characters, text);
  return characters;
}

function copyCharacters<Character extends string>(characters: Character[], text: string): void {
  for (let index = 0; index < text.length; index++) characters[index] = characterAt(text, index) as Character;
}

/** @inline */
export function split(text: string, separator: string, most = END): string[] {
  const parts = separator === '' ? charactersOf(text) : partsOf(text, separator);
  return most === END ? parts : parts.slice(0, most);
}

function partsOf<Text extends string>(text: Text, separator: string): string[] {
  let count: Count = 1;
  for (let found = search(text, separator, 0); found >= 0; found = search(text, separator, found + separator.length))
    count++;
  const parts = newList<string>(count);
  let start: Count = 0;
  for (let index = 0; index < count; index++) {
    const end: Count = index + 1 < count ? search(text, separator, start) : text.length;
    parts[index] = slice(text, start, end);
    start = end + separator.length;
  }
  return parts;
}
