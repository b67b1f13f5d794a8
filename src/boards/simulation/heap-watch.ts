// Follows the heap of a simulated program: which line made each object, and which objects the collector finds in use.
import { BLOCK, MARK } from '../../compiler/library/heap.ts';
import type { Asker, SourceSpan } from '../../compiler/low/ir.ts';
import type { Compilation } from '../../compiler/report.ts';
import type { SimulatorOptions, Watcher } from '../../compiler/simulator/index.ts';

export type Line = Pick<SourceSpan, 'file' | 'line'>;

/** The objects in use that one line made. Those that a launch made have no line. */
export interface Holder {
  readonly line?: Line;
  readonly bytes: number;
  /** Without the room that lists have taken in advance. */
  readonly filledBytes: number;
  /** Whether the line makes a list longer. */
  readonly isList: boolean;
}

export interface Peak {
  readonly bytes: number;
  /** Largest first. */
  readonly holders: readonly Holder[];
}

export class HeapWatch {
  /** The most that a collection found in use, with the object that it was making room for. */
  peak: Peak;
  /** The line that asked for room last. */
  asker: Line | undefined;
  /** The innermost of the game's calls into the package that is running. */
  private entrance: Asker | undefined;
  /** The heap's bytes, which exist once the simulator does. */
  private memory: Uint8Array = new Uint8Array(0);
  private start = 0;
  /** One object for each line, so that lines can be keys. */
  private readonly lines = new Map<string, Line>();
  private readonly linesOfSpans = new Map<SourceSpan, Line>();
  // These four go by an object's offset in the heap.
  private readonly makers = new Map<number, Line | undefined>();
  private readonly filled = new Map<number, number>();
  private readonly sizes = new Map<number, number>();
  private readonly inUse = new Set<number>();
  /** Set from the start of a collection until its result has been counted. */
  private hasCollected = false;

  constructor(
    private readonly compilation: Compilation,
    private readonly onLaunch: () => void,
  ) {
    const bytes = compilation.heap?.launchBytes ?? 0;
    this.peak = { bytes, holders: bytes > 0 ? [{ bytes, filledBytes: bytes, isList: false }] : [] };
  }

  get hooks(): Pick<SimulatorOptions, 'onAllocation' | 'watchers'> {
    const named = (name: string): string => this.compilation.runtime.get(name)?.name ?? name;
    const watchers: Record<string, Watcher> = {
      [named('heap.take')]: ([size], run) => this.take(size, run),
      [named('heap.reset')]: (_, run) => this.launch(run),
      [named('heap.mark')]: ([at], run) => {
        this.inUse.add(at);
        run();
      },
      shapes_markRoots: (_, run) => {
        this.inUse.clear();
        this.hasCollected = true;
        run();
      },
      shapes_sizeAt: ([at], run) => this.sizes.set(at, run()),
    };
    return {
      watchers,
      onAllocation: (asker, operands, run) =>
        asker.role === 'entrance' ? this.enter(asker, run) : this.allocate(asker, operands, run),
    };
  }

  attach(start: number, memory: Uint8Array): void {
    this.start = start;
    this.memory = memory;
  }

  /** Counts what the collection between ticks found. */
  endTick(): void {
    this.count(0);
  }

  /** As of the latest collection, largest first. */
  holders(): Holder[] {
    const byLine = new Map<Line | undefined, Holder>();
    for (const at of this.inUse) {
      const isBlock = (this.memory[at] & (MARK - 1)) === BLOCK;
      const size = isBlock ? this.memory[at + 1] | (this.memory[at + 2] << 8) : (this.sizes.get(at) ?? 0);
      const line = this.makers.get(at);
      const { bytes = 0, filledBytes = 0, isList = false } = byLine.get(line) ?? {};
      const filled = this.filled.get(at) ?? size;
      byLine.set(line, { line, bytes: bytes + size, filledBytes: filledBytes + filled, isList: isList || isBlock });
    }
    return [...byLine.values()].sort((a, b) => b.bytes - a.bytes);
  }

  private enter(entrance: Asker, run: () => number): void {
    const outer = this.entrance;
    this.entrance = entrance;
    try {
      run();
    } finally {
      this.entrance = outer;
    }
  }

  /** A list that grows asks with its block and the bytes that it needs, and may get the same block back. */
  private allocate(asker: Asker, [, needed]: readonly number[], run: () => number): void {
    this.asker = this.lineOf(asker.role === 'inside' ? (this.entrance ?? asker) : asker);
    const at = run() - this.start;
    if (this.memory[at] !== BLOCK) return;
    // A list that a launch made belongs to the first line that makes it longer.
    this.makers.set(at, this.makers.get(at) ?? this.asker);
    this.filled.set(at, needed);
  }

  private take(size: number, run: () => number): void {
    let at: number;
    try {
      at = run();
    } finally {
      this.count(size);
    }
    this.makers.set(at, this.asker);
    this.filled.delete(at);
  }

  private launch(run: () => void): void {
    for (const known of [this.makers, this.filled, this.inUse]) known.clear();
    this.onLaunch();
    run();
  }

  private count(wanted: number): void {
    if (!this.hasCollected) return;
    this.hasCollected = false;
    const holders = this.holders();
    const bytes = holders.reduce((total, holder) => total + holder.bytes, wanted);
    if (bytes <= this.peak.bytes) return;
    const own = holders.find(({ line }) => line === this.asker);
    const asking = { filledBytes: 0, isList: false, ...own, line: this.asker, bytes: (own?.bytes ?? 0) + wanted };
    const all = wanted > 0 ? [...holders.filter((holder) => holder !== own), asking] : holders;
    this.peak = { bytes, holders: all.sort((a, b) => b.bytes - a.bytes) };
  }

  private lineOf(span: SourceSpan): Line {
    const known = this.linesOfSpans.get(span);
    if (known) return known;
    const key = `${span.line} ${span.file}`;
    const line = this.lines.get(key) ?? { file: span.file, line: span.line };
    this.lines.set(key, line);
    this.linesOfSpans.set(span, line);
    return line;
  }
}
