import type { Coord, i16, u8, u16 } from './numbers.ts';
import type { Sprite } from './sprite.ts';

/** Whether a sprite's pixel is lit. Pixels outside the sprite are not. */
export function isLit(sprite: Sprite, x: Coord, y: Coord): boolean {
  if (x < 0 || y < 0 || x >= sprite.width || y >= sprite.height) return false;
  return (columnFrom(sprite, x, y) & 1) !== 0;
}

/** Whether two sprites, drawn with their top left corners at these positions, share a lit pixel. */
export function collides(a: Sprite, ax: Coord, ay: Coord, b: Sprite, bx: Coord, by: Coord): boolean {
  const right = Math.min(ax + a.width, bx + b.width);
  const bottom = Math.min(ay + a.height, by + b.height);
  for (let y: i16 = Math.max(ay, by); y < bottom; y += 8) {
    for (let x: i16 = Math.max(ax, bx); x < right; x++) {
      if ((columnFrom(a, x - ax, y - ay) & columnFrom(b, x - bx, y - by)) !== 0) return true;
    }
  }
  return false;
}

/** @internal The eight pixels from (x, y) downwards, top one in bit 0. (x, y) must lie in the sprite. */
export function columnFrom(sprite: Sprite, x: u8, y: u8): u8 {
  const index: u16 = (y >> 3) * sprite.width + x;
  let bits: u16 = sprite.lit[index];
  if ((y | 7) + 1 < sprite.height) bits |= sprite.lit[index + sprite.width] << 8;
  return (bits >> (y & 7)) & 0xff;
}
