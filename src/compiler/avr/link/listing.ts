// The image as text: its data, and each instruction under the source of the procedure that it came from.
import type { Procedure, SourceSpan } from '../../low/ir.ts';
import { encode, type Resolved, textOf } from '../machine/encoding.ts';
import { hexDigits } from './hex.ts';

export interface Line {
  /** In bytes. */
  readonly address: number;
  /** A line has a label or an instruction. */
  readonly label?: string;
  readonly instruction?: Resolved;
  /** What the instruction's constant or target stands for. */
  readonly note?: string;
  readonly origin?: Procedure;
}

export interface Placed {
  readonly name: string;
  readonly address: number;
  readonly bytes: number;
}

export interface ListedImage {
  readonly chipName: string;
  readonly ram: readonly Placed[];
  readonly constants: readonly Placed[];
  readonly lines: readonly Line[];
}

/** Gives a file's text, and the name to show for it. */
export type SourceReader = (file: string) => { readonly name: string; readonly text: string } | undefined;

export function listingOf({ chipName, ram, constants, lines }: ListedImage, readSource: SourceReader): string {
  const table = (objects: readonly Placed[]) =>
    objects.map(({ name, address, bytes }) => `;   ${hexDigits(address, 4)} ${`${bytes}`.padStart(5)} B  ${name}`);
  const text = [
    `; Written by oledcade for the ${chipName}. r2 and r3 hold 0, and Y points at the start of RAM.`,
    ...['', '; RAM', ...table(ram), '', '; Constants in flash', ...table(constants)],
  ];
  const quoted = new Set<Procedure>();
  let shown: Procedure | undefined;
  for (const { address, label, instruction, note, origin } of lines) {
    if (label) {
      text.push('', `${label}:`);
      shown = undefined;
    }
    if (!instruction) continue;
    if (origin && origin !== shown) {
      text.push(...heading(origin, !quoted.has(origin), readSource));
      quoted.add(origin);
      shown = origin;
    }
    const words = encode(instruction).map((word) => hexDigits(word, 4));
    text.push(
      `  ${hexDigits(address, 4)}  ${words.join(' ').padEnd(11)}${note ? `${textOf(instruction).padEnd(20)}; ${note}` : textOf(instruction)}`,
    );
  }
  return `${text.join('\n')}\n`;
}

/** A procedure's source is quoted where its code first appears. */
function heading({ name, source }: Procedure, isFirst: boolean, readSource: SourceReader): string[] {
  const file = source && readSource(source.file);
  if (!file) return [`; ${name}`];
  return [`; ${name}, ${file.name}:${source.line}`, ...(isFirst ? quote(file.text, source) : [])];
}

function quote(text: string, { start, end, line }: SourceSpan): string[] {
  const lines = text.slice(text.lastIndexOf('\n', start) + 1, end).split(/\r\n|\r|\n/);
  return lines.map((each, index) => `; ${`${line + index}`.padStart(4)} | ${each}`.trimEnd());
}
