// Finds the lines whose share of the heap only grows.
import type { Holder, Line } from './heap-watch.ts';

export interface Leak {
  readonly line: Line;
  readonly isList: boolean;
  /** Of all that grew with it, such as the list's items. */
  readonly bytesPerTick: number;
}

interface Growth {
  bytes: number;
  rises: number;
  lastRise: number;
  isList: boolean;
}

/** A score's text gains a digit now and then, and that is no leak. */
const LEAST_RISES = 8;
/** What has not grown in the last part of a launch has found its size. */
const LAST_PART = 0.25;

export class LeakFinder {
  private readonly leaks = new Map<Line, Leak>();
  /** Lines that have been seen to give room back, or to stop growing. */
  private readonly bounded = new Set<Line>();
  private readonly growths = new Map<Line, Growth>();
  private ticks = 0;

  /** `holders` are those between two ticks. */
  note(holders: readonly Holder[]): void {
    this.ticks++;
    const held = new Map(holders.map((holder) => [holder.line, holder]));
    for (const [line, { bytes }] of this.growths)
      if ((held.get(line)?.filledBytes ?? 0) < bytes) this.bounded.add(line);
    for (const { line, filledBytes: bytes, isList } of holders) {
      const growth = line && this.growths.get(line);
      if (line && bytes > (growth?.bytes ?? 0))
        this.growths.set(line, { bytes, rises: (growth?.rises ?? 0) + 1, lastRise: this.ticks, isList });
    }
  }

  /** A launch empties the heap, which is no credit to the game. */
  endLaunch(): void {
    const risen = [...this.growths].filter(([line, { rises }]) => rises >= LEAST_RISES && !this.bounded.has(line));
    const growing = risen.filter(([, { lastRise }]) => lastRise > this.ticks * (1 - LAST_PART));
    const bytesPerTick = growing.reduce((total, [, { bytes }]) => total + bytes, 0) / this.ticks;
    for (const [line] of risen) if (!growing.some(([other]) => other === line)) this.bounded.add(line);
    for (const [line, { isList }] of growing) this.leaks.set(line, { line, isList, bytesPerTick });
    this.growths.clear();
    this.ticks = 0;
  }

  /** Where a list is among them, the other lines most likely make its items. */
  found(): Leak[] {
    const leaks = [...this.leaks.values()].filter(({ line }) => !this.bounded.has(line));
    return leaks.some(({ isList }) => isList) ? leaks.filter(({ isList }) => isList) : leaks;
  }
}
