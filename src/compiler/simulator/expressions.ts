// The low IR's expressions as JavaScript. Each piece of text is a name, a call or in brackets, and its value is a number
// within its type. Names without a number at the end are those of checks.ts.
import { isScalar } from '../low/data-types.ts';
import { INTEGER_BITS, INTEGER_RANGES } from '../low/integers.ts';
import {
  type Call,
  type DataType,
  type Expression,
  type ExpressionOf,
  FLASH_MARK,
  type IntegerType,
  type Local,
  type Place,
  type Procedure,
  type Scalar,
  type Space,
} from '../low/ir.ts';
import { accessorOf, type Memory, startOf } from './memory.ts';

/** What the procedures of a program share while they are translated. */
export interface Unit {
  readonly memory: Memory;
  readonly checksRanges: boolean;
  /** Missing if nobody watches them. The translated program names each by its index. */
  readonly allocations?: Call[];
  nameOf(procedure: Procedure): string;
}

/** A place as a pointer and a distance from it, which is a constant and any number of terms. */
interface Location {
  readonly pointer: string | number;
  readonly space: Space;
  readonly offset: number;
  readonly terms: readonly string[];
  /** Whether the place is sure to be inside an object. */
  readonly isSafe: boolean;
}

const WRAPS: Readonly<Record<IntegerType | 'bool', string>> = {
  bool: '& 255',
  u8: '& 255',
  i8: '<< 24 >> 24',
  u16: '& 65535',
  i16: '<< 16 >> 16',
  u32: '>>> 0',
  i32: '| 0',
};

function integerTypeOf(type: Scalar): IntegerType | 'bool' {
  return typeof type !== 'string' || type === 'address' || type === 'f32' ? 'u16' : type;
}

/** For a value that comes from outside the program, or has outgrown its type. */
export function wrapped(text: string, type: Scalar): string {
  return type === 'f32' ? `Math.fround(${text})` : `(${text} ${WRAPS[integerTypeOf(type)]})`;
}

function literal(value: number): string {
  if (Object.is(value, -0)) return '(-0)';
  return value < 0 ? `(${value})` : String(value);
}

export class ExpressionTranslator {
  private readonly locals = new Map<Local, string>();
  private readonly unset = new Set<Local>();
  private count = 0;

  constructor(
    protected readonly unit: Unit,
    protected readonly site: number,
  ) {}

  /** The variable of a struct or an array holds its address. */
  protected declare(local: Local, isSet = true): string {
    const name = `local${this.count++}`;
    this.locals.set(local, name);
    if (!isSet) this.unset.add(local);
    return name;
  }

  protected variable(local: Local): string {
    const name = this.locals.get(local);
    if (!name) throw new Error(`The local ${local.name} is used before it is declared.`);
    return name;
  }

  value(expression: Expression): string {
    const { range } = expression;
    const text = this.unchecked(expression);
    const isChecked = this.unit.checksRanges && range;
    return isChecked ? `within(${this.site}, ${text}, ${range.low}, ${range.high})` : text;
  }

  /** Only its truth is right. */
  protected test(expression: Expression): string {
    if (expression.kind === 'compare') {
      const operator = expression.operator.replace(/^[=!]=$/, '$&=');
      return `(${this.value(expression.left)} ${operator} ${this.value(expression.right)})`;
    }
    if (expression.kind === 'logical')
      return `(${this.test(expression.left)} ${expression.operator} ${this.test(expression.right)})`;
    if (expression.kind === 'unary' && expression.operator === '!') return `(!${this.test(expression.operand)})`;
    return this.value(expression);
  }

