// The low IR's expressions as C. integers.ts says what "loose" and "exact" mean.
import { fits, spanning } from '../intervals.ts';
import { fractionText } from '../library/number-text.ts';
import { INTEGER_BITS, INTEGER_RANGES } from '../low/integers.ts';
import type { Call, DataType, Expression, ExpressionOf, Local, Pointer, Scalar, Setting } from '../low/ir.ts';
import { atom, binary, type Code, call, cast, conditional, prefix, update } from './code.ts';
import { absolute, BITS_OF, byteDivision, division, extreme, FLOAT_FROM, PLUS_ZERO } from './helpers.ts';
import {
  arithmetic,
  castTo,
  exact,
  type Integer,
  integerLiteral,
  isExact,
  known,
  matched,
  opposite,
  possibleValues,
  tight,
  typed,
} from './integers.ts';
import { Places } from './places.ts';
import { asPointer } from './types.ts';
import type { Unit } from './unit.ts';
import { settledTail } from './uses.ts';

const ADDRESS = 'uintptr_t';

function isInteger(type: Scalar): type is Integer {
  return typeof type === 'string' && type !== 'f32' && type !== 'address';
}

export function settingMacro(setting: Setting): string {
  return setting.replace(/[A-Z]/g, '_$&').toUpperCase();
}

/** The boards declare their functions with these, in C and in C++. */
export function nativeType(unit: Unit, type: Scalar): string {
  if (typeof type === 'string') return unit.types.scalar(type);
  const item = typeof type.to === 'object' && type.to.kind === 'array' ? type.to.item : type.to;
  return item === 'u8' ? 'const uint8_t *' : 'const void *';
}

export class Expressions {
  readonly places: Places = new Places(this);

  /** With no `nameOf`, it prints initial values, in which a setting is a macro. */
  constructor(
    readonly unit: Unit,
    readonly nameOf?: (local: Local) => string,
  ) {}

  /** With its whole value, in a form that avr-gcc can compute in its type's width. */
  value(expression: Expression): Code {
    const { type, range } = expression;
    const code = this.loose(expression);
    return isInteger(type) ? known(tight(code, type), range) : code;
  }

  /** For a variable, a parameter or a result. */
  stored(expression: Expression, type: Scalar): Code {
    return this.fitted(this.loose(expression), type);
  }

  /** `mayUpdate` says that the target has no call in it, and so may be written once in place of twice. */
  assignment(target: Code, type: Scalar, value: Expression, mayUpdate: boolean): string {
    const code = this.loose(value);
    const updated = mayUpdate && type !== 'bool' ? update(target, code) : undefined;
    return updated ?? `${target.text} = ${this.fitted(code, type).text}`;
  }

  private fitted(code: Code, type: Scalar): Code {
    if (typeof type !== 'string') return asPointer(this.unit.types.scalar(type), code);
    return isInteger(type) ? exact(code, type) : code;
  }

  test(expression: Expression): Code {
    const code = this.value(expression);
    return expression.type === 'bool' ? code : typed(binary(code, '!=', atom('0')), 'bool');
  }

  /** Marks a variable or a call with its type. */
  ofType(code: Code, type: Scalar): Code {
    return isInteger(type) ? typed(code, type) : { ...code, type: this.unit.types.scalar(type) };
  }

  address(expression: Expression): Code {
    if (expression.kind === 'sizeOf') return cast(ADDRESS, this.sizeOf(expression.of));
    const code = this.value(expression);
    if (code.literal === undefined || code.literal < 0) return cast(ADDRESS, code);
    return code.readings ? code : { ...atom(String(code.literal)), literal: code.literal };
  }

  private exact(expression: Expression, type: Integer): Code {
    return known(exact(this.loose(expression), type), expression.range);
  }

  private loose(expression: Expression): Code {
    const { type, range } = expression;
    if (type === 'f32') this.unit.used.add('floats');
    const code = this.plain(expression);
    return isInteger(type) && isExact(code, type) ? known(code, range) : code;
  }

  private plain(expression: Expression): Code {
    const { types } = this.unit;
    const counted = (code: Code): Code => this.counted(code, expression.type);
    switch (expression.kind) {
      case 'number':
        return this.number(expression);
      case 'load':
        return this.places.load(expression.place, expression.type);
      case 'addressOf':
        return this.places.addressOf(expression.place);
      case 'unary':
        return this.unary(expression);
      case 'binary':
        return this.binary(expression);
      case 'compare':
        return this.compare(expression);
      case 'convert':
        return this.convert(expression);
      case 'logical':
        return typed(binary(this.test(expression.left), expression.operator, this.test(expression.right)), 'bool');
      case 'conditional':
        return this.conditional(expression);
      case 'call':
        return this.call(expression, expression.type);
      case 'sizeOf':
        return counted(this.sizeOf(expression.of));
      case 'offsetOf':
        return counted(
          atom(`offsetof(${types.named(expression.of)}, ${types.memberName(expression.of, expression.member)})`),
        );
      case 'alignment':
        return counted(atom('ALIGNMENT'));
      case 'setting':
        return counted(this.setting(expression.setting));
    }
  }

