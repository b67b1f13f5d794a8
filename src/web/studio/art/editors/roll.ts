// Paints a tune as a piano roll.
import { pitchAt, rowOf } from '../note-stroke.ts';
import { HIGHEST_PITCH, LOWEST_PITCH, lengthOf, type Note, nameOf, startsOf } from '../notes.ts';
import { COLOURS, type Pen } from '../pictures.ts';
import { paintLines, type Sight } from './board.ts';

export const ROLL_ROWS = HIGHEST_PITCH - LOWEST_PITCH + 1;
export const KEYS_WIDTH = 40;

export interface RollPicture {
  readonly notes: readonly Note[];
  /** Beats to a column. */
  readonly step: number;
  readonly columnsInBar: number;
  readonly chosen: number;
  /** In beats, while the tune plays. */
  readonly playing?: number;
}

export function paintRoll(pen: Pen, sight: Sight, { notes, step, columnsInBar, chosen, playing }: RollPicture): void {
  const { first, last, cell, left } = sight;
  const xOf = (beats: number): number => (beats / step) * cell.width;
  const [top, height] = [first.row * cell.height, (last.row - first.row + 1) * cell.height];
  const right = (last.column + 1) * cell.width;
  const end = xOf(lengthOf(notes));
  for (let row = first.row; row <= last.row; row++) {
    pen.fillStyle = isBlackKey(row) ? '#141922' : '#1e2530';
    pen.fillRect(left, row * cell.height, right - left, cell.height);
  }
  paintLines(pen, sight, columnsInBar, 12);
  pen.fillStyle = '#0007';
  pen.fillRect(end, top, Math.max(right - end, 0), height);
  const starts = startsOf(notes);
  for (const [index, note] of notes.entries()) {
    const [x, width] = [xOf(starts[index]), xOf(note.beats)];
    if (x + width >= left && x <= right) paintNote(pen, note, x, width, cell.height, index === chosen);
  }
  pen.fillStyle = COLOURS.quiet;
  pen.fillRect(end, top, 1, height);
  pen.fillStyle = COLOURS.warm;
  if (playing !== undefined) pen.fillRect(xOf(playing), top, 2, height);
  paintKeys(pen, sight);
}

function paintNote(
  pen: Pen,
  { pitch, endPitch = pitch, isNoise }: Note,
  x: number,
  width: number,
  height: number,
  isChosen: boolean,
): void {
  if (pitch === undefined || endPitch === undefined) return;
  const [from, to] = [rowOf(pitch) * height + 1, rowOf(endPitch) * height + 1];
  const thickness = height - 2;
  pen.fillStyle = isNoise ? COLOURS.bad : from === to ? COLOURS.lit : '#7ee2a0';
  pen.strokeStyle = '#fff';
  pen.lineWidth = 2;
  const [start, end] = [x + 1, x + Math.max(width - 1, 2)];
  const shape = new Path2D(`M${start} ${from}L${end} ${to}v${thickness}L${start} ${from + thickness}z`);
  pen.fill(shape);
  if (isChosen) pen.stroke(shape);
  if (from === to && width >= 20) writeName(pen, pitch, x + 3, from + thickness / 2, '#07202c');
}

function paintKeys(pen: Pen, { first, last, cell, left }: Sight): void {
  for (let row = first.row; row <= last.row; row++) {
    pen.fillStyle = '#39424f';
    pen.fillRect(left - KEYS_WIDTH, row * cell.height, KEYS_WIDTH, cell.height);
    pen.fillStyle = isBlackKey(row) ? '#11141a' : '#d5dbe5';
    pen.fillRect(left - KEYS_WIDTH, row * cell.height + 1, KEYS_WIDTH - 1, cell.height - 1);
    if (cell.height >= 11)
      writeName(
        pen,
        pitchAt(row),
        left - KEYS_WIDTH + 6,
        (row + 0.5) * cell.height,
        isBlackKey(row) ? COLOURS.quiet : '#11141a',
      );
  }
}

function writeName(pen: Pen, pitch: number, x: number, y: number, colour: string): void {
  pen.fillStyle = colour;
  pen.font = '10px system-ui, sans-serif';
  pen.textAlign = 'left';
  pen.textBaseline = 'middle';
  pen.fillText(nameOf(pitch), x, y + 1);
}

function isBlackKey(row: number): boolean {
  return nameOf(pitchAt(row)).includes('#');
}
