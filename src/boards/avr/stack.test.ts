import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';

import { readIntelHex } from '../../emulator/intel-hex.ts';
import { Panel } from '../../emulator/panel.ts';
import { VirtualUno } from '../../emulator/uno.ts';
import { runFor } from '../../emulator/virtual-board.ts';
import { runTool } from '../toolchain.ts';
import { worstCaseStack } from './stack.ts';

const directory = mkdtempSync(join(tmpdir(), 'oledcade-stack-'));
afterAll(() => rmSync(directory, { recursive: true }));

function peakOf(image) {
  const board = new VirtualUno(image, { panel: new Panel() });
  runFor(board, 30);
  return board.peakStack;
}

const PRELUDE = `#include <stdint.h>
#define APART __attribute__((noinline, noclone))
volatile uint8_t byte; volatile int32_t wide = -7;
#define FRAME(name, size, call) APART void name(void) { volatile uint8_t room[size]; room[byte & 1] = 1; call; byte = room[0]; }
FRAME(leaf, 2, wide = wide / (wide - 5) * wide)
`;

async function built(program, flag = '-mrelax') {
  writeFileSync(join(directory, 'a.c'), `${PRELUDE}${program}\nint main(void) { for (;;) work(); }\n`);
  await runTool('avr-gcc', ['-mmcu=atmega328p', '-Os', flag, '-o', 'a.elf', 'a.c'], { directory });
  await runTool('avr-objcopy', ['-O', 'ihex', 'a.elf', 'a.hex'], { directory });
  const stack = worstCaseStack(await runTool('avr-objdump', ['-dz', 'a.elf'], { directory }));
  return { stack, image: readIntelHex(readFileSync(join(directory, 'a.hex'), 'utf8')) };
}

const PROGRAMS = {
  'libgcc routines': 'void work(void) { leaf(); }',
  'frames of every size':
    'FRAME(a, 5, leaf()) FRAME(b, 40, a()) FRAME(c, 100, b()) FRAME(d, 256, c()) FRAME(work, 300, d())',
  'tail jumps': 'FRAME(deep, 30, leaf()) APART void hop(void) { byte = 1; deep(); } void work(void) { hop(); }',
  'saved registers': `APART void work(void) { int32_t a = wide, b = wide, c = wide, d = wide; leaf(); wide = a; wide = b; wide = c; wide = d; }`,
  'arguments on the stack': `APART void many(int32_t a, int32_t b, int32_t c, int32_t d, int32_t e, int32_t f, int32_t g) { leaf(); wide = a + b + c + d + e + f + g; }
    void work(void) { for (uint8_t n = 0; n < 3; n++) { many(1, 2, 3, 4, 5, 6, n); byte = n; } }`,
  'a switch table': `FRAME(deep, 50, leaf()) APART void pick(uint8_t n) { int32_t kept = wide, more = wide; switch (n) {
    ${Array.from({ length: 24 }, (_, n) => `case ${n}: ${n === 17 ? 'deep()' : `byte += ${n * 3}; wide = ${n}`}; break;`).join(' ')}
    } wide = kept; wide = more; } void work(void) { for (uint8_t n = 0; n < 24; n++) pick(n); }`,
};

test.each(Object.keys(PROGRAMS).flatMap((name) => ['-mrelax', '-mcall-prologues'].map((flag) => [name, flag])))(
  'equals the emulated peak with %s and %s',
  async (name, flag) => {
    const { image, stack } = await built(PROGRAMS[name], flag);
    expect(stack.fixed).toBe(peakOf(image));
  },
);

test('counts an interrupt at the deepest place', async () => {
  const { image, stack } = await built(`#include <avr/interrupt.h>
    ISR(TIMER0_OVF_vect) { wide++; }
    FRAME(wait, 20, while (!byte) {})
    void work(void) { TIMSK0 = TCCR0B = 1; sei(); wait(); }`);
  expect(stack.fixed).toBe(peakOf(image));
});

test('refuses a call through a pointer, which has no bound', async () => {
  const program = built('void (*volatile pointer)(void); void work(void) { pointer(); byte = 0; }');
  await expect(program).rejects.toThrow('calls through a pointer');
});
