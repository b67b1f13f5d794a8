// The run-time part of a checked run, which instrumented code calls. It uses no Node API, so it runs in a page too.
import type { Diagnostic, Message } from '../diagnostics.ts';
import { I32, U32 } from '../intervals.ts';
import { Places } from '../rewriting/places.ts';
import { PlayWatcher } from '../rewriting/play-watcher.ts';
import { FAULTS, GameFault } from './faults.ts';
import { RoundCounter } from './round-counter.ts';

/** What a check is about: a stretch of one line, and the name of what is stored or used there. */
export type Site = readonly [file: number, line: number, column: number, length: number, name: string];

export interface SiteTable {
  readonly files: readonly { readonly path: string; readonly lines: readonly string[]; readonly isKit: boolean }[];
  readonly sites: readonly Site[];
}

const NOWHERE = -1;

/** What is known of a term of a chain of `+`, `-` and `*`. Only a `u32` can hold one of its leaves: */
const UNSIGNED = 1;
/** It has a leaf that no integer can hold, so a board computes it as a float: */
const FLOAT = 2;

/** Each check hands its value back. A site is an index into the table. */
export class Checks extends PlayWatcher {
  readonly places = new Places();
  /** 1 for each site of a statement or a branch that has run, in play or not. */
  readonly reached: Uint8Array;
  /** Lets the game go on past a broken promise, as it would unchecked. */
  isLenient = false;
  /** The first broken promise of a lenient run. */
  passedOver: Diagnostic | undefined;
  /** The innermost call or statement of the author's that is running. */
  private current = NOWHERE;
  /** What `current` was when each of the running calls began. */
  private readonly callers: number[] = [];
  /** It is kept in case the game catches it. */
  private fault: GameFault | undefined;
  private readonly loops = new RoundCounter();
  /** Lengths, dividends and the terms of chains, each until the check that needs it. */
  private readonly held: number[] = [];
  private readonly heldLists: (readonly unknown[])[] = [];
  /** The lists that got their first item by a store at index 0. */
  private readonly filledByIndex = new WeakSet<object>();
  /** Of all levels, since a world may load any, and one that has no thorns is still asked for them. */
  private readonly tileNames = new Set<string>();
  private hasMetOwnFont = false;

  constructor(readonly table: SiteTable) {
    super();
    this.reached = new Uint8Array(table.sites.length);
  }

  at(site: number): void {
    this.current = site;
    this.reached[site] = 1;
  }

  branch(site: number): void {
    this.reached[site] = 1;
  }

  /** Begins a round of a loop. */
  round(site: number): void {
    if (this.isLive && this.loops.isOver()) this.stop(site, FAULTS.endless(this.loops.rounds));
  }

  /** A call is written `leave(enter(site), call())`. */
  enter(site: number): number {
    if (!this.isLive) return NOWHERE;
    const depth = this.callers.push(this.current) - 1;
    this.current = site;
    return depth;
  }

  leave<Result>(depth: number, result: Result): Result {
    if (depth === NOWHERE) return result;
    while (this.callers.length > depth) this.current = this.callers.pop() ?? NOWHERE;
    return result;
  }

  /** For a place with an `Int` type. `step` is what `x++` or `x--` adds to the value that it gives. */
  store<Value>(value: Value, low: number, high: number, site: number, step = 0): Value {
    const stored = typeof value === 'number' ? value + step : value;
    if (this.isLive && !fitsInt(stored, low, high)) this.fail(site, FAULTS.store(this.nameAt(site), stored, low, high));
    return value;
  }

  /** For a place whose type also allows `null` or `undefined`. */
  storeOptional<Value>(value: Value, low: number, high: number, site: number, step = 0): Value {
    return value === undefined || value === null ? value : this.store(value, low, high, site, step);
  }

  /** For a new list, or a list of them, whose items have an `Int` type. */
  storeItems<Value>(value: Value, low: number, high: number, site: number, isOptional: 0 | 1): Value {
    if (!this.isLive || !Array.isArray(value)) return value;
    // `forEach` passes over the holes of `new Array(n)`.
    value.forEach((item) => {
      if (Array.isArray(item)) this.storeItems(item, low, high, site, isOptional);
      else if (isOptional) this.storeOptional(item, low, high, site);
      else this.store(item, low, high, site);
    });
    return value;
  }

  /** For a field that is copied from another object, which may lack it. */
  storeField<Value>(value: Value, name: keyof Value, low: number, high: number, site: number): Value {
    if (this.isLive) this.storeOptional(value?.[name], low, high, site);
    return value;
  }

  /** A target in a pattern is written `into((value) => (x = store(value, …))).value`. */
  into(assign: (value: unknown) => void): object {
    return Object.defineProperty({}, 'value', { set: assign });
  }

