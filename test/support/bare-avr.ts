// Builds a few lines of C for an AVR with none of our shim, as other people's firmware is.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runTool } from '../../src/boards/toolchain.ts';

const HEADERS = ['avr/io.h', 'avr/interrupt.h', 'util/delay.h'].map((name) => `#include <${name}>\n`).join('');

export const I2C_HELPERS = `
static void control(uint8_t flags) { TWCR = _BV(TWINT) | _BV(TWEN) | flags; loop_until_bit_is_set(TWCR, TWINT); }
static void send(uint8_t byte) { TWDR = byte; control(0); }
static void start(uint8_t address) { TWBR = 12; control(_BV(TWSTA)); send(address << 1); }
static void stop(void) { TWCR = _BV(TWINT) | _BV(TWEN) | _BV(TWSTO); loop_until_bit_is_clear(TWCR, TWSTO); }
static uint8_t display;
static void light(uint8_t address) { start(display = address); send(0); send(0x8d); send(0x14); send(0xaf); stop(); }
static void pixels(uint8_t page, uint8_t x, uint8_t count) {
  start(display); send(0); send(0xb0 + page); send(x & 15); send(0x10 + (x >> 4)); stop();
  start(display); send(0x40); while (count--) send(0xff); stop();
}
`;

/** Returns the text of the .hex file. `main` is the body of that function, and `before` is whatever goes above it. */
export async function compileBare(main, before = '', chip = 'atmega328p') {
  const directory = mkdtempSync(join(tmpdir(), 'oledcade-bare-'));
  try {
    writeFileSync(join(directory, 'a.c'), `${HEADERS}${before}\nint main(void) {\n${main}\nfor (;;) {}\n}\n`);
    await runTool('avr-gcc', [`-mmcu=${chip}`, '-Os', '-DF_CPU=16000000', '-o', 'a.elf', 'a.c'], { directory });
    await runTool('avr-objcopy', ['-O', 'ihex', 'a.elf', 'a.hex'], { directory });
    return readFileSync(join(directory, 'a.hex'), 'utf8');
  } finally {
    rmSync(directory, { recursive: true });
  }
}
