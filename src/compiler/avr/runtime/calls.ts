// Which values are calls of the runtime, and where each of its routines takes its operands.
import { assemble } from '../machine/assembly.ts';
import { type Label, writesOf } from '../machine/instructions.ts';
import { WRITABLE } from '../machine/registers.ts';
import { type Section, Unit } from '../machine/unit.ts';
import { neededSize } from '../ssa/fold.ts';
import type { Value } from '../ssa/graph.ts';
import { FLOAT_ROUTINES } from './floats.ts';
import { INTEGER_ROUTINES } from './integers.ts';

/** The name of the routine, the registers of each operand, and those of the result. */
type Signature = readonly [name: string, operands: readonly (readonly number[])[], result: readonly number[]];

const A = [22, 23, 24, 25];
const B = [18, 19, 20, 21];
const WORD = [24, 25];
const X_PAIR = [26, 27];
const Z_PAIR = [30, 31];
const DIVISIONS = new Map([
  [1, { operands: [[24], [22]], remainder: [26] }],
  [2, { operands: [WORD, [22, 23]], remainder: X_PAIR }],
  [4, { operands: [A, B], remainder: [...X_PAIR, ...Z_PAIR] }],
]);
/** A long product with more partial products than this is a call. */
const MOST_PRODUCTS_IN_LINE = 3;

export function signatureOf(value: Value): Signature | undefined {
  const { op, size, inputs } = value;
  if (op.startsWith('float')) return [op, [A, B].slice(0, inputs.length), size === 1 ? [24] : A];
  if (op.startsWith('divide') || op.startsWith('remainder')) {
    const isSigned = op.endsWith('Signed');
    const width = isSigned ? Math.max(size, 2) : size;
    const { operands = [], remainder = [] } = DIVISIONS.get(width) ?? {};
    return [
      `divide${isSigned ? 'Signed' : ''}${width * 8}`,
      operands,
      op.startsWith('divide') ? operands[0] : remainder,
    ];
  }
  if (op === 'multiply' && size === 4) return signatureOfProduct(inputs);
  if (op.startsWith('shift') && size === 4 && !inputs[1].isNumber) return [`${op}32`, [A, [18]], A];
  if (op === 'load' && value.access?.space === 'either')
    return [`readEither${size * 8}`, [Z_PAIR], size === 4 ? A : WORD];
  if (op === 'clear') return [op, [X_PAIR, WORD], []];
  if (op === 'copy') return [op, [X_PAIR, Z_PAIR, WORD], []];
  return op === 'abandon' ? [op, [WORD], []] : op === 'pause' ? [op, [[24]], []] : undefined;
}

function signatureOfProduct(inputs: readonly Value[]): Signature | undefined {
  const [left, right] = inputs.map(({ bits }) => [0, 1, 2, 3].filter((byte) => (bits >>> (byte * 8)) & 0xff));
  if (left.flatMap((a) => right.filter((b) => a + b < 4)).length <= MOST_PRODUCTS_IN_LINE) return undefined;
  const fits = (isSigned: boolean) => inputs.every((input) => neededSize(input, isSigned) <= 2);
  const byte = inputs.findIndex((input) => neededSize(input, false) === 1);
  if (byte >= 0) return ['multiply32By8', byte === 0 ? [[18], A] : [A, [18]], A];
  if (fits(false)) return ['multiply16', [X_PAIR, [18, 19]], A];
  return fits(true) ? ['multiplySigned16', [X_PAIR, [18, 19]], A] : ['multiply32', [A, B], A];
}

export function isCall(value: Value): boolean {
  return value.op === 'call' || signatureOf(value) !== undefined;
}

const LABELS = new Map<string, Label>();
/** In an order that keeps their branches short. */
const SECTIONS = [...INTEGER_ROUTINES, ...FLOAT_ROUTINES].map((text): Section => {
  const code = assemble(text, LABELS);
  return { name: code.find(({ op, label }) => op === 'label' && label?.name)?.label?.name ?? '', code };
});
const HOMES = new Map(
  SECTIONS.flatMap((section) => section.code.filter(({ op }) => op === 'label').map(({ label }) => [label, section])),
);
const UNITS = new Map<string, Unit>();

export function runtimeUnit(signature: Signature): Unit {
  const [name, operands, result] = signature;
  let unit = UNITS.get(`${signature}`);
  if (!unit) {
    unit = new Unit(LABELS.get(name) as Label);
    unit.parameters = operands.flat();
    unit.results = result;
    const code = runtimeReachedFrom([unit.label]).flatMap((section) => section.code);
    unit.clobbers = code.reduce((mask, instruction) => mask | writesOf(instruction), 0) & WRITABLE;
    UNITS.set(`${signature}`, unit);
  }
  return unit;
}

export function runtimeReachedFrom(labels: readonly (Label | undefined)[]): Section[] {
  const reached = new Set(labels.map((label) => HOMES.get(label)));
  for (const section of reached) for (const { label } of section?.code ?? []) reached.add(HOMES.get(label));
  return SECTIONS.filter((section) => reached.has(section));
}
