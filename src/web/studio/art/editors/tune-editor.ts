// The editor of a tune.
import { hertzOf } from '../../../../kit/tune.ts';
import type { Cell } from '../../../cells.ts';
import { setText } from '../../../dom.ts';
import { NOTE_TOOLS, NoteStroke, type NoteTool, noteAt, pitchAt, rowOf } from '../note-stroke.ts';
import { exact, indexAt, lengthOf, type Note, nameOf, startsOf } from '../notes.ts';
import type { Pen } from '../pictures.ts';
import type { Score } from '../source/score.ts';
import { Board, type Sight, type Size, type Subject } from './board.ts';
import { group, iconOf, isPressed, labelledButton, ToolChoice } from './controls.ts';
import { listenTo, type Strokes } from './gestures.ts';
import { KEYS_WIDTH, paintRoll, ROLL_ROWS } from './roll.ts';
import type { Editor, Session } from './session.ts';
import { TuneFields } from './tune-fields.ts';
import { TunePlayer } from './tune-player.ts';

/** Room to go on after the tune's end. */
const SPARE_COLUMNS = 32;
/** A browser lays out nothing that is much wider than this many columns. */
const MOST_COLUMNS = 100_000;
const BEATS_IN_BAR = 4;
const NEW_PAIR_TICKS = 4;

export class TuneEditor implements Editor<Score>, Subject, Strokes {
  readonly element: HTMLElement;
  readonly hint: string;
  readonly gutter = KEYS_WIDTH;
  private readonly board: Board;
  private readonly tools: ToolChoice<NoteTool | 'hand'>;
  private readonly fields: TuneFields;
  private readonly player: TunePlayer;
  private readonly playButton: HTMLElement;
  private readonly loop: HTMLElement;
  private score!: Score;
  private stroke: NoteStroke | undefined;
  /** The time of the chosen note, which outlasts a change to those before it. */
  private chosenTime = 0;

  constructor(private readonly session: Session) {
    const { words, signal } = session;
    this.hint = words.rollKeys;
    this.board = new Board(words.roll, this, signal);
    this.board.element.classList.add('art-roll');
    this.tools = new ToolChoice(session, [...NOTE_TOOLS, 'hand']);
    this.fields = new TuneFields(session, this.board, () => this.show(this.score));
    this.player = new TunePlayer((hasEnded) => this.followPlayer(hasEnded), signal);
    this.playButton = labelledButton('play', words.play, () =>
      this.player.tick === undefined ? this.play() : this.player.stop(),
    );
    this.playButton.classList.add('primary');
    this.loop = labelledButton('loop', words.loop, () =>
      this.loop.setAttribute('aria-pressed', String(!isPressed(this.loop))),
    );
    this.loop.ariaPressed = 'false';
    this.tools.element.append(this.playButton, this.loop);
    this.element = group(
      'art-editor',
      undefined,
      this.tools.element,
      this.board.element,
      this.board.narrator,
      this.fields.element,
    );
    listenTo(this.board, this);
  }

  show(score: Score): void {
    this.score = score;
    this.stroke = undefined;
    for (const tool of ['slide', 'noise'] as const)
      this.tools.buttons.get(tool)?.toggleAttribute('hidden', !score.hasNames);
    if (this.tools.buttons.get(this.tools.tool)?.hidden) this.tools.choose('note');
    this.fields.show(score, indexAt(score.notes, this.chosenTime));
    this.board.resize(
      Math.min(Math.ceil(lengthOf(score.notes) / this.fields.step) + SPARE_COLUMNS, MOST_COLUMNS),
      ROLL_ROWS,
    );
    if (this.player.tick !== undefined) this.play();
  }

  /** On the middle of the tune's range. */
  focus(): void {
    const rows = this.score.notes.flatMap(({ pitch, endPitch }) => [pitch ?? [], endPitch ?? []].flat()).map(rowOf);
    const row = rows.length > 0 ? Math.round((Math.min(...rows) + Math.max(...rows)) / 2) : rowOf(0);
    this.board.cursor = { column: 0, row };
    this.board.centre(this.board.cursor);
    this.board.element.focus();
  }

