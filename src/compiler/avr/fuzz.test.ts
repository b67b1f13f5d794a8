// A few seeds of each kind. `npm run fuzz` goes on for as long as it is asked to.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { faultIn, programFor } from '../../../test/support/fuzz-avr.ts';
import {
  array,
  binary,
  call,
  constant,
  convert,
  element,
  global,
  loop,
  perform,
  procedure,
  program,
  SETTINGS,
  update,
} from '../../../test/support/low-ir.ts';
import { INPUTS, simulatedReports } from '../../../test/support/random-low-program.ts';
import { ENABLE, READ, WRITE, withReport } from '../../../test/support/run-low-avr.ts';
import { shrunk } from '../../../test/support/shrink-low-program.ts';
import { nodesIn } from '../low/nodes.ts';
import { ATMEGA32U4, ATMEGA328P, compileForAvr } from './index.ts';

test.each([...Array(24).keys()])('random program %i gives what the simulator does', (seed) => {
  expect(faultIn(programFor(seed), seed)).toBeUndefined();
});

test('a program is cut down to what shows its fault', () => {
  const nodesOf = ({ procedures }) => procedures.flatMap(({ body }) => nodesIn(body));
  const shifts = (lowProgram) => nodesOf(lowProgram).some(({ operator }) => operator === '<<');
  const large = programFor(2);
  const small = shrunk(large, shifts);
  expect(shifts(small)).toBe(true);
  expect(nodesOf(small).length).toBeLessThan(nodesOf(large).length / 20);
});

const TIMSK0 = 0x6e;
const TCCR0B = 0x45;
const READY_TO_SEND = 0x20;
const SENDER_ON = 0x08;

/** It prints each report as a line of hexadecimal, and then whether Timer 0 ever interrupted it. */
function printingProgram(lowProgram, serial) {
  const digits = constant('DIGITS', array('u8', 16), '0123456789abcdef');
  const print = procedure('print', { code: 'u8' }, undefined, ({ code }) => [
    loop(binary(binary(call(READ, serial), '&', READY_TO_SEND), '==', 0), () => []),
    perform(WRITE, serial + 6, code),
  ]);
  const printWord = (word) => [
    ...[28, 24, 20, 16, 12, 8, 4, 0].map((shift) =>
      perform(print, element(digits, binary(binary(word, '>>', shift), '&', 15))),
    ),
    perform(print, 10),
  ];
  const run = withReport(lowProgram, printWord);
  const wasInterrupted = global('wasInterrupted', 'u8');
  const handler = procedure('TIMER0_OVF_vect', {}, undefined, () => [update(wasInterrupted, '|', 1)]);
  const main = procedure('main', {}, undefined, () => [
    perform(WRITE, serial + 1, SENDER_ON),
    perform(WRITE, TIMSK0, 1),
    perform(WRITE, TCCR0B, 1),
    perform(ENABLE),
    ...INPUTS.map((operands) => perform(run, ...operands)),
    ...printWord(convert('u32', wasInterrupted)),
  ]);
  return program([main, handler]);
}

// simavr shares no code with our emulator. It stops at the sleep with interrupts off that follows `main`.
test.each([
  [ATMEGA328P.name, ATMEGA328P, 0xc0, [1, 6]],
  [ATMEGA32U4.name, ATMEGA32U4, 0xc8, [5, 10]],
])('simavr gets the same from an %s, under a real timer', (name, chip, serial, seeds) => {
  const folder = mkdtempSync(join(tmpdir(), 'oledcade-simavr-'));
  try {
    for (const lowProgram of seeds.map(programFor)) {
      writeFileSync(join(folder, 'a.hex'), compileForAvr(printingProgram(lowProgram, serial), chip).link(SETTINGS).hex);
      const { stdout, stderr, error } = spawnSync('simavr', ['-m', name, '-f', '16000000', join(folder, 'a.hex')], {
        encoding: 'utf8',
        timeout: 60_000,
      });
      if (error) throw error;
      const words = [...`${stdout}${stderr}`.matchAll(/m([0-9a-f]{8})\./g)].map(([, digits]) =>
        Number.parseInt(digits, 16),
      );
      expect(words).toEqual([...simulatedReports(lowProgram), 1]);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
});
