// The kinds of tile that a map needs. A board paints one picture a cell, so each pile of layers is a kind, and so is
// whatever `take` can leave of it.
import { EMPTY, MAX_KINDS } from '../../kit/level.ts';
import type { TiledMap } from './format.ts';
import type { Stack } from './stacks.ts';
import type { Piece, Tiles } from './tiles.ts';

export class Legend {
  private readonly kinds = new Map<string, { key: string; stack: Stack }>();

  constructor(
    cells: readonly Stack[],
    private readonly tiles: Tiles,
    private readonly map: TiledMap,
  ) {
    const placed = [...new Set(cells.flat())];
    const names = new Set(placed.map(({ name }) => name));
    const classes = tiles.classes();
    // `set` puts the first kind of a name, so that is a tile by itself: seen, and not flipped, if there is one.
    const seen = placed.filter(({ globalId }) => globalId).sort((a, b) => Number(a.globalId) - Number(b.globalId));
    const choices = [...seen, ...classes, ...placed];
    for (const name of names) this.keyOf(choices.filter((piece) => piece.name === name).slice(0, 1));
    // The map's own kinds come early, as a cell takes half a byte while they are among the first 15.
    for (const stack of cells) this.keyOf(stack);
    for (const piece of classes) if (!names.has(piece.name)) this.keyOf([piece]);
  }

  /** Adds the kind if it is new. */
  keyOf(stack: Stack): string {
    if (stack.length === 0) return EMPTY;
    const likeness = JSON.stringify(stack);
    const kind = this.kinds.get(likeness) ?? { key: String(this.kinds.size), stack };
    this.kinds.set(likeness, kind);
    if (this.kinds.size <= MAX_KINDS) return kind.key;
    throw new Error(
      `A level has at most ${MAX_KINDS} kinds of tile, and this map needs more. Each class, each flip and each mix of layers in a cell is one.`,
    );
  }

  /** An object of `TileKind`s, as TypeScript. */
  text(): string {
    const lines: string[] = [];
    // The list grows while it is read, by what is left when a layer is taken.
    for (const { key, stack } of this.kinds.values()) lines.push(`  ${key}: ${this.kindOf(stack)},\n`);
    return `{\n${lines.join('')}}`;
  }

  private kindOf(stack: Stack): string {
    const { name } = stack.findLast(({ isNamed }) => isNamed) ?? (stack.at(-1) as Piece);
    const solid = stack.some((piece) => piece.solid === true) || (stack.some((piece) => piece.solid) && 'top');
    const fields = [`name: ${JSON.stringify(name)}`, `solid: ${JSON.stringify(solid)}`];
    if (stack.some(({ globalId }) => globalId)) fields.push(`sprite: sprite(${JSON.stringify(this.artOf(stack))})`);
    if (stack.length > 1) {
      const topmost = new Map(stack.map((piece, index) => [piece.name, index]));
      const layers = [...topmost].map(([each, index]) => [each, this.keyOf(stack.toSpliced(index, 1))]);
      fields.push(`layers: ${JSON.stringify(layers)}`);
    }
    return `{ ${fields.join(', ')} }`;
  }

  private artOf(stack: Stack): string {
    const { tilewidth, tileheight } = this.map;
    const pictures = stack.flatMap(({ globalId }) => (globalId ? [this.tiles.pixelsOf(globalId)] : []));
    const pixelAt = (index: number): string =>
      pictures.findLast((pixels) => pixels[index] !== '.')?.[index] === '#' ? '#' : '.';
    return Array.from({ length: tileheight }, (_, y) =>
      Array.from({ length: tilewidth }, (_, x) => pixelAt(y * tilewidth + x)).join(''),
    ).join('\n');
  }
}
