// Lays a frame and the words round it out on the cells of a terminal.
import { Pane, type PaneSize } from '../kit/text-screen.ts';
import type { Frame, PixelFrame } from '../runtime/frame.ts';
import { BRAILLE, HALF_BLOCKS, pixelsToCells, sizeInCells } from './pixel-cells.ts';
import { type Arrangement, arrangements } from './text-layout.ts';

/** The words round a picture. The title and the hints are left out where there is no room for them. */
export interface Caption {
  readonly title: string;
  /** Short phrases such as "P pause", which flow into lines under the picture. */
  readonly hints: readonly string[];
  /** Always shown: at the foot of the terminal, over the picture if need be. */
  readonly notice?: string;
}

/** Room is kept for this many lines of hints, so that the picture stays in its place when they change. */
const HINT_ROWS = 4;
const HINT_GAP = '   ';

function fits(size: PaneSize, room: PaneSize, margin = 0): boolean {
  return size.columns + margin <= room.columns && size.rows + margin <= room.rows;
}

/** Says how large the terminal must be, when it is too small for a frame. */
export function sizeProblem(frame: Frame, room: PaneSize): string | undefined {
  const sizes = frame.kind === 'pixels' ? [sizeInCells(frame, BRAILLE)] : arrangements(frame.screen).slice(1);
  if (sizes.some((size) => fits(size, room))) return undefined;
  const [{ columns, rows }] = sizes;
  return `This terminal is too small: it is ${room.columns}x${room.rows}, and the game needs ${columns}x${rows}.`;
}

export function compose(frame: Frame, caption: Caption, room: PaneSize): Pane {
  const page = new Pane(room);
  const problem = sizeProblem(frame, room);
  if (problem !== undefined) {
    const lines = flow(`${problem} Enlarge it, or press Q to quit.`.split(' '), ' ', room.columns);
    writeCentered(page, lines, Math.max((room.rows - lines.length) >> 1, 0), 'lightYellow');
    return page;
  }
  const picture = frame.kind === 'pixels' ? arrangePixels(frame, caption.title, room) : arrangeText(frame, room);
  const left = (room.columns - picture.columns) >> 1;
  const top = Math.max((room.rows - picture.rows - HINT_ROWS) >> 1, 0);
  for (const { pane, column, row } of picture.panes) copy(pane, page, left + column, top + row);
  writeCentered(page, flow(caption.hints, HINT_GAP, room.columns), top + picture.rows, 'gray');
  if (caption.notice !== undefined) {
    const lines = flow(caption.notice.split(' '), ' ', room.columns);
    page.characters.fill(0x20, Math.max(room.rows - lines.length, 0) * room.columns);
    writeCentered(page, lines, room.rows - lines.length, 'lightYellow');
  }
  return page;
}

function arrangeText({ screen }: Extract<Frame, { kind: 'text' }>, room: PaneSize): Arrangement {
  return arrangements(screen).filter((arrangement) => fits(arrangement, room))[0];
}

function arrangePixels(frame: PixelFrame, title: string, room: PaneSize): Arrangement {
  const pane = pixelsToCells(frame, fits(sizeInCells(frame, HALF_BLOCKS), room) ? HALF_BLOCKS : BRAILLE);
  if (!fits(pane, room, 2)) return { columns: pane.columns, rows: pane.rows, panes: [{ pane, column: 0, row: 0 }] };
  const bezel = drawBezel(pane, title);
  const panes = [
    { pane: bezel, column: 0, row: 0 },
    { pane, column: 1, row: 1 },
  ];
  return { columns: bezel.columns, rows: bezel.rows, panes };
}

function drawBezel({ columns, rows }: PaneSize, title: string): Pane {
  const bezel = new Pane({ columns: columns + 2, rows: rows + 2 });
  const rule = '─'.repeat(columns);
  bezel.text(`╭${rule}╮`, 0, 0, 'darkGray');
  for (let row = 1; row <= rows; row++) bezel.text(`│${' '.repeat(columns)}│`, 0, row, 'darkGray');
  bezel.text(`╰${rule}╯`, 0, rows + 1, 'darkGray');
  bezel.text(` ${title.slice(0, columns - 4)} `, 2, 0, 'lightCyan');
  return bezel;
}

function copy(from: Pane, to: Pane, column: number, row: number): void {
  for (let line = 0; line < from.rows; line++) {
    const start = line * from.columns;
    const target = (row + line) * to.columns + column;
    to.characters.set(from.characters.subarray(start, start + from.columns), target);
    to.colors.set(from.colors.subarray(start, start + from.columns), target);
  }
}

/** Joins phrases into lines of a width, and cuts only a phrase that is wider by itself. */
function flow(phrases: readonly string[], gap: string, width: number): string[] {
  const lines: string[] = [];
  for (const phrase of phrases) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + gap.length + phrase.length <= width)
      lines[lines.length - 1] += gap + phrase;
    else for (let start = 0; start < phrase.length; start += width) lines.push(phrase.slice(start, start + width));
  }
  return lines;
}

function writeCentered(page: Pane, lines: readonly string[], top: number, color: 'gray' | 'lightYellow'): void {
  lines.forEach((line, index) => {
    page.text(line, (page.columns - line.length) >> 1, top + index, color);
  });
}
