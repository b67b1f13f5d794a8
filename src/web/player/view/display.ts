import type { TextScreen } from '../../../kit/text-screen.ts';
import type { Frame } from '../../../runtime/frame.ts';
import { element } from '../../dom.ts';
import { settings } from '../../settings.ts';
import { PixelPainter, type Size } from './pixel-painter.ts';
import { TextPainter } from './text-painter.ts';

/** In CSS pixels: the room that a phone has, upright or on its side. */
const WIDEST_SMALL_BOX = 500;

/** A canvas that shows frames of either kind as large as its box allows, pixel for pixel with the device. */
export class Display {
  private readonly canvas = element('canvas', { 'aria-hidden': 'true' });
  readonly element = element('div', { class: 'display' }, this.canvas);
  private frame: Frame | undefined;
  private box: Size = { width: 0, height: 0 };
  private painter: PixelPainter | TextPainter | undefined;
  /** What the painter was made for. Another of any of these needs a new one. */
  private painterIsFor: readonly (string | number | TextScreen)[] = [];

  constructor(signal: AbortSignal) {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      this.box = contentRect;
      this.repaint();
    });
    observer.observe(this.element);
    signal.addEventListener('abort', () => observer.disconnect());
    // A phone may throw a hidden page's canvas away.
    this.canvas.addEventListener('contextrestored', () => {
      this.painterIsFor = [];
      this.repaint();
    });
  }

  show(frame: Frame): void {
    this.frame = frame;
    this.repaint();
  }

  repaint(): void {
    const { frame, box } = this;
    if (!frame || box.width === 0) return;
    const shape = frame.kind === 'text' ? frame.screen : frame.height;
    const needs = [shape, box.width, box.height, devicePixelRatio, settings().tint];
    if (needs.some((need, index) => need !== this.painterIsFor[index])) this.makePainter(frame);
    this.painterIsFor = needs;
    if (frame.kind === 'text') (this.painter as TextPainter).paint(frame.screen);
    else (this.painter as PixelPainter).paint(frame);
  }

  private makePainter(frame: Frame): void {
    const { canvas, box } = this;
    const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
    const room = { width: box.width * devicePixelRatio, height: box.height * devicePixelRatio };
    this.painter =
      frame.kind === 'text'
        ? new TextPainter(pen, room, frame.screen)
        : new PixelPainter(pen, room, frame, settings().tint, box.width <= WIDEST_SMALL_BOX);
    const shrink = this.painter instanceof PixelPainter ? this.painter.shrink : 1;
    canvas.style.width = `${(canvas.width * shrink) / devicePixelRatio}px`;
    canvas.style.height = `${(canvas.height * shrink) / devicePixelRatio}px`;
    canvas.style.imageRendering = shrink < 1 ? 'auto' : 'pixelated';
  }
}
