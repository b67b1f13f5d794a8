// What the editors of sprites and of maps share: the tools, the board, and turning and shifting all of it.
import type { Cell } from '../../../cells.ts';
import {
  CLEAR,
  GRID_TOOLS,
  type Grid,
  type GridTool,
  mirrored,
  Stroke,
  shifted,
  upsideDown,
  widthOf,
} from '../grid.ts';
import { Board, type Subject } from './board.ts';
import { group, iconButton, ToolChoice } from './controls.ts';
import { listenTo, type Strokes } from './gestures.ts';
import type { Session } from './session.ts';

export interface GridSubject extends Subject {
  ink(): string;
  nameOf(cell: string): string;
  write(grid: Grid): void;
}

const SHIFTS = { left: [-1, 0], up: [0, -1], down: [0, 1], right: [1, 0] } as const;

export class GridPad implements Strokes {
  readonly board: Board;
  readonly toolbar: HTMLElement;
  readonly moves: HTMLElement;
  private readonly tools: ToolChoice<GridTool | 'hand'>;
  private written: Grid = [[CLEAR]];
  private stroke: Stroke | undefined;

  constructor(
    session: Session,
    private readonly subject: GridSubject,
  ) {
    const { words, signal } = session;
    this.board = new Board(words.board, subject, signal);
    this.tools = new ToolChoice(session, [...GRID_TOOLS, 'hand']);
    this.toolbar = this.tools.element;
    const shifts = (Object.keys(SHIFTS) as (keyof typeof SHIFTS)[]).map((side) =>
      iconButton(side, words.shift[side], () => subject.write(shifted(this.written, SHIFTS[side][0], SHIFTS[side][1]))),
    );
    this.moves = group(
      'art-buttons',
      undefined,
      ...shifts,
      iconButton('mirror', words.mirror, () => subject.write(mirrored(this.written))),
      iconButton('upsideDown', words.upsideDown, () => subject.write(upsideDown(this.written))),
      iconButton('zoomOut', words.zoomOut, () => this.board.zoomBy(-1)),
      iconButton('zoom', words.zoomIn, () => this.board.zoomBy(1)),
    );
    listenTo(this.board, this);
  }

  /** With the stroke that is under way. */
  get grid(): Grid {
    return this.stroke?.grid ?? this.written;
  }

  /** A stroke that began on an older grid would undo what has changed, so it is given up. */
  show(grid: Grid): void {
    this.stroke = undefined;
    this.written = grid;
    this.board.resize(widthOf(grid), grid.length);
  }

  /** Choosing what to draw with puts away a tool that does not draw. */
  takeUpPen(): void {
    if (this.tools.tool === 'eraser' || this.isScrolling()) this.tools.choose('pen');
  }

  press(cell: Cell, erases: boolean): void {
    const { tool } = this.tools;
    if (tool === 'hand' && !erases) return;
    this.stroke = new Stroke(
      this.written,
      tool === 'hand' ? 'eraser' : tool,
      erases ? CLEAR : this.subject.ink(),
      cell,
    );
    this.board.paint();
  }

  move(cell: Cell): void {
    this.stroke?.moveTo(cell);
  }

  release(): void {
    const { grid } = this;
    if (this.cancel()) this.subject.write(grid);
  }

  cancel(): boolean {
    if (!this.stroke) return false;
    this.stroke = undefined;
    this.board.paint();
    return true;
  }

  describe({ column, row }: Cell): string {
    return `${column}, ${row}: ${this.subject.nameOf(this.grid[row][column])}`;
  }

  isScrolling(): boolean {
    return this.tools.tool === 'hand';
  }
}
