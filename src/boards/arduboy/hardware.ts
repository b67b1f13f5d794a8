// The Arduboy (ATmega32U4 at 16 MHz) under a game. It has no USB code, so it leads to the bootloader by itself.
// `board_led` supplies the native `hardware_led`, and so on for each method of `Hardware` but I2C's.
import { portPin } from '../../emulator/wiring.ts';
import { buttonBit } from '../../kit/input.ts';
import type { u8, u16 } from '../../kit/numbers.ts';
import { Buttons } from '../avr/buttons.ts';
import { chip } from '../avr/chip.ts';
import { Clock } from '../avr/clock.ts';
import { readContacts } from '../avr/contacts.ts';
import { readEeprom, rewriteEeprom } from '../avr/eeprom.ts';
import { WIRING } from '../avr/fitted.ts';
import { setUpPanel } from '../avr/panel-port.ts';
import { portSetting } from '../avr/ports.ts';
import { DDRB, DDRC, DDRD, GPIOR0, PINB, PINC, PIND, PORTB, PORTC, PORTD, TO_PORT } from '../avr/registers.ts';
import { ToneTimer } from '../avr/tone-timer.ts';
import { Chords } from './chords.ts';
import { CS00, CS02, OCR0A, PINE, PINF, PORTE, PORTF, TCCR0A, TCCR0B, TCCR3A, TIMSK0 } from './registers.ts';
import { addressOf } from './storage.ts';
import { BootloaderChord, enterBootloader, SoundSwitch, switchOffUnused } from './system.ts';

export { board_storageErase, board_storageIsFlash, board_storageReady } from '../avr/eeprom.ts';

/** Red, green, blue, and USB's two, of which RX is also SPI's SS. A low pin lights each. */
const LEDS = [portPin('B', 6), portPin('B', 7), portPin('B', 5), portPin('B', 0), portPin('D', 5)];
const SCK_AND_MOSI = [portPin('B', 1), portPin('B', 2)];
const SPEAKER_RETURN = portPin('C', 7);
const OWN_PINS = { highs: LEDS, outputs: [...LEDS, ...SCK_AND_MOSI, SPEAKER_RETURN] };
const [ON_B, ON_C, ON_D, ON_E, ON_F] = [PINB, PINC, PIND, PINE, PINF].map((input) => portSetting(input, OWN_PINS));

const buttons = new Buttons();
const chords = new Chords();
const bootloaderChord = new BootloaderChord();
const clock = new Clock({ compare: OCR0A, control: TCCR0B, slowest: CS02 | CS00, mask: TIMSK0 });
const toneTimer = new ToneTimer(TCCR3A, true);
const soundSwitch = new SoundSwitch();

export function setUpBoard(): void {
  switchOffUnused();
  setUpPorts();
  // The panel's reset gives the pull-ups time.
  setUpPanel();
  const held = readContacts();
  if (held === buttonBit('up')) enterBootloader();
  chip.write(TCCR0A, 0);
  clock.setUp();
  chip.enableInterrupts();
  soundSwitch.setUp(held);
}

function setUpPorts(): void {
  chip.write(PORTB, ON_B.highs);
  chip.write(DDRB, ON_B.outputs);
  chip.write(PORTC, ON_C.highs);
  chip.write(DDRC, ON_C.outputs);
  chip.write(PORTD, ON_D.highs);
  chip.write(DDRD, ON_D.outputs);
  chip.write(PORTE, ON_E.highs);
  chip.write(PORTF, ON_F.highs);
}

export function TIMER0_COMPA_vect(): void {
  buttons.glimpse();
  clock.countQuarter();
  bootloaderChord.watch(readContacts());
}

export function board_awaitTicks(): u8 {
  return clock.awaitTicks();
}

export function board_buttons(): u8 {
  return chords.apply(buttons.read());
}

export function board_tone(hertz: u16): void {
  if (soundSwitch.isOn) toneTimer.play(hertz);
}

export function board_led(isOn: boolean): void {
  if (isOn) chip.clearBits(WIRING.led.input + TO_PORT, WIRING.led.mask);
  else chip.setBits(WIRING.led.input + TO_PORT, WIRING.led.mask);
}

export function board_mark(event: u8): void {
  chip.write(GPIOR0, event);
}

export function board_storageRead(bank: u8, offset: u16): u8 {
  const address = addressOf(bank, offset);
  return readEeprom(address >> 8, address & 0xff);
}

export function board_storageWrite(bank: u8, offset: u16, value: u8): void {
  board_storageRead(bank, offset);
  rewriteEeprom(value);
}
