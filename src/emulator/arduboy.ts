// An Arduboy: an ATmega32U4 with its panel on SPI. USB and timer 4 are not modelled, and the bootloader only waits.
import {
  eepromConfig,
  PinState,
  portBConfig,
  portCConfig,
  portDConfig,
  portEConfig,
  portFConfig,
  spiConfig,
  timer0Config,
  timer1Config,
  watchdogConfig,
} from 'avr8js';
import { buttonBit } from '../kit/input.ts';
import { type AvrModel, VirtualAvr } from './avr.ts';
import type { Rig } from './virtual-board.ts';
import { ARDUBOY_WIRING, portPin } from './wiring.ts';

export const ARDUBOY_RAM_BYTES = 2560;

const PLLCSR = 0x49;
const PLOCK = 0x01;
const PLLE = 0x02;
/** Caterina stays after a watchdog reset that finds this word in RAM, until eight seconds pass without an upload. */
const BOOT_KEY_ADDRESS = 0x800;
const BOOT_KEY = 0x7777;
const BOOTLOADER_MILLISECONDS = 8000;

/** avr8js wants a vector's address in words. */
const vector = (number: number): number => number * 2;

/** The vectors of a 16-bit timer follow that of its input capture. */
function vectorsFrom(capture: number) {
  const [captureInterrupt, compAInterrupt, compBInterrupt, , ovfInterrupt] = [0, 1, 2, 3, 4].map((step) =>
    vector(capture + step),
  );
  return { captureInterrupt, compAInterrupt, compBInterrupt, ovfInterrupt };
}

const TIMER0 = {
  ...timer0Config,
  ...{ compAInterrupt: vector(21), compBInterrupt: vector(22), ovfInterrupt: vector(23) },
  ...{ compPortA: portBConfig.PORT, compPinA: 7, compPinB: 0 },
};
const TIMER1 = { ...timer1Config, ...vectorsFrom(16), compPinA: 5, compPinB: 6 };
const TIMER3 = {
  ...timer1Config,
  ...vectorsFrom(31),
  ...{ TIFR: 0x38, TIMSK: 0x71, TCCRA: 0x90, TCCRB: 0x91, TCCRC: 0x92, TCNT: 0x94, ICR: 0x96, OCRA: 0x98, OCRB: 0x9a },
  ...{ compPortA: portCConfig.PORT, compPinA: 6, compPortB: 0 },
};

const ARDUBOY: AvrModel = {
  name: 'Arduboy',
  ramBytes: ARDUBOY_RAM_BYTES,
  ports: [portBConfig, portCConfig, portDConfig, portEConfig, portFConfig].map(({ PIN, DDR, PORT }) => ({
    ...{ PIN, DDR, PORT },
    externalInterrupts: [],
  })),
  timers: [TIMER0, TIMER1, TIMER3],
  spi: {
    config: { ...spiConfig, spiInterrupt: vector(24) },
    ...{ ss: portPin('B', 0), sck: portPin('B', 1), mosi: portPin('B', 2) },
  },
  eeprom: { ...eepromConfig, eepromReadyInterrupt: vector(30) },
  watchdog: { ...watchdogConfig, watchdogInterrupt: vector(12) },
  ledLitBy: PinState.Low,

  attach(cpu) {
    // Arduino's core waits for USB's clock to lock.
    cpu.readHooks[PLLCSR] = (address) => cpu.data[address] | (cpu.data[address] & PLLE ? PLOCK : 0);
  },
};

/** The six buttons that a player holds down for a mask of eight: Left with Right for Pause, and Up with Down for End. */
export function fingersFor(buttons: number): number {
  const pause = buttons & buttonBit('pause') ? buttonBit('left') | buttonBit('right') : 0;
  const end = buttons & buttonBit('end') ? buttonBit('up') | buttonBit('down') : 0;
  return (buttons & ~(buttonBit('pause') | buttonBit('end'))) | pause | end;
}

export class VirtualArduboy extends VirtualAvr {
  constructor(image: Uint8Array, rig: Rig) {
    super(ARDUBOY, ARDUBOY_WIRING, image, rig, {});
  }

  override setButtons(buttons: number): void {
    super.setButtons(fingersFor(buttons));
  }

  protected override bootloaderMilliseconds(): number {
    return this.cpu.dataView.getUint16(BOOT_KEY_ADDRESS, true) === BOOT_KEY ? BOOTLOADER_MILLISECONDS : 0;
  }
}
