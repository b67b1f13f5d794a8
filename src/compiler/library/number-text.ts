// Numbers as text, and back. Decimal digits are found without dividing, which is slow on an AVR.
import type { Int, u8, u32 } from '../../kit/numbers.ts';
import {
  EXPONENT_BIAS,
  exponentOf,
  INFINITE_EXPONENT,
  LEADING_BIT,
  notANumber,
  SIGN_BIT,
  significandOf,
  WHOLE_EXPONENT,
} from './float-parts.ts';
import { bitsOf, type Count, finishText, newText, type TextBuffer } from './intrinsics.ts';
import { compareSum, multiply, newLong, subtract } from './long-numbers.ts';
import { multiplied, truncOf } from './math.ts';

type Decimals = Int<0, 100>;
/** Where the decimal point stands, counted from before the first digit. */
type Point = Int<-45, 40>;

const DIGITS = '0123456789';
const SPACE = 32;
const PLUS = 43;
const MINUS = 45;
const DOT = 46;
const ZERO = 48;
const SMALL_A = 97;
const SMALL_E = 101;
const SMALL_X = 120;
/** Makes a capital letter small. */
const SMALL_BIT = 32;
const LONGEST_WHOLE = '-2147483648'.length;
const POWERS_OF_TEN = new Uint32Array([1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9]);

// Whole numbers

export function wholeText(value: number): string {
  return wholeFixedText(value, 0);
}

export function wholeFixedText(value: number, decimals: Decimals): string {
  const text = newText(LONGEST_WHOLE + 1 + decimals, value, decimals > 0 ? '.' : '');
  let at = appendWhole(text, 0, value);
  if (decimals > 0) text[at++] = DOT;
  for (let count: u8 = decimals; count > 0; count--) text[at++] = ZERO;
  return finishText(text, at);
}

/** Gives the place after the digits. */
export function appendWhole(text: TextBuffer, start: Count, value: number): Count {
  let at: Count = start;
  if (value < 0) text[at++] = MINUS;
  let rest: u32 = Math.abs(value);
  let count: Int<0, 10> = 1;
  while (count < 10 && rest >= POWERS_OF_TEN[count]) count++;
  for (; count > 0; count--) {
    const power = POWERS_OF_TEN[count - 1];
    let code: u8 = ZERO;
    for (; rest >= power; rest -= power) code++;
    text[at++] = code;
  }
  return at;
}

export function radixText(value: number, radix: Int<2, 36>): string {
  let length: Int<1, 33> = value < 0 ? 2 : 1;
  for (let rest: u32 = Math.abs(value); rest >= radix; rest = Math.trunc(rest / radix)) length++;
  const text = newText(
    length,
    DIGITS,
    value < 0 ? '-' : '',
    radix > 10 ? 'abcdef' : '',
    radix > 16 ? 'ghijklmnopqrstuvwxyz' : '',
  );
  let rest: u32 = Math.abs(value);
  for (let at: Int<0, 33> = length; at > 0; at--) {
    const digit = rest % radix;
    text[at - 1] = digit < 10 ? ZERO + digit : SMALL_A - 10 + digit;
    rest = Math.trunc(rest / radix);
  }
  if (value < 0) text[0] = MINUS;
  return finishText(text, length);
}

// Floats

/** The fewest digits that read back as the same float, laid out as JavaScript would. A whole int32 keeps every digit. */
export function fractionText(value: number): string {
  const bits = bitsOf(value);
  if (exponentOf(bits) === INFINITE_EXPONENT) return endlessText(bits);
  const whole = truncOf(value);
  if (whole < 0x7fffffff && whole === Math.fround(value)) return wholeText(whole);
  const digits = new Uint8Array(9);
  const point = findShortest(bits, digits);
  const isPlain = point > -6 && point <= 21;
  const text = newText(22, DIGITS, '-.e+');
  text[0] = MINUS;
  let at: u8 = writeDigits(text, bits < SIGN_BIT ? 0 : 1, digits, isPlain ? point : 1);
  if (isPlain) return finishText(text, at);
  text[at++] = SMALL_E;
  text[at++] = point > 0 ? PLUS : MINUS;
  const power = Math.abs(point - 1);
  if (power >= 10) text[at++] = ZERO + Math.trunc(power / 10);
  text[at++] = ZERO + (power % 10);
  return finishText(text, at);
}

