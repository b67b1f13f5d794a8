// A sprite or its frames, read from the code and written back to it.
import { artPixel, checkSpriteSize, frames, type Sprite, sprite } from '../../../../kit/sprite.ts';
import { MOST_CHARACTERS, tooLarge } from '../../project/project.ts';
import { type Grid, gridOf, widthOf } from '../grid.ts';
import { numbersOf, writeNumbers } from './arguments.ts';
import { ownerOf } from './names.ts';
import { askKit } from './refusals.ts';
import { rowsIn, type TextRows, writeLines } from './rows.ts';
import { type Change, indexOf, itemsOf, type Node } from './syntax.ts';
import type { Text, Use } from './values.ts';

export interface Frame {
  readonly grid: Grid;
  /** As in `const [STANDING, WALKING] = frames(…)`. A name moves with its frame. */
  readonly name?: string;
}

export function gridOfSprite(picture: Sprite): Grid {
  return gridOf(picture.width, picture.height, (x, y) => artPixel(picture, x, y));
}

export class Sheet {
  readonly frames: readonly Frame[];
  /** Whether spaces part the frames, which may then differ in width. */
  readonly isSpaced: boolean;
  private readonly rows: TextRows;
  private readonly pattern: Node | undefined;

  constructor(
    private readonly art: Text,
    readonly use: Use,
  ) {
    const [width, height] = this.hasFrames ? numbersOf(use) : [];
    const sprites = askKit(() =>
      this.hasFrames ? frames(use.isOfSprite ? sprite(art.text) : art.text, width, height) : [sprite(art.text)],
    );
    this.isSpaced = this.hasFrames && !use.isOfSprite && width === undefined;
    this.rows = rowsIn(art);
    this.pattern =
      this.hasFrames && use.call.source === art.source ? patternOf(use.call.node, sprites.length) : undefined;
    const names = new Map(itemsOf(this.pattern ?? null).map((node) => [indexOf(node), art.source.textOf(node)]));
    this.frames = sprites.map((each, index) => ({ grid: gridOfSprite(each), name: names.get(index) }));
  }

  get hasFrames(): boolean {
    return this.use.maker === 'frames';
  }

  /** Throws a UserError for frames that the kit would refuse. */
  write(next: readonly Frame[]): Change[] {
    const grids = next.map(({ grid }) => grid);
    const [width, height] = [widthOf(grids[0]), grids[0].length];
    const columns = this.columnsFor(grids.length);
    const bands = grids.length / columns;
    this.checkSizes(grids.map((grid) => ({ width: widthOf(grid), height })));
    const lines = Array.from({ length: bands * height }, (_, y) => {
      const start = Math.floor(y / height) * columns;
      return this.spaced(
        grids.slice(start, start + columns).map((grid) => grid[y % height].join('')),
        y,
      );
    });
    return [...writeLines(this.rows, lines), ...this.writeSize(width, height, lines.length), ...this.writeNames(next)];
  }

  /** Refuses frames that are too large, before anyone makes them. */
  checkSizes(sizes: readonly Pick<Sprite, 'width' | 'height'>[]): void {
    const columns = this.columnsFor(sizes.length);
    if (sizes.reduce((sum, { width, height }) => sum + width * height, 0) > MOST_CHARACTERS) throw tooLarge();
    askKit(() => {
      if (this.isSpaced) for (const { width, height } of sizes) checkSpriteSize(width, height);
      else checkSpriteSize(sizes[0].width * columns, (sizes[0].height * sizes.length) / columns);
    });
  }

  /** A sheet of several bands keeps its width while the frames fill them. */
  private columnsFor(count: number): number {
    const bands = this.rows.lines.length / this.frames[0].grid.length;
    const columns = this.frames.length / bands;
    return bands > 1 && count % columns === 0 ? columns : count;
  }

  /** With the gaps that the author left in this line. */
  private spaced(parts: readonly string[], y: number): string {
    const { lines } = this.rows;
    const old = lines[Math.min(y, lines.length - 1)];
    const row = parts.join('');
    if (!this.isSpaced && old.replace(/\s/g, '').length === row.length) {
      let index = 0;
      return old.replace(/\S/g, () => row[index++]);
    }
    const gaps = old.match(/\s+/g) ?? [this.isSpaced ? ' ' : ''];
    return parts.map((part, index) => (index === 0 ? '' : gaps[Math.min(index, gaps.length) - 1]) + part).join('');
  }

  /** A size that the call leaves out is the sheet's height, and stays left out while that is right. */
  private writeSize(width: number, height: number, sheetHeight: number): Change[] {
    if (!this.hasFrames || this.isSpaced) return [];
    const needed = height !== sheetHeight ? 2 : width !== sheetHeight ? 1 : 0;
    const numbers = [width, height].slice(0, Math.max(needed, this.use.given.length - 1));
    return writeNumbers(this.use, numbers, this.art.source);
  }

  private writeNames(next: readonly Frame[]): Change[] {
    const { pattern } = this;
    const listOf = (all: readonly Frame[]): string[] =>
      all.slice(0, all.findLastIndex(({ name }) => name) + 1).map(({ name }) => name ?? '');
    if (!pattern || listOf(next).join() === listOf(this.frames).join()) return [];
    const { source } = this.art;
    const [first, last] = [itemsOf(pattern)[0], itemsOf(pattern).at(-1) as Node];
    const from = indexOf(first) === 0 ? first.from : pattern.from + 1;
    const to = listOf(next).length > 0 ? last.to : pattern.to - 1;
    return source.replace({ from, to }, listOf(next).join(`,${source.gapBefore(last.from)}`));
  }
}

/** The plain list of names that takes the result of a call. */
function patternOf(call: Node, count: number): Node | undefined {
  const owner = ownerOf(call);
  if (owner?.name !== 'ArrayPattern' || call.parent?.name !== 'VariableDeclaration') return undefined;
  const names = itemsOf(owner);
  const isPlain = names.every((node) => node.name === 'VariableDefinition' && indexOf(node) < count);
  return isPlain && names.length > 0 ? owner : undefined;
}