  private counted(code: Code, type: Scalar): Code {
    return isInteger(type) ? castTo(type, code) : cast(ADDRESS, code);
  }

  private setting(setting: Setting): Code {
    if (!this.nameOf) return atom(settingMacro(setting));
    this.unit.used.add(setting);
    return typed(atom(`game_${setting}`), 'u16');
  }

  sizeOf(type: DataType): Code {
    const tail = settledTail(type);
    const whole = (): Code => atom(`sizeof(${this.unit.types.named(type)})`);
    if (!tail) return whole();
    const items = binary(this.setting(tail.setting), '*', this.sizeOf(tail.item));
    return typeof type === 'object' && type.kind === 'array' ? items : binary(whole(), '+', items);
  }

  private number(expression: ExpressionOf<'number'>): Code {
    const { type, value, name } = expression;
    if (typeof type !== 'string') {
      return {
        ...(value === 0
          ? atom('0')
          : cast(this.unit.types.scalar(type), atom(name ? this.unit.macro(name, String(value)) : String(value)))),
        literal: value,
      };
    }
    const code =
      type === 'f32' ? atom(floatText(value), 'float') : integerLiteral(expression, type === 'address' ? 'u16' : type);
    if (name === undefined) return code;
    return {
      ...code,
      ...atom(this.unit.macro(name, code.text.startsWith('-') ? `(${code.text})` : code.text), code.type),
    };
  }

  call({ callee, operands }: Call, type: Scalar): Code {
    const passed = operands.map((operand, index) => {
      const wanted = callee.parameters[index].type as Scalar;
      const isNativePointer = !callee.body && typeof wanted !== 'string';
      return isNativePointer
        ? asPointer(nativeType(this.unit, wanted), this.value(operand))
        : this.stored(operand, wanted);
    });
    const code = call(this.unit.use(callee), passed);
    const result = callee.result ?? type;
    return callee.body || typeof result === 'string'
      ? this.ofType(code, result)
      : { ...code, type: nativeType(this.unit, result) };
  }

  // Operators

  private unary({ operator, operand, type, range }: ExpressionOf<'unary'>): Code {
    if (operator === '!') return typed(prefix('!', this.test(operand)), 'bool');
    if (operator === 'toBits') return typed(call(this.unit.helper(BITS_OF), [this.value(operand)]), 'u32');
    if (operator === 'fromBits') return call(this.unit.helper(FLOAT_FROM), [this.stored(operand, 'u32')], 'float');
    if (operator === 'abs') return this.absolute(operand, type);
    const sign = operator === '~' ? operator : '-';
    if (type === 'f32') return prefix(sign, this.value(operand), 'float');
    if (!isInteger(type)) return prefix(sign, cast(ADDRESS, this.value(operand)), ADDRESS);
    return sign === '-' && range
      ? opposite(sign, this.exact(operand, type), type, range)
      : opposite(sign, this.loose(operand), type);
  }

  private absolute(operand: Expression, type: Scalar): Code {
    const from = operand.type;
    if (from === 'f32') return call('__builtin_fabsf', [this.value(operand)], 'float');
    if (from !== 'i8' && from !== 'i16' && from !== 'i32') return this.value(operand);
    const helper = absolute(this.unit.types.scalar(from), type !== from);
    const { low, high } = possibleValues(this.exact(operand, from));
    return typed(
      call(this.unit.helper(helper), [this.stored(operand, from)]),
      type as Integer,
      spanning(0, -low, high, Math.abs(low)),
    );
  }

  private binary(expression: ExpressionOf<'binary'>): Code {
    const { operator, left, right, type } = expression;
    const cType = this.unit.types.scalar(type);
    if (operator === 'min' || operator === 'max') {
      const operands = [this.stored(left, type), this.stored(right, type)];
      return this.ofType(call(this.unit.helper(extreme(operator, cType)), operands), type);
    }
    const addsZero = type === 'f32' && operator === '+' && right.kind === 'number' && Object.is(right.value, 0);
    if (addsZero) return call(this.unit.helper(PLUS_ZERO), [this.value(left)], cType);
    if (type === 'f32') return binary(this.value(left), operator, this.value(right), cType);
    if (isInteger(type)) return this.integerBinary(expression, type);
    const isShift = operator === '<<' || operator === '>>';
    const second = isShift ? this.value(right) : this.address(right);
    const first = isShift || second.literal !== undefined ? cast(ADDRESS, this.value(left)) : this.address(left);
    return binary(first, operator, second, ADDRESS);
  }

