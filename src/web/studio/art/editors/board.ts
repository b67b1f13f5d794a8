// A grid of cells that scrolls and zooms. Its canvas is only as large as what is in sight, so a map can be any size.
import { clamp } from '../../../../kit/numbers.ts';
import type { Cell } from '../../../cells.ts';
import { element } from '../../../dom.ts';
import { COLOURS, type Pen, penOf } from '../pictures.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** What is in sight: the cells from `first` to `last`, and the pixel at the top left. */
export interface Sight {
  readonly first: Cell;
  readonly last: Cell;
  readonly cell: Size;
  readonly left: number;
  readonly top: number;
}

export interface Subject {
  /** Pixels at the left edge that stay there while the rest scrolls. */
  readonly gutter?: number;
  /** How large a cell should be in this much room, before any zoom. */
  cellIn(room: Size): Size;
  /** (0, 0) is the corner of the first cell. */
  paint(pen: Pen, sight: Sight): void;
}

const ZOOMS = [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4];
/** Left free for a scroll bar, whose coming then changes no size. */
const SCROLL_BAR = 16;

export class Board {
  readonly element: HTMLElement;
  readonly canvas = element('canvas');
  readonly narrator = element('span', { class: 'unseen', 'aria-live': 'polite' });
  columns = 1;
  rows = 1;
  cursor: Cell = { column: 0, row: 0 };
  isCursorShown = false;
  cell: Size = { width: 1, height: 1 };
  private readonly extent = element('div', {}, this.canvas);
  private readonly gutter: number;
  private zoom = 1;

  constructor(
    label: string,
    private readonly subject: Subject,
    signal: AbortSignal,
  ) {
    this.gutter = subject.gutter ?? 0;
    this.element = element(
      'div',
      { class: 'art-board', tabindex: 0, role: 'application', 'aria-label': label },
      this.extent,
    );
    this.element.addEventListener('scroll', () => this.paint());
    const observer = new ResizeObserver(() => this.layOut());
    observer.observe(this.element, { box: 'border-box' });
    signal.addEventListener('abort', () => observer.disconnect());
  }

  resize(columns: number, rows: number): void {
    this.columns = columns;
    this.rows = rows;
    Object.assign(this.extent.dataset, { columns, rows });
    this.cursor = this.inside(this.cursor);
    this.layOut();
  }

  /** By steps, about the middle of what is in sight. */
  zoomBy(steps: number): void {
    const { element, cell } = this;
    const middle = {
      column: (element.scrollLeft + this.canvas.clientWidth / 2 - this.gutter) / cell.width - 0.5,
      row: (element.scrollTop + this.canvas.clientHeight / 2) / cell.height - 0.5,
    };
    this.zoom = ZOOMS[clamp(ZOOMS.indexOf(this.zoom) + steps, 0, ZOOMS.length - 1)];
    this.layOut();
    this.centre(middle);
  }

  inside({ column, row }: Cell): Cell {
    return { column: clamp(column, 0, this.columns - 1), row: clamp(row, 0, this.rows - 1) };
  }

  /** It may lie outside the grid. */
  cellAt({ clientX, clientY }: MouseEvent): Cell {
    const { left, top } = this.extent.getBoundingClientRect();
    return {
      column: Math.floor((clientX - left - this.gutter) / this.cell.width),
      row: Math.floor((clientY - top) / this.cell.height),
    };
  }

  isInGutter({ clientX }: MouseEvent): boolean {
    return clientX - this.canvas.getBoundingClientRect().left < this.gutter;
  }

  centre({ column, row }: Cell): void {
    const { element, cell } = this;
    element.scrollTo(
      this.gutter + (column + 0.5) * cell.width - element.clientWidth / 2,
      (row + 0.5) * cell.height - element.clientHeight / 2,
    );
  }

  /** Scrolls no further than it takes. */
  reveal({ column, row }: Cell): void {
    const { element, cell } = this;
    const [left, top] = [column * cell.width, row * cell.height];
    element.scrollTo(
      clamp(element.scrollLeft, left + cell.width + this.gutter - element.clientWidth, left),
      clamp(element.scrollTop, top + cell.height - element.clientHeight, top),
    );
  }

  paint(): void {
    const { canvas, cell, gutter, cursor } = this;
    const { scrollLeft: left, scrollTop: top } = this.element;
    const pen = penOf(canvas);
    const first = this.inside({ column: Math.floor(left / cell.width), row: Math.floor(top / cell.height) });
    const last = this.inside({
      column: Math.floor((left + canvas.clientWidth) / cell.width),
      row: Math.floor((top + canvas.clientHeight) / cell.height),
    });
    pen.resetTransform();
    pen.fillStyle = COLOURS.unlit;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(gutter - left, -top);
    this.subject.paint(pen, { first, last, cell, left, top });
    if (!this.isCursorShown || (cursor.column + 1) * cell.width <= left) return;
    pen.strokeStyle = COLOURS.warm;
    pen.lineWidth = 2;
    pen.strokeRect(cursor.column * cell.width + 1, cursor.row * cell.height + 1, cell.width - 2, cell.height - 2);
  }

  private layOut(): void {
    const { element, canvas, extent } = this;
    const wanted = this.subject.cellIn({
      width: element.offsetWidth - SCROLL_BAR - this.gutter,
      height: element.offsetHeight - SCROLL_BAR,
    });
    const zoomed = (size: number): number => Math.max(Math.round(size * this.zoom), 1);
    this.cell = { width: zoomed(wanted.width), height: zoomed(wanted.height) };
    const whole = { width: this.gutter + this.columns * this.cell.width, height: this.rows * this.cell.height };
    Object.assign(extent.style, { width: `${whole.width}px`, height: `${whole.height}px` });
    const [width, height] = [Math.min(whole.width, element.clientWidth), Math.min(whole.height, element.clientHeight)];
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    Object.assign(canvas, {
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
    });
    this.paint();
  }
}

/** Lines between the cells, and a stronger one after every so many. */
export function paintLines(pen: Pen, { first, last, cell }: Sight, everyColumns: number, everyRows: number): void {
  const [left, top] = [first.column * cell.width, first.row * cell.height];
  const [width, height] = [(last.column + 1) * cell.width - left, (last.row + 1) * cell.height - top];
  const shade = (index: number, every: number, size: number): string =>
    index % every === 0 ? '#6b7889cc' : size < 6 ? '#0000' : '#4a566659';
  for (let column = Math.max(first.column, 1); column <= last.column; column++) {
    pen.fillStyle = shade(column, everyColumns, cell.width);
    pen.fillRect(column * cell.width, top, 1, height);
  }
  for (let row = Math.max(first.row, 1); row <= last.row; row++) {
    pen.fillStyle = shade(row, everyRows, cell.height);
    pen.fillRect(left, row * cell.height, width, 1);
  }
}
