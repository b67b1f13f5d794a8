// Runs one program as JavaScript, as C on this machine, as C on an emulated AVR, whose `int` has 16 bits, and as the built-in back end's code.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CPU } from 'avr8js';
import { transformSync } from 'esbuild';
import { AVR_FLAGS } from '../../src/boards/avr/gcc.ts';
import { ATMEGA328P } from '../../src/compiler/avr/chips.ts';
import { printC, printSettings } from '../../src/compiler/c/index.ts';
import { FLOAT32_MODULE, roundToFloat32 } from '../../src/compiler/float32/rewrite.ts';
import { Float32 } from '../../src/compiler/float32/runtime.ts';
import { type Compilation, compile } from '../../src/compiler/index.ts';
import { MOST_HEAP_BYTES } from '../../src/compiler/library/heap.ts';
import { Simulator } from '../../src/compiler/simulator/index.ts';
import { runInstruction } from '../../src/emulator/instruction.ts';
import * as kit from '../../src/kit/index.ts';
import { callOnBuiltIn } from '../support/run-low-avr.ts';

export const TYPE_IMPORT = "import type { Coord, Int, i8, i16, u8, u16, u32 } from 'oledcade';";

/** An exported function and its arguments. */
export type Call = readonly [name: string, ...operands: number[]];

/** This machine through gcc, or an emulated AVR through avr-gcc or through the built-in back end. */
export type Target = 'pc' | 'avr' | 'builtIn';

const RAM_BYTES = 0x4000;
const GPIOR0 = 0x3e;
const GPIOR1 = 0x4a;
const MOST_DEPTH = 12;
const SPARE_BYTES = 768;
const MOST_CYCLES = 400_000_000;

/** There is no stack to measure here, so recursion gets a fixed share. */
function settingsFor({ roots }: Compilation, spareBytes: number) {
  return { spareBytes, recursionLimit: MOST_DEPTH, rootCount: roots.fixed + roots.perLevel * (MOST_DEPTH + 1) };
}

export function translate(text: string, spareBytes = SPARE_BYTES) {
  const entry = join(tmpdir(), 'snippet.ts');
  const compilation = compile({ entry, files: { [entry]: text } });
  const settings = settingsFor(compilation, spareBytes);
  const c = printC(compilation.program);
  // A pointer takes four times the room on a PC, and needs aligning.
  const elsewhere = settingsFor(compilation, Math.min(spareBytes * 8, MOST_HEAP_BYTES));
  return { ...compilation, settings, source: printSettings(c, settings, elsewhere).whole, header: c.header };
}

/** The simulator traps on whatever the low IR leaves undefined, and on a value outside its range. */
export function runSimulated({ program, settings }: ReturnType<typeof translate>, calls: readonly Call[]): number[] {
  const simulator = new Simulator(program, { settings, checksRanges: true, mostRounds: 10_000_000 });
  return calls.map(([name, ...operands]) => simulator.call(name, ...operands));
}

/** Its top level is set-up, and its functions round their fractions as in play. */
export function loadInNode(text: string) {
  const module = { exports: {} };
  const float32 = new Float32();
  const { code } = transformSync(roundToFloat32(text), { loader: 'ts', format: 'cjs' });
  new Function('module', 'require', code)(module, (name) => (name === FLOAT32_MODULE ? { float32 } : kit));
  float32.isLive = true;
  return module.exports;
}

export function runInNode(text: string, calls: readonly Call[]): number[] {
  const exports = loadInNode(text);
  return calls.map(([name, ...operands]) => Number(exports[name](...operands)) + 0);
}

