// The run-time part of a checked run, which instrumented code calls. It uses no Node API, so it runs in a page too.
import type { Game, PixelGameDefinition } from '../../kit/game.ts';
import type { Message } from '../diagnostics.ts';
import { I32, U32 } from '../intervals.ts';
import { FAULTS, GameFault } from './faults.ts';

/** What a check is about: a stretch of one line, and the name of what is stored there. */
export type Site = readonly [file: number, line: number, column: number, length: number, name: string];

export interface SiteTable {
  readonly files: readonly { readonly path: string; readonly lines: readonly string[]; readonly isKit: boolean }[];
  readonly sites: readonly Site[];
}

const NOWHERE = -1;
/** An Uno would take seconds over this many rounds of the author's loops, in a call that has a sixtieth of one. */
const MOST_ROUNDS = 10_000_000;

/** Each check hands its value back. A site is an index into the table. */
export class Checks {
  private isLive = false;
  /** The innermost call or statement of the author's that is running. */
  private current = NOWHERE;
  private rounds = 0;
  /** Whether the chain of `+`, `-` and `*` that is being computed has a leaf that only a `u32` can hold. */
  private isUnsigned = false;
  private readonly lengths: number[] = [];

  constructor(private readonly table: SiteTable) {}

  /** The same game, with the checks live while its `start`, `update` and `draw` run. */
  watch(definition: PixelGameDefinition): PixelGameDefinition {
    return { ...definition, create: (setup) => this.watchGame(definition.create(setup)) };
  }

  at(site: number): void {
    this.current = site;
  }

  /** Begins a round of a loop. */
  round(site: number): void {
    if (this.isLive && ++this.rounds > MOST_ROUNDS) this.stop(site, FAULTS.endless(MOST_ROUNDS));
  }

  /** A call is written `leave(enter(site), call())`. */
  enter(site: number): number {
    const outer = this.current;
    this.current = site;
    return outer;
  }

  leave<Result>(outer: number, result: Result): Result {
    this.current = outer;
    return result;
  }

  /** `step` is what `x++` or `x--` adds to the value that it gives. */
  store<Value>(value: Value, low: number, high: number, site: number, step = 0): Value {
    if (this.isLive && typeof value === 'number' && !isWithin(value + step, low, high)) {
      this.stop(site, FAULTS.store(this.nameAt(site), value + step, low, high));
    }
    return value;
  }

  /** A bad argument is the caller's fault. */
  argument(value: unknown, low: number, high: number, site: number): void {
    if (this.isLive && typeof value === 'number' && !isWithin(value, low, high)) {
      this.stop(this.current === NOWHERE ? site : this.current, FAULTS.argument(this.nameAt(site), value, low, high));
    }
  }

  /** An element is written `hold(items)[index(position, site)]`. */
  hold<Items extends ArrayLike<unknown>>(items: Items): Items {
    if (this.isLive) this.lengths.push(items.length);
    return items;
  }

  index(position: number, site: number): number {
    if (!this.isLive) return position;
    const length = this.lengths.pop() ?? 0;
    if (!isWithin(position, 0, length - 1)) this.stop(site, FAULTS.index(this.nameAt(site), position, length));
    return position;
  }

  /** A pattern is written `[x, y = missing(1, site)]`. */
  missing(index: number, site: number): undefined {
    if (this.isLive) this.stop(site, FAULTS.missing(this.nameAt(site), index));
  }

  divisor(value: number, site: number): number {
    if (this.isLive && value === 0) this.stop(site, FAULTS.divisionByZero());
    return value;
  }

  /** Past 2⁵³ JavaScript rounds the low bits away, and a board keeps them. */
  exact(value: number, site: number): number {
    if (this.isLive && Math.abs(value) > Number.MAX_SAFE_INTEGER) this.stop(site, FAULTS.rounded());
    return value;
  }

  /** A chain whose whole value is needed, as in `a + b < c`, is written `whole(begin(), leaf(a) + leaf(b), site)`. */
  begin(): boolean {
    const outer = this.isUnsigned;
    this.isUnsigned = false;
    return outer;
  }

  leaf(value: number): number {
    if (value > I32.high) this.isUnsigned = true;
    return value;
  }

  /** A board works with a sign whenever any leaf could ever be negative, unless a leaf is beyond what a sign allows. */
  whole(outer: boolean, value: number, site: number): number {
    const highest = this.isUnsigned ? U32.high : I32.high;
    if (this.isLive && (value < I32.low || value > highest)) this.stop(site, FAULTS.beyond32Bits(value));
    this.isUnsigned = outer;
    return value;
  }

  private watchGame(game: Game): Game {
    for (const name of ['start', 'update', 'draw'] as const) {
      const method = game[name] as ((...values: unknown[]) => void) | undefined;
      if (!method) continue;
      const value = (...values: unknown[]): void => this.whileLive(() => method.apply(game, values));
      Object.defineProperty(game, name, { value, enumerable: false, configurable: true, writable: true });
    }
    return game;
  }

  private whileLive(work: () => void): void {
    const wasLive = this.isLive;
    if (!wasLive) {
      this.current = NOWHERE;
      this.rounds = 0;
      this.lengths.length = 0;
    }
    this.isLive = true;
    try {
      work();
    } catch (error) {
      if (error instanceof GameFault || this.current === NOWHERE) throw error;
      this.stop(this.current, FAULTS.thrown(error));
    } finally {
      this.isLive = wasLive;
    }
  }

  private nameAt(site: number): string {
    return this.table.sites[site][4];
  }

  private stop(site: number, message: Message): never {
    const { files, sites } = this.table;
    const isInKit = files[sites[site][0]].isKit && this.current !== NOWHERE;
    const [file, line, column, length] = sites[isInKit ? this.current : site];
    const { path, lines } = files[file];
    throw new GameFault({
      ...(isInKit ? FAULTS.insideKit(message) : message),
      ...{ file: path, line, column, length, lineText: lines[line - 1] },
    });
  }
}

function isWithin(value: number, low: number, high: number): boolean {
  return value >= low && value <= high && Number.isInteger(value);
}
