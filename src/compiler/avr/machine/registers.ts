// What the 32 registers are for. A set of them is a mask with a bit each.

/** r0 and r1 take products, and are scratch at all other times. */
export const PRODUCT = 0;
/** r2 and r3 always hold 0. Unlike avr-gcc's r1, they survive a product. */
export const ZERO = 2;
export const X = 26;
/** Always points at the 64 most used bytes of RAM, which `ldd` and `std` reach in half the flash of `lds` and `sts`. */
export const Y = 28;
export const Z = 30;

/** In the order in which they are taken, so that small routines leave the same ones alone. */
export const ALLOCATABLE = [24, 22, 20, 18, 30, 26, 16, 14, 12, 10, 8, 6, 4].flatMap((low) => [low, low + 1]);

export const bit = (register: number): number => 1 << register;
export const pair = (low: number): number => 3 << low;
export const has = (mask: number, register: number): boolean => (mask & bit(register)) !== 0;
export const registersIn = (mask: number): number[] => [...Array(32).keys()].filter((register) => has(mask, register));

/** A place from here up is a byte of RAM for a value that got no register. */
export const FIRST_SLOT = 32;
/** The place of a byte that nothing reads. */
export const NOWHERE = -1;

export const isRegister = (place: number): boolean => place >= 0 && place < FIRST_SLOT;
export const maskOfPlaces = (places: Iterable<number>): number => {
  let mask = 0;
  for (const place of places) if (isRegister(place)) mask |= bit(place);
  return mask;
};

export const WRITABLE = maskOfPlaces(ALLOCATABLE) | pair(PRODUCT);
/** Those that instructions with a constant can name. */
export const UPPER = WRITABLE & ~0xffff;
/** Those that `mulsu` can name. */
export const MIDDLE = 0x00ff0000;
/** Y is in no set of live or written registers, so its bit stands for the status register's flags. */
export const FLAGS = bit(Y);

/** Where a result of each size is left, lowest byte first. */
export const resultRegisters = (size: number): number[] => (size === 4 ? [22, 23, 24, 25] : [24, 25].slice(0, size));