/** Each result goes out as its sign and its 32 bits. The calls are a table, so the C compiler cannot fold them. */
function driver(calls: readonly Call[]): string {
  const names = [...new Set(calls.map(([name]) => name))];
  const arity = (name) => calls.find((call) => call[0] === name).length - 1;
  const width = Math.max(1, ...names.map(arity));
  const rows = calls.map(
    ([name, ...operands]) => `{${[names.indexOf(name), ...operands].map((each) => `${each >>> 0}u`)}}`,
  );
  const cases = names.map((name, index) => {
    const operands = Array.from({ length: arity(name) }, (_, place) => `CALLS[row][${place + 1}]`);
    return `case ${index}: { __auto_type result = ${name}(${operands}); report(result <= 0 && result != 0, result); break; }`;
  });
  return `#include "game.h"
#ifdef __AVR__
#define SEND(byte) (*(volatile uint8_t *)${GPIOR0} = (byte))
#define FINISH() (*(volatile uint8_t *)${GPIOR1} = 0)
static const __flash uint32_t CALLS[][${width + 1}] = {${rows}};
#else
#include <stdio.h>
#define SEND(byte) putchar((uint8_t)(byte))
#define FINISH()
static const uint32_t CALLS[][${width + 1}] = {${rows}};
#endif
static void report(bool isNegative, uint32_t bits) {
  SEND(isNegative);
  for (int shift = 0; shift < 32; shift += 8) SEND(bits >> shift);
}
int main(void) {
  for (unsigned row = 0; row < ${calls.length}; row++) switch (CALLS[row][0]) { ${cases.join('\n')} }
  FINISH();
}`;
}

function decode(bytes: Buffer): number[] {
  return Array.from({ length: bytes.length / 5 }, (_, index) =>
    bytes[index * 5] ? bytes.readInt32LE(index * 5 + 1) : bytes.readUInt32LE(index * 5 + 1),
  );
}

function runOnAvr(image: Buffer): Buffer {
  const flash = new Uint16Array(0x10000);
  new Uint8Array(flash.buffer).set(image);
  const cpu = new CPU(flash, RAM_BYTES);
  const sent: number[] = [];
  let isDone = false;
  cpu.writeHooks[GPIOR0] = (value) => sent.push(value) > 0;
  cpu.writeHooks[GPIOR1] = () => {
    isDone = true;
  };
  while (!isDone) {
    if (cpu.cycles > MOST_CYCLES) throw new Error(`The AVR hung after ${sent.length / 5} calls.`);
    runInstruction(cpu);
  }
  return Buffer.from(sent);
}

export function runCompiled(
  { program, settings, source, header }: ReturnType<typeof translate>,
  calls: readonly Call[],
  target: Target,
  warnings = ['-w'],
): number[] {
  if (target === 'builtIn') return callOnBuiltIn(program, settings, calls, { ...ATMEGA328P, ramBytes: RAM_BYTES });
  const cwd = mkdtempSync(join(tmpdir(), 'oledcade-compiler-'));
  const run = (tool: string, ...words: string[]) => execFileSync(tool, words, { cwd, timeout: 120_000, stdio: 'pipe' });
  try {
    for (const [name, content] of Object.entries({ 'game.c': source, 'game.h': header, 'main.c': driver(calls) })) {
      writeFileSync(join(cwd, name), content);
    }
    const files = [...warnings, '-o', target, 'game.c', 'main.c'];
    if (target === 'pc') {
      run('gcc', '-std=gnu11', '-O1', '-fsanitize=undefined', '-fsanitize-undefined-trap-on-error', ...files);
      return decode(run(join(cwd, 'pc')));
    }
    // A test's image may be larger than an Uno's, so it is for a chip with the same instructions and more memory.
    run('avr-gcc', ...AVR_FLAGS, '-mmcu=atmega1284p', ...files);
    run('avr-objcopy', '-O', 'binary', '-j', '.text', '-j', '.data', 'avr', 'avr.bin');
    return decode(runOnAvr(readFileSync(join(cwd, 'avr.bin'))));
  } finally {
    if (!process.env.KEEP_C) rmSync(cwd, { recursive: true });
  }
}

export function runAsC(text: string, calls: readonly Call[], warnings = ['-Wall', '-Werror']) {
  const translation = translate(text);
  return {
    simulated: runSimulated(translation, calls),
    pc: runCompiled(translation, calls, 'pc', warnings),
    avr: runCompiled(translation, calls, 'avr', warnings),
    builtIn: runCompiled(translation, calls, 'builtIn'),
    source: translation.source,
  };
}
