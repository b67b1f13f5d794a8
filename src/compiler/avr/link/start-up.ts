// What runs from reset to `main`, and the table from which it fills RAM.
import { type Chip, IO_START, SPH, SPL, SREG } from '../chips.ts';
import { assemble } from '../machine/assembly.ts';
import type { Label } from '../machine/instructions.ts';
import type { Section } from '../machine/unit.ts';

const LONGEST_RUN = 255;
/** A new entry of the table takes two bytes, so fewer zeros than this are copied. */
const FEWEST_ZEROS = 3;

/** Its first instruction is its label. `table` is the address of what `ramTable` made. */
export function startUp({ ramStart, ramBytes }: Chip, main: Label, table: number): Section {
  const load = (low: number, word: number) => `ldi r${low}, ${word & 0xff} $ ldi r${low + 1}, ${(word >> 8) & 0xff}`;
  const text = `
reset:
  eor r2, r2 $ eor r3, r3 $ out ${SREG - IO_START}, zero
  ${load(28, ramStart + ramBytes - 1)} $ out ${SPH - IO_START}, r29 $ out ${SPL - IO_START}, r28
  ${load(28, ramStart)} $ movw r26, r28
  ${load(30, table)}
  rjmp .entry
.zero:
  st X+, zero
.zeros:
  subi r24, 1 $ brcc .zero
  rjmp .bytes
.byte:
  lpm r0, Z+ $ st X+, r0
.bytes:
  subi r25, 1 $ brcc .byte
.entry:
  lpm r24, Z+ $ lpm r25, Z+ $ sbiw r24, 0 $ brne .zeros
  rcall main
  cli
.halt:
  sleep $ rjmp .halt`;
  return { name: 'reset', code: assemble(text, new Map([['main', main]])) };
}

/** Entries of a count of zeros, a count of bytes and those bytes. Two counts of 0 end it. */
export function ramTable(ram: Uint8Array): number[] {
  const table: number[] = [];
  for (let place = 0; place < ram.length; ) {
    const start = place;
    while (place - start < LONGEST_RUN && ram[place] === 0) place++;
    const firstByte = place;
    while (place - firstByte < LONGEST_RUN && ram.subarray(place, place + FEWEST_ZEROS).some((byte) => byte !== 0))
      place++;
    table.push(firstByte - start, place - firstByte, ...ram.subarray(firstByte, place));
  }
  return [...table, 0, 0];
}
