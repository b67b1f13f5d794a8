// Loads and stores through a pointer that may be anywhere, while only X and Z can be followed.
import type { Instruction } from '../machine/instructions.ts';
import { bit, maskOfPlaces, NOWHERE, PRODUCT, pair, X, Z } from '../machine/registers.ts';
import type { Byte, Step } from '../select/steps.ts';
import type { Mover } from './mover.ts';

/** A step whose virtual registers have become places. */
export interface Placed {
  readonly step: Step;
  readonly writes: readonly number[];
  readonly reads: readonly Byte[];
  /** The registers that it does not write, and whose values are needed after it. */
  readonly kept: number;
  readonly areFlagsLive: boolean;
}

function choosePointer({ step, reads, kept }: Placed): number {
  const isIn = (pointer: number) => reads[0] === pointer && reads[1] === pointer + 1;
  const occupied = kept | maskOfPlaces(reads.slice(2).filter((byte) => typeof byte === 'number'));
  const isFree = (pointer: number) => (occupied & pair(pointer)) === 0;
  if (step.op === 'loadFlash' || isIn(Z)) return Z;
  if (isIn(X) && (step.k === 0 || !(kept & pair(X)) || !isFree(Z))) return X;
  return isFree(Z) || !isFree(X) ? Z : X;
}

export function access(placed: Placed, out: Mover): void {
  const { step, writes, reads, kept } = placed;
  const isStore = step.op === 'store';
  const pointer = choosePointer(placed);
  const halves = [pointer, pointer + 1];
  const isThere = halves.every((half, index) => reads[index] === half);
  const bytes = isStore ? reads.slice(2) : writes;
  const last = bytes.findLastIndex((byte) => byte !== NOWHERE);
  // r0 and r1 stand in for the pointer's registers: for what those held, and for what is loaded into them.
  const standIn = (half: number) => half - pointer + PRODUCT;
  const isKept = (half: number) => (kept & bit(half)) !== 0;
  const isDirect = (half: number) => !isStore && bytes[last] === half && !(isThere && halves.some(isKept));
  const parked = halves.filter((half) => (isStore && bytes.includes(half)) || (!isThere && isKept(half)));
  const returning = halves.filter(
    (half) => (!isThere && isKept(half)) || (!isStore && bytes.includes(half) && !isDirect(half)),
  );
  for (const half of parked) out.move(standIn(half), half);
  out.pinned |= pair(pointer) | maskOfPlaces([...parked, ...returning].map(standIn));
  if (!isThere) fillPointer(halves, reads, out);

  const walks = step.op === 'loadFlash' || pointer === X;
  let position = 0;
  for (const [index, byte] of bytes.entries()) {
    if (byte === NOWHERE) continue;
    const offset = (step.k as number) + index;
    if (walks && offset !== position) out.emit({ op: 'adiw', d: pointer, k: offset - position });
    if (walks) position = offset + Number(index < last);
    const form = formOf(step, pointer, offset, index < last);
    const half = halves.find((each) => each === byte && !isDirect(each));
    const place = half === undefined ? byte : standIn(half);
    if (isStore) out.borrowing(() => out.emit({ ...form, r: out.inRegister(place) }));
    else out.into(place as number, (d) => out.emit({ ...form, d }));
  }
  if (isThere && position > 0 && halves.some(isKept)) out.emit({ op: 'sbiw', d: pointer, k: position });
  for (const half of returning) out.move(half, standIn(half));
}

function fillPointer([low, high]: readonly number[], [lowByte, highByte]: readonly Byte[], out: Mover): void {
  if (highByte === low && lowByte === high) {
    out.borrowing(() => {
      const spare = out.borrow();
      out.move(spare, low);
      out.move(low, high);
      out.move(high, spare);
    });
  } else if (highByte === low) {
    out.move(high, highByte);
    out.move(low, lowByte);
  } else {
    out.move(low, lowByte);
    out.move(high, highByte);
  }
}

function formOf({ op, hasEffect }: Step, pointer: number, offset: number, advances: boolean): Instruction {
  if (op === 'loadFlash') return { op: advances ? 'lpm+' : 'lpm' };
  if (op === 'store') return pointer === Z ? { op: 'stdZ', k: offset } : { op: advances ? 'stX+' : 'stX' };
  return pointer === Z
    ? { op: 'lddZ', k: offset, isVolatile: hasEffect }
    : { op: advances ? 'ldX+' : 'ldX', isVolatile: hasEffect };
}