  cellIn(): Size {
    const isTouched = matchMedia('(pointer: coarse)').matches;
    return { width: (this.score.hasNames ? 28 : 14) * (isTouched ? 1.25 : 1), height: isTouched ? 24 : 16 };
  }

  paint(pen: Pen, sight: Sight): void {
    const { step } = this.fields;
    const { tick } = this.player;
    const notes = this.stroke?.notes ?? this.score.notes;
    paintRoll(pen, sight, {
      notes,
      step,
      columnsInBar: Math.round((this.score.bar ?? BEATS_IN_BAR) / step),
      chosen: this.stroke ? notes.indexOf(this.stroke.note as Note) : indexAt(notes, this.chosenTime),
      playing: tick === undefined ? undefined : tick / this.score.beat,
    });
  }

  press(cell: Cell, erases: boolean): void {
    const { notes, beat, hasNames } = this.score;
    const { step } = this.fields;
    const beats = hasNames ? step : NEW_PAIR_TICKS;
    const tool = erases ? 'eraser' : this.tools.tool;
    if (tool === 'hand') return;
    this.stroke = new NoteStroke(notes, { tool, step, beat, beats }, cell);
    this.sample(this.stroke.note?.pitch);
    this.board.paint();
  }

  move(cell: Cell): void {
    const pitch = this.stroke?.note?.pitch;
    this.stroke?.moveTo(this.board.inside(cell));
    if (this.stroke?.note?.pitch !== pitch) this.sample(this.stroke?.note?.pitch);
  }

  release(): void {
    const { stroke, score } = this;
    if (!stroke) return;
    if (stroke.note) this.chosenTime = startsOf(stroke.notes)[stroke.notes.indexOf(stroke.note)];
    this.show(score);
    if (stroke.notes !== score.notes) this.session.write(() => score.write(stroke.notes));
  }

  cancel(): boolean {
    const hadStroke = !!this.stroke;
    this.stroke = undefined;
    this.board.paint();
    return hadStroke;
  }

  describe(cell: Cell): string {
    const { step } = this.fields;
    const notes = this.stroke?.notes ?? this.score.notes;
    const { pitch } = notes[noteAt(notes, cell, step)] ?? notes[indexAt(notes, exact(cell.column * step))] ?? {};
    const { words } = this.session;
    return `${exact(cell.column * step + 1)}, ${nameOf(pitchAt(cell.row))}: ${pitch === undefined ? words.rest : `${words.tool.note} ${nameOf(pitch)}`}`;
  }

  isScrolling(): boolean {
    return this.tools.tool === 'hand';
  }

  pressGutter(row: number): void {
    this.sample(pitchAt(row));
  }

  private sample(pitch: number | undefined): void {
    if (pitch !== undefined) this.player.sample(hertzOf(pitch));
  }

  private play(): void {
    this.player.play(this.score.tuneOf(this.score.notes));
  }

  private followPlayer(hasEnded: boolean): void {
    const { board, playButton, player } = this;
    const { words } = this.session;
    if (hasEnded && isPressed(this.loop)) this.play();
    const label = player.tick === undefined ? words.play : words.stop;
    if (playButton.textContent !== label)
      playButton.firstChild?.replaceWith(iconOf(player.tick === undefined ? 'play' : 'stop'));
    setText(playButton.lastChild as Node, label);
    // The roll turns a page when the tune leaves it, but not under a hand that is drawing.
    const x = ((player.tick ?? 0) / this.score.beat / this.fields.step) * board.cell.width;
    const { scrollLeft, clientWidth } = board.element;
    const isOutOfSight = x < scrollLeft || x > scrollLeft + clientWidth - KEYS_WIDTH;
    if (player.tick !== undefined && isOutOfSight && !this.stroke) board.element.scrollLeft = x - board.cell.width;
    board.paint();
  }
}
