// Arithmetic a byte at a time, lowest first. A byte that is known to be 0 costs nothing, and the steps for a byte that
// nothing reads are dropped later, so a sum is only as wide as it must be.
import { PRODUCT } from '../machine/registers.ts';
import { type Byte, isLiteral, literal, NOUGHT, type StepWriter } from './steps.ts';

const isZero = (byte: Byte): boolean => isLiteral(byte, 0);
const zeros = (count: number): Byte[] => Array.from({ length: count }, () => NOUGHT);

/** Works on the bytes from `first` up, with the carry running through them. */
function chain(
  out: StepWriter,
  ops: ['add', 'adc'] | ['sub', 'sbc'],
  left: Byte[],
  right: Byte[],
  first: number,
): Byte[] {
  const result = out.copy(left.slice(first));
  for (const [index, register] of result.entries()) out.change(ops[Math.min(index, 1)], register, right[first + index]);
  return [...left.slice(0, first), ...result];
}

export function add(out: StepWriter, left: Byte[], right: Byte[]): Byte[] {
  const first = left.findIndex((byte, index) => !isZero(byte) && !isZero(right[index]));
  const merged = left.map((byte, index) => (isZero(byte) && (first < 0 || index < first) ? right[index] : byte));
  return first < 0 ? merged : chain(out, ['add', 'adc'], merged, right, first);
}

export function subtract(out: StepWriter, left: Byte[], right: Byte[]): Byte[] {
  const first = right.findIndex((byte) => !isZero(byte));
  if (first < 0) return left;
  if (left.length <= 2 && left.every(isZero)) return negate(out, right);
  return chain(out, ['sub', 'sbc'], left, right, first);
}

function negate(out: StepWriter, bytes: Byte[]): Byte[] {
  const result = out.copy(bytes);
  for (const register of result.toReversed()) out.change('neg', register);
  if (result.length > 1) out.change('sbc', result[1], NOUGHT);
  return result;
}

/** `bits` are those of `left` that may be set. */
export function bitwise(out: StepWriter, op: 'and' | 'or' | 'eor', left: Byte[], right: Byte[], bits: number): Byte[] {
  return left.map((byte, index) => {
    const other = right[index];
    if (isZero(byte) || isZero(other)) return op === 'and' ? NOUGHT : isZero(byte) ? other : byte;
    const keepsAll =
      typeof other !== 'number' && typeof other.k === 'number' && ((bits >>> (index * 8)) & 0xff & ~other.k) === 0;
    if (op === 'and' && keepsAll) return byte;
    const [register] = out.copy([byte]);
    if (op === 'eor' && isLiteral(other, 255)) out.change('com', register);
    else if (op === 'eor' && isLiteral(other, 128)) out.change('sub', register, other);
    else out.change(op, register, other);
    return register;
  });
}

export function signOf(out: StepWriter, top: Byte): Byte {
  const [register] = out.copy([top]);
  out.change('add', register, register);
  return out.spreadCarry();
}

/** Adds up the partial products that fall within the width. */
export function multiply(out: StepWriter, left: Byte[], right: Byte[]): Byte[] {
  const size = left.length;
  const total = zeros(size);
  const places = left
    .flatMap((_, i) => right.slice(0, size - i).map((_, j) => [i, j]))
    .sort((a, b) => a[0] + a[1] - b[0] - b[1]);
  for (const [i, j] of places) {
    if (isZero(left[i]) || isZero(right[j])) continue;
    const isOne = isLiteral(right[j], 1);
    const isLastByte = i + j === size - 1;
    if (isLastByte && isLiteral(right[j], 255) && !isZero(total[i + j])) {
      out.change('sub', total[i + j] as number, left[i]);
      continue;
    }
    if (!isOne) out.add('mul', [PRODUCT, PRODUCT + 1], [left[i], right[j]]);
    accumulate(out, total, i + j, isOne ? [left[i]] : [PRODUCT, PRODUCT + 1]);
  }
  return total;
}

