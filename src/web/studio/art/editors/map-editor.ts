// The editor of a level's map.
import { clamp } from '../../../../kit/numbers.ts';
import { element, setText, setUsable } from '../../../dom.ts';
import { CLEAR, type Grid, resized, widthOf } from '../grid.ts';
import { type Pen, TilePainter } from '../pictures.ts';
import { insertTile } from '../source/insert.ts';
import type { TileGrid } from '../source/tile-grid.ts';
import type { Text } from '../source/values.ts';
import { paintLines, type Sight, type Size } from './board.ts';
import { choiceList, group, labelledButton, markChosen, NumberField, showButtons } from './controls.ts';
import { GridPad, type GridSubject } from './grid-pad.ts';
import { Overview } from './overview.ts';
import type { Editor, Session } from './session.ts';

const SCREEN = { width: 128, height: 64 };
const SIZES = { min: 1, max: 16_000 };
const SWATCH = 32;
const NEW_KEYS = 'abcdefghijklmnpqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';

export class MapEditor implements Editor<TileGrid>, GridSubject {
  readonly element: HTMLElement;
  readonly hint: string;
  private readonly pad: GridPad;
  private readonly overview: Overview;
  private readonly palette: HTMLElement;
  private readonly strays = element('p', { class: 'refusal' });
  private readonly columns: NumberField;
  private readonly rows: NumberField;
  private readonly drawTile: HTMLElement;
  private readonly newTile: HTMLElement;
  private map!: TileGrid;
  private painter!: TilePainter;
  private key: string | undefined;

  constructor(private readonly session: Session) {
    const { words } = session;
    this.hint = words.keys;
    this.pad = new GridPad(session, this);
    const { toolbar, board, moves } = this.pad;
    this.overview = new Overview(board, words.overview);
    this.palette = choiceList('art-choices art-tiles', words.tiles);
    this.columns = new NumberField(words.columns, SIZES, (columns) => this.resize(columns, this.map.grid.length));
    this.rows = new NumberField(words.rows, SIZES, (rows) => this.resize(widthOf(this.map.grid), rows));
    this.drawTile = labelledButton('pen', words.drawTile, () => this.visitTile());
    this.newTile = labelledButton('add', words.newTile, () => this.addTile());
    const sizes = group('art-fields', undefined, this.columns.element, this.rows.element);
    const side = group('art-side', undefined, this.palette, this.strays, this.drawTile, this.newTile, sizes, moves);
    this.element = group('art-editor', undefined, toolbar, board.element, board.narrator, this.overview.element, side);
  }

  show(map: TileGrid): void {
    const { words } = this.session;
    this.map = map;
    this.painter = new TilePainter(map.tiles);
    const keys = [...map.tiles.map(({ key }) => key), CLEAR];
    const choose = (index: number): void => {
      this.choose(this.map.tiles[index]?.key ?? CLEAR);
      this.pad.takeUpPen();
    };
    const scale = SWATCH / Math.max(map.tileWidth, map.tileHeight);
    for (const [index, each] of showButtons(this.palette, keys.length, choose).entries()) {
      each.replaceChildren(this.painter.canvasOf([[keys[index]]], map.tileWidth * scale, map.tileHeight * scale));
      each.ariaLabel = each.title = this.nameOf(keys[index]);
    }
    this.choose(keys.find((key) => key === this.key) ?? keys[0]);
    const strays = map.tiles.filter(({ isStray }) => isStray).map(({ key }) => key);
    setText(this.strays, strays.length > 0 ? words.strayTile(strays.join(' ')) : '');
    this.newTile.hidden = !map.legend || !this.freeKey;
    this.columns.show(widthOf(map.grid));
    this.rows.show(map.grid.length);
    this.overview.show(map, this.painter);
    this.pad.show(map.grid);
  }

  focus(): void {
    this.pad.board.element.focus();
  }

  ink(): string {
    return this.key ?? CLEAR;
  }

  nameOf(key: string): string {
    return key === CLEAR ? this.session.words.empty : this.session.words.tile(key);
  }

  write(grid: Grid): void {
    this.session.write(() => this.map.write(grid));
  }

  /** A whole number of dots to a pixel, and as many as show all the rows. */
  cellIn(room: Size): Size {
    const { tileWidth, tileHeight, grid } = this.map;
    const fit = Math.min(
      room.height / (grid.length * tileHeight),
      room.width / Math.min(widthOf(grid) * tileWidth, SCREEN.width),
    );
    const scale = clamp(Math.floor(fit), Math.ceil(24 / Math.max(tileWidth, tileHeight)), 8);
    return { width: tileWidth * scale, height: tileHeight * scale };
  }

  /** The stronger lines are a screen apart. */
  paint(pen: Pen, sight: Sight): void {
    const { first, last, cell } = sight;
    const { grid } = this.pad;
    for (let y = first.row; y <= last.row; y++)
      for (let x = first.column; x <= last.column; x++)
        this.painter.paint(pen, grid[y][x], x * cell.width, y * cell.height, cell.width, cell.height);
    paintLines(
      pen,
      sight,
      Math.round(SCREEN.width / this.map.tileWidth),
      Math.round(SCREEN.height / this.map.tileHeight),
    );
    this.overview.follow();
  }

  private get freeKey(): string | undefined {
    return [...NEW_KEYS].find((key) => !this.map.tiles.some((tile) => tile.key === key));
  }

  /** The art of the chosen tile, if it is drawn as it is written. */
  private get tileArt(): { art: Text; frame?: number } | undefined {
    const { use, frame } = this.map.tiles.find(({ key }) => key === this.key)?.picture ?? {};
    const art = use?.given[0];
    return art?.kind === 'text' ? { art, frame } : undefined;
  }

  private choose(key: string): void {
    const { tiles } = this.map;
    this.key = key;
    markChosen(this.palette, key === CLEAR ? tiles.length : tiles.findIndex((tile) => tile.key === key));
    setUsable(this.drawTile, !!this.tileArt);
  }

  private resize(columns: number, rows: number): void {
    this.session.write(() => {
      this.map.checkSize(columns, rows);
      return this.map.write(resized(this.map.grid, columns, rows));
    });
  }

  private visitTile(): void {
    const { art, frame } = this.tileArt ?? {};
    if (art) this.session.visitTile(art.source.name, { changes: [], from: art.node.from }, frame);
  }

  private addTile(): void {
    const { legend, tileWidth, tileHeight } = this.map;
    const key = this.freeKey;
    if (!legend || !key) return;
    this.key = key;
    this.session.visitTile(legend.source.name, insertTile(legend, key, tileWidth, tileHeight));
  }
}
