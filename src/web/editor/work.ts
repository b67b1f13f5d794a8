// The pack being edited, and its history. Every change can be undone, whether to a level or to the list.
import { checkLevelCount, cleanName, type Level, MAX_NAME_LENGTH, type Pack } from '../../games/maze/formats/level.ts';
import { blankLevel, clamp, isSameLevel } from './drawing.ts';

export interface Draft {
  readonly pack: Pack;
  /** The index of the level on the board. */
  readonly selected: number;
}

const MAX_UNDO_STEPS = 200;

export function blankDraft(): Draft {
  return { pack: [blankLevel()], selected: 0 };
}

export class Work {
  private readonly past: Draft[] = [];
  private future: Draft[] = [];
  private readonly listeners: (() => void)[] = [];
  private lastSeries: string | undefined;

  constructor(public draft: Draft = blankDraft()) {}

  get pack(): Pack {
    return this.draft.pack;
  }

  get selected(): number {
    return this.draft.selected;
  }

  get level(): Level {
    return this.pack[this.selected];
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  select(index: number): void {
    this.show({ pack: this.pack, selected: clamp(index, 0, this.pack.length - 1) });
  }

  /** Changes in a row that name the same series, such as the letters of a name, are undone as one. */
  changeLevel(level: Level, series?: string): void {
    if (!isSameLevel(level, this.level)) this.splice(this.selected, 1, [level], this.selected, series);
  }

  rename(name: string): void {
    this.changeLevel({ ...this.level, name: cleanName(name.slice(0, MAX_NAME_LENGTH)) }, 'name');
  }

  addBlank(): void {
    this.splice(this.pack.length, 0, [blankLevel()]);
  }

  /** Adds levels at the end, or in place of a lone blank one. Throws when the pack would be too long. */
  add(levels: Pack): void {
    const isBlank = this.pack.length === 1 && isSameLevel(this.level, blankLevel());
    if (isBlank) this.splice(0, 1, levels);
    else this.splice(this.pack.length, 0, levels);
  }

  duplicate(): void {
    this.splice(this.selected + 1, 0, [{ ...this.level }]);
  }

  /** A pack is never empty, so its only level leaves a blank one. */
  remove(): void {
    if (this.pack.length === 1) this.replace(blankDraft());
    else this.splice(this.selected, 1, [], Math.min(this.selected, this.pack.length - 2));
  }

  moveBy(step: -1 | 1): void {
    const { pack, selected } = this;
    const first = Math.min(selected, selected + step);
    if (pack[selected + step]) this.splice(first, 2, [pack[first + 1], pack[first]], selected + step);
  }

  replace(draft: Draft, series?: string): void {
    if (series === undefined || series !== this.lastSeries) this.past.push(this.draft);
    if (this.past.length > MAX_UNDO_STEPS) this.past.shift();
    this.future = [];
    this.show(draft, series);
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: Draft[], to: Draft[]): void {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    this.show(draft);
  }

  private splice(start: number, removed: number, added: Pack, selected = start, series?: string): void {
    const pack = [...this.pack.slice(0, start), ...added, ...this.pack.slice(start + removed)];
    checkLevelCount(pack.length);
    this.replace({ pack, selected }, series);
  }

  private show(draft: Draft, series?: string): void {
    this.draft = draft;
    this.lastSeries = series;
    for (const listener of this.listeners) listener();
  }
}
