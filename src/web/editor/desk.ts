// The tool in hand, the cursor and the stroke under way. The mouse, fingers and keys all draw through this.
import { HEIGHT, type Level, type Point, WIDTH } from '../../games/maze/formats/level.ts';
import { type Brush, isMarker, isSameLevel, isSamePoint, pixelAt, Stroke, type Tool } from './drawing.ts';
import type { Work } from './work.ts';

const MAX_BRUSH_SIZE = 4;

export class Desk {
  tool: Tool = 'pen';
  cursor: Point = { x: WIDTH / 2, y: HEIGHT / 2 };
  stroke: Stroke | undefined;
  /** The eraser begins wide enough to cut a door for the ball. */
  private readonly sizes = { walls: 1, eraser: MAX_BRUSH_SIZE };
  private readonly listeners: (() => void)[] = [];

  constructor(readonly work: Work) {
    // A stroke is drawn over the level that it began on, so it cannot outlive that level.
    work.onChange(() => (this.stroke && isSameLevel(this.stroke.before, work.level) ? this.changed() : this.cancel()));
  }

  /** With the stroke under way. */
  get level(): Level {
    return this.stroke?.level ?? this.work.level;
  }

  get brush(): Brush {
    return this.stroke?.brush ?? { tool: this.tool, size: this.sizes[this.sizeName] };
  }

  private get sizeName(): 'walls' | 'eraser' {
    return this.tool === 'eraser' ? 'eraser' : 'walls';
  }

  /** Also hears of every change to the work. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  choose(tool: Tool): void {
    this.finish();
    this.tool = tool;
    this.changed();
  }

  nextSize(): void {
    if (isMarker(this.tool)) return;
    this.finish();
    this.sizes[this.sizeName] = (this.sizes[this.sizeName] % MAX_BRUSH_SIZE) + 1;
    this.changed();
  }

  begin(place: Point, brush = this.brush): void {
    this.cursor = pixelAt(place);
    this.stroke = new Stroke(this.work.level, brush, this.cursor);
    this.changed();
  }

  moveTo(place: Point): void {
    const pixel = pixelAt(place);
    if (isSamePoint(pixel, this.cursor)) return;
    this.cursor = pixel;
    this.stroke?.moveTo(pixel);
    this.changed();
  }

  finish(): void {
    if (this.stroke) this.work.changeLevel(this.stroke.level);
    this.cancel();
  }

  cancel(): void {
    this.stroke = undefined;
    this.changed();
  }

  /** A stroke under way is the last thing done, so it goes first. */
  undo(): void {
    if (this.stroke) this.cancel();
    else this.work.undo();
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }
}