  /** A bad argument is the caller's fault. */
  argument(value: unknown, low: number, high: number, site: number): void {
    if (!this.isLive || fitsInt(value, low, high)) return;
    this.fail(this.current === NOWHERE ? site : this.current, FAULTS.argument(this.nameAt(site), value, low, high));
  }

  /** For a value that is computed with, or whose fields or items are needed. */
  present<Value>(value: Value, site: number): Value {
    const isAbsent = value === undefined || value === null || Number.isNaN(value);
    if (isAbsent && this.isLive) this.fail(site, FAULTS.absent(this.nameAt(site), value));
    return value;
  }

  /** For a value that is turned into text. A board shows `null`, and has no word for `undefined`. */
  shown<Value>(value: Value, site: number): Value {
    if (value === undefined && this.isLive) this.fail(site, FAULTS.undefinedAsText(this.nameAt(site)));
    return value;
  }

  /** An element that must exist is written `hold(items)[index(position, site)]`. */
  hold<Items extends ArrayLike<unknown>>(items: Items): Items {
    if (this.isLive) this.held.push(items?.length);
    return items;
  }

  index(position: number, site: number): number {
    if (!this.isLive) return position;
    const length = this.take();
    this.position(position, site);
    if (position < 0 || position >= length) this.fail(site, FAULTS.index(this.nameAt(site), position, length));
    return position;
  }

  /** A store that may make a list longer is written `holdList(items)[slot(position, site, isAtLength)]`. */
  holdList<Items extends readonly unknown[]>(items: Items): Items {
    if (this.isLive) this.heldLists.push(items);
    return items;
  }

  /** A board gives room to grow only to a list that can be empty, or where the index is written `items.length`. */
  slot(position: number, site: number, isAtLength: 0 | 1): number {
    if (!this.isLive) return position;
    const items = this.heldLists.pop() as readonly unknown[];
    if (position !== items?.length) {
      this.hold(items);
      return this.index(position, site);
    }
    if (position === 0) this.filledByIndex.add(items);
    if (!isAtLength && !this.filledByIndex.has(items)) this.fail(site, FAULTS.appending(this.nameAt(site), position));
    return position;
  }

  /** For an index that may be past either end. */
  position(position: number, site: number): number {
    if (this.isLive && typeof position === 'number' && !Number.isInteger(position)) {
      this.fail(site, FAULTS.fractionalIndex(this.nameAt(site), position));
    }
    return position;
  }

  /** For a result that can be NaN. */
  number(value: number, site: number): number {
    if (Number.isNaN(value) && this.isLive) this.fail(site, FAULTS.notANumber());
    return value;
  }

  divisor(value: number, site: number): number {
    if (this.isLive && value === 0) this.fail(site, FAULTS.divisionByZero());
    return value;
  }

  /** A division that is rounded at once is written `dividend(a) / quotient(b, site)`. */
  dividend(value: number): number {
    if (this.isLive) this.held.push(value);
    return value;
  }

  quotient(divisor: number, site: number): number {
    if (!this.isLive) return divisor;
    const dividend = this.take();
    const quotient = this.number(dividend / this.divisor(divisor, site), site);
    // Of signed whole numbers, only -2³¹ / -1 does not fit.
    if ((kindOf(dividend) | kindOf(divisor)) & FLOAT || dividend === I32.low) this.rounded(quotient, site);
    return divisor;
  }

  /** For a number that becomes a whole one. */
  rounded(value: number, site: number, high = I32.high): number {
    if (this.isLive && (value < I32.low || value > high)) this.fail(site, FAULTS.tooLargeToRound(value));
    return value;
  }

  /** For an operand of a bit operator. */
  bits(value: number, site: number): number {
    return this.rounded(this.present(value, site), site, U32.high);
  }

  /** For `x++` and `x--` of a plain number. */
  counted(value: number, site: number, step: number): number {
    const counted = value + step;
    if (!this.isLive) return value;
    if (Number.isNaN(counted)) this.fail(site, FAULTS.absent(this.nameAt(site), undefined));
    const isOver = counted === I32.high + 1 || counted === U32.high + 1 || counted === I32.low - 1;
    if (isOver) this.fail(site, FAULTS.beyond32Bits(counted));
    return value;
  }

  /** The chain `a * b + c` is written `whole(link(link(leaf(a) * leaf(b)) + leaf(c)))`, each with its site. */
  leaf(value: number, site: number): number {
    if (this.isLive) this.held.push(this.present(value, site), kindOf(value));
    return value;
  }

  link(value: number, site: number): number {
    if (!this.isLive) return value;
    const rightKind = this.take();
    const right = this.take();
    const leftKind = this.take();
    const left = this.take();
    const kind = leftKind | rightKind;
    if (kind & FLOAT) {
      this.requireFit(left, leftKind, site);
      this.requireFit(right, rightKind, site);
    } else if (Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      // Past 2⁵³ JavaScript rounds the low bits away, and a board keeps them.
      this.fail(site, FAULTS.rounded());
    }
    this.held.push(this.number(value, site), kind);
    return value;
  }

