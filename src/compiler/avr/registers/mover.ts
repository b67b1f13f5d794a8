// Moves bytes between registers, slots and literals, and borrows registers for the step in hand. None of it changes a flag.

import type { Instruction } from '../machine/instructions.ts';
import { ALLOCATABLE, bit, FIRST_SLOT, has, isRegister, PRODUCT, UPPER, WRITABLE, ZERO } from '../machine/registers.ts';
import type { Origin } from '../origin.ts';
import { type Byte, isLiteral } from '../select/steps.ts';
import type { DataSymbol, Relocation } from '../symbols.ts';

const SCRATCH_ORDER = [PRODUCT, PRODUCT + 1, ...ALLOCATABLE];

export const addressOfSlot = (place: number, spills: DataSymbol): Relocation => ({
  symbol: spills,
  offset: place - FIRST_SLOT,
});

/** A `Byte` that is a number is a place here. */
export class Mover {
  readonly code: Instruction[] = [];
  private borrowed: number[] = [];

  constructor(
    private readonly spills: DataSymbol,
    /** The registers that the routine changes anyway, and so the ones to borrow first. */
    private readonly changed: number,
    /** The registers that hold something. */
    public busy: number,
    /** Those of them that the step names, which cannot even be pushed and borrowed. */
    public pinned: number,
    private readonly origin?: Origin,
  ) {}

  emit({ op, d, r, k, b, label, callee, site, isRecursive, isVolatile }: Instruction): void {
    // With every member present, all instructions have one shape, which the later passes read much faster.
    this.code.push({ op, d, r, k, b, label, callee, site, isRecursive, isVolatile, origin: this.origin });
  }

  /** Whatever `work` borrows is given back when it ends. */
  borrowing(work: () => void): void {
    const { busy, pinned, borrowed } = this;
    this.borrowed = [];
    work();
    for (const d of this.borrowed.reverse()) this.emit({ op: 'pop', d });
    this.busy = busy;
    this.pinned = pinned;
    this.borrowed = borrowed;
  }

  borrow(kind = WRITABLE): number {
    const first = (mask: number) => SCRATCH_ORDER.find((register) => has(mask & kind & ~this.pinned, register));
    const free = first(~this.busy & this.changed) ?? first(~this.busy);
    const register = free ?? (first(WRITABLE) as number);
    if (free === undefined) {
      this.emit({ op: 'push', r: register });
      this.borrowed.push(register);
    }
    this.pinned |= bit(register);
    return register;
  }

  /** A register of a kind that holds the byte, for reading. */
  inRegister(byte: Byte, kind = WRITABLE): number {
    if (isLiteral(byte, 0) && kind === WRITABLE) return ZERO;
    if (typeof byte === 'number' && isRegister(byte) && has(kind, byte)) return byte;
    const register = this.borrow(typeof byte === 'number' ? kind : kind & UPPER);
    this.move(register, byte);
    return register;
  }

  /** Has `write` put a byte in a register, from which it goes to its place. */
  into(place: number, write: (register: number) => void, kind = WRITABLE): void {
    if (isRegister(place)) write(place);
    else {
      this.borrowing(() => {
        const register = this.borrow(kind);
        write(register);
        this.move(place, register);
      });
    }
  }

  move(to: number, from: Byte): void {
    if (to === from) return;
    if (isRegister(to) && typeof from === 'number') {
      this.emit(
        isRegister(from) ? { op: 'mov', d: to, r: from } : { op: 'lds', d: to, k: addressOfSlot(from, this.spills) },
      );
    } else if (isRegister(to) && has(UPPER, to) && typeof from !== 'number') this.emit({ op: 'ldi', d: to, k: from.k });
    else {
      this.borrowing(() => {
        const r = this.inRegister(from);
        this.emit(isRegister(to) ? { op: 'mov', d: to, r } : { op: 'sts', k: addressOfSlot(to, this.spills), r });
      });
    }
  }

  /** As if all at once. The registers that it fills are busy afterwards. */
  moveAll(moves: readonly (readonly [to: number, from: Byte])[]): void {
    let waiting = moves.filter(([to, from]) => typeof from === 'number' && to !== from);
    const [spare, carrier] = [PRODUCT + 1, PRODUCT];
    while (waiting.length > 0) {
      const ready = waiting.find(([to]) => !waiting.some(([, from]) => from === to));
      const [to, from] = ready ?? [spare, waiting[0][1]];
      if (!isRegister(to) && !isRegister(from as number)) {
        this.move(carrier, from);
        this.move(to, carrier);
      } else this.move(to, from);
      waiting = ready ? waiting.filter((each) => each !== ready) : waiting.map(([a, b]) => [a, b === from ? spare : b]);
    }
    // The literals that need a helper go first, while registers that will take other literals are free.
    const rank = ([to, from]: (typeof moves)[number]) =>
      typeof from === 'number' ? 0 : isRegister(to) && has(UPPER, to) ? 2 : 1;
    for (const [to, from] of moves.toSorted((a, b) => rank(a) - rank(b) || a[0] - b[0])) {
      if (typeof from !== 'number') this.move(to, from);
      if (isRegister(to)) this.busy |= bit(to);
    }
  }
}
