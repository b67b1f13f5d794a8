// The drawing board: the level with its verdict, the zoom, and a loupe that shows what a finger hides.

import { describeSolution, solve } from '../../games/maze/design/solver.ts';
import { CELL, COLUMNS, HEIGHT, type Level, type Point, WIDTH } from '../../games/maze/formats/level.ts';
import type { Language } from '../../kit/words.ts';
import { element, setText } from '../dom.ts';
import { svg } from '../icons.ts';
import type { Desk } from './desk.ts';
import { brushCorner, cellAt, clamp, isMarker } from './drawing.ts';
import { gridShapes, levelShapes, solutionShapes, WHOLE_FIELD } from './scene.ts';
import { EDITOR_WORDS } from './words.ts';

const LARGEST_CELL_ON_SCREEN = 32;
/** In pixels of the game. */
const LOUPE_SPAN = 20;
/** From the finger to the loupe's centre, and the room that this needs, in pixels of the screen. */
const LOUPE_DISTANCE = 100;
const LOUPE_ROOM = 140;

export class Board {
  /** Scrolls when the field is zoomed, and takes the pointer and the keys. */
  readonly surface: HTMLElement;
  readonly verdict = element('p', { class: 'verdict', role: 'status' });
  /** Tells a screen reader where the keys have put the cursor. */
  readonly narrator = element('p', { class: 'unseen', 'aria-live': 'polite' });
  readonly loupe = svg('svg', { class: 'loupe', 'aria-hidden': 'true' }, svg('use', { href: '#editor-scene' }));
  private readonly shapes = svg('g');
  private readonly cursor = svg('rect', { class: 'maze-cursor' });
  private readonly field: SVGSVGElement;
  private zoom = 1;
  private shown: Level | undefined;

  constructor(
    private readonly desk: Desk,
    private readonly language: Language,
  ) {
    const scene = svg('g', { id: 'editor-scene' }, ...gridShapes(), this.shapes, this.cursor);
    this.field = svg('svg', { class: 'maze-field', viewBox: WHOLE_FIELD, 'aria-hidden': 'true' }, scene);
    const label = { 'aria-label': EDITOR_WORDS[language].board, 'aria-describedby': 'editor-keys' };
    this.surface = element('div', { class: 'board', role: 'application', tabindex: 0, ...label }, this.field);
    desk.onChange(() => this.show());
    this.show();
  }

  /** How many pixels of the screen a pixel of the game takes. */
  get scale(): number {
    return this.field.getBoundingClientRect().width / WIDTH;
  }

  /** From a place in the window to one on the field. */
  placeOf({ x, y }: Point): Point {
    const { left, top, width, height } = this.field.getBoundingClientRect();
    return { x: ((x - left) / width) * WIDTH, y: ((y - top) / height) * HEIGHT };
  }

  /** Zooms, and scrolls what was at `from` in the window to `to`. */
  zoomBy(factor: number, from: Point, to = from): void {
    const held = this.placeOf(from);
    const closest = Math.max((LARGEST_CELL_ON_SCREEN * COLUMNS) / this.surface.clientWidth, 2);
    this.zoom = clamp(this.zoom * factor, 1, closest);
    this.field.style.width = `${this.zoom * 100}%`;
    this.scrollTo(held, to);
  }

  /** Steps through whole, double and fourfold, with the cursor in the middle. */
  nextZoom(): void {
    const { zoom } = this;
    this.zoomBy(2, this.middle());
    if (this.zoom < zoom * 1.6) this.zoomBy(0, this.middle());
    this.centreCursor();
  }

  centreCursor(): void {
    this.scrollTo(this.desk.cursor, this.middle());
  }

  /** Puts the loupe over a finger, or beside one that is near the top of the window, or takes it away. */
  showLoupe(finger: Point | undefined): void {
    this.loupe.classList.toggle('shown', finger !== undefined);
    if (!finger) return;
    const aside = finger.x < LOUPE_ROOM ? LOUPE_DISTANCE : -LOUPE_DISTANCE;
    const [across, down] = finger.y < LOUPE_ROOM ? [aside, 0] : [0, -LOUPE_DISTANCE];
    this.loupe.style.setProperty('--x', `${finger.x + across}px`);
    this.loupe.style.setProperty('--y', `${finger.y + down}px`);
  }

  private middle(): Point {
    const { left, top, width, height } = this.surface.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  }

  private scrollTo(place: Point, inWindow: Point): void {
    const there = this.placeOf(inWindow);
    this.surface.scrollBy((place.x - there.x) * this.scale, (place.y - there.y) * this.scale);
  }

  private show(): void {
    this.showCursor();
    const { level } = this.desk;
    if (level === this.shown) return;
    this.shown = level;
    const solution = solve(level);
    const { under, over } = solutionShapes(solution);
    this.shapes.replaceChildren(under, ...levelShapes(level), ...over);
    const sentence = describeSolution(solution, this.language);
    setText(this.verdict, sentence[0].toUpperCase() + sentence.slice(1));
    this.verdict.classList.toggle('winnable', solution.isWinnable);
  }

  private showCursor(): void {
    const { cursor, brush, stroke } = this.desk;
    const { column, row } = brushCorner(cellAt(cursor), brush.size);
    const side = isMarker(brush.tool) ? 0 : brush.size * CELL;
    const square = { x: column * CELL, y: row * CELL, width: side, height: side };
    for (const [name, value] of Object.entries(square)) this.cursor.setAttribute(name, String(value));
    this.cursor.classList.toggle('down', stroke !== undefined);
    const [left, top] = [cursor.x, cursor.y].map((centre) => centre + 0.5 - LOUPE_SPAN / 2);
    this.loupe.setAttribute('viewBox', `${left} ${top} ${LOUPE_SPAN} ${LOUPE_SPAN}`);
  }
}
