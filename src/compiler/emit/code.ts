// Pieces of C that know their type and how tightly they bind, so that brackets and casts appear only where needed.
import type { NumberValue } from '../analysis/values.ts';
import { fits, I8, I16, I32, type Interval, U8, U16 } from '../intervals.ts';

export interface Code {
  readonly text: string;
  readonly binding: number;
  /** A C type, or WRAPPED_16 or WRAPPED_32. */
  readonly type: string;
  readonly literal?: number;
  /** Set for a binary operator, so that `x = x + 1` can be written `x++`. */
  readonly parts?: readonly [left: Code, operator: string, right: Code];
  /** Set for the comma operator, so that a statement can be split into its steps. */
  readonly steps?: readonly Code[];
}

// Unsigned results of which only the low bits are JavaScript's. Every other type holds the exact value.
export const WRAPPED_16 = 'wrapped 16';
export const WRAPPED_32 = 'wrapped 32';

const LEVELS = [',', '=', '?', '||', '&&', '|', '^', '&', '== !=', '< <= > >=', '<< >>', '+ -', '* / %'];
const bindingOf = (operator: string): number => LEVELS.findIndex((level) => level.split(' ').includes(operator));
const PREFIX = LEVELS.length;
const ATOM = PREFIX + 1;

const INTEGER_TYPES: readonly (readonly [string, Interval])[] = [
  ['uint8_t', U8],
  ['int8_t', I8],
  ['int16_t', I16],
  ['uint16_t', U16],
  ['int32_t', I32],
];

/** The narrowest type that holds an interval. */
export function integerType(range: Interval): string {
  return INTEGER_TYPES.find(([, holds]) => fits(range, holds))?.[0] ?? 'uint32_t';
}

export function isWide(type: string): boolean {
  return type === 'int32_t' || type === 'uint32_t' || type === WRAPPED_32;
}

/** Whether a type becomes a signed `int` in arithmetic, be `int` 16 bits or 32. */
export function isIntLike(type: string): boolean {
  return ['bool', 'uint8_t', 'int8_t', 'int16_t', 'int'].includes(type);
}

export function atom(text: string, type: string): Code {
  return { text, type, binding: ATOM };
}

/** Hexadecimal above 32,767 gives the types that `integerType` names, with any size of `int` and without suffixes. */
export function literal(value: number, prefersHex = false): Code {
  if (value === I32.low) return { ...atom('INT32_MIN', 'int32_t'), literal: value };
  const type = Math.abs(value) <= I16.high ? 'int' : value < 0 ? 'int32_t' : integerType({ low: value, high: value });
  const isHex = type.startsWith('u') || (prefersHex && value > 9);
  return {
    text: isHex ? `0x${value.toString(16)}` : String(value),
    type,
    binding: value < 0 ? PREFIX : ATOM,
    literal: value,
  };
}

export function numberLiteral({ low, isBoolean }: NumberValue): Code {
  return isBoolean ? { ...atom(String(low !== 0), 'bool'), literal: low } : literal(low);
}

function within(code: Code, binding: number): string {
  return code.binding < binding ? `(${code.text})` : code.text;
}

/** As an argument or an initialiser. */
export function single(code: Code): string {
  return within(code, bindingOf('='));
}

export function prefix(operator: string, operand: Code, type: string): Code {
  const text = operator === '-' ? within(operand, ATOM) : within(operand, PREFIX);
  return { text: `${operator}${text}`, type, binding: PREFIX };
}

export function cast(type: string, code: Code): Code {
  return code.type === type ? code : prefix(`(${type})`, code, type);
}

export function postfix(operand: Code, suffix: string, type: string): Code {
  // `(&x)->y` is `x.y`.
  if (suffix.startsWith('->') && operand.binding === PREFIX && operand.text.startsWith('&')) {
    return atom(`${operand.text.slice(1)}.${suffix.slice(2)}`, type);
  }
  return atom(`${within(operand, ATOM)}${suffix}`, type);
}

export function binary(left: Code, operator: string, right: Code, type: string): Code {
  const binding = bindingOf(operator);
  // C's order among shifts, bit operators and comparisons surprises readers, and compilers warn of it.
  const isPlain = ['+', '-', '*', '/', '%'].includes(operator);
  const clear =
    operator === '&&' || operator === '||' ? bindingOf('==') : /[=]|^[<>]$/.test(operator) ? bindingOf('<<') : PREFIX;
  const continues = left.parts?.[1] === operator && binding !== bindingOf('==') && binding !== bindingOf('<');
  const isNegated = left.text.startsWith('!') && clear === bindingOf('<<');
  const leftText = within(left, isNegated ? ATOM : isPlain || continues ? binding : clear);
  const rightText = within(right, isPlain ? binding + 1 : clear);
  return { text: `${leftText} ${operator} ${rightText}`, type, binding, parts: [left, operator, right] };
}

export function conditional(test: Code, yes: Code, no: Code, type: string): Code {
  const binding = bindingOf('?');
  return { text: `${within(test, binding + 1)} ? ${within(yes, binding + 1)} : ${within(no, binding)}`, type, binding };
}

export function assignment(target: Code, value: Code): Code {
  const [left, operator, right] = value.parts ?? [];
  const isUpdate = operator && right && left?.text === target.text && !/[=]|^[<>]$|&&|\|\|/.test(operator);
  let text = `${target.text} = ${single(value)}`;
  if (isUpdate)
    text =
      right.text === '1' && '+-'.includes(operator)
        ? target.text + operator + operator
        : `${target.text} ${operator}= ${single(right)}`;
  return { text, type: 'void', binding: bindingOf('=') };
}

export function call(name: string, operands: readonly Code[], type: string): Code {
  return atom(`${name}(${operands.map(single).join(', ')})`, type);
}

export const NOTHING: Code = { text: '(void)0', type: 'void', binding: PREFIX, steps: [] };

/** Runs the pieces in order, and has the value of the last. */
export function sequence(...pieces: readonly Code[]): Code {
  const steps = pieces.flatMap((piece) => piece.steps ?? [piece]);
  if (steps.length < 2) return steps[0] ?? NOTHING;
  return { text: steps.map(single).join(', '), type: steps[steps.length - 1].type, binding: bindingOf(','), steps };
}

export function declaration(type: string, name: string): string {
  return type.endsWith('*') ? `${type}${name}` : `${type} ${name}`;
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
