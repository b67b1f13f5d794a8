// The worker of browser.test.ts, and what it does, so that Node can do the same.
import { firmwareEntry } from '../../src/boards/entry.ts';
import { planFirmware } from '../../src/boards/plan.ts';
import { leastSettings } from '../../src/boards/spare-ram.ts';
import { compileForAvr } from '../../src/compiler/avr/index.ts';
import { printC, printSettings } from '../../src/compiler/c/index.ts';
import { instrumentProgram } from '../../src/compiler/checked/index.ts';
import { compile } from '../../src/compiler/index.ts';
import { Program } from '../../src/compiler/program.ts';

export const GAME_FILE = '/game/game.ts';
const BOARD = { title: 'Uno', rows: [64], hardware: 'src/boards/uno/hardware.ts' };

export function translate(files, definition) {
  const plan = planFirmware(BOARD, { games: [{ file: GAME_FILE, definition }] });
  const firmware = firmwareEntry(plan);
  const compilation = compile({ entry: firmware.entry, files: { ...files, ...firmware.files } });
  return printSettings(printC(compilation.program), leastSettings(compilation)).whole;
}

export function instrumented(files) {
  return [...instrumentProgram(new Program(GAME_FILE, files)).texts.keys()];
}

// The AVR back end is bundled too, which fails if it needs Node.
Object.assign(globalThis, { compiler: { translate, instrumented, compileForAvr } });