  private integerBinary({ operator, left, right, range }: ExpressionOf<'binary'>, type: Integer): Code {
    if (operator === 'min' || operator === 'max') throw new Error(`${operator} is no operator in C.`);
    const promise = ['+', '-', '*', '/', '<<'].includes(operator) ? range : undefined;
    const operand = (each: Expression): Code => {
      if (['/', '%', '>>'].includes(operator)) return this.value(each);
      return promise ? this.exact(each, type) : this.loose(each);
    };
    const first = operand(left);
    const isShift = operator === '<<' || operator === '>>';
    const second = isShift ? known(this.value(right), { low: 0, high: INTEGER_BITS[type] - 1 }) : operand(right);
    const isDivision = operator === '/' || operator === '%';
    if (isDivision && type === 'u8' && right.kind === 'number' && (right.value & (right.value - 1)) !== 0) {
      const values = spanning(0, operator === '/' ? Math.trunc(0xff / right.value) : right.value - 1);
      return typed(call(this.unit.helper(byteDivision(operator)), [first, second]), type, values);
    }
    return (
      arithmetic(first, operator, second, type, promise) ??
      typed(call(this.unit.helper(division(operator, this.unit.types.scalar(type))), [first, second]), type)
    );
  }

  private compare({ operator, left, right }: ExpressionOf<'compare'>): Code {
    const [first, second] = this.comparable(left, right, operator === '==' || operator === '!=');
    return typed(binary(first, operator, second), 'bool');
  }

  private comparable(left: Expression, right: Expression, isEquality: boolean): readonly Code[] {
    const { type } = left;
    const [first, second] = [this.value(left), this.value(right)];
    if (isInteger(type)) return matched(first, second, type).slice(0, 2) as Code[];
    const hasZero =
      (first.literal === 0 || second.literal === 0) && left.kind !== 'addressOf' && right.kind !== 'addressOf';
    const isAlike = first.type === second.type && !first.type?.includes('unnamed') && left.kind !== 'addressOf';
    // C orders only pointers into one object, and warns that an address is never zero.
    if (type === 'f32' || (isEquality && (hasZero || isAlike))) return [first, second];
    const asNumber = (code: Code): Code =>
      code.literal === undefined || code.readings ? code : atom(String(code.literal));
    return [first, second].map((code) => (code.literal === undefined ? cast(ADDRESS, code) : asNumber(code)));
  }

  private conditional({ test, yes, no, type }: ExpressionOf<'conditional'>): Code {
    const question = this.test(test);
    if (isInteger(type)) {
      const [first, second, readings] = matched(this.value(yes), this.value(no), type);
      return { ...conditional(question, first, second), readings, isNarrow: true };
    }
    const cType = this.unit.types.scalar(type);
    const [first, second] = [yes, no].map((each) => this.value(each));
    const branch = (code: Code, other: Code): Code => {
      if (code.literal === 0 && other.literal !== 0) return code;
      return cast(cType, typeof type === 'string' ? code : asPointer(cType, code));
    };
    return { ...conditional(question, branch(first, second), branch(second, first)), type: cType };
  }

  // Conversions

  private convert(expression: ExpressionOf<'convert'>): Code {
    const { type, operand } = expression;
    const from = operand.type;
    if (typeof type !== 'string') return this.toPointer(operand, type);
    if (type === 'address') return this.address(operand);
    if (type === 'f32') return cast('float', this.value(operand));
    if (type === 'bool') return this.test(operand);
    if (isInteger(from)) return this.betweenIntegers(expression, from, type);
    const { text, binding } = from === 'f32' ? this.value(operand) : this.address(operand);
    return castTo(type, { text, binding });
  }

  private betweenIntegers({ operand, range }: ExpressionOf<'convert'>, from: Integer, type: Integer): Code {
    // Compilers warn of arithmetic on a bool.
    if (from === 'bool') return castTo(type, this.value(operand));
    if (INTEGER_BITS[type] < INTEGER_BITS[from]) return castTo(type, this.loose(operand));
    const code = INTEGER_BITS[type] > INTEGER_BITS[from] ? this.value(operand) : this.loose(operand);
    const isUnchanged = range && fits(range, INTEGER_RANGES[from]) && isExact(code, from);
    return isUnchanged ? known(code, range) : code;
  }

  private toPointer(operand: Expression, type: Pointer): Code {
    const cType = this.unit.types.scalar(type);
    const from = typeof operand.type === 'string' ? undefined : operand.type.space;
    const code = this.value(operand);
    if (from === 'flash' && type.space === 'either') return cast(cType, call('IN_EITHER', [code]));
    if (from === 'either' && type.space === 'flash') return cast(cType, call('IN_FLASH', [code]));
    return asPointer(cType, code);
  }
}

function floatText(value: number): string {
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  const size = Math.abs(Math.fround(value));
  if (size === Infinity) return `${sign}INFINITE`;
  const digits = fractionText(size);
  return `${sign}${digits}${/[.e]/.test(digits) ? '' : '.0'}f`;
}
