// The public API: what `import ... from 'oledcade'` gives a game.
export { type Box, overlaps } from './box.ts';
export type { Size } from './canvas.ts';
export { collides, isLit } from './collision.ts';
export type { Context, Outcome } from './context.ts';
export type {
  Bot,
  ControlHint,
  Controls,
  Game,
  GameDefinition,
  PixelGameDefinition,
  Rows,
  Rules,
  Setup,
  TextGameDefinition,
} from './game.ts';
export { defineGame, defineTextGame } from './game.ts';
export type { Button, Direction, Input } from './input.ts';
export { type Level, level, type TileKind } from './level.ts';
export { Menu, type MenuAction } from './menu.ts';
export type { Coord, Int, i8, i16, Tilt, u8, u16, u32 } from './numbers.ts';
export { clamp } from './numbers.ts';
export { type Font, font } from './own-font.ts';
export type { Point } from './polygons.ts';
export type { Random } from './random.ts';
export type { Fill, Ink } from './raster.ts';
export { type Save, type SaveField, saveFields } from './save.ts';
export type { Align, Screen } from './screen.ts';
export type { Sound } from './sound.ts';
export {
  type ArtPixel,
  flipX,
  flipY,
  frames,
  invert,
  outline,
  rotate,
  rotateBy,
  type Sprite,
  sprite,
  spriteFrom,
} from './sprite.ts';
export type { Color, Pane, TextLayout, TextScreen } from './text-screen.ts';
export { type Tile, TileMap } from './tile-map.ts';
export { TINY_FONT } from './tiny-font.ts';
export { type Tune, tune } from './tune.ts';
export { inLanguage, type Language, type Words } from './words.ts';
export { World } from './world.ts';
