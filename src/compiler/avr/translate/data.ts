// The initial values of globals, as numbers and addresses at offsets.
import type { DataType, Expression, Initial, Settings } from '../../low/ir.ts';
import { AVR, Sizes } from '../../low/sizes.ts';
import { Emitter, type FlashReader } from '../ssa/emitter.ts';
import { fold } from '../ssa/fold.ts';
import { Block, constant, type Value } from '../ssa/graph.ts';
import type { DataSymbol, Symbols } from '../symbols.ts';
import { Cursor } from './cursor.ts';
import { Expressions } from './expressions.ts';

export interface Contents {
  /** With the items of a last member that has no length. */
  readonly bytes: number;
  /** By offset. Without settings, one that depends on them may not be a constant. */
  readonly cells: ReadonlyMap<number, Value>;
}

export class InitialData {
  private readonly known = new Map<DataSymbol, Contents>();
  private readonly sizes: Sizes;
  private readonly expressions: Expressions;

  constructor(symbols: Symbols, settings?: Settings) {
    this.sizes = new Sizes(AVR, settings);
    const cursor = new Cursor(new Emitter(new Block(), fold));
    this.expressions = new Expressions(cursor, { symbols, routines: new Map(), settings });
  }

  of(symbol: DataSymbol): Contents {
    let contents = this.known.get(symbol);
    if (!contents) {
      const { global } = symbol;
      const cells = new Map<number, Value>();
      if (global?.initial) this.fill(cells, 0, global.type, global.initial);
      let bytes = global ? this.sizes.of(global.type) : symbol.bytes;
      for (const [offset, { size }] of cells) bytes = Math.max(bytes, offset + size);
      contents = { bytes, cells };
      this.known.set(symbol, contents);
    }
    return contents;
  }

  /** The symbols that a symbol's initial value refers to. */
  referredToBy(symbol: DataSymbol): DataSymbol[] {
    const symbolsIn = (value: Value): DataSymbol[] => (value.symbol ? [value.symbol] : value.inputs.flatMap(symbolsIn));
    return [...this.of(symbol).cells.values()].flatMap(symbolsIn);
  }

  readonly readFlash: FlashReader = (symbol, offset, size) => {
    const cell = symbol.space === 'flash' ? this.of(symbol).cells.get(offset) : undefined;
    return cell?.op === 'constant' && cell.size === size ? constant(cell.number, size, cell.symbol) : undefined;
  };

  private fill(cells: Map<number, Value>, offset: number, type: DataType, initial: Initial): void {
    if (typeof type === 'string' || type.kind === 'pointer') {
      cells.set(offset, this.expressions.value(initial as Expression));
      return;
    }
    const itemBytes = type.kind === 'array' ? this.sizes.of(type.item) : 0;
    for (const [index, part] of (initial as readonly Initial[]).entries()) {
      if (type.kind === 'array') this.fill(cells, offset + index * itemBytes, type.item, part);
      else this.fill(cells, offset + this.sizes.offsetOf(type, type.members[index]), type.members[index].type, part);
    }
  }
}
