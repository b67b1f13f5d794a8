// Turns an instruction whose operands are all known into its words, and into its text.
import { FORMS, type Mnemonic } from './instructions.ts';

export interface Resolved {
  readonly op: Mnemonic;
  readonly d?: number;
  readonly r?: number;
  readonly k?: number;
  readonly b?: number;
}

type Field = 'd' | 'r' | 'k' | 'b';

export const isRelative = (op: Mnemonic): boolean => op === 'rjmp' || op === 'rcall' || op.startsWith('br');

export function widthOf(op: Mnemonic, field: Field): number {
  return FORMS[op][1].split(field).length - 1;
}

/** A register field of fewer than five bits names only some registers. */
function contentOf(instruction: Resolved, field: Field, width: number): number {
  const { op, [field]: value = Number.NaN } = instruction;
  if (field === 'k' && isRelative(op)) {
    const half = 1 << (width - 1);
    return value >= -half && value < half ? value & (half * 2 - 1) : Number.NaN;
  }
  if (field === 'k' || field === 'b' || width === 5) return value;
  return op === 'movw' ? value / 2 : width === 2 ? (value - 24) / 2 : value - 16;
}

const LAYOUTS = new Map(
  Object.entries(FORMS).map(([op, [, spaced]]) => {
    const pattern = [...spaced.replaceAll(' ', '')].reverse();
    const placesOf = (letter: string) => pattern.flatMap((each, place) => (each === letter ? [place] : []));
    const fields = (['d', 'r', 'k', 'b'] as const).map((field) => ({ field, places: placesOf(field) }));
    const fixed = placesOf('1').reduce((bits, place) => bits | (1 << place), 0);
    return [op, { fixed, isLong: pattern.length > 16, fields: fields.filter(({ places }) => places.length > 0) }];
  }),
);

export function encode(instruction: Resolved): number[] {
  const { fixed, isLong, fields } = LAYOUTS.get(instruction.op) ?? { fixed: 0, fields: [] };
  let bits = fixed;
  for (const { field, places } of fields) {
    const content = contentOf(instruction, field, places.length);
    if (!Number.isInteger(content) || content < 0 || content >= 1 << places.length) {
      throw new Error(`An AVR has no instruction "${textOf(instruction)}".`);
    }
    for (const [index, place] of places.entries()) bits |= ((content >> index) & 1) << place;
  }
  return isLong ? [bits >>> 16, bits & 0xffff] : [bits];
}

/** As binutils reads it. `name` stands in for the constant. */
export function textOf(instruction: Resolved, name?: string): string {
  const { op, k = 0 } = instruction;
  const relative = `.${k < 0 ? '' : '+'}${k * 2}`;
  const number = isRelative(op) ? relative : op === 'jmp' || op === 'call' ? k * 2 : k;
  return FORMS[op][0].replace(/\b[drkb]\b/g, (field) =>
    field === 'k' ? `${name ?? number}` : `${field === 'b' ? '' : 'r'}${instruction[field as Field]}`,
  );
}
