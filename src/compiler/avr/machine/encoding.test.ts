import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encode, isRelative, textOf, widthOf } from './encoding.ts';
import { FORMS } from './instructions.ts';

const upTo = (count, first = 0, step = 1) => Array.from({ length: count }, (_, index) => first + index * step);

/** Every value that a field may take, but only some of an address's. */
function valuesOf(op, field) {
  const width = widthOf(op, field);
  if (width === 0) return [undefined];
  if (width === 16) return [0, 0x5aa5, 0xffff, ...upTo(16).map((place) => 1 << place)];
  if (field === 'k' && isRelative(op)) return upTo(1 << width, -(1 << (width - 1)));
  if (field === 'k' || field === 'b' || width === 5) return upTo(1 << width);
  return op === 'movw' ? upTo(16, 0, 2) : width === 2 ? upTo(4, 24, 2) : upTo(1 << width, 16);
}

function assembledByBinutils(lines) {
  const cwd = mkdtempSync(join(tmpdir(), 'oledcade-as-'));
  try {
    writeFileSync(join(cwd, 'all.s'), `${lines.join('\n')}\n`);
    // A chip with room for them all, and the linker, which fills in the jumps.
    execFileSync('avr-as', ['-mmcu=avr51', '--no-warn', '-o', 'all.o', 'all.s'], { cwd });
    execFileSync(
      'avr-ld',
      ['-mavr51', '--defsym=__TEXT_REGION_LENGTH__=0x100000', '-Ttext=0x2000', '-o', 'all.elf', 'all.o'],
      { cwd },
    );
    execFileSync('avr-objcopy', ['-O', 'binary', '-j', '.text', 'all.elf', 'all.bin'], { cwd });
    return [...new Uint16Array(Uint8Array.from(readFileSync(join(cwd, 'all.bin'))).buffer)];
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

test('every instruction, with every operand, is encoded as binutils encodes it', () => {
  const instructions = Object.keys(FORMS).flatMap((op) =>
    ['d', 'r', 'k', 'b'].reduce(
      (made, field) => made.flatMap((each) => valuesOf(op, field).map((value) => ({ ...each, [field]: value }))),
      [{ op }],
    ),
  );
  const words = assembledByBinutils(instructions.map((each) => textOf(each)));
  let place = 0;
  const differing = instructions.filter((each) => encode(each).filter((word) => word !== words[place++]).length > 0);
  expect(differing.slice(0, 5).map((each) => textOf(each))).toEqual([]);
  expect(place).toBe(words.length);
  expect(instructions.length).toBeGreaterThan(60_000);
});

test.each([
  { op: 'ldi', d: 15, k: 1 },
  { op: 'ldi', d: 16, k: 256 },
  { op: 'movw', d: 3, r: 4 },
  { op: 'adiw', d: 22, k: 1 },
  { op: 'mulsu', d: 24, r: 16 },
  { op: 'breq', k: 64 },
  { op: 'rjmp', k: -2049 },
  { op: 'lddZ', d: 0, k: 64 },
  { op: 'mov', d: 1 },
])('an operand that does not fit is refused: %o', (instruction) => {
  expect(() => encode(instruction)).toThrow('An AVR has no instruction');
});
