import { isPixelLit, type PixelFrame } from '../../../runtime/frame.ts';
import type { Tint } from '../../settings.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

type Rgb = readonly [number, number, number];

const WHITE: Rgb = [240, 246, 255];
const BLUE: Rgb = [96, 208, 255];
const YELLOW: Rgb = [255, 216, 64];
const UNLIT: Rgb = [7, 10, 15];
/** Of the top quarter of the panel, and of the rest. */
const LIT: Readonly<Record<Tint, readonly [Rgb, Rgb]>> = {
  white: [WHITE, WHITE],
  blue: [BLUE, BLUE],
  yellowBlue: [YELLOW, BLUE],
};

/** With fewer device pixels to a dot than this, gaps between the dots would only dim the picture. */
const SMALLEST_SCALE_WITH_GAPS = 4;
/** A picture of whole device pixels that would fill less of a small screen than this is stretched. */
const LEAST_FILL = 0.9;
const GAP_SHADE = 'rgb(0 0 0 / 32%)';

/**
 * Paints frames as an OLED's dots, each a whole number of device pixels so that all are equal and sharp. Where a
 * phone would be left with a small picture, it paints the next size up for the browser to shrink smoothly, which keeps
 * the dots equal too.
 */
export class PixelPainter {
  /** At what share of its size the canvas should be shown. */
  readonly shrink: number;
  private readonly scale: number;
  private readonly dots = document.createElement('canvas');
  private readonly image: ImageData;
  private readonly gaps: CanvasPattern | null;
  private shown: { pixels: Uint8Array; inverted: boolean } | undefined;

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    room: Size,
    { width, height }: Size,
    private readonly tint: Tint,
    isSmall: boolean,
  ) {
    const fit = Math.max(Math.min(room.width / width, room.height / height), 1);
    const isStretched = isSmall && Math.floor(fit) < fit * LEAST_FILL;
    this.scale = isStretched ? Math.ceil(fit) : Math.floor(fit);
    this.shrink = isStretched ? fit / this.scale : 1;
    Object.assign(pen.canvas, { width: width * this.scale, height: height * this.scale });
    Object.assign(this.dots, { width, height });
    this.image = new ImageData(width, height);
    this.image.data.fill(255);
    // Gaps that are shrunk would show as bands.
    const hasGaps = this.scale >= SMALLEST_SCALE_WITH_GAPS && !isStretched;
    this.gaps = hasGaps ? pen.createPattern(gapTile(this.scale), 'repeat') : null;
  }

  paint(frame: PixelFrame): void {
    const { pen, shown } = this;
    if (shown?.inverted === frame.inverted && shown.pixels.every((byte, index) => byte === frame.pixels[index])) return;
    this.shown = { pixels: frame.pixels.slice(), inverted: frame.inverted };
    this.colorDots(frame);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.dots, 0, 0, pen.canvas.width, pen.canvas.height);
    if (!this.gaps) return;
    pen.fillStyle = this.gaps;
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  }

  private colorDots(frame: PixelFrame): void {
    for (let y = 0; y < frame.height; y++) {
      const lit = LIT[this.tint][y < frame.height / 4 ? 0 : 1];
      for (let x = 0; x < frame.width; x++) {
        this.image.data.set(isPixelLit(frame, x, y) ? lit : UNLIT, (y * frame.width + x) * 4);
      }
    }
    this.dots.getContext('2d')?.putImageData(this.image, 0, 0);
  }
}

/** One dot's worth of shade: its right and bottom edges. */
function gapTile(scale: number): HTMLCanvasElement {
  const tile = Object.assign(document.createElement('canvas'), { width: scale, height: scale });
  const pen = tile.getContext('2d') as CanvasRenderingContext2D;
  const dot = scale - Math.max(Math.round(scale / 8), 1);
  pen.fillStyle = GAP_SHADE;
  pen.fillRect(0, 0, scale, scale);
  pen.clearRect(0, 0, dot, dot);
  return tile;
}
