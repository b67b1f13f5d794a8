// An Arduino Uno: an ATmega328P, with a rig on the pins that its wiring names.
import {
  eepromConfig,
  PinState,
  portBConfig,
  portCConfig,
  portDConfig,
  spiConfig,
  timer0Config,
  timer1Config,
  timer2Config,
  watchdogConfig,
} from 'avr8js';
import { AVR_HERTZ, type AvrModel, type AvrOptions, VirtualAvr } from './avr.ts';
import type { Rig } from './virtual-board.ts';
import { UNO_PINS, UNO_WIRING } from './wiring.ts';

export { AVR_HERTZ as UNO_HERTZ, CYCLES_PER_MILLISECOND } from './avr.ts';
export const UNO_RAM_BYTES = 2048;

const [SDA, SCL] = UNO_PINS.slice(-2);

const UNO: AvrModel = {
  name: 'Uno',
  ramBytes: UNO_RAM_BYTES,
  ports: [portBConfig, portCConfig, portDConfig],
  timers: [timer0Config, timer1Config, timer2Config],
  spi: { config: spiConfig, ss: UNO_PINS[10], mosi: UNO_PINS[11], sck: UNO_PINS[13] },
  eeprom: eepromConfig,
  watchdog: watchdogConfig,
  ledLitBy: PinState.High,

  attach(cpu, { pins, serial, twi }) {
    serial.attach(cpu, AVR_HERTZ);
    twi.attach(cpu);
    for (const pin of UNO_PINS) pins.countPulses(pin);
    // The two I2C lines, for a program that drives them by hand.
    pins.drive(SDA, true);
    pins.drive(SCL, true);
    cpu.readHooks[SDA.input] = (address) => cpu.data[address] & ~(twi.isStuck ? SDA.mask : 0);
    pins.watch(SCL, (state) => {
      if (state === PinState.Low) twi.pulseClock();
    });
  },
};

export class VirtualUno extends VirtualAvr {
  constructor(image: Uint8Array, rig: Rig, options: AvrOptions = {}) {
    super(UNO, rig.wiring ?? UNO_WIRING, image, rig, options);
  }
}