  private unchecked(expression: Expression): string {
    const { sizes, settings } = this.unit.memory;
    switch (expression.kind) {
      case 'number':
        return literal(expression.type === 'f32' ? Math.fround(expression.value) : expression.value + 0);
      case 'load':
        return this.load(expression.place);
      case 'addressOf':
        return `(${sumOf(this.locate(expression.place, true), true)} & 65535)`;
      case 'unary':
        return this.unary(expression);
      case 'binary':
        return expression.type === 'f32' ? this.floatBinary(expression) : this.integerBinary(expression);
      case 'compare':
      case 'logical':
        return `(${this.test(expression)} ? 1 : 0)`;
      case 'convert':
        return this.convert(expression);
      case 'conditional':
        return `(${this.test(expression.test)} ? ${this.value(expression.yes)} : ${this.value(expression.no)})`;
      case 'call':
        return this.call(expression);
      case 'sizeOf':
        return String(sizes.of(expression.of));
      case 'offsetOf':
        return String(sizes.offsetOf(expression.of, expression.member));
      case 'alignment':
        return String(sizes.alignment);
      case 'setting':
        return String(settings[expression.setting]);
    }
  }

  protected call(call: Call): string {
    const { allocations } = this.unit;
    const name = this.unit.nameOf(call.callee);
    const operands = call.operands.map((operand) => this.value(operand)).join(', ');
    if (!call.allocatesFor || !allocations) return `${name}(${operands})`;
    return `allocate(${allocations.push(call) - 1}, ${name}, [${operands}])`;
  }

  // Arithmetic

  /** An expression with a range promises not to wrap, so its check is given the exact result. */
  private fitted(exact: string, { type, range }: Expression): string {
    return this.unit.checksRanges && range ? `((${exact}) + 0)` : wrapped(`(${exact})`, type);
  }

  private unary(expression: ExpressionOf<'unary'>): string {
    if (expression.operator === '!') return `(${this.test(expression)} ? 1 : 0)`;
    const operand = this.value(expression.operand);
    const isFloat = expression.type === 'f32';
    switch (expression.operator) {
      case 'negate':
        return isFloat ? `(-${operand})` : this.fitted(`0 - ${operand}`, expression);
      case 'abs':
        return isFloat ? `Math.abs(${operand})` : this.fitted(`Math.abs(${operand})`, expression);
      case '~':
        return wrapped(`~${operand}`, expression.type);
      case 'toBits':
        return `toBits(${operand})`;
      case 'fromBits':
        return `fromBits(${this.site}, ${operand})`;
    }
  }

  private floatBinary({ operator, left, right }: ExpressionOf<'binary'>): string {
    if (operator === 'min' || operator === 'max') return `Math.${operator}(${this.value(left)}, ${this.value(right)})`;
    return `real(${this.site}, Math.fround(${this.value(left)} ${operator} ${this.value(right)}))`;
  }

  private integerBinary(expression: ExpressionOf<'binary'>): string {
    const { operator, type, range } = expression;
    const left = this.value(expression.left);
    const right = this.value(expression.right);
    const isExact = this.unit.checksRanges && range;
    const count = (): string => this.limited(expression.right, right, INTEGER_BITS[integerTypeOf(type)] - 1, 'within');
    switch (operator) {
      case '+':
      case '-':
        return this.fitted(`${left} ${operator} ${right}`, expression);
      case '*':
        return this.fitted(isExact ? `${left} * ${right}` : `Math.imul(${left}, ${right})`, expression);
      case '<<':
        return this.fitted(isExact ? `${left} * 2 ** ${count()}` : `${left} << ${count()}`, expression);
      case '>>':
        return `(${left} ${type === 'u32' ? '>>>' : '>>'} ${count()})`;
      case '/':
        return this.fitted(`Math.trunc(${left} / divisor(${this.site}, ${right}))`, expression);
      case '%':
        return wrapped(`${left} % divisor(${this.site}, ${right})`, type);
      case 'min':
      case 'max':
        return `Math.${operator}(${left}, ${right})`;
      default:
        return wrapped(`(${left} ${operator} ${right})`, type);
    }
  }

  /** Checks that a value is from 0 to `last`, unless it plainly is. */
  private limited(expression: Expression, text: string, last: number, check: 'within' | 'index'): string {
    if (expression.kind === 'number' && expression.value >= 0 && expression.value <= last) return text;
    return `${check}(${this.site}, ${text}, ${check === 'within' ? '0, ' : ''}${last})`;
  }

