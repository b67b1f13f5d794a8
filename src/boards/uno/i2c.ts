// I2C on A4 and A5. Each call waits for the step before it, starts its own and returns.
import type { u8 } from '../../kit/numbers.ts';
import { chip } from '../avr/chip.ts';
import { DDRC, GPIOR1, GPIOR2, PINC, PORTC } from '../avr/registers.ts';
import { TWBR, TWCR, TWDR, TWEA, TWEN, TWINT, TWSR, TWSTA, TWSTO } from './registers.ts';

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
const STARTED_AGAIN = 0x10;
const WRITE_ACCEPTED = 0x18;
const BYTE_ACCEPTED = 0x28;
const READ_ACCEPTED = 0x40;
const BYTE_READ = 0x50;
const LAST_BYTE_READ = 0x58;
/** No status has its low bits set. */
const FAILED = 1;

/** The status that the step on the wire should end with, or FAILED. A spare register is quicker to reach than RAM. */
const EXPECTED = GPIOR1;
const BYTES_TO_READ = GPIOR2;

/** Both lines must have their pull-ups. */
export function setUpBus(): void {
  chip.write(TWBR, BIT_RATE);
}

/** Waits for the step on the wire, and returns whether the transfer is still well. */
function awaitStep(): boolean {
  const expected = chip.read(EXPECTED);
  if (expected === FAILED) return false;
  for (let polls = POLLS_BEFORE_TIME_OUT; (chip.read(TWCR) & TWINT) === 0 && polls > 0; polls--);
  // A step that never ended has a status of its own.
  if (chip.read(TWSR) === expected) return true;
  chip.write(EXPECTED, FAILED);
  return false;
}

/** It has its own copy of `awaitStep`, since the wire is idle for each cycle from the end of one byte to the next. */
function send(value: u8, status: u8): void {
  const expected = chip.read(EXPECTED);
  if (expected === FAILED) return;
  for (let polls = POLLS_BEFORE_TIME_OUT; (chip.read(TWCR) & TWINT) === 0 && polls > 0; polls--);
  if (chip.read(TWSR) === expected) {
    chip.write(TWDR, value);
    chip.write(TWCR, GO);
    chip.write(EXPECTED, status);
  } else chip.write(EXPECTED, FAILED);
}

function receiveNext(): void {
  const count = chip.read(BYTES_TO_READ);
  if (count === 0) return;
  chip.write(BYTES_TO_READ, count - 1);
  chip.write(TWCR, count === 1 ? GO : GO | TWEA);
  chip.write(EXPECTED, count === 1 ? LAST_BYTE_READ : BYTE_READ);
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

export function board_i2cBegin(address: u8): void {
  // If the last STOP never ends, the START times out.
  for (let polls = 255; (chip.read(TWCR) & TWSTO) !== 0 && polls > 0; polls--);
  chip.write(TWCR, GO | TWSTA);
  chip.write(EXPECTED, STARTED);
  send((address << 1) & 0xff, WRITE_ACCEPTED);
}

export function board_i2cWrite(value: u8): void {
  send(value, BYTE_ACCEPTED);
}

export function board_i2cRequest(address: u8, count: u8): void {
  chip.write(BYTES_TO_READ, count);
  if (!awaitStep()) return;
  chip.write(TWCR, GO | TWSTA);
  chip.write(EXPECTED, STARTED_AGAIN);
  send(((address << 1) | 1) & 0xff, READ_ACCEPTED);
  if (awaitStep()) receiveNext();
}

export function board_i2cRead(): u8 {
  if (!awaitStep()) return 0;
  const value = chip.read(TWDR);
  receiveNext();
  return value;
}

export function board_i2cEnd(): boolean {
  if (!awaitStep()) {
    freeBus();
    return false;
  }
  chip.write(TWCR, GO | TWSTO);
  return true;
}
