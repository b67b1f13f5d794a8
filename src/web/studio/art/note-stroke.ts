// Drawing on a piano roll, where time runs to the right and each row is a semitone.
import { type Cell, lineCells } from '../../cells.ts';
import { exact, HIGHEST_PITCH, type Note, placed, playable, silenced, startsOf, transposed } from './notes.ts';

export const NOTE_TOOLS = ['note', 'slide', 'noise', 'eraser'] as const;
export type NoteTool = (typeof NOTE_TOOLS)[number];

export const pitchAt = (row: number): number => playable(HIGHEST_PITCH - row);
export const rowOf = (pitch: number): number => HIGHEST_PITCH - playable(pitch);

/** The note that a cell shows a part of, or -1. */
export function noteAt(notes: readonly Note[], { column, row }: Cell, step: number): number {
  const starts = startsOf(notes);
  return notes.findIndex(({ pitch, endPitch = pitch, beats }, index) => {
    if (pitch === undefined || endPitch === undefined) return false;
    const [from, to] = [exact(column * step) - starts[index], exact((column + 1) * step) - starts[index]].map(exact);
    if (to <= 0 || from >= exact(beats)) return false;
    const rows = [from, to].map((time) => rowOf(pitch + (endPitch - pitch) * Math.min(Math.max(time / beats, 0), 1)));
    return row >= Math.floor(Math.min(...rows)) && row <= Math.ceil(Math.max(...rows));
  });
}

export interface NoteBrush {
  readonly tool: NoteTool;
  readonly step: number;
  /** In ticks. */
  readonly beat: number;
  /** Of a new note that is not dragged out. */
  readonly beats: number;
}

/** One use of a tool. On a note it moves the note, or from its end stretches it, and elsewhere it draws a new one. */
export class NoteStroke {
  notes: readonly Note[];
  /** The note that it is about, as it now is. */
  note: Note | undefined;
  private readonly hit: number;
  private last: Cell;

  constructor(
    private readonly before: readonly Note[],
    private readonly brush: NoteBrush,
    private readonly start: Cell,
  ) {
    this.notes = before;
    this.last = start;
    this.hit = noteAt(before, start, brush.step);
    this.moveTo(start);
  }

  moveTo(cell: Cell): void {
    const { before, brush, start, hit } = this;
    const [across, up] = [exact((cell.column - start.column) * brush.step), start.row - cell.row];
    if (brush.tool === 'eraser') {
      for (const each of lineCells(this.last, cell))
        this.notes = silenced(this.notes, noteAt(this.notes, each, brush.step));
    } else if (hit < 0) this.draw(across, up);
    else if (across === 0 && up === 0) [this.notes, this.note] = [before, before[hit]];
    else this.drag(across, up);
    this.last = cell;
  }

  private draw(across: number, up: number): void {
    const { tool, step, beats } = this.brush;
    const pitch = pitchAt(this.start.row);
    const hasMoved = across !== 0 || up !== 0;
    // A slide that is only tapped rises an octave.
    const endPitch = tool === 'slide' && !hasMoved ? pitch + 12 : tool !== 'note' && up !== 0 ? pitch + up : undefined;
    const note = {
      beats: across === 0 ? beats : exact(Math.abs(across) + step),
      pitch: tool === 'note' ? playable(pitch + up) : pitch,
      endPitch: endPitch === undefined ? undefined : playable(endPitch),
      isNoise: tool === 'noise',
    };
    this.put(this.before, note, this.start.column * step + Math.min(across, 0));
  }

  private drag(across: number, up: number): void {
    const { before, hit } = this;
    const { step } = this.brush;
    const [note, time] = [before[hit], startsOf(before)[hit]];
    const others = silenced(before, hit);
    const isAtEnd = exact((this.start.column + 1) * step) >= exact(time + note.beats);
    // A note of one step has no end but itself: along its own row it stretches, and off the row it moves.
    const stretches = isAtEnd && (note.beats > step || (up === 0 && across > 0));
    if (!stretches) this.put(others, transposed(note, up), time + across);
    else {
      const beats = Math.max(exact(note.beats + across), Math.min(step, note.beats));
      const bent =
        note.endPitch === undefined ? transposed(note, up) : { ...note, endPitch: playable(note.endPitch + up) };
      this.put(others, { ...bent, beats }, time);
    }
  }

  private put(others: readonly Note[], note: Note, time: number): void {
    this.note = note;
    this.notes = placed(others, note, Math.max(exact(time), 0), this.brush.beat);
  }
}
