// What each integer type of the low IR can hold.
import { I8, I16, I32, type Interval, U8, U16, U32 } from '../intervals.ts';
import type { IntegerType } from './ir.ts';

export const INTEGER_RANGES: Readonly<Record<IntegerType | 'bool', Interval>> = {
  bool: { low: 0, high: 1 },
  u8: U8,
  i8: I8,
  u16: U16,
  i16: I16,
  u32: U32,
  i32: I32,
};

export const INTEGER_BITS: Readonly<Record<IntegerType | 'bool', 8 | 16 | 32>> = {
  bool: 8,
  u8: 8,
  i8: 8,
  u16: 16,
  i16: 16,
  u32: 32,
  i32: 32,
};
