// A level's map, read from the code and written back to it.
import { checkLevelSize, EMPTY, level } from '../../../../kit/level.ts';
import { spriteFrom } from '../../../../kit/sprite.ts';
import { type Grid, widthOf } from '../grid.ts';
import { askKit, computed } from './refusals.ts';
import { type Rows, rowsIn, writeLines, writeRows } from './rows.ts';
import { encode, quoteOf } from './strings.ts';
import { type Change, isWithin, type Place } from './syntax.ts';
import type { List, Picture, Text, Use } from './values.ts';

export interface Tile {
  readonly key: string;
  /** A mark has none, and a picture that is worked out by code has no `sprite`. */
  readonly picture?: Picture;
  /** Whether the map has it, but its list of tiles does not. */
  readonly isStray?: boolean;
}

/** The size of a cell when no tile's picture is known. */
const USUAL_SIZE = 8;

interface Cells {
  readonly grid: Grid;
  write(grid: Grid): Change[];
}

export class TileGrid {
  readonly grid: Grid;
  /** Those that the map can hold, without the empty one. */
  readonly tiles: readonly Tile[];
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** Where the tiles are listed. */
  readonly legend: Place | undefined;
  private readonly cells: Cells;

  constructor(art: Text | List, use: Use) {
    this.cells = art.kind === 'text' ? cellsOfText(art) : cellsOfLists(art);
    this.grid = this.cells.grid;
    const legend = use.given[1]?.kind === 'fields' ? use.given[1] : undefined;
    const listed = [...(legend?.fields ?? [])].map(([key, kind]): Tile => {
      const picture = kind?.kind === 'fields' ? kind.fields.get('sprite') : undefined;
      return { key, picture: picture?.kind === 'picture' ? picture : undefined };
    });
    const others = [...new Set(this.grid.flat())].filter((key) => !legend?.fields.has(key));
    const fits = ({ key }: Tile): boolean => key !== EMPTY && (art.kind === 'list' || /^\S$/u.test(key));
    this.tiles = [...listed, ...others.map((key) => ({ key, isStray: legend?.isOpen === false }))].filter(fits);
    const sample = listed.find(({ picture }) => picture?.sprite)?.picture?.sprite;
    this.tileWidth = sample?.width ?? USUAL_SIZE;
    this.tileHeight = sample?.height ?? USUAL_SIZE;
    this.legend = legend?.place;
    // A stray tile can be painted over, so only the shape must be right.
    const blank = this.grid.map((row) => row.map(() => EMPTY));
    askKit(() => level(blank, { '#': { sprite: spriteFrom(1, 1, () => '#') } }));
  }

  /** Throws a UserError for a size that the kit would refuse. */
  checkSize(columns: number, rows: number): void {
    askKit(() => checkLevelSize({ columns, rows, width: columns * this.tileWidth, height: rows * this.tileHeight }));
  }

  write(grid: Grid): Change[] {
    this.checkSize(widthOf(grid), grid.length);
    return this.cells.write(grid);
  }
}

function cellsOfText(art: Text): Cells {
  askKit(() => art.text.trim() || checkLevelSize({ columns: 0, rows: 0, width: 0, height: 0 }));
  const rows = rowsIn(art);
  // A space inside a row may be a tile, but at the row's end it would be taken for indentation.
  const lineOf = (row: readonly string[]): string => row.join('').replace(/^\s|\s$/g, EMPTY);
  return { grid: rows.lines.map((line) => [...line]), write: (grid) => writeLines(rows, grid.map(lineOf)) };
}

function cellsOfLists({ items, place }: List): Cells {
  if (!place || items.length === 0) throw computed();
  const { source } = place;
  const lists = items.map((row) => {
    const at = row?.kind === 'list' && row.place?.source === source && row.place.node;
    if (!at || !isWithin(at, place.node) || row.items.length === 0) throw computed();
    const cells = row.items.map((cell) => {
      if (cell?.kind !== 'text' || cell.source !== source || !isWithin(cell.node, at)) throw computed();
      return cell;
    });
    return { at, cells };
  });
  const spans = lists.map(({ at, cells }) => ({
    from: cells[0].node.from,
    to: cells[cells.length - 1].node.to,
    end: at.to,
  }));
  const rows: Rows = { source, spans, before: `,${source.gapBefore(lists[lists.length - 1].at.from)}[`, after: ']' };
  const quote = quoteOf(source, lists[0].cells[0].strings[0]) === '"' ? '"' : "'";
  const rowText = (row: readonly string[], y: number): string => {
    const cells = lists[y]?.cells ?? [];
    const written = row.map((key, x) => {
      const gap = x === 0 ? '' : cells[x] ? source.text.slice(cells[x - 1].node.to, cells[x].node.from) : ', ';
      return gap + (cells[x]?.text === key ? source.textOf(cells[x].node) : quote + encode(key, quote) + quote);
    });
    return written.join('');
  };
  const grid = lists.map(({ cells }) => cells.map(({ text }) => text));
  return { grid, write: (next) => writeRows(rows, next.map(rowText)) };
}
