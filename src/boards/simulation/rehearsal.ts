// Plays compiled firmware with no board, to count its heap and to find where it would stop or leave the hosts' frames.
// Nothing in this folder uses a Node API.
import type { Message } from '../../compiler/diagnostics.ts';
import type { Procedure, Settings } from '../../compiler/low/ir.ts';
import { nodesIn } from '../../compiler/low/nodes.ts';
import type { Compilation } from '../../compiler/report.ts';
import { Trap, type Watcher } from '../../compiler/simulator/index.ts';
import { MARK_OUT_OF_HEAP, MARK_OUT_OF_STACK, MARK_THROWN } from '../../drivers/hardware.ts';
import type { PixelFrame } from '../../runtime/frame.ts';
import type { InputFrame } from '../../runtime/input-frame.ts';
import type { FirmwarePlan } from '../plan.ts';
import { compareFrames, describeDifference } from '../verify.ts';
import { HeapWatch, type Line, type Peak } from './heap-watch.ts';
import { type Leak, LeakFinder } from './leaks.ts';
import { STOPS } from './messages.ts';
import { SimulatedBoard } from './simulated-board.ts';

export interface SimulatedFirmware {
  readonly plan: FirmwarePlan;
  readonly compilation: Compilation;
  readonly settings: Settings;
}

/** Why a run could not go on. It has no line where none is to blame. */
export interface Stop extends Message {
  readonly cause: keyof typeof STOPS;
  readonly line?: Line;
}

export interface HeapUse extends Peak {
  readonly roomBytes: number;
  readonly leaks: readonly Leak[];
}

/** One run from power-on. */
export class Rehearsal {
  /** Once it is set, ticks do nothing. */
  stop: Stop | undefined;
  private readonly leaks = new LeakFinder();
  private readonly heap: HeapWatch;
  private readonly board: SimulatedBoard;
  /** The functions that recur and are running, innermost last. */
  private readonly recurring: Procedure[] = [];
  private overflowing: Line | undefined;
  private ticks = 0;

  /** Throws a `TooLargeToSimulate` for data that no AVR could address. */
  constructor(private readonly firmware: SimulatedFirmware) {
    const { compilation, plan, settings } = firmware;
    this.heap = new HeapWatch(compilation, () => this.leaks.endLaunch());
    const { watchers, onAllocation } = this.heap.hooks;
    const options = { settings, onAllocation, watchers: { ...watchers, ...this.recursionWatchers() } };
    this.board = new SimulatedBoard(compilation.program, plan, options);
    const { simulator } = this.board;
    const spare = compilation.program.globals.find(
      ({ type }) => typeof type !== 'string' && type.kind === 'array' && type.length === 'spareBytes',
    );
    if (spare) this.heap.attach(simulator.addressOf(spare), simulator.bytesAt(simulator.addressOf(spare)));
    this.run(() => this.board.boot());
  }

  /** `expected` is what the hosts show after this input, which must be one that a board can sense. */
  tick(input: InputFrame, expected?: PixelFrame): void {
    if (this.stop) return;
    this.ticks++;
    this.run(() => this.board.tick(input));
    if (this.stop) return;
    this.leaks.note(this.heap.holders());
    const shown = expected && this.board.frame();
    const difference = expected && shown && compareFrames(expected, shown);
    if (difference) this.stop = { cause: 'differs', ...STOPS.differs(describeDifference(this.ticks, difference)) };
  }

  /** Ends the run. A program with no heap gives nothing. */
  finish(): HeapUse | undefined {
    const { compilation, settings } = this.firmware;
    this.leaks.endLaunch();
    return compilation.heap && { ...this.heap.peak, roomBytes: settings.spareBytes, leaks: this.leaks.found() };
  }

  private run(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Trap)) throw error;
      this.stop = { cause: 'trapped', line: this.lineOf(error.procedure), ...STOPS.trapped(this.ticks, error.reason) };
      return;
    }
    this.heap.endTick();
    this.stop = this.stopOfMarks();
  }

  private stopOfMarks(): Stop | undefined {
    const { marks } = this.board;
    const { spareBytes, recursionLimit } = this.firmware.settings;
    if (marks.has(MARK_THROWN)) return { cause: 'thrown', ...STOPS.thrown(this.ticks) };
    if (marks.has(MARK_OUT_OF_STACK))
      return { cause: 'outOfStack', line: this.overflowing, ...STOPS.outOfStack(this.ticks, recursionLimit) };
    if (!marks.has(MARK_OUT_OF_HEAP)) return undefined;
    // The line that asks last is seldom the one that filled the heap.
    const [leak] = this.finish()?.leaks ?? [];
    const line = leak?.line ?? this.heap.peak.holders.find((holder) => holder.line)?.line ?? this.heap.asker;
    return { cause: 'outOfHeap', line, ...STOPS.outOfHeap(this.ticks, spareBytes, leak) };
  }

  private recursionWatchers(): Record<string, Watcher> {
    const { program, runtime } = this.firmware.compilation;
    const overflow = runtime.get('native.overflow');
    if (!overflow) return {};
    const recurs = ({ body = [] }: Procedure): boolean =>
      nodesIn(body).some((node) => node.kind === 'call' && node.callee === overflow);
    const follow = (procedure: Procedure): [string, Watcher] => [
      procedure.name,
      (_, run) => {
        this.recurring.push(procedure);
        try {
          run();
        } finally {
          this.recurring.pop();
        }
      },
    ];
    const blame: Watcher = (_, run) => {
      this.overflowing = this.recurring.map((procedure) => this.lineOf(procedure)).findLast(Boolean);
      run();
    };
    return { ...Object.fromEntries(program.procedures.filter(recurs).map(follow)), [overflow.name]: blame };
  }

  /** Only the games' own code has a place. */
  private lineOf(procedure: Procedure): Line | undefined {
    return this.firmware.compilation.owners.get(procedure)?.place;
  }
}

/** The highest peak of several runs, with the leaks of all. */
export function worstOf(uses: readonly (HeapUse | undefined)[]): HeapUse | undefined {
  const all = uses.flatMap((use) => use ?? []).sort((a, b) => b.bytes - a.bytes);
  const leaks = all.flatMap((use) => use.leaks).sort((a, b) => a.bytesPerTick - b.bytesPerTick);
  const fastest = new Map(leaks.map((leak) => [`${leak.line.line} ${leak.line.file}`, leak]));
  return all[0] && { ...all[0], leaks: [...fastest.values()] };
}
