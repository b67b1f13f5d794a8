// Runs a program of the low IR through the built-in back end, on a bare emulated core. The program exports `run`, whose
// operands come from outside so that nothing can be folded, and tells its results to a native `report(value: u32)`.
import { avrInterrupt, CPU } from 'avr8js';
import { ATMEGA328P, compileForAvr } from '../../src/compiler/avr/index.ts';
import { bitsOf, floatFrom } from '../../src/compiler/library/intrinsics.ts';
import { runInstruction } from '../../src/emulator/instruction.ts';
import {
  assign,
  binary,
  call,
  choose,
  convert,
  declare,
  give,
  global,
  local,
  loop,
  perform,
  procedure,
  program,
  SETTINGS,
  unary,
  update,
} from './low-ir.ts';

const OUTPUT = 0x3e;
const INPUT = 0x4a;
/** Reads 1 while there are more operands. */
const MORE = 0x4b;
const SLEEP = 0x9588;
const VECTOR = 'TIMER2_COMPA';
/** The deepest recursion of any test. */
const MOST_LEVELS = 12;

export const READ = procedure('avr_read', { address: 'u16' }, 'u8');
export const WRITE = procedure('avr_write', { address: 'u16', value: 'u8' });
export const ENABLE = procedure('avr_enableInterrupts', {});

export function sendWord(word, address = OUTPUT) {
  return [0, 8, 16, 24].map((shift) => perform(WRITE, address, convert('u8', binary(word, '>>', shift))));
}

const RECEIVE = procedure('receive', {}, 'u32', () => {
  const word = local('word', 'u32');
  const byte = (shift) => update(word, '|', binary(convert('u32', call(READ, INPUT)), '<<', shift));
  return [declare(word, 0), ...[0, 8, 16, 24].map(byte), { kind: 'return', value: binary(word, '+', 0) }];
});

/** It changes the flags, the product and most upper registers. */
function busyHandler() {
  const noise = global('noise', 'u32', 1);
  return procedure(`${VECTOR}_vect`, {}, undefined, () => [assign(noise, binary(binary(noise, '*', 69069), '+', 1))]);
}

/** A copy of the program in which `report` has a body. */
export function withReport(lowProgram, body) {
  const copy = structuredClone(lowProgram);
  const report = copy.natives.find(({ name }) => name === 'report');
  if (report) report.body = body(report.parameters[0]);
  return copy.exports[0];
}

const received = ({ type }) => (type === 'f32' ? unary('fromBits', call(RECEIVE)) : convert(type, call(RECEIVE)));

export function buildForAvr(lowProgram, { hasInterrupts = false, settings = SETTINGS, chip = ATMEGA328P } = {}) {
  const run = withReport(lowProgram, (word) => sendWord(word));
  const operands = run.parameters.map(({ name, type }) => local(name, type));
  const main = procedure('main', {}, undefined, () => [
    perform(ENABLE),
    loop(binary(call(READ, MORE), '!=', 0), () => [
      ...operands.map((operand) => declare(operand, received(operand))),
      perform(run, ...operands),
    ]),
  ]);
  const compiled = compileForAvr(program(hasInterrupts ? [main, busyHandler()] : [main]), chip);
  return { stack: compiled.stack, image: compiled.link(settings), hasInterrupts, chip };
}

/** `inputs` has the bits of the operands of each call. It throws if the stack goes deeper than was promised. */
export function runOnCore({ image, stack, hasInterrupts, chip }, inputs, mostCycles = 50_000_000) {
  const flash = new Uint16Array(0x8000);
  new Uint8Array(flash.buffer).set(image.bytes);
  const cpu = new CPU(flash, chip.ramBytes);
  const ramEnd = chip.ramStart + chip.ramBytes;
  cpu.data.fill(0xa5, 0, 32).fill(0xa5, ATMEGA328P.ramStart);
  const given = new Uint8Array(Uint32Array.from(inputs.flat()).buffer);
  const sent: number[] = [];
  let [taken, calls, lowest, nextInterrupt, steps] = [0, 0, ramEnd, 0, 0];
  cpu.writeHooks[OUTPUT] = (value) => sent.push(value) > 0;
  cpu.readHooks[INPUT] = () => given[taken++];
  cpu.readHooks[MORE] = () => Number(calls++ < inputs.length);
  while (calls <= inputs.length) {
    if (cpu.cycles > mostCycles) throw new Error(`The AVR hung after ${sent.length / 4} reports.`);
    const wasEnabled = cpu.interruptsEnabled;
    if (runInstruction(cpu) === SLEEP) throw new Error('The AVR left main.');
    if (wasEnabled && cpu.interruptsEnabled && hasInterrupts && ++steps >= nextInterrupt) {
      avrInterrupt(cpu, ATMEGA328P.vectors.indexOf(VECTOR) * 2);
      nextInterrupt = steps + 1 + (cpu.cycles % 97);
    }
    // Between the writes of its two bytes, with interrupts off, the stack pointer means nothing.
    if (calls > 0 && (cpu.SP >> 8 === lowest >> 8 || wasEnabled)) lowest = Math.min(lowest, cpu.SP);
  }
  const deepest = ramEnd - 1 - lowest;
  if (deepest > stack.fixed + stack.perLevel * MOST_LEVELS) throw new Error(`The stack took ${deepest} bytes.`);
  return { reports: [...new Uint32Array(Uint8Array.from(sent).buffer)], cycles: cpu.cycles, deepest };
}

export const reportsOnBuiltIn = (lowProgram, inputs, options?) =>
  runOnCore(buildForAvr(lowProgram, options), inputs).reports;

/** The results of calls of any of a program's exports, each given as its name and its operands. */
export function callOnBuiltIn({ exports }, settings, calls, chip = ATMEGA328P): number[] {
  const caseOf = (callee, index) => {
    const operands = callee.parameters.map(({ name, type }) => local(name, type));
    const result = local('result', callee.result ?? 'u8');
    const made = callee.result
      ? [declare(result, call(callee, ...operands))]
      : [perform(callee, ...operands), declare(result, 0)];
    const word = result.type === 'f32' ? unary('toBits', result) : convert('u32', result);
    return [
      index,
      [...operands.map((operand) => declare(operand, received(operand))), ...made, ...sendWord(word), give()],
    ];
  };
  const run = procedure('runChosen', { chosen: 'u16' }, undefined, ({ chosen }) => [
    choose(chosen, () => exports.map(caseOf)),
  ]);
  const indexes = calls.map(([name]) => exports.findIndex((each) => each.name === name));
  const inputs = calls.map(([, ...operands], place) => [
    indexes[place],
    ...exports[indexes[place]].parameters.map(({ type }, index) =>
      type === 'f32' ? bitsOf(operands[index]) : operands[index],
    ),
  ]);
  return runOnCore(buildForAvr(program([run]), { settings, chip }), inputs, 400_000_000).reports.map((word, place) => {
    const { result } = exports[indexes[place]];
    return result === 'f32' ? floatFrom(word) + 0 : `${result}`.startsWith('i') ? word | 0 : word;
  });
}
