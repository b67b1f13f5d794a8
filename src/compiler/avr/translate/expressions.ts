// Translates the low IR's expressions and places.
import type { DataType, Expression, ExpressionOf, Global, Place, Procedure, Settings } from '../../low/ir.ts';
import { AVR, Sizes } from '../../low/sizes.ts';
import type { Emitter } from '../ssa/emitter.ts';
import { floatConstant } from '../ssa/fold-floats.ts';
import { type Access, constant, type Routine, splitAddress, Value } from '../ssa/graph.ts';
import type { DataSymbol, Symbols } from '../symbols.ts';
import type { Cursor, Join, Location } from './cursor.ts';
import { expandNative } from './natives.ts';

import { binary, compare, convert, sizeOfScalar, unary, withinRange } from './operators.ts';

const NO_SETTINGS: Settings = { spareBytes: 0, recursionLimit: 0, rootCount: 0 };
const SIZES = new Sizes();
const SIZES_WITH_ONE = (Object.keys(NO_SETTINGS) as (keyof Settings)[]).map(
  (setting) => [setting, new Sizes(AVR, { ...NO_SETTINGS, [setting]: 1 })] as const,
);
const SIZES_WITH_ALL = new Sizes(AVR, { spareBytes: 1, recursionLimit: 1, rootCount: 1 });

export interface Surroundings {
  readonly symbols: Symbols;
  readonly routines: ReadonlyMap<Procedure, Routine>;
  /** Given only to work out initial values while linking. */
  readonly settings?: Settings;
}

export function symbolOfGlobal(symbols: Symbols, global: Global): DataSymbol {
  return symbols.ofGlobal(global, () => SIZES.of(global.type));
}

export function wholeOf(symbol: DataSymbol): Location {
  const region = { symbol, start: 0, end: Number.POSITIVE_INFINITY };
  return {
    address: constant(0, 2, symbol),
    access: symbol.space === 'ram' ? { space: 'ram', region } : { space: 'flash' },
  };
}

export class Expressions {
  private readonly emit: Emitter;

  constructor(
    private readonly cursor: Cursor,
    private readonly surroundings: Surroundings,
  ) {
    this.emit = cursor.emit;
  }

  value(expression: Expression): Value {
    return withinRange(expression, this.unbounded(expression), this.emit);
  }

  branch(test: Expression, yes: Join, no: Join): void {
    if (test.kind === 'unary' && test.operator === '!') this.branch(test.operand, no, yes);
    else if (test.kind === 'logical') {
      const second = this.cursor.join();
      if (test.operator === '&&') this.branch(test.left, second, no);
      else this.branch(test.left, yes, second);
      this.cursor.open(second);
      this.branch(test.right, yes, no);
    } else {
      const value = this.value(test);
      const condition = test.type === 'bool' ? value : this.emit.not(this.emit.compare('equal', value, 0));
      this.cursor.leave('branch', condition, [yes, no]);
    }
  }

  location(place: Place): Location {
    switch (place.kind) {
      case 'local':
        return this.cursor.locations.get(place.local) as Location;
      case 'global':
        return this.inside(
          wholeOf(symbolOfGlobal(this.surroundings.symbols, place.global)),
          constant(0, 2),
          place.type,
        );
      case 'target': {
        const { type } = place.pointer;
        return { address: this.value(place.pointer), access: { space: typeof type === 'object' ? type.space : 'ram' } };
      }
      case 'member': {
        const struct = place.of.type as Extract<DataType, { kind: 'struct' }>;
        const offset = this.measure((sizes) => sizes.offsetOf(struct, place.member));
        return this.inside(this.location(place.of), offset, place.type);
      }
      case 'element': {
        const { length } = place.of.type as Extract<DataType, { kind: 'array' }>;
        const isShort = typeof length === 'number' && length < 256;
        const index = this.emit.resize(this.emit.resize(this.value(place.index), isShort ? 1 : 2), 2);
        return this.inside(
          this.location(place.of),
          this.emit.binary('multiply', index, this.sizeOf(place.type)),
          place.type,
        );
      }
    }
  }

  sizeOf(type: DataType): Value {
    return this.measure((sizes) => sizes.of(type));
  }

  private inside({ address, access }: Location, offset: Value, type: DataType): Location {
    const outer = splitAddress(address);
    // Constants stay outermost, where they become the displacement of a load or a store.
    const sum =
      outer.base && offset.op !== 'constant'
        ? this.emit.binary('add', this.emit.binary('add', outer.base, offset), outer.offset)
        : this.emit.binary('add', address, offset);
    return { address: sum, access: narrowedAccess(access, sum, type) };
  }