/**
 * Steele and White's method. The value is `rest / unit`, and the next float is two margins away. Digits are taken off
 * until stopping, or rounding up, lands within a margin.
 */
function findShortest(bits: u32, digits: Uint8Array): Point {
  const significand = significandOf(bits);
  const power = exponentOf(bits) - WHOLE_EXPONENT;
  const length = (Math.max(power + 26, 27, 2 - power) >> 3) + 2;
  const rest = newLong(length, significand, Math.max(power, 0) + 1);
  const margin = newLong(length, 1, Math.max(power, 0));
  const unit = newLong(length, 1, Math.max(-power, 0) + 1);
  // A number halfway between two floats reads as the even one.
  const edge = significand & 1;
  // The float below a power of two is half as far away.
  const nearerBelow = significand === LEADING_BIT ? 1 : 0;
  let point: Point = 0;
  for (; compareSum(rest, margin, 1, unit) >= edge; point++) multiply(unit, 10);
  let count: Int<0, 9> = 0;
  while (true) {
    multiply(rest, 10);
    multiply(margin, 10);
    let digit: Int<0, 9> = 0;
    for (; compareSum(rest, rest, 0, unit) >= 0; digit++) subtract(rest, unit);
    const canStop = compareSum(rest, rest, nearerBelow, margin) <= -edge;
    const canRoundUp = compareSum(rest, margin, 1, unit) >= edge;
    if (canRoundUp && (!canStop || compareSum(rest, rest, 1, unit) >= 0)) digit++;
    if (count === 0 && digit === 0) point--;
    else digits[count++] = digit;
    if (canStop || canRoundUp) return point;
  }
}

/** Gives the place after them. */
function writeDigits(text: TextBuffer, start: u8, digits: Uint8Array, point: Point): u8 {
  let count: Int<1, 9> = 9;
  while (digits[count - 1] === 0) count--;
  let at: u8 = start;
  for (let index: Int<-46, 40> = Math.min(point - 1, 0); index < Math.max(count, point); index++) {
    if (index === point) text[at++] = DOT;
    text[at++] = index >= 0 && index < count ? ZERO + digits[index] : ZERO;
  }
  return at;
}

function endlessText(bits: u32): string {
  const word = '-Infinity';
  const skipped = bits < SIGN_BIT ? 1 : 0;
  const text = newText(word.length, word);
  for (let index = skipped; index < word.length; index++) text[index - skipped] = word.charCodeAt(index);
  return finishText(text, word.length - skipped);
}

/** `toFixed` of the float's exact value, but that from 1e21 on it still writes every digit. */
export function fixedText(value: number, decimals: Decimals): string {
  const bits = bitsOf(value);
  const exponent = exponentOf(bits);
  if (exponent === INFINITE_EXPONENT) return endlessText(bits);
  // The sum is done in the text itself: a place for the sign, the whole digits, the decimals and one more to round by.
  // A bit is worth less than 5/16 of a digit.
  const point = 2 + ((Math.max(exponent - EXPONENT_BIAS + 1, 0) * 5) >> 4);
  const end = point + decimals;
  const text = newText(end + 1, DIGITS, '-.');
  for (let at: u8 = 0; at <= end; at++) text[at] = 0;
  let rest: u32 = significandOf(bits);
  for (let power: u8 = exponent; power < WHOLE_EXPONENT; power++) {
    halveDigits(text, point, end, rest & 1);
    rest >>>= 1;
  }
  for (let bit: u32 = LEADING_BIT; bit !== 0; bit >>>= 1) {
    if (bit <= rest) multiplyDigits(text, point, 2, (rest & bit) === 0 ? 0 : 1);
  }
  for (let power: u8 = exponent; power > WHOLE_EXPONENT; power--) multiplyDigits(text, point, 2, 0);
  if (text[end] >= 5) multiplyDigits(text, end, 1, 1);
  return finishText(text, spellDigits(text, point, end, bits > SIGN_BIT));
}

/** Halves the decimals from `first` to `last`, with a 0 or a 1 before the point. */
function halveDigits(text: TextBuffer, first: u8, last: u8, whole: Int<0, 1>): void {
  let carry = whole;
  for (let at: u8 = first; at <= last; at++) {
    const sum: Int<0, 19> = text[at] + (carry === 0 ? 0 : 10);
    text[at] = sum >> 1;
    carry = sum & 1;
  }
}

