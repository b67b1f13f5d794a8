// The pack being edited in this tab, and this tab's history. Every change can be undone, whether to a level or to the list.
import { checkLevelCount, cleanName, type Level, MAX_NAME_LENGTH, type Pack } from '../../games/maze/formats/level.ts';
import {
  type Draft,
  deletedFrom,
  type Entry,
  inPack,
  isSameDraft,
  merge,
  newEntry,
  tidied,
  withDeleted,
  withLatestDeleted,
  withRestored,
} from './draft.ts';
import { blankLevel, clamp, isSameLevel } from './drawing.ts';

/** The way back from a change, or forward again. */
interface Step {
  readonly from: Draft;
  readonly to: Draft;
  /** The id of the level that is on the board afterwards. */
  readonly showing: string;
  /** The time of the deletion that it takes back, if it does. */
  readonly deletion?: number;
}

const MAX_UNDO_STEPS = 200;

export class Work {
  draft: Draft = [];
  /** Never empty: a blank level stands in for none. */
  pack: Pack = [];
  /** The index of the level on the board. */
  selected = 0;
  private entries: readonly Entry[] = [];
  private readonly past: Step[] = [];
  private future: Step[] = [];
  private listeners: ((hasDraftChanged: boolean) => void)[] = [];
  private blockedListeners: (() => void)[] = [];
  private lastSeries: string | undefined;

  constructor(draft: Draft = []) {
    this.show(draft);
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

  /** The time of the deletion that Undo would take back, if that is what it would do. */
  get lastDeletion(): number | undefined {
    return this.past.at(-1)?.deletion;
  }

  private get entry(): Entry {
    return this.entries[this.selected];
  }

  /** The draft with the level that stands in for an empty pack. */
  private get whole(): Draft {
    return this.draft.includes(this.entry) ? this.draft : [...this.draft, this.entry];
  }

  /** Also hears when another level is chosen. */
  onChange(listener: (hasDraftChanged: boolean) => void): void {
    this.listeners.push(listener);
  }

  /** Hears of an undo or a redo that did nothing, because another tab has since changed the same thing. */
  onBlocked(listener: () => void): void {
    this.blockedListeners.push(listener);
  }

  /** The work outlives the page that shows it. */
  dropListeners(): void {
    this.listeners = [];
    this.blockedListeners = [];
  }

  select(index: number): void {
    this.show(this.draft, this.entries[clamp(index, 0, this.pack.length - 1)].id);
  }

  /** Changes in a row that name the same series, such as the letters of a name, are undone as one. */
  changeLevel(level: Level, series?: string): void {
    if (isSameLevel(level, this.level)) return;
    const { whole, entry } = this;
    const changed = whole.map((each) => (each === entry ? { ...entry, level } : each));
    const begun = series !== undefined && series === this.lastSeries ? this.past.pop() : undefined;
    this.change(changed, entry.id, { to: begun?.to ?? whole });
    this.lastSeries = series;
  }

  rename(name: string): void {
    this.changeLevel({ ...this.level, name: cleanName(name.slice(0, MAX_NAME_LENGTH)) }, 'name');
  }

  addBlank(): void {
    this.insert(this.whole, [blankLevel()]);
  }

  /** Adds levels at the end, or in place of a lone blank one. Throws when the pack would be too long. */
  add(levels: Pack): void {
    this.insert(this.draft, levels);
  }

  duplicate(): void {
    const { whole } = this;
    this.insert(whole, [{ ...this.level }], whole.indexOf(this.entry) + 1);
  }

  remove(): void {
    this.delete([this.entry]);
  }

  removeAll(): void {
    this.delete(this.entries);
  }

  /** Brings back the levels that were deleted at that time. Throws when the pack would be too long. */
  restore(time: number): void {
    const first = this.draft.find(({ deletedAt }) => deletedAt === time);
    if (first) this.change(withRestored(this.draft, time), first.id);
  }

  forgetDeleted(): void {
    this.change(withLatestDeleted(this.draft, 0));
  }

  moveBy(step: -1 | 1): void {
    const { entry } = this;
    const other = this.entries[this.selected + step];
    const swapped = new Map([
      [entry, other],
      [other, entry],
    ]);
    if (other) this.change(this.draft.map((each) => swapped.get(each) ?? each));
  }

  /** Takes in what another tab did. That is no step of this tab's, and the same level stays on the board. */
  follow(draft: Draft): void {
    this.show(draft);
  }

  /** Lets Undo take back a deletion that this tab made before a reload. */
  recallDeletion(deletion: number): void {
    const first = deletedFrom(this.draft).find(({ deletedAt }) => deletedAt === deletion);
    if (first)
      this.past.push({ from: this.draft, to: withRestored(this.draft, deletion), showing: first.id, deletion });
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(steps: Step[], waysBack: Step[]): void {
    const step = steps.pop();
    if (!step) return;
    const draft = tidied(merge(step.from, step.to, this.draft));
    const isBlocked = isSameDraft(draft, this.draft);
    if (!isBlocked) waysBack.push({ from: draft, to: this.draft, showing: this.entry.id });
    this.show(draft, step.showing);
    if (isBlocked) for (const listener of this.blockedListeners) listener();
  }

  private insert(draft: Draft, levels: Pack, index = draft.length): void {
    const added = levels.map(newEntry);
    this.change([...draft.slice(0, index), ...added, ...draft.slice(index)], added[0].id);
  }

  private delete(entries: readonly Entry[]): void {
    const draft = withDeleted(this.draft, entries);
    const deletion = deletedFrom(draft).find((entry) => !this.draft.includes(entry))?.deletedAt;
    this.change(draft, undefined, { deletion });
  }

  private change(changed: Draft, showing?: string, wayBack: Partial<Step> = {}): void {
    checkLevelCount(Math.max(inPack(changed).length, 1));
    const draft = tidied(changed);
    if (isSameDraft(draft, this.draft)) return;
    this.past.push({ from: draft, to: this.draft, showing: this.entry.id, ...wayBack });
    if (this.past.length > MAX_UNDO_STEPS) this.past.shift();
    this.future = [];
    this.show(draft, showing);
  }

  /** When the level to show is gone, the one that took its place is shown. */
  private show(draft: Draft, showing = this.entry?.id): void {
    const before = this.draft;
    this.draft = tidied(draft);
    const entries = inPack(this.draft);
    this.entries = entries.length > 0 ? entries : [newEntry(blankLevel())];
    this.pack = this.entries.map(({ level }) => level);
    const index = this.entries.findIndex(({ id }) => id === showing);
    this.selected = index >= 0 ? index : Math.min(this.selected, this.pack.length - 1);
    this.lastSeries = undefined;
    for (const listener of this.listeners) listener(this.draft !== before);
  }
}
