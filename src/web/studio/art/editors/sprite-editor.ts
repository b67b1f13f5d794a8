// The editor of a sprite, of an animation's frames and of a font's glyphs.
import { clamp } from '../../../../kit/numbers.ts';
import { element } from '../../../dom.ts';
import { type Grid, resized, widthOf } from '../grid.ts';
import { COLOURS, type Pen } from '../pictures.ts';
import { choosePng } from '../png-dialog.ts';
import type { Frame, Sheet } from '../source/sheet.ts';
import { paintLines, type Sight, type Size } from './board.ts';
import { choiceList, group, labelledButton, markChosen, NumberField, showButtons } from './controls.ts';
import { FrameStrip } from './frame-strip.ts';
import { GridPad, type GridSubject } from './grid-pad.ts';
import { Preview } from './preview.ts';
import type { Editor, Session } from './session.ts';

const INKS = { '#': 'lit', o: 'black', '.': 'clear' };
/** Clear pixels are a chequer, so that solid black stands out. */
const CHEQUER = ['#1b212b', '#232a36'];
const GHOST = '#ffd84045';
const SIZES = { min: 1, max: 4096 };

export class SpriteEditor implements Editor<Sheet>, GridSubject {
  readonly element: HTMLElement;
  readonly hint: string;
  private readonly pad: GridPad;
  private readonly strip: FrameStrip;
  private readonly preview: Preview;
  private readonly width: NumberField;
  private readonly height: NumberField;
  private chosenInk = '#';
  private sheet!: Sheet;

  constructor(
    private readonly session: Session,
    frame = 0,
  ) {
    const { words } = session;
    this.hint = words.keys;
    this.pad = new GridPad(session, this);
    this.strip = new FrameStrip(session, frame, () => this.show(this.sheet));
    this.preview = new Preview(session);
    this.width = new NumberField(words.width, SIZES, (width) => this.resize({ width }));
    this.height = new NumberField(words.height, SIZES, (height) => this.resize({ height }));
    const side = group(
      'art-side',
      undefined,
      this.inkChoice(),
      this.pad.moves,
      group('art-fields', undefined, this.width.element, this.height.element),
      this.preview.element,
      labelledButton('picture', words.importPng, () => this.importPng()),
    );
    const { toolbar, board } = this.pad;
    this.element = group('art-editor', undefined, toolbar, board.element, board.narrator, this.strip.element, side);
  }

  show(sheet: Sheet): void {
    this.sheet = sheet;
    this.strip.show(sheet);
    this.strip.element.hidden = !sheet.hasFrames;
    const { grid } = sheet.frames[this.strip.index];
    this.pad.show(grid);
    this.preview.show(sheet, this.strip.index);
    this.width.show(widthOf(grid));
    this.height.show(grid.length);
  }

  focus(): void {
    this.pad.board.element.focus();
  }

  ink(): string {
    return this.chosenInk;
  }

  nameOf(pixel: string): string {
    return this.session.words.pixel[pixel];
  }

  write(grid: Grid): void {
    const { frames } = this.sheet;
    const { index } = this.strip;
    this.writeFrames(frames.with(index, { ...frames[index], grid }));
  }

  cellIn(room: Size): Size {
    const { grid } = this.pad;
    const size = clamp(Math.floor(Math.min(room.width / widthOf(grid), room.height / grid.length)), 4, 56);
    return { width: size, height: size };
  }

  paint(pen: Pen, sight: Sight): void {
    const { first, last, cell } = sight;
    const { grid } = this.pad;
    const ghost = this.strip.ghost?.grid;
    for (let y = first.row; y <= last.row; y++) {
      for (let x = first.column; x <= last.column; x++) {
        const fill = (colour: string): void => {
          pen.fillStyle = colour;
          pen.fillRect(x * cell.width, y * cell.height, cell.width, cell.height);
        };
        fill(grid[y][x] === '#' ? COLOURS.lit : grid[y][x] === 'o' ? '#000' : CHEQUER[(x + y) % 2]);
        if (grid[y][x] !== '#' && ghost?.[y]?.[x] === '#') fill(GHOST);
      }
    }
    paintLines(pen, sight, 8, 8);
  }

  private inkChoice(): HTMLElement {
    const { words } = this.session;
    const list = choiceList('art-choices art-inks', words.ink);
    const inks = Object.entries(INKS);
    const choose = (index: number): void => {
      this.chosenInk = inks[index][0];
      markChosen(list, index);
      this.pad.takeUpPen();
    };
    for (const [index, each] of showButtons(list, inks.length, choose).entries())
      each.append(element('i', { class: inks[index][1] }), element('span', {}, words.pixel[inks[index][0]]));
    list.title = words.inkHint;
    choose(0);
    return list;
  }

  private writeFrames(frames: readonly Frame[]): boolean {
    return this.session.write(() => this.sheet.write(frames));
  }

  /** All frames keep one size, unless they are glyphs or differ in width already. */
  private resize({ width, height }: Partial<Size>): void {
    const { frames, isSpaced, use } = this.sheet;
    const chosen = frames[this.strip.index];
    const isAlone = isSpaced && (!!use.characters || frames.some(({ grid }) => widthOf(grid) !== widthOf(chosen.grid)));
    const sizeOf = (frame: Frame): Size => ({
      width: width !== undefined && (frame === chosen || !isAlone) ? width : widthOf(frame.grid),
      height: height ?? frame.grid.length,
    });
    this.session.write(() => {
      this.sheet.checkSizes(frames.map(sizeOf));
      return this.sheet.write(
        frames.map((frame) => ({ ...frame, grid: resized(frame.grid, sizeOf(frame).width, sizeOf(frame).height) })),
      );
    });
  }

  /** Names stay with their places. */
  private importPng(): void {
    const { visit, words } = this.session;
    choosePng(visit, { action: words.replace, takesFrames: this.sheet.hasFrames }, (grids) => {
      this.writeFrames(grids.map((grid, index) => ({ grid, name: this.sheet.frames[index]?.name })));
      this.focus();
    });
  }
}
