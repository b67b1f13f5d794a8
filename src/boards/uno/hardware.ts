// The Arduino Uno and Nano (ATmega328P at 16 MHz) under a game: pins, I2C, a clock and the EEPROM.
// `board_led` supplies the native `hardware_led`, and so on for each method of `Hardware`.
import type { u8, u16 } from '../../kit/numbers.ts';
import { chip } from '../avr/chip.ts';
import { Buttons } from './buttons.ts';
import { Clock } from './clock.ts';
import { setUpBus } from './i2c.ts';
import {
  COM1A0,
  CS11,
  DDRB,
  EEARH,
  EEARL,
  EECR,
  EEDR,
  EEMPE,
  EEPE,
  EERE,
  GPIOR0,
  OCR1AH,
  OCR1AL,
  PORTB,
  TCCR1A,
  TCCR1B,
  TCNT1H,
  TCNT1L,
  UCSR0B,
  WGM12,
} from './registers.ts';

export { board_i2cBegin, board_i2cEnd, board_i2cRead, board_i2cRequest, board_i2cWrite } from './i2c.ts';

/** D9 and D13. */
const BUZZER_ON_B = 0x02;
const LED_ON_B = 0x20;
/** Timer 1 counts at 2 MHz and toggles the pin twice a period. Below 16 Hz the count would not fit. */
const TOGGLE_HERTZ = 1_000_000;
const LOWEST_HERTZ = 16;

const buttons = new Buttons();
const clock = new Clock();

export function setUpBoard(): void {
  buttons.setUp();
  chip.write(DDRB, BUZZER_ON_B | LED_ON_B);
  setUpBus();
  // Some bootloaders leave the UART on.
  chip.write(UCSR0B, 0);
  clock.setUp();
  chip.enableInterrupts();
}

export function TIMER2_COMPA_vect(): void {
  buttons.glimpse();
  clock.countQuarter();
}

export function board_awaitTicks(): u8 {
  return clock.awaitTicks();
}

export function board_buttons(): u8 {
  return buttons.read();
}

export function board_tone(hertz: u16): void {
  chip.write(TCCR1B, 0);
  chip.write(TCCR1A, 0);
  if (hertz < LOWEST_HERTZ) return;
  const top = (Math.trunc(TOGGLE_HERTZ / hertz) - 1) & 0xffff;
  // A 16-bit register takes its high byte first.
  chip.write(OCR1AH, top >> 8);
  chip.write(OCR1AL, top & 0xff);
  chip.write(TCNT1H, 0);
  chip.write(TCNT1L, 0);
  chip.write(TCCR1A, COM1A0);
  chip.write(TCCR1B, WGM12 | CS11);
}

export function board_led(isOn: boolean): void {
  if (isOn) chip.setBits(PORTB, LED_ON_B);
  else chip.clearBits(PORTB, LED_ON_B);
}

export function board_mark(event: u8): void {
  chip.write(GPIOR0, event);
}

/** The banks are the halves of the EEPROM. It leaves the byte's address in EEAR. */
export function board_storageRead(bank: u8, offset: u16): u8 {
  // A write under way ends by itself within 3.4 ms.
  while (!board_storageReady());
  chip.write(EEARH, ((offset >> 8) + bank * 2) & 0xff);
  chip.write(EEARL, offset & 0xff);
  chip.write(EECR, EERE);
  return chip.read(EEDR);
}

export function board_storageReady(): boolean {
  return (chip.read(EECR) & EEPE) === 0;
}

export function board_storageIsFlash(): boolean {
  return false;
}

export function board_storageErase(_bank: u8): void {}

export function board_storageWrite(bank: u8, offset: u16, value: u8): void {
  board_storageRead(bank, offset);
  chip.write(EEDR, value);
  // The second bit must follow the first within four cycles.
  chip.disableInterrupts();
  chip.setBits(EECR, EEMPE);
  chip.setBits(EECR, EEPE);
  chip.enableInterrupts();
}