  /** A number of bytes, which may grow in step with the settings. */
  private measure(bytesFor: (sizes: Sizes) => number): Value {
    const { settings, symbols } = this.surroundings;
    if (settings) return constant(bytesFor(new Sizes(AVR, settings)), 2);
    const fixed = bytesFor(SIZES);
    if (bytesFor(SIZES_WITH_ALL) === fixed) return constant(fixed, 2);
    return SIZES_WITH_ONE.reduce(
      (total, [setting, sizes]) => {
        const part = this.emit.binary('multiply', constant(0, 2, symbols.ofSetting(setting)), bytesFor(sizes) - fixed);
        return this.emit.binary('add', total, part);
      },
      constant(fixed, 2),
    );
  }

  /** Those with calls go first, so that the others need not be kept across the calls. */
  private values(operands: readonly Expression[]): Value[] {
    const early = operands.map((operand, index) => (index > 0 && mayCall(operand) ? this.value(operand) : undefined));
    return operands.map((operand, index) => early[index] ?? this.value(operand));
  }

  private unbounded(expression: Expression): Value {
    const { cursor, emit } = this;
    const size = sizeOfScalar(expression.type);
    switch (expression.kind) {
      case 'number':
        return expression.type === 'f32' ? floatConstant(expression.value) : constant(expression.value, size);
      case 'load':
        return this.load(expression.place, size, expression.type === 'bool');
      case 'addressOf': {
        const { address, access } = this.location(expression.place);
        if (access.region) access.region.symbol.isPointedAt = true;
        return address;
      }
      case 'unary':
        return unary(expression, this.value(expression.operand), cursor);
      case 'binary':
        return binary(expression, this.values([expression.left, expression.right]), cursor);
      case 'compare':
        return compare(expression, this.values([expression.left, expression.right]), emit);
      case 'convert':
        return convert(expression, this.value(expression.operand), emit);
      case 'logical': {
        const test = (yes: Join, no: Join) => this.branch(expression.left, yes, no);
        const right = () => this.value(expression.right);
        if (expression.operator === '&&') return cursor.choose(test, right, () => constant(0, 1));
        return cursor.choose(test, () => constant(1, 1), right);
      }
      case 'conditional':
        return cursor.choose(
          (yes, no) => this.branch(expression.test, yes, no),
          () => this.value(expression.yes),
          () => this.value(expression.no),
        );
      case 'call':
        return this.call(expression, size);
      case 'sizeOf':
        return emit.resize(this.sizeOf(expression.of), size);
      case 'offsetOf':
        return emit.resize(
          this.measure((sizes) => sizes.offsetOf(expression.of, expression.member)),
          size,
        );
      case 'alignment':
        return constant(SIZES.alignment, size);
      case 'setting': {
        const { settings, symbols } = this.surroundings;
        if (settings) return constant(settings[expression.setting], size);
        return emit.resize(constant(0, 2, symbols.ofSetting(expression.setting)), size);
      }
    }
  }

  private load(place: Place, size: number, isBool: boolean): Value {
    if (place.kind === 'local' && !this.cursor.locations.has(place.local)) {
      return this.cursor.locals.get(place.local) ?? new Value('anything', size);
    }
    const { address, access } = this.location(place);
    const value = this.emit.load(address, size, access);
    if (isBool) value.bits &= 1;
    return value;
  }

  private call({ callee, operands }: ExpressionOf<'call'>, size: number): Value {
    const values = this.values(operands);
    const routine = this.surroundings.routines.get(callee);
    const result = routine ? this.callRoutine(routine, values) : expandNative(callee, values, this.emit);
    return result?.size ? this.emit.resize(result, size) : new Value('anything', size);
  }

  callRoutine(routine: Routine, operands: Value[]): Value {
    const call = new Value('call', routine.resultSize, operands);
    call.callee = routine;
    return this.emit.add(call);
  }
}

/** Only a guess: a call that finds a place is missed. */
function mayCall(expression: Expression): boolean {
  if ('operand' in expression) return mayCall(expression.operand);
  return 'left' in expression ? mayCall(expression.left) || mayCall(expression.right) : expression.kind === 'call';
}

/** A part at a known offset is a smaller region than the whole. */
function narrowedAccess(access: Access, address: Value, type: DataType): Access {
  if (!access.region || address.op !== 'constant') return access;
  const bytes = SIZES.of(type);
  if (!hasFixedSize(type)) return access;
  return {
    space: access.space,
    region: { symbol: access.region.symbol, start: address.number, end: address.number + bytes },
  };
}

function hasFixedSize(type: DataType): boolean {
  if (typeof type === 'string' || type.kind === 'pointer') return true;
  if (type.kind === 'array') return typeof type.length === 'number' && hasFixedSize(type.item);
  return type.members.every((member) => hasFixedSize(member.type));
}