function multiplyDigits(text: TextBuffer, end: u8, factor: Int<1, 2>, added: Int<0, 1>): void {
  let carry = added;
  for (let at: u8 = end; at > 0; at--) {
    const sum: Int<0, 19> = text[at - 1] * factor + carry;
    carry = sum < 10 ? 0 : 1;
    text[at - 1] = sum < 10 ? sum : sum - 10;
  }
}

/** Turns the digits into characters, with a sign and a point and no zeros in front. Gives the length. */
function spellDigits(text: TextBuffer, point: u8, end: u8, isNegative: boolean): u8 {
  let from: u8 = 1;
  while (from < point - 1 && text[from] === 0) from++;
  text[0] = MINUS;
  let at: u8 = isNegative ? 1 : 0;
  // The point may push the writing one place ahead of the reading.
  let digit: u8 = text[from];
  for (; from < end; from++) {
    const next: u8 = text[from + 1];
    if (from === point) text[at++] = DOT;
    text[at++] = ZERO + digit;
    digit = next;
  }
  return at;
}

// Reading

/** Reads as far as it can, like `parseFloat`, and a blank text is 0, as for `Number`. It is exact to seven digits. */
export function numberFrom(text: string): number {
  const start = afterSpaces(text);
  if (start === text.length) return 0;
  let at: Count = afterSign(text, start);
  let digits: Int<0, 999999999> = 0;
  let power: Int<-32767, 32767> = 0;
  let hasDigit = false;
  let isPastPoint = false;
  for (; digitAt(text, at) < 10 || (codeAt(text, at) === DOT && !isPastPoint); at++) {
    if (codeAt(text, at) === DOT) isPastPoint = true;
    else {
      hasDigit = true;
      if (isPastPoint) power--;
      if (digits < 1e8) digits = digits * 10 + digitAt(text, at);
      else power++;
    }
  }
  if (!hasDigit) return notANumber();
  const written = (codeAt(text, at) | SMALL_BIT) === SMALL_E ? wholeFrom(text, at + 1, 10) : 0;
  const size = timesTenToThe(Math.fround(digits), Math.max(-64, Math.min(power + written, 64)));
  return codeAt(text, start) === MINUS ? -size : size;
}

/** 1e10 is the greatest power of ten that a float holds exactly. */
function timesTenToThe(value: number, power: Int<-64, 64>): number {
  let result = value;
  for (let rest: Int<-9, 64> = Math.abs(power); rest > 0; rest -= 10) {
    const factor = multiplied(10, Math.min(rest, 10));
    result = power < 0 ? Math.fround(result / factor) : Math.fround(result * factor);
  }
  return result;
}

/** `parseInt`, but that it gives 0 for a text with no digits. */
export function parseInteger(text: string, radix: Int<2, 36>): number {
  return wholeFrom(text, afterSpaces(text), radix);
}

function wholeFrom(text: string, start: Count, radix: Int<2, 36>): number {
  let at: Count = afterSign(text, start);
  if (radix === 16 && codeAt(text, at) === ZERO && (codeAt(text, at + 1) | SMALL_BIT) === SMALL_X) at += 2;
  let size: Int<0, 0x7fffffff> = 0;
  for (; digitAt(text, at) < radix; at++) size = size * radix + digitAt(text, at);
  return codeAt(text, start) === MINUS ? 0 - size : size;
}

function afterSpaces(text: string): Count {
  let at: Count = 0;
  while (at < text.length && text.charCodeAt(at) <= SPACE) at++;
  return at;
}

function afterSign(text: string, at: Count): Count {
  return codeAt(text, at) === MINUS || codeAt(text, at) === PLUS ? at + 1 : at;
}

function codeAt(text: string, at: Count): number {
  return at < text.length ? text.charCodeAt(at) : 0;
}

/** It is 36 for a character that is a digit in no radix. */
function digitAt(text: string, at: Count): Int<0, 36> {
  const code = codeAt(text, at);
  if (code >= ZERO && code < ZERO + 10) return code - ZERO;
  const letter = (code | SMALL_BIT) - SMALL_A;
  return letter >= 0 && letter < 26 ? letter + 10 : 36;
}
