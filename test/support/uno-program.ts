// Builds a few lines of TypeScript in place of a game, on the Uno's real `hardware`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inScratchFolder } from '../../src/authoring/scratch.ts';
import { UNO } from '../../src/boards/uno/board.ts';
import { printC, printSettings } from '../../src/compiler/c/index.ts';
import { compile } from '../../src/compiler/index.ts';
import { PACKAGE_ROOT } from '../../src/compiler/package-root.ts';
import { readIntelHex } from '../../src/emulator/intel-hex.ts';
import { SETTINGS } from './low-ir.ts';

const ENTRY = join(PACKAGE_ROOT, 'src', 'boards', 'uno', 'test-entry.ts');
const translated = new Map();

function translate(text) {
  const { program } = compile({ entry: ENTRY, files: { [ENTRY]: text } });
  const c = printC(program);
  const { apart, whole } = printSettings(c, SETTINGS);
  const settle = () => ({ apart, whole, settings: SETTINGS });
  const linking = { source: c.source, leastSettings: SETTINGS, least: apart, settle };
  return { program, source: whole, header: c.header, gameIds: [], linking };
}

/** `step` runs for ever, with `hardware` and `chip` at hand, and `before` is whatever goes above it. */
export async function buildUnoProgram(step, before = '', compiler = 'builtin') {
  const text = `import { chip } from '../avr/chip.ts';
import type { Hardware } from '../../drivers/hardware.ts';
import { nativeObject } from '../../drivers/native.ts';
import { setUpBoard } from './hardware.ts';
export * from './hardware.ts';
export * from './i2c-interrupt.ts';
const hardware = nativeObject<Hardware>('hardware');
${before}
export function main(): void { setUpBoard(); for (;;) { ${step} } }`;
  if (!translated.has(text)) translated.set(text, translate(text));
  return inScratchFolder(async (folder) => {
    const { files, memory } = await UNO.build(translated.get(text), folder, { compiler });
    const hex = readFileSync(files[0], 'utf8');
    return { hex, memory, image: memory.flash <= UNO.limits.flash ? readIntelHex(hex) : undefined };
  });
}
