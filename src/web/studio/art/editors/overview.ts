// All of a map in small, with a box round the part that is in sight. Pressing or dragging on it goes there.
import { element } from '../../../dom.ts';
import { widthOf } from '../grid.ts';
import type { TilePainter } from '../pictures.ts';
import type { TileGrid } from '../source/tile-grid.ts';
import type { Board } from './board.ts';

const LARGEST = { width: 1024, height: 96 };

export class Overview {
  readonly element: HTMLElement;
  private readonly box = element('i');

  constructor(
    private readonly board: Board,
    label: string,
  ) {
    // The keyboard scrolls the board itself.
    this.element = element('div', { class: 'art-overview', title: label, 'aria-hidden': 'true' });
    const goTo = ({ clientX, clientY }: PointerEvent): void => {
      const { left, top, width, height } = this.element.getBoundingClientRect();
      board.centre({
        column: ((clientX - left) / width) * board.columns,
        row: ((clientY - top) / height) * board.rows,
      });
    };
    this.element.addEventListener('pointerdown', (event) => {
      this.element.setPointerCapture(event.pointerId);
      goTo(event);
    });
    this.element.addEventListener(
      'pointermove',
      (event) => this.element.hasPointerCapture(event.pointerId) && goTo(event),
    );
  }

  show({ grid, tileWidth, tileHeight }: TileGrid, painter: TilePainter): void {
    const [width, height] = [widthOf(grid) * tileWidth, grid.length * tileHeight];
    const canvas = painter.canvasOf(
      grid,
      Math.min(tileWidth, LARGEST.width / widthOf(grid)),
      Math.min(tileHeight, LARGEST.height / grid.length),
    );
    this.element.style.setProperty('--shape', String(width / height));
    this.element.replaceChildren(canvas, this.box);
  }

  follow(): void {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = this.board.element;
    const share = (part: number, whole: number): string => `${(100 * part) / whole}%`;
    Object.assign(this.box.style, {
      left: share(scrollLeft, scrollWidth),
      top: share(scrollTop, scrollHeight),
      width: share(clientWidth, scrollWidth),
      height: share(clientHeight, scrollHeight),
    });
  }
}
