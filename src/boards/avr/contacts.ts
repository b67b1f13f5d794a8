// Buttons to ground, on any pins.
import { BUTTONS } from '../../emulator/wiring.ts';
import type { u8 } from '../../kit/numbers.ts';
import { chip } from './chip.ts';
import { WIRING } from './fitted.ts';
import { PIND } from './registers.ts';

const { up, down, left, right, a, b, pause, end } = WIRING;
/** Whether the first six are on D2 to D7 in order, so that one read serves them all. */
const ARE_IN_A_ROW = BUTTONS.slice(0, 6).every(
  (name, bit) => WIRING[name].input === PIND && WIRING[name].mask === 4 << bit,
);

/** Those that are closed now. The tests are written out, as each then has constants and is two instructions. */
export function readContacts(): u8 {
  let closed: u8 = 0;
  if (ARE_IN_A_ROW) closed = (chip.read(PIND) ^ 0xff) >> 2;
  else {
    if (up.mask !== 0 && (chip.read(up.input) & up.mask) === 0) closed |= 0x01;
    if (down.mask !== 0 && (chip.read(down.input) & down.mask) === 0) closed |= 0x02;
    if (left.mask !== 0 && (chip.read(left.input) & left.mask) === 0) closed |= 0x04;
    if (right.mask !== 0 && (chip.read(right.input) & right.mask) === 0) closed |= 0x08;
    if (a.mask !== 0 && (chip.read(a.input) & a.mask) === 0) closed |= 0x10;
    if (b.mask !== 0 && (chip.read(b.input) & b.mask) === 0) closed |= 0x20;
  }
  if (pause.mask !== 0 && (chip.read(pause.input) & pause.mask) === 0) closed |= 0x40;
  if (end.mask !== 0 && (chip.read(end.input) & end.mask) === 0) closed |= 0x80;
  return closed;
}
