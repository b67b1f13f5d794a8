// Prints a program of the low IR as C, and gives what it reports. random-low-program.ts says what it must export.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CPU } from 'avr8js';
import { AVR_FLAGS } from '../../src/boards/avr/gcc.ts';
import { printC, printSettings } from '../../src/compiler/c/index.ts';
import { runInstruction } from '../../src/emulator/instruction.ts';
import { SETTINGS } from './low-ir.ts';
import { INPUTS } from './random-low-program.ts';

const GPIOR0 = 0x3e;
const GPIOR1 = 0x4a;
const MOST_CYCLES = 200_000_000;
const WARNINGS = ['-Wall', '-Wextra', '-Werror'];
const UNDEFINED_TRAPS = ['-fsanitize=undefined,float-cast-overflow', '-fsanitize-undefined-trap-on-error'];

const DRIVER = `#include "game.h"
#ifdef __AVR__
#define SEND(byte) (*(volatile uint8_t *)${GPIOR0} = (byte))
#define FINISH() (*(volatile uint8_t *)${GPIOR1} = 0)
#else
#include <stdio.h>
#define SEND(byte) putchar((uint8_t)(byte))
#define FINISH()
#endif
void report(uint32_t value) { for (int shift = 0; shift < 32; shift += 8) SEND(value >> shift); }
int main(void) { ${INPUTS.map((operands) => `run(${operands.map((each) => `${each}u`)});`).join(' ')} FINISH(); }`;

/** Gives `work` a way to run a tool in a folder with the program's C. `KEEP_C=1` leaves the folder. */
export function withC(program, work) {
  const c = printC(program);
  const { apart, whole } = printSettings(c, SETTINGS);
  const files = { 'game.h': c.header, 'game.c': c.source, 'settings.c': apart, 'whole.c': whole, 'main.c': DRIVER };
  const cwd = mkdtempSync(join(tmpdir(), 'oledcade-c-'));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    return work((tool, ...words) => execFileSync(tool, words, { cwd, timeout: 120_000, stdio: 'pipe' }), cwd);
  } finally {
    if (!process.env.KEEP_C) rmSync(cwd, { recursive: true });
  }
}

function wordsOf(bytes: Buffer): number[] {
  return Array.from({ length: bytes.length / 4 }, (_, index) => bytes.readUInt32LE(index * 4));
}

function onThisMachine(program, compiler, ...flags): number[] {
  return withC(program, (run) => {
    run(compiler, ...flags, ...WARNINGS, '-o', 'image', 'whole.c', 'main.c');
    return wordsOf(run('./image'));
  });
}

export const reportsAsC = (program) => onThisMachine(program, 'gcc', '-std=c99', '-O0', ...UNDEFINED_TRAPS);
/** Optimised, so that it shows any breach of the rules on aliasing or `longjmp`. */
export const reportsAsCPlusPlus = (program) => onThisMachine(program, 'g++', '-std=c++11', '-O2');

export function reportsOnAvr(program): number[] {
  return withC(program, (run, cwd) => {
    // A test's image may be larger than an Uno's, so it is for a chip with the same core and more flash.
    run('avr-gcc', ...AVR_FLAGS, '-mmcu=atmega644p', ...WARNINGS, '-o', 'image', 'game.c', 'settings.c', 'main.c');
    run('avr-objcopy', '-O', 'binary', '-j', '.text', '-j', '.data', 'image', 'image.bin');
    return wordsOf(emulate(readFileSync(join(cwd, 'image.bin'))));
  });
}

function emulate(image: Buffer): Buffer {
  const flash = new Uint16Array(0x8000);
  new Uint8Array(flash.buffer).set(image);
  const cpu = new CPU(flash, 4096);
  const sent: number[] = [];
  let isDone = false;
  cpu.writeHooks[GPIOR0] = (value) => sent.push(value) > 0;
  cpu.writeHooks[GPIOR1] = () => {
    isDone = true;
  };
  while (!isDone) {
    if (cpu.cycles > MOST_CYCLES) throw new Error(`The AVR hung after ${sent.length / 4} reports.`);
    runInstruction(cpu);
  }
  return Buffer.from(sent);
}