function accumulate(out: StepWriter, total: Byte[], start: number, part: Byte[]): void {
  const isFirst = total.slice(start).every(isZero);
  for (let place = start; place < total.length; place++) {
    const byte = part[place - start] ?? NOUGHT;
    if (isFirst) total[place] = isZero(byte) ? NOUGHT : out.copy([byte])[0];
    else {
      if (isZero(total[place])) [total[place]] = out.copy([NOUGHT]);
      out.change(place === start ? 'add' : 'adc', total[place] as number, byte);
    }
  }
}

/** The two bytes of a signed byte times a byte with or without a sign. */
export function multiplyBytes(out: StepWriter, op: 'muls' | 'mulsu', left: Byte, right: Byte): Byte[] {
  out.add(op, [PRODUCT, PRODUCT + 1], [left, right]);
  return out.copy([PRODUCT, PRODUCT + 1]);
}

function rotateLeft(out: StepWriter, registers: readonly number[]): void {
  for (const [index, register] of registers.entries()) out.change(index === 0 ? 'add' : 'adc', register, register);
}

function rotateRight(out: StepWriter, registers: readonly number[], top: 'lsr' | 'asr'): void {
  for (const [index, register] of registers.toReversed().entries()) out.change(index === 0 ? top : 'ror', register);
}

/** Four places at once, and then the rest. */
function shiftByte(out: StepWriter, byte: Byte, count: number, isLeft: boolean): Byte {
  const [register] = out.copy([byte]);
  if (count >= 4) out.change('swap', register);
  for (let place = 0; place < count % 4; place++) {
    if (isLeft) rotateLeft(out, [register]);
    else rotateRight(out, [register], 'lsr');
  }
  if (count >= 4) out.change('and', register, literal(isLeft ? 0xff << count : 0xff >> count));
  return register;
}

export function shiftLeft(out: StepWriter, bytes: Byte[], count: number): Byte[] {
  const moved = [...zeros(count >> 3), ...bytes].slice(0, bytes.length);
  const first = moved.findIndex((byte) => !isZero(byte));
  const places = count & 7;
  if (places === 0 || first < 0) return moved;
  const used = moved.slice(first, moved.findLastIndex((byte) => !isZero(byte)) + 2);
  const whole = (part: Byte[]) => [...zeros(first), ...part, ...zeros(bytes.length - first - part.length)];
  if (used.length === 1) return whole([shiftByte(out, used[0], places, true)]);
  if (used.length === 2 && places >= (isZero(used[1]) ? 2 : 3))
    return whole(multiply(out, used, [literal(1 << places), NOUGHT]));
  const isNearerByte = places > 4;
  const result = out.copy(isNearerByte ? [NOUGHT, ...used] : used);
  for (let place = 0; place < (isNearerByte ? 8 - places : places); place++) {
    if (isNearerByte) rotateRight(out, result, 'lsr');
    else rotateLeft(out, result);
  }
  return whole(result.slice(0, used.length));
}

export function shiftRight(out: StepWriter, bytes: Byte[], count: number, isSigned: boolean): Byte[] {
  const fill = isSigned ? signOf(out, bytes[bytes.length - 1]) : NOUGHT;
  const used = bytes.slice(count >> 3, bytes.findLastIndex((byte) => isSigned || !isZero(byte)) + 1);
  const whole = (part: Byte[], top: Byte = fill) => bytes.map((_, index) => part[index] ?? top);
  const places = count & 7;
  if (places === 0 || used.length === 0) return whole(used);
  if (isSigned && count === bytes.length * 8 - 1) return whole([]);
  if (used.length === 1 && !isSigned && places < 7) return whole([shiftByte(out, used[0], places, false)]);
  const result = out.copy(used);
  if (places < (used.length > 2 ? 5 : 6)) {
    for (let place = 0; place < places; place++) rotateRight(out, result, isSigned ? 'asr' : 'lsr');
    return whole(result);
  }
  // It is nearer to go left, into one more byte, and to drop the lowest.
  const spare = isSigned ? [] : out.copy([NOUGHT]);
  rotateLeft(out, [...result, ...spare]);
  result.push(...(isSigned ? [out.spreadCarry()] : spare));
  for (let place = places + 1; place < 8; place++) rotateLeft(out, result);
  return whole(result.slice(1));
}
