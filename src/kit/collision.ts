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
  return (columnFrom(sprite, x, y) & 1) !== 0;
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
      if ((columnFrom(a, x - ax, y - ay) & columnFrom(b, x - bx, y - by)) !== 0) return true;
    }
  }
  return false;
}

/** @internal The eight pixels from (x, y) downwards, top one in bit 0. (x, y) must lie in the sprite. */
export function columnFrom(sprite: Sprite, x: Int<0, 4095>, y: Int<0, 999>): u8 {
  const index: u16 = (y >> 3) * sprite.width + x;
  let bits: u16 = sprite.lit[index];
  const below: u16 = index + sprite.width;
  if (below < sprite.lit.length) bits |= sprite.lit[below] << 8;
  return (bits >> (y & 7)) & 0xff;
}
