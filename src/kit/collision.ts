import {
  clamped,
  type FarPosition,
  type Int,
  MAX_FAR_POSITION,
  MAX_POSITION,
  type Position,
  type u8,
  type u16,
} from './numbers.ts';
import type { Sprite } from './sprite.ts';

/** Whether a sprite's pixel is lit. Pixels outside the sprite are not. */
export function isLit(sprite: Sprite, x: Position, y: Position): boolean {
  x = clamped(x, -MAX_POSITION, MAX_POSITION);
  y = clamped(y, -MAX_POSITION, MAX_POSITION);
  if (x < 0 || y < 0 || x >= sprite.width || y >= sprite.height) return false;
  return (rowsLitIn(sprite, x, y, 1) & 1) !== 0;
}

/** Whether two sprites, drawn with their top left corners at these positions, share a lit pixel. */
export function collides(
  a: Sprite,
  ax: FarPosition,
  ay: FarPosition,
  b: Sprite,
  bx: FarPosition,
  by: FarPosition,
): boolean {
  ax = clamped(ax, -MAX_FAR_POSITION, MAX_FAR_POSITION);
  ay = clamped(ay, -MAX_FAR_POSITION, MAX_FAR_POSITION);
  bx = clamped(bx, -MAX_FAR_POSITION, MAX_FAR_POSITION);
  by = clamped(by, -MAX_FAR_POSITION, MAX_FAR_POSITION);
  const right = Math.min(ax + a.width, bx + b.width);
  const bottom = Math.min(ay + a.height, by + b.height);
  for (let y = Math.max(ay, by); y < bottom; y += 8) {
    for (let x = Math.max(ax, bx); x < right; x++) {
      if ((rowsLitIn(a, x - ax, y - ay, 1) & rowsLitIn(b, x - bx, y - by, 1)) !== 0) return true;
    }
  }
  return false;
}

/** @internal Which of the eight rows from y, top one in bit 0, are lit in some columns. These and y must lie in the sprite. */
export function rowsLitIn(sprite: Sprite, x: Int<0, 4095>, y: Int<0, 999>, columns: Int<1, 8>): u8 {
  const { lit, width } = sprite;
  let index: u16 = (y >> 3) * width + x;
  let bits: u16 = 0;
  let left: u8 = columns;
  do {
    const below: u16 = index + width;
    bits |= lit[index++];
    if (below < lit.length) bits |= lit[below] << 8;
  } while (--left !== 0);
  return (bits >> (y & 7)) & 0xff;
}
