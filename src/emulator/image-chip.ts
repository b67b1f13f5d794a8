// A .hex file does not name its chip, but its first instructions put the stack at the end of that chip's RAM.
import { ERASED } from './intel-hex.ts';

const UNO_RAM_END = 0x8ff;
const ARDUBOY_RAM_END = 0xaff;
/** The ATmega168 is left out: it has the Uno's registers and vectors, so its images run. */
const CHIPS_BY_RAM_END = new Map([
  [0x25f, 'an ATtiny85 or its like'],
  [0x45f, 'an ATmega8 or 16'],
  [0x85f, 'an ATmega32'],
  [ARDUBOY_RAM_END, 'an ATmega32U4 (a Leonardo, Micro or Arduboy)'],
  [0x21ff, 'an ATmega2560 or 1280 (a Mega)'],
]);

const SPL = 0x3d;
const SPH = 0x3e;
const START_UP_WORDS = 12;
const ARM_RAM_TOP_BYTE = 0x20;

/** The chip that an image was built for, if that is plainly one whose images an Uno cannot run. */
export function otherChipOf(image: Uint8Array): string | undefined {
  if (isForArm(image)) return 'an ARM processor';
  const ramEnd = firstStackPointer(image);
  return CHIPS_BY_RAM_END.get(ramEnd) ?? (ramEnd > UNO_RAM_END ? 'an AVR with more RAM' : undefined);
}

/** An image that leaves the stack as a reset puts it may be for any chip. */
export function isForArduboy(image: Uint8Array): boolean {
  return !isForArm(image) && [0, ARDUBOY_RAM_END].includes(firstStackPointer(image));
}

/** Such an image begins with an address in RAM and then an odd one, often above a gap for a bootloader. */
function isForArm(image: Uint8Array): boolean {
  const start = image.findIndex((byte) => byte !== ERASED);
  return image[start + 3] === ARM_RAM_TOP_BYTE && image[start + 2] < 0x10 && image[start + 4] % 2 === 1;
}

/** It is 0 where the start-up code leaves the stack as a reset puts it. */
function firstStackPointer(image: Uint8Array): number {
  const wordAt = (address: number) => image[address * 2] | (image[address * 2 + 1] << 8);
  const isJmp = wordAt(0) === 0x940c;
  const isRjmp = wordAt(0) >> 12 === 0xc;
  if (!isJmp && !isRjmp) return 0;
  const start = isJmp ? wordAt(1) : (wordAt(0) & 0xfff) + 1;
  const registers = new Uint8Array(32);
  const ports = new Uint8Array(64);
  for (let address = start; address < start + START_UP_WORDS; address++) {
    const word = wordAt(address);
    const isLdi = word >> 12 === 0xe;
    const isOut = word >> 11 === 0x17;
    if (isLdi) registers[16 + ((word >> 4) & 15)] = ((word >> 4) & 0xf0) | (word & 15);
    if (isOut) ports[((word >> 5) & 0x30) | (word & 15)] = registers[(word >> 4) & 31];
  }
  return (ports[SPH] << 8) | ports[SPL];
}