  /** Ends a chain whose whole value is needed. */
  whole(value: number, site: number): number {
    if (this.isLive) this.requireFit(this.number(value, site), this.takeKind(), site);
    return value;
  }

  /** Ends a chain of which only the low 32 bits are needed, or which another check tests. */
  wrapping(value: number, site: number): number {
    if (this.isLive && this.takeKind() & FLOAT) this.rounded(this.number(value, site), site);
    return value;
  }

  /** A power is written `power(leaf(a) ** leaf(b), site)`. */
  power(value: number, site: number): number {
    if (this.isLive) this.requireFit(this.number(value, site), this.takeKind() | this.takeKind() | UNSIGNED, site);
    return value;
  }

  /** For the tiles of each level that is made. */
  madeTiles<Tiles extends { readonly names: readonly string[] }>(tiles: Tiles): Tiles {
    for (const name of tiles.names) this.tileNames.add(name);
    return tiles;
  }

  tileName(name: string, site: number): string {
    if (this.isLive && !this.tileNames.has(name)) this.fail(site, FAULTS.unknownTile(name, [...this.tileNames]));
    return name;
  }

  /** For a character that is painted. In a game with only the standard font, the compiler finds what that lacks. */
  glyph(code: number, font: { has(character: string): boolean }, isOwn: 0 | 1): number {
    this.hasMetOwnFont ||= isOwn === 1;
    if (!this.isLive || !this.hasMetOwnFont || this.current === NOWHERE) return code;
    const character = String.fromCharCode(code);
    if (!font.has(character)) this.fail(this.current, FAULTS.missingGlyph(character));
    return code;
  }

  protected override play(work: () => void): void {
    this.current = NOWHERE;
    this.fault = undefined;
    this.loops.reset();
    this.callers.length = 0;
    this.held.length = 0;
    this.heldLists.length = 0;
    try {
      super.play(work);
    } catch (error) {
      if (this.current === NOWHERE) throw error;
      if (!this.fault) this.explain(error);
    }
    if (this.fault) throw this.fault;
  }

  private explain(error: unknown): never {
    const text = String(error);
    if (/^RangeError: Maximum call stack|^InternalError: too much recursion/.test(text)) {
      this.stop(commonest(this.callers) ?? this.current, FAULTS.endlessRecursion());
    }
    // The engine's own words would quote the instrumented text.
    const callee = /^TypeError: (?!undefined ).* is not a function/.test(text) && this.nameAt(this.current);
    this.stop(this.current, callee ? FAULTS.notAFunction(callee) : FAULTS.thrown(error));
  }

  /** A board works with a sign whenever any leaf could ever be negative, unless a leaf is beyond what a sign allows. */
  private requireFit(value: number, kind: number, site: number): void {
    const highest = kind & UNSIGNED ? U32.high : I32.high;
    if (!(kind & FLOAT) && (value < I32.low || value > highest)) this.fail(site, FAULTS.beyond32Bits(value));
  }

  private take(): number {
    return this.held.pop() as number;
  }

  /** Of the last term, whose value is not needed. */
  private takeKind(): number {
    const kind = this.take();
    this.take();
    return kind;
  }

  private nameAt(site: number): string {
    return this.table.sites[site][4];
  }

  private fail(site: number, message: Message): void {
    if (!this.isLenient) this.stop(site, message);
    this.passedOver ??= this.locate(site, message);
  }

  private stop(site: number, message: Message): never {
    this.fault ??= new GameFault(this.locate(site, message));
    throw this.fault;
  }

  private locate(site: number, message: Message): Diagnostic {
    const { files, sites } = this.table;
    const isInKit = files[sites[site][0]].isKit && this.current !== NOWHERE;
    const [file, line, column, length] = sites[isInKit ? this.current : site];
    const { path, lines } = files[file];
    const place = { file: path, line, column, length, lineText: lines[line - 1] };
    return { ...(isInKit ? FAULTS.insideKit(message) : message), ...place };
  }
}

/** A value of another kind is in a union with the `Int`. */
function fitsInt(value: unknown, low: number, high: number): boolean {
  if (typeof value !== 'number') return value !== undefined && value !== null;
  return value >= low && value <= high && Number.isInteger(value);
}

function kindOf(value: number): number {
  if (typeof value !== 'number' || (value | 0) === value) return 0;
  return value >>> 0 === value ? UNSIGNED : FLOAT;
}

function commonest(sites: readonly number[]): number | undefined {
  const counts = new Map<number, number>();
  for (const site of sites) if (site !== NOWHERE) counts.set(site, (counts.get(site) ?? 0) + 1);
  const [site, count] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return count > 1 ? site : undefined;
}
