// Firmware as other people write it, with none of our shim.
import { describe, expect, test } from 'vitest';
import { compileBare, I2C_HELPERS } from '../../test/support/bare-avr.ts';
import { displayProblem } from './diagnosis.ts';
import { FrameCounter } from './frame-counter.ts';
import { otherChipOf } from './image-chip.ts';
import { readIntelHex } from './intel-hex.ts';
import { Panel } from './panel.ts';
import { VirtualUno } from './uno.ts';
import { runFor } from './virtual-board.ts';

async function powerOn(main, before = '') {
  const panel = new Panel({ address: 'either' });
  const board = new VirtualUno(readIntelHex(await compileBare(main, I2C_HELPERS + before)), { panel });
  const counter = new FrameCounter();
  panel.onPixels = (page, column) => counter.add(page, column, board.milliseconds);
  return { board, panel, counter };
}

describe('the converter', () => {
  const READ = `
    static uint16_t read(uint8_t mux) {
      ADMUX = mux; ADCSRA |= _BV(ADEN) | _BV(ADSC) | 7;
      loop_until_bit_is_clear(ADCSRA, ADSC);
      return ADC;
    }
    static void report(uint16_t value) { GPIOR0 = value >> 8; GPIOR0 = value; }`;
  const reported = (board, count) => Array.from({ length: count }, () => board.runToMark(5) * 256 + board.runToMark(5));

  test('reads a pull-up, a low output, the bus, the bandgap and a left-adjusted result', async () => {
    const reads = [0x41, 0x42, 0x44, 0x4e, 0x61].map((mux) => `report(read(${mux}));`);
    const { board } = await powerOn(`PORTC = 2; DDRC = 4; ${reads.join('')}`, READ);
    expect(reported(board, 5)).toEqual([1023, 0, 1023, 225, 0xffc0]);
  });

  test('reads noise round the middle from an open pin', async () => {
    const values = reported((await powerOn('for (;;) report(read(0x40));', READ)).board, 50);
    expect(new Set(values).size).toBeGreaterThan(8);
    expect(values.filter((value) => Math.abs(value - 512) > 9)).toEqual([]);
  });

  test.each([
    ['interrupts', 'ADCSRA = 0xef; sei();'],
    [
      'sets its flag',
      'ADCSRA = 0xe7; for (;;) { loop_until_bit_is_set(ADCSRA, ADIF); ADCSRA |= _BV(ADIF); GPIOR0 = 1; }',
    ],
  ])('running freely, it %s after 25 clocks and then after every 13', async (_, main) => {
    const { board } = await powerOn(main, 'ISR(ADC_vect) { GPIOR0 = 1; }');
    const clocks = [1, 2, 3].map(() => board.runToMark(5) && Math.floor(board.cycles / 128));
    expect(clocks).toEqual([25, 38, 51]);
  });
});

test.each([
  [0x3c, 0x3d],
  [0x3d, 0x3c],
])('the display keeps address %d once it is written to, whatever was scanned before', async (used, other) => {
  const { board, panel } = await powerOn(`start(${other}); stop(); light(${used});`);
  runFor(board, 5);
  expect([displayProblem(board, panel), panel.isLit, board.bus.start(other, false)]).toEqual([undefined, true, false]);
});

test.each([
  [
    'whole pictures with no pause',
    'for (int frame = 0; frame < 5; frame++) for (int y = 0; y < 8; y++) pixels(y, 0, 128);',
    5,
  ],
  ['a pause before each page', 'for (int page = 0; page < 24; page++) { _delay_ms(6); pixels(page & 7, 0, 128); }', 3],
  ['a moving sprite', 'for (int x = 0; x < 56; x += 8) { pixels(2, x, 8); pixels(3, x, 8); _delay_ms(16); }', 7],
  ['no pixels', '', 0],
])('counts the frames of %s', async (_, main, frames) => {
  const { board, counter } = await powerOn(`light(0x3c); ${main}`);
  runFor(board, 250);
  expect(counter.frames).toBe(frames);
});

test.each([
  ['DDRB = 0x2c; SPCR = 0x50; for (;;) { SPDR = 0xaf; loop_until_bit_is_set(SPSR, SPIF); }', 'sends to an SPI device'],
  ['DDRB = 6; for (int bit = 0; bit < 800; bit++) { PORTB = bit & 2; PORTB |= 4; }', 'pulses D9 and D10 itself'],
  ['for (int bit = 0; bit < 800; bit++) DDRC = (bit & 3) << 4;', 'pulses A4 and A5 itself'],
  ['light(0x27);', 'address 0x27, where nothing answers. The display is at 0x3C or 0x3D.'],
  ['start(0x68); stop();', 'address 0x68, where nothing answers. Try --sensor mpu6050.'],
  ['start(0x3c); send(0); send(0xaf); stop();', 'but not its charge pump'],
  ['start(0x3c); send(0); send(0xae); stop();', 'has not switched the display on'],
  ['light(0x3c); start(0x3c); send(0); send(0x2f); stop();', /^The firmware uses the display's own scrolling/],
  ['DDRB = 0x20; PORTB = 0x20; PORTB = 0;', 'has sent nothing to a display'],
  ['DDRD = 0x40; OCR0A = 99; TCCR0A = 0x83; TCCR0B = 1;', 'has sent nothing to a display'],
])('names the cause for %s', async (main, cause) => {
  const { board, panel } = await powerOn(main);
  runFor(board, 10);
  expect(displayProblem(board, panel)).toMatch(cause);
});

test.each([
  ['atmega328p', undefined],
  ['atmega168', undefined],
  ['atmega32u4', 'Leonardo'],
  ['atmega2560', 'Mega'],
  ['atmega1284p', 'more RAM'],
  ['atmega8', 'ATmega8'],
  ['atmega32', 'ATmega32'],
  ['attiny85', 'ATtiny85'],
])('knows an image for the %s', async (chip, name) => {
  const image = readIntelHex(await compileBare('', '', chip));
  expect(otherChipOf(image)).toEqual(name && expect.stringContaining(name));
});

test('knows an image for an ARM, above the gap for its bootloader', () => {
  const image = Uint8Array.of(...Array(0x2000).fill(0xff), 0x00, 0x80, 0x00, 0x20, 0x85, 0x21, 0x00, 0x00);
  expect(otherChipOf(image)).toContain('ARM');
});
