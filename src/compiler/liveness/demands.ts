import type { Frame } from '../analysis/frame.ts';

/** How much is wanted of a value that may be `undefined`. */
export enum Demand {
  None,
  /** It goes straight into arithmetic or the like, where a checked run makes sure that it is defined. */
  Used,
  /** It is stored or passed on, so reading it must do no harm, but any value may stand for `undefined`. */
  Kept,
  /** It is tested or compared. */
  Noticed,
}

/** What is wanted of each holder of values. It only grows, and a frame that asked is pruned again when it does. */
export class Demands {
  readonly pending = new Set<Frame>();
  private readonly levels = new Map<object, Demand>();
  private readonly askers = new Map<object, Set<Frame>>();
  private readonly frames = new Map<Frame, { readonly isCalled: object; readonly hasEffects: object }>();

  of(holder: object, asker?: Frame): Demand {
    if (asker) this.askers.set(holder, (this.askers.get(holder) ?? new Set()).add(asker));
    return this.levels.get(holder) ?? Demand.None;
  }

  raise(holder: object, level: Demand): void {
    if (level <= this.of(holder)) return;
    this.levels.set(holder, level);
    for (const frame of this.askers.get(holder) ?? []) this.pending.add(frame);
  }

  call(frame: Frame): void {
    this.raise(this.keysOf(frame).isCalled, Demand.Used);
  }

  isCalled(frame: Frame): boolean {
    return this.of(this.keysOf(frame).isCalled, frame) !== Demand.None;
  }

  noteEffect(frame: Frame): void {
    this.raise(this.keysOf(frame).hasEffects, Demand.Used);
  }

  hasEffects(frame: Frame, asker?: Frame): boolean {
    return this.of(this.keysOf(frame).hasEffects, asker) !== Demand.None;
  }

  /** A frame is pruned for the first time when it is first asked about. */
  private keysOf(frame: Frame): { readonly isCalled: object; readonly hasEffects: object } {
    const keys = this.frames.get(frame) ?? { isCalled: {}, hasEffects: {} };
    if (!this.frames.has(frame)) this.pending.add(frame);
    this.frames.set(frame, keys);
    return keys;
  }
}
