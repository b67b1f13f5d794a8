// Pieces of C that know how tightly they bind, so that brackets appear only where they are needed.
import type { Readings } from './readings.ts';

export interface Code {
  readonly text: string;
  readonly binding: number;
  /** The C type of a variable, a call or a cast. Missing where it is whatever C's promotions give. */
  readonly type?: string;
  /** For an integer, what C makes of it. */
  readonly readings?: Readings;
  readonly literal?: number;
  /** Whether a C compiler can see for itself that it is as narrow as its operands. */
  readonly isNarrow?: boolean;
  /** Set for a binary operator, so that `x = x + 1` can be written `x++`. */
  readonly parts?: readonly [left: Code, operator: string, right: Code];
}

const LEVELS = ['?', '||', '&&', '|', '^', '&', '== !=', '< <= > >=', '<< >>', '+ -', '* / %'];
const bindingOf = (operator: string): number => LEVELS.findIndex((level) => level.split(' ').includes(operator));
const PREFIX = LEVELS.length;
const ATOM = PREFIX + 1;

const isComparison = (operator: string): boolean => /=|^[<>]$/.test(operator);
const isLogical = (operator: string): boolean => operator === '&&' || operator === '||';

export function atom(text: string, type?: string): Code {
  return { text, type, binding: text.startsWith('-') ? PREFIX : ATOM };
}

function within(code: Code, binding: number): string {
  return code.binding < binding ? `(${code.text})` : code.text;
}

export function prefix(operator: string, operand: Code, type?: string): Code {
  const isDoubled = operator === '-' && operand.text.startsWith('-');
  return { text: `${operator}${within(operand, isDoubled ? ATOM : PREFIX)}`, type, binding: PREFIX };
}

export function cast(type: string, code: Code): Code {
  return code.type === type ? code : prefix(`(${type})`, code, type);
}

export function postfix(operand: Code, suffix: string): Code {
  return atom(`${within(operand, ATOM)}${suffix}`);
}

export function binary(left: Code, operator: string, right: Code, type?: string): Code {
  const binding = bindingOf(operator);
  // C's order among shifts, bit operators and comparisons surprises readers, and compilers warn of it.
  const isPlain = binding >= bindingOf('+');
  const clear = isLogical(operator) ? bindingOf('==') : isComparison(operator) ? bindingOf('+') : PREFIX;
  const continues = left.parts?.[1] === operator && !isComparison(operator);
  const isNegated = left.text.startsWith('!') && !isPlain && !isLogical(operator);
  const leftText = within(left, isPlain || continues ? binding : isNegated ? ATOM : clear);
  const rightText = within(right, isPlain ? binding + 1 : clear);
  return { text: `${leftText} ${operator} ${rightText}`, type, binding, parts: [left, operator, right] };
}

export function conditional(test: Code, yes: Code, no: Code): Code {
  const binding = bindingOf('?');
  const text = `${within(test, binding + 1)} ? ${within(yes, binding + 1)} : ${within(no, binding)}`;
  return { text, type: yes.type === no.type ? yes.type : undefined, binding };
}

export function call(name: string, operands: readonly Code[], type?: string): Code {
  return atom(`${name}(${operands.map(({ text }) => text).join(', ')})`, type);
}

/** An assignment as `x += 2` or `x++`, if it can be written so. */
export function update(target: Code, value: Code): string | undefined {
  const [left, operator = '', right] = value.parts ?? [];
  if (!right || left?.text !== target.text || isComparison(operator) || isLogical(operator)) return undefined;
  const isStep = right.text === '1' && (operator === '+' || operator === '-');
  return isStep ? postfix(target, operator + operator).text : `${target.text} ${operator}= ${right.text}`;
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
