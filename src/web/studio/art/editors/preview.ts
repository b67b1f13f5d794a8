// A sprite at its true size on the game's screen, still or going through its frames.
import { Screen } from '../../../../kit/screen.ts';
import { type ArtPixel, type Sprite, spriteFrom } from '../../../../kit/sprite.ts';
import { element } from '../../../dom.ts';
import { startLoop } from '../../../player/loop.ts';
import { PixelPainter } from '../../../player/view/pixel-painter.ts';
import { widthOf } from '../grid.ts';
import { penOf } from '../pictures.ts';
import type { Sheet } from '../source/sheet.ts';
import { group, isPressed, toggleButton } from './controls.ts';
import type { Session } from './session.ts';

const SCREEN = { width: 128, height: 64 };
const TICKS_A_FRAME = 10;

export class Preview {
  readonly element: HTMLElement;
  private readonly painter: PixelPainter;
  private readonly animate: HTMLElement;
  private sprites: readonly Sprite[] = [];
  private sheet: Sheet | undefined;
  private chosen = 0;
  private ticks = 0;

  constructor({ words, signal }: Session) {
    const canvas = element('canvas', { role: 'img', 'aria-label': words.preview, title: words.preview });
    this.painter = new PixelPainter(penOf(canvas), SCREEN, SCREEN, 'blue', false);
    this.animate = toggleButton('play', words.animate, false, () => this.paint());
    this.element = group('art-preview', undefined, canvas, this.animate);
    startLoop((ticks) => {
      const before = this.index;
      this.ticks += ticks;
      if (this.index !== before) this.paint();
    }, signal);
  }

  /** Frames that have names, and glyphs, are seldom an animation. */
  show(sheet: Sheet, chosen: number): void {
    const { frames, hasFrames, use } = sheet;
    const isAnimation = hasFrames && !use.characters && !frames.some(({ name }) => name);
    if (!this.sheet) this.animate.ariaPressed = String(isAnimation && !matchMedia('(prefers-reduced-motion)').matches);
    if (sheet !== this.sheet)
      this.sprites = frames.map(({ grid }) => spriteFrom(widthOf(grid), grid.length, (x, y) => grid[y][x] as ArtPixel));
    this.animate.hidden = !hasFrames;
    this.sheet = sheet;
    this.chosen = chosen;
    this.paint();
  }

  private get index(): number {
    return isPressed(this.animate) ? Math.floor(this.ticks / TICKS_A_FRAME) % this.sprites.length : this.chosen;
  }

  private paint(): void {
    const { width, height } = SCREEN;
    const sprite = this.sprites[this.index];
    const screen = new Screen(height);
    screen.begin(0, height / 8, 0, width, false);
    screen.sprite(sprite, (width - sprite.width) / 2, (height - sprite.height) / 2);
    this.painter.paint({ kind: 'pixels', width, height, pixels: screen.raster.pixels, inverted: false });
  }
}
