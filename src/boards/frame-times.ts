// How long real firmware takes over its frames on an emulated AVR, and in which of the author's functions.
import { basename } from 'node:path';
import { roleOf } from '../compiler/program.ts';
import type { MemoryOwner } from '../compiler/report.ts';
import { MARK_SHOWN, MARK_TICK } from '../drivers/hardware.ts';
import { CYCLES_PER_MILLISECOND, VirtualAvr } from '../emulator/avr.ts';
import { CYCLES_PER_SAMPLE, Profiler } from '../emulator/profiler.ts';
import type { VirtualBoard } from '../emulator/virtual-board.ts';
import { TICKS_PER_SECOND } from '../runtime/tick-clock.ts';
import type { BuiltFirmware } from './build.ts';
import { runTool } from './toolchain.ts';

const FUNCTIONS_NAMED = 3;
const LEAST_MILLISECONDS = 0.05;
/** Windows takes a command of about 32,000 characters. */
const ADDRESSES_A_COMMAND = 4000;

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
  /** Costliest first. Only avr-gcc's images say whose code is where. */
  readonly functions: readonly FunctionTime[];
}

/** Times the frames after the first, which has to set the panel up. */
export class FrameTimer {
  private readonly profiler = new Profiler();
  private readonly total = { frames: 0, ticks: 0, cycles: 0, wireCycles: 0, worstCycles: 0 };
  private last: { cycles: number; wireCycles: number } | undefined;
  private ticksUnshown = 0;

  constructor(private readonly board: VirtualAvr) {}

  /** Only the AVR's emulator counts cycles. */
  static of(board: VirtualBoard): FrameTimer | undefined {
    return board instanceof VirtualAvr ? new FrameTimer(board) : undefined;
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

  /** The build's files must still be there. */
  async report(built: BuiltFirmware): Promise<FrameReport | undefined> {
    const times = this.times();
    const elf = built.files.find((file) => basename(file) === 'firmware.elf');
    return times && { ...times, functions: elf ? await this.costliest(built, elf) : [] };
  }

  private async costliest(built: BuiltFirmware, elf: string): Promise<FunctionTime[]> {
    const samples = [...this.profiler.samples.values()];
    const symbols = await symbolsAt(elf, [...new Set(samples.flatMap(({ addresses }) => addresses))]);
    const owners = authorsFunctions(built);
    const byName = new Map<string, FunctionTime>();
    for (const { addresses, count } of samples) {
      const symbol = addresses.flatMap((address) => symbols.get(address) ?? []).find((each) => owners.has(each));
      const owner = symbol && owners.get(symbol);
      if (!owner) continue;
      const milliseconds = (count * CYCLES_PER_SAMPLE) / CYCLES_PER_MILLISECOND / this.total.frames;
      const known = byName.get(owner.name) ?? { ...owner, milliseconds: 0 };
      byName.set(owner.name, { ...known, milliseconds: known.milliseconds + milliseconds });
    }
    const costly = [...byName.values()].filter(({ milliseconds }) => milliseconds >= LEAST_MILLISECONDS);
    return costly.sort((a, b) => b.milliseconds - a.milliseconds).slice(0, FUNCTIONS_NAMED);
  }
}

/** By their symbols. */
function authorsFunctions({ compilation, c }: BuiltFirmware): Map<string, MemoryOwner> {
  return new Map(
    [...c.symbols].flatMap(([thing, symbol]) => {
      const owner = compilation.owners.get(thing);
      return owner?.place && ['author', 'game'].includes(roleOf(owner.place.file)) ? [[symbol, owner] as const] : [];
    }),
  );
}

/** The function at each address, and then those into which the C compiler has merged it. */
async function symbolsAt(elf: string, addresses: readonly number[]): Promise<Map<number, string[]>> {
  const symbols = new Map<number, string[]>();
  for (let start = 0; start < addresses.length; start += ADDRESSES_A_COMMAND) {
    const asked = addresses.slice(start, start + ADDRESSES_A_COMMAND).map((address) => address.toString(16));
    const answer = await runTool('avr-addr2line', ['--addresses', '--functions', '--inlines', '-e', elf, ...asked]);
    // An address is followed by pairs of lines: a function, and its place in the C.
    for (const entry of answer.split(/^0x/m).slice(1)) {
      const [address, ...lines] = entry.trim().split(/\r?\n/);
      const names = lines.filter((_, index) => index % 2 === 0).map((name) => name.split('.')[0]);
      symbols.set(Number.parseInt(address, 16), names);
    }
  }
  return symbols;
}
