// How long real firmware takes over its frames on an emulated AVR, and in which of the author's functions.
import { roleOf } from '../compiler/program.ts';
import type { MemoryOwner } from '../compiler/report.ts';
import { MARK_SHOWN, MARK_TICK } from '../drivers/hardware.ts';
import { CYCLES_PER_MILLISECOND, VirtualAvr } from '../emulator/avr.ts';
import { CYCLES_PER_SAMPLE, Profiler } from '../emulator/profiler.ts';
import type { VirtualBoard } from '../emulator/virtual-board.ts';
import { TICKS_PER_SECOND } from '../runtime/tick-clock.ts';
import type { CodeOwners } from './code-owners.ts';

const FUNCTIONS_NAMED = 3;
const LEAST_MILLISECONDS = 0.05;

/** Times are in milliseconds. A frame's is all for which the CPU or the bus was busy since the frame before. */
export interface FrameTimes {
  readonly mean: number;
  readonly worst: number;
  /** The part of the mean for which the bus was busy. The rest is the CPU's alone. */
  readonly bus: number;
  readonly perSecond: number;
}

/** A function's time in a frame is with the kit and the library that it calls, but without the author's other functions. */
export interface FunctionTime extends MemoryOwner {
  readonly milliseconds: number;
}

export interface FrameReport extends FrameTimes {
  /** Costliest first. */
  readonly functions: readonly FunctionTime[];
}

/** Times the frames after the first, which has to set the panel up. */
export class FrameTimer {
  private readonly profiler: Profiler;
  private readonly total = { frames: 0, ticks: 0, cycles: 0, wireCycles: 0, worstCycles: 0 };
  private last: { cycles: number; wireCycles: number } | undefined;
  private ticksUnshown = 0;

  constructor(
    private readonly board: VirtualAvr,
    private readonly owners?: CodeOwners,
  ) {
    this.profiler = new Profiler(owners?.tailCalls);
  }

  /** Only the AVR's emulator counts cycles. */
  static of(board: VirtualBoard, owners: CodeOwners): FrameTimer | undefined {
    return board instanceof VirtualAvr ? new FrameTimer(board, owners) : undefined;
  }

  /** All the time that has been timed. */
  get milliseconds(): number {
    return this.total.cycles / CYCLES_PER_MILLISECOND;
  }

  /** Call it with each mark that the board makes. */
  note(mark: number): void {
    if (mark === MARK_TICK) this.ticksUnshown++;
    if (mark !== MARK_SHOWN) return;
    const { board, total, last } = this;
    const now = { cycles: board.busyCycles, wireCycles: board.wireCycles };
    if (last) {
      total.frames++;
      total.ticks += this.ticksUnshown;
      total.cycles += now.cycles - last.cycles;
      total.wireCycles += now.wireCycles - last.wireCycles;
      total.worstCycles = Math.max(total.worstCycles, now.cycles - last.cycles);
    }
    board.profiler = this.profiler;
    this.last = now;
    this.ticksUnshown = 0;
  }

  times(): FrameTimes | undefined {
    const { frames, ticks, wireCycles, worstCycles } = this.total;
    if (frames === 0) return undefined;
    return {
      mean: this.milliseconds / frames,
      worst: worstCycles / CYCLES_PER_MILLISECOND,
      bus: wireCycles / CYCLES_PER_MILLISECOND / frames,
      perSecond: (TICKS_PER_SECOND * frames) / ticks,
    };
  }

  async report(): Promise<FrameReport | undefined> {
    const times = this.times();
    return times && { ...times, functions: await this.costliest() };
  }

  private async costliest(): Promise<FunctionTime[]> {
    const samples = [...this.profiler.samples.values()];
    const owners = await this.owners?.at([...new Set(samples.flatMap(({ addresses }) => addresses))]);
    const byName = new Map<string, FunctionTime>();
    for (const { addresses, count } of samples) {
      const owner = addresses.flatMap((address) => owners?.get(address) ?? []).find(isAuthors);
      if (!owner) continue;
      const milliseconds = (count * CYCLES_PER_SAMPLE) / CYCLES_PER_MILLISECOND / this.total.frames;
      const known = byName.get(owner.name) ?? { ...owner, milliseconds: 0 };
      byName.set(owner.name, { ...known, milliseconds: known.milliseconds + milliseconds });
    }
    const costly = [...byName.values()].filter(({ milliseconds }) => milliseconds >= LEAST_MILLISECONDS);
    return costly.sort((a, b) => b.milliseconds - a.milliseconds).slice(0, FUNCTIONS_NAMED);
  }
}

function isAuthors({ place }: MemoryOwner): boolean {
  return place !== undefined && ['author', 'game'].includes(roleOf(place.file));
}
