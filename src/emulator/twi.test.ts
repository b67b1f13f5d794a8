import { CPU } from 'avr8js';
import { expect, test } from 'vitest';
import { I2cBus } from './i2c-bus.ts';
import { Panel } from './panel.ts';
import { Twi } from './twi.ts';

const [TWBR, TWSR, TWDR, TWCR] = [0xb8, 0xb9, 0xbb, 0xbc];
const [TWINT, TWSTA, TWSTO, TWWC, TWEN, TWIE] = [0x80, 0x20, 0x10, 0x08, 0x04, 0x01];
const GO = TWINT | TWEN;

function controller() {
  const cpu = new CPU(new Uint16Array(256));
  const twi = new Twi(new I2cBus([new Panel()]));
  twi.attach(cpu);
  cpu.writeData(TWBR, 12);
  /** Writes TWCR, and returns the cycles until the bus is quiet and the status then. */
  const step = (control) => {
    const start = cpu.cycles;
    cpu.writeData(TWCR, control);
    while (twi.isBusy) {
      cpu.cycles++;
      cpu.tick();
    }
    return [cpu.cycles - start, cpu.data[TWSR]];
  };
  return { cpu, step };
}

test('takes one period for START and STOP and nine for a byte, and raises no TWINT after STOP', () => {
  const { cpu, step } = controller();
  expect(step(GO | TWSTA)).toEqual([40, 0x08]);
  cpu.writeData(TWDR, 0x78);
  expect(step(GO)).toEqual([360, 0x18]);
  expect(step(GO | TWSTA)).toEqual([40, 0x10]);
  cpu.writeData(TWDR, 0x7a);
  expect(step(GO)).toEqual([360, 0x20]);
  expect(step(GO | TWSTO)).toEqual([40, 0xf8]);
  expect(cpu.data[TWCR]).toBe(TWEN);
});

test('holds a START that is asked for during a STOP', () => {
  const { cpu, step } = controller();
  step(GO | TWSTA);
  cpu.writeData(TWCR, GO | TWSTO);
  expect(step(GO | TWSTA)).toEqual([80, 0x08]);
});

test('refuses data while a step is under way, and says so in TWWC', () => {
  const { cpu, step } = controller();
  cpu.writeData(TWDR, 5);
  expect([cpu.data[TWDR], cpu.data[TWCR] & TWWC]).toEqual([0, TWWC]);
  step(GO | TWSTA);
  cpu.writeData(TWDR, 5);
  expect([cpu.data[TWDR], cpu.data[TWCR] & TWWC]).toEqual([5, 0]);
});

test('interrupts when a step ends', () => {
  const { cpu, step } = controller();
  cpu.data[0x5f] = 0x80;
  step(GO | TWSTA | TWIE);
  expect(cpu.pc).toBe(0x30);
});
