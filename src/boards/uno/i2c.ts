// I2C on A4 and A5. Bytes to write wait in a short queue, which an interrupt empties while the game is drawn. Whoever has
// to wait for the queue sends from it instead, as that leaves the wire idle for half as long between two bytes.
import type { u8, u16 } from '../../kit/numbers.ts';
import { chip } from '../avr/chip.ts';
import { WIRING } from '../avr/fitted.ts';
import { DDRC, GPIOR1, GPIOR2, PINC, PORTC } from '../avr/registers.ts';
import { TWBR, TWCR, TWDR, TWEA, TWEN, TWIE, TWINT, TWSR, TWSTA, TWSTO } from './registers.ts';

const SDA = 0x10;
const SCL = 0x20;
/** 16 MHz / (16 + 2 × 12) is 400 kHz. */
const BIT_RATE = 12;
const GO = TWINT | TWEN;
/** About a millisecond. A byte takes 23 µs. */
const POLLS_BEFORE_TIME_OUT = 2000;
const PULSE_MICROSECONDS = 5;

// What TWSR says when a step has gone well.
const STARTED = 0x08;
const WRITE_ACCEPTED = 0x18;
const BYTE_ACCEPTED = 0x28;
const READ_ACCEPTED = 0x40;
const BYTE_READ = 0x50;
const LAST_BYTE_READ = 0x58;
/** No status has its low bits set. */
const FAILED = 1;

/** The status that the step on the wire should end with, or FAILED. A spare register is quicker to reach than RAM. */
const EXPECTED = GPIOR1;
/** How many bytes have left the queue, and below how many have entered it. Both wrap. */
const TAKEN = GPIOR2;
const counts = { added: 0 as u8, toRead: 0 as u8 };

/** It holds a display's commands before a run of pixels. A sensor alone is not worth it. */
const QUEUE_LENGTH = 8;
const HAS_QUEUE = WIRING.bus === 'i2c';
const queue = new Uint8Array(QUEUE_LENGTH);

/** Both lines must have their pull-ups. */
export function setUpBus(): void {
  chip.write(TWBR, BIT_RATE);
  if (HAS_QUEUE) chip.write(TAKEN, 0);
}

/** Waits for the step on the wire, and returns whether the transfer is still well. */
function awaitStep(): boolean {
  const expected = chip.read(EXPECTED);
  if (expected === FAILED) return false;
  let polls: u16 = POLLS_BEFORE_TIME_OUT;
  while ((chip.read(TWCR) & TWINT) === 0 && --polls !== 0);
  // A step that never ended has a status of its own.
  if (chip.read(TWSR) === expected) return true;
  chip.write(EXPECTED, FAILED);
  return false;
}

/** It has its own copy of `awaitStep`, since the wire is idle for each cycle from the end of one byte to the next. */
function send(value: u8, status: u8): void {
  const expected = chip.read(EXPECTED);
  if (expected === FAILED) return;
  let polls: u16 = POLLS_BEFORE_TIME_OUT;
  while ((chip.read(TWCR) & TWINT) === 0 && --polls !== 0);
  if (chip.read(TWSR) === expected) {
    chip.write(TWDR, value);
    chip.write(TWCR, GO);
    chip.write(EXPECTED, status);
  } else chip.write(EXPECTED, FAILED);
}

/** Runs in the interrupt at the end of a step. A failure is left for `sendUntil` to find. */
export function sendInBackground(): void {
  const taken = chip.read(TAKEN);
  if (taken === counts.added || chip.read(TWSR) !== chip.read(EXPECTED)) chip.write(TWCR, TWEN);
  else {
    chip.write(TWDR, queue[taken & (QUEUE_LENGTH - 1)]);
    chip.write(TWCR, GO | TWIE);
    chip.write(TAKEN, (taken + 1) & 0xff);
    chip.write(EXPECTED, BYTE_ACCEPTED);
  }
}

function waitingBytes(): u8 {
  return (counts.added - chip.read(TAKEN)) & 0xff;
}

/** Takes the queue from the interrupt, and sends until no more than `most` bytes are left in it. */
function sendUntil(most: u8): void {
  chip.disableInterrupts();
  chip.write(TWCR, TWEN);
  chip.enableInterrupts();
  while (waitingBytes() > most) {
    const taken = chip.read(TAKEN);
    chip.write(TAKEN, (taken + 1) & 0xff);
    send(queue[taken & (QUEUE_LENGTH - 1)], BYTE_ACCEPTED);
  }
}

function receiveNext(): void {
  const count = counts.toRead;
  if (count === 0) return;
  if (count === 1) {
    chip.write(TWCR, GO);
    chip.write(EXPECTED, LAST_BYTE_READ);
  } else {
    chip.write(TWCR, GO | TWEA);
    chip.write(EXPECTED, BYTE_READ);
  }
  counts.toRead = count - 1;
}

function awaitHalfPulse(): void {
  chip.pause(PULSE_MICROSECONDS);
}

/** Each line has its own function, so that every step is one instruction and leaves the port's other pins alone. */
function pulseClock(): void {
  chip.clearBits(PORTC, SCL);
  chip.setBits(DDRC, SCL);
  awaitHalfPulse();
  chip.clearBits(DDRC, SCL);
  chip.setBits(PORTC, SCL);
  awaitHalfPulse();
}

function pulseData(): void {
  chip.clearBits(PORTC, SDA);
  chip.setBits(DDRC, SDA);
  awaitHalfPulse();
  chip.clearBits(DDRC, SDA);
  chip.setBits(PORTC, SDA);
  awaitHalfPulse();
}

/** Clocks a device out of the byte it believes it is sending. SDA's pulse is then a START and a STOP. */
function freeBus(): void {
  chip.write(TWCR, 0);
  for (let pulses = 9; pulses > 0 && (chip.read(PINC) & SDA) === 0; pulses--) pulseClock();
  pulseData();
}

function start(addressByte: u8, status: u8): void {
  // If the last STOP never ends, the START times out.
  for (let polls = 255; (chip.read(TWCR) & TWSTO) !== 0 && polls > 0; polls--);
  chip.write(TWCR, GO | TWSTA);
  chip.write(EXPECTED, STARTED);
  send(addressByte, status);
}

export function board_i2cBegin(address: u8): void {
  start((address << 1) & 0xff, WRITE_ACCEPTED);
}

export function board_i2cWrite(value: u8): void {
  if (!HAS_QUEUE) {
    send(value, BYTE_ACCEPTED);
    return;
  }
  chip.disableInterrupts();
  const added = counts.added;
  queue[added & (QUEUE_LENGTH - 1)] = value;
  counts.added = (added + 1) & 0xff;
  chip.enableInterrupts();
  if (waitingBytes() === QUEUE_LENGTH) sendUntil(QUEUE_LENGTH - 1);
  chip.write(TWCR, TWEN | TWIE);
}

export function board_i2cRequest(address: u8, count: u8): void {
  counts.toRead = count;
  start(((address << 1) | 1) & 0xff, READ_ACCEPTED);
  if (awaitStep()) receiveNext();
}

export function board_i2cRead(): u8 {
  if (!awaitStep()) return 0;
  const value = chip.read(TWDR);
  receiveNext();
  return value;
}

export function board_i2cEnd(): boolean {
  if (HAS_QUEUE) sendUntil(0);
  if (!awaitStep()) {
    freeBus();
    return false;
  }
  chip.write(TWCR, GO | TWSTO);
  return true;
}