  private convert({ type, operand }: ExpressionOf<'convert'>): string {
    const text = this.value(operand);
    const from = operand.type;
    if (type === 'f32') return wrapped(text, type);
    if (from === 'f32' || type === 'bool') {
      const { low, high } = INTEGER_RANGES[integerTypeOf(type)];
      return wrapped(`within(${this.site}, Math.trunc(${text}), ${low}, ${high})`, type);
    }
    const spaces = [from, type].map((each) => (typeof each === 'string' ? each : each.space));
    return spaces.includes('flash') && spaces.includes('either') ? `(${text} ^ ${FLASH_MARK})` : wrapped(text, type);
  }

  // Memory

  private load(place: Place): string {
    if (place.kind !== 'local') return `view.get${accessorOf(scalar(place.type))}(${this.address(place)}, true)`;
    const name = this.variable(place.local);
    if (!this.unit.checksRanges || !this.unset.has(place.local)) return name;
    return `(${name} ?? trap(${this.site}, ${JSON.stringify(`The local ${place.local.name} is read before it is set`)}))`;
  }

  /** Where a place's bytes are in the simulator's memory, once it is checked that they are all in one object. */
  protected address(place: Place, use: 'read' | 'write' = 'read'): string {
    const location = this.locate(place, false);
    const { pointer, space, offset, isSafe } = location;
    if (use === 'write' && space !== 'ram') return `trap(${this.site}, 'A store is not to RAM')`;
    if (isSafe) return sumOf({ ...location, offset: offset + startOf(space) }, true);
    return `${space}(${this.site}, ${pointer}, ${sumOf(location, false)}, ${this.unit.memory.sizes.of(place.type)})`;
  }

  /** The address of the item after an array's last may be taken, as in C. */
  private locate(place: Place, mayBeEnd: boolean): Location {
    const { memory } = this.unit;
    const start = { offset: 0, terms: [], isSafe: true };
    switch (place.kind) {
      case 'local':
        if (isScalar(place.type)) throw new Error(`The local ${place.local.name} is a scalar, and has no address.`);
        return { ...start, pointer: this.variable(place.local), space: 'ram' };
      case 'global': {
        const { space } = place.global;
        return { ...start, pointer: memory.addressOf(place.global) - startOf(space), space };
      }
      case 'target': {
        const { type } = place.pointer;
        if (typeof type === 'string') throw new Error(`A ${type} is used as a pointer.`);
        return { ...start, pointer: this.value(place.pointer), space: type.space, isSafe: false };
      }
      case 'member': {
        const outer = this.locate(place.of, false);
        const offset = memory.sizes.offsetOf(ofKind(place.of.type, 'struct'), place.member);
        if (offset === undefined) throw new Error(`The member ${place.member.name} is not in its struct.`);
        return { ...outer, offset: outer.offset + offset };
      }
      case 'element': {
        const outer = this.locate(place.of, false);
        const array = ofKind(place.of.type, 'array');
        const length = memory.lengthOf(array);
        const last = (length ?? FLASH_MARK) - (mayBeEnd ? 0 : 1);
        const term = `${this.limited(place.index, this.value(place.index), last, 'index')} * ${memory.sizes.of(array.item)}`;
        return { ...outer, terms: [...outer.terms, term], isSafe: outer.isSafe && length !== undefined };
      }
    }
  }
}

function sumOf({ pointer, offset, terms }: Location, hasPointer: boolean): string {
  return `(${[...(hasPointer ? [pointer] : []), offset, ...terms].join(' + ')})`;
}

export function scalar(type: DataType): Scalar {
  if (!isScalar(type)) throw new Error(`A whole ${type.kind} is used as a value.`);
  return type;
}

function ofKind<Kind extends 'struct' | 'array'>(type: DataType, kind: Kind): Extract<DataType, { kind: Kind }> {
  if (typeof type === 'string' || type.kind !== kind) throw new Error(`Something that is no ${kind} is used as one.`);
  return type as Extract<DataType, { kind: Kind }>;
}
