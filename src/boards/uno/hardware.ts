// The Arduino Uno and Nano (ATmega328P at 16 MHz) under a game: pins, buses, a clock and the EEPROM.
// `board_led` supplies the native `hardware_led`, and so on for each method of `Hardware`.
import { buzzesByInterrupt, UNO_PINS } from '../../emulator/wiring.ts';
import type { u8, u16 } from '../../kit/numbers.ts';
import { Buttons } from '../avr/buttons.ts';
import { chip } from '../avr/chip.ts';
import { Clock, OCIEA } from '../avr/clock.ts';
import { readEeprom, rewriteEeprom } from '../avr/eeprom.ts';
import { WIRING } from '../avr/fitted.ts';
import { setUpPanel } from '../avr/panel-port.ts';
import { portSetting } from '../avr/ports.ts';
import { DDRB, DDRC, DDRD, GPIOR0, PINB, PINC, PIND, PORTB, PORTC, PORTD, TO_PORT } from '../avr/registers.ts';
import { ToneTimer } from '../avr/tone-timer.ts';
import { setUpBus } from './i2c.ts';
import { CS20, CS21, CS22, OCR2A, TCCR1A, TCCR2B, TIMSK1, TIMSK2, UCSR0B } from './registers.ts';

export { board_storageErase, board_storageIsFlash, board_storageReady } from '../avr/eeprom.ts';
export { board_i2cBegin, board_i2cEnd, board_i2cRead, board_i2cRequest, board_i2cWrite } from './i2c.ts';

const I2C_PINS = UNO_PINS.slice(-2);
/** SS, MOSI and SCK. */
const SPI_PINS = WIRING.bus === 'spi' ? [10, 11, 13].map((number) => UNO_PINS[number]) : [];
const PORTS = [PINB, PINC, PIND].map((input) => portSetting(input, { highs: I2C_PINS, outputs: SPI_PINS }));
const [ON_B, ON_C, ON_D] = PORTS;
const { buzzer: BUZZER, led: LED } = WIRING;
const BUZZES_BY_INTERRUPT = buzzesByInterrupt(WIRING);

const buttons = new Buttons();
const clock = new Clock({ compare: OCR2A, control: TCCR2B, slowest: CS22 | CS21 | CS20, mask: TIMSK2 });
const toneTimer = new ToneTimer(TCCR1A, !BUZZES_BY_INTERRUPT);

export function setUpBoard(): void {
  setUpPorts();
  setUpPanel();
  setUpBus();
  // Some bootloaders leave the UART on.
  chip.write(UCSR0B, 0);
  if (BUZZES_BY_INTERRUPT) chip.write(TIMSK1, OCIEA);
  clock.setUp();
  chip.enableInterrupts();
}

function setUpPorts(): void {
  chip.write(PORTB, ON_B.highs);
  chip.write(PORTC, ON_C.highs);
  chip.write(PORTD, ON_D.highs);
  chip.write(DDRB, ON_B.outputs);
  if (ON_C.outputs !== 0) chip.write(DDRC, ON_C.outputs);
  if (ON_D.outputs !== 0) chip.write(DDRD, ON_D.outputs);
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
  if (BUZZER.mask !== 0) toneTimer.play(hertz);
  // A pin that stayed high would keep a current in a magnetic buzzer.
  if (BUZZES_BY_INTERRUPT && hertz === 0) chip.clearBits(BUZZER.input + TO_PORT, BUZZER.mask);
}

export function board_led(isOn: boolean): void {
  if (LED.mask === 0) return;
  if (isOn) chip.setBits(LED.input + TO_PORT, LED.mask);
  else chip.clearBits(LED.input + TO_PORT, LED.mask);
}

export function board_mark(event: u8): void {
  chip.write(GPIOR0, event);
}

/** The banks are the halves of the EEPROM. */
export function board_storageRead(bank: u8, offset: u16): u8 {
  return readEeprom(((offset >> 8) + bank * 2) & 0xff, offset & 0xff);
}

export function board_storageWrite(bank: u8, offset: u16, value: u8): void {
  board_storageRead(bank, offset);
  rewriteEeprom(value);
}
