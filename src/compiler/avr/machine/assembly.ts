// Reads the assembly that the runtime is written in. Instructions are parted by new lines or by `$`, as for avr-as.
import { type Condition, FORMS, type Instruction, type Label, type Mnemonic } from './instructions.ts';
import { ZERO } from './registers.ts';

const ALIASES: readonly (readonly [RegExp, string])[] = [
  [/^lsl (.*)/, 'add $1, $1'],
  [/^rol (.*)/, 'adc $1, $1'],
  [/^tst (.*)/, 'and $1, $1'],
  [/^brcs/, 'brlo'],
  [/^brcc/, 'brsh'],
  [/ zero\b/g, ` r${ZERO}`],
];

const READERS = Object.entries(FORMS).map(([op, [syntax]]) => {
  const source = syntax
    .replaceAll('+', '\\+')
    .replace(/\b[drkb]\b/g, (field) => (field === 'd' || field === 'r' ? `r(?<${field}>\\d+)` : `(?<${field}>-?\\w+)`));
  return { op: op as Mnemonic, name: syntax.split(' ')[0], pattern: new RegExp(`^${source}$`) };
});

/** A label that starts with a dot belongs to this text alone. `shared` holds the others. */
export function assemble(text: string, shared = new Map<string, Label>()): Instruction[] {
  const own = new Map<string, Label>();
  const labelFor = (name: string): Label => {
    const labels = name.startsWith('.') ? own : shared;
    if (!labels.has(name)) labels.set(name, labels === own ? {} : { name });
    return labels.get(name) as Label;
  };
  return text
    .replace(/;.*/g, '')
    .replaceAll(':', ':\n')
    .split(/[\n$]/)
    .map((line) => line.trim())
    .filter((line) => line !== '')
    .map((line) => (line.endsWith(':') ? { op: 'label', label: labelFor(line.slice(0, -1)) } : read(line, labelFor)));
}

function read(written: string, labelFor: (name: string) => Label): Instruction {
  const line = ALIASES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), written);
  const [name, target] = line.split(' ');
  if (name === 'rjmp' || name === 'rcall') return { op: name === 'rjmp' ? 'goto' : 'gosub', label: labelFor(target) };
  if (name.startsWith('br') && name in FORMS)
    return { op: 'branch', condition: name as Condition, label: labelFor(target) };
  for (const { op, pattern } of READERS.filter((reader) => reader.name === name)) {
    const match = pattern.exec(line);
    if (!match) continue;
    const fields = Object.entries(match.groups ?? {}).map(([field, digits]) => [
      field,
      digits.startsWith('-') ? 256 + Number(digits) : Number(digits),
    ]);
    return { op, ...Object.fromEntries(fields) };
  }
  throw new Error(`Cannot read the instruction "${written}".`);
}
