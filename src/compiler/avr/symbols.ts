// Numbers that only the linker knows: the addresses of data, and the settings.
import type { Global, Setting } from '../low/ir.ts';

export interface DataSymbol {
  readonly id: number;
  readonly name: string;
  readonly space: 'ram' | 'flash' | 'setting';
  /** Without what a setting adds. */
  readonly bytes: number;
  readonly global?: Global;
  /** A local struct or array lies this far into an area that procedures share when they never run at once. */
  readonly frameOffset?: number;
  /** Whether a pointer may reach it. */
  isPointedAt?: boolean;
  /** Whether an interrupt's handler uses it, so that no read or write of it may be left out. */
  isVolatile?: boolean;
}

/** A symbol plus an offset, or one byte of that. */
export interface Relocation {
  readonly symbol: DataSymbol;
  readonly offset: number;
  readonly byte?: number;
  /** The sum is negated before the byte is taken: an AVR can only subtract a constant. */
  readonly isNegated?: boolean;
}

export type Immediate = number | Relocation;

export function keyOfImmediate(immediate: Immediate): string {
  if (typeof immediate === 'number') return `${immediate}`;
  return `${immediate.isNegated ? '-' : '+'}${immediate.symbol.id}:${immediate.offset}:${immediate.byte}`;
}

export class Symbols {
  private count = 0;
  private readonly known = new Map<Global | Setting, DataSymbol>();
  /** The bytes that did not get a register. The linker sizes it. */
  readonly spills = this.add({ name: 'spilled values', space: 'ram', bytes: 0 });
  /** Where `abandon` finds the stack of the running `attempt`. */
  readonly attemptStack = this.add({ name: 'stack of the attempt', space: 'ram', bytes: 2 });

  add(symbol: Omit<DataSymbol, 'id'>): DataSymbol {
    return { ...symbol, id: this.count++ };
  }

  ofGlobal(global: Global, bytes: () => number): DataSymbol {
    return this.once(global, () => ({ name: global.name, space: global.space, bytes: bytes(), global }));
  }

  ofSetting(setting: Setting): DataSymbol {
    return this.once(setting, () => ({ name: setting, space: 'setting', bytes: 0 }));
  }

  private once(key: Global | Setting, make: () => Omit<DataSymbol, 'id'>): DataSymbol {
    const symbol = this.known.get(key) ?? this.add(make());
    this.known.set(key, symbol);
    return symbol;
  }
}
