// Builds a few lines of C in place of a translated game, on the Uno's real shim.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UNO } from '../../src/boards/uno/board.ts';
import { readIntelHex } from '../../src/emulator/intel-hex.ts';

export const HARDWARE_HEADER = `
#include <stdbool.h>
#include <stdint.h>
void boot(void);
bool step(void);
uint8_t hardware_awaitTicks(void);
uint8_t hardware_buttons(void);
void hardware_tone(uint16_t hertz);
void hardware_led(bool isOn);
void hardware_mark(uint8_t event);
void hardware_i2cBegin(uint8_t address);
void hardware_i2cWrite(uint8_t value);
void hardware_i2cRequest(uint8_t address, uint8_t count);
uint8_t hardware_i2cRead(void);
bool hardware_i2cEnd(void);
uint8_t hardware_storageRead(uint8_t bank, uint16_t offset);
bool hardware_storageReady(void);
bool hardware_storageIsFlash(void);
void hardware_storageErase(uint8_t bank);
void hardware_storageWrite(uint8_t bank, uint16_t offset, uint8_t value);
`;

/** `step` is the body of that function, and `before` is whatever goes above it. */
export async function buildUnoProgram(step, before = '') {
  const directory = mkdtempSync(join(tmpdir(), 'oledcade-uno-'));
  try {
    const source = `#include "game.h"\n${before}\nvoid boot(void) {}\nbool step(void) {\n${step}\nreturn true;\n}\n`;
    const { files, memory } = await UNO.build({ source, header: HARDWARE_HEADER, gameIds: [] }, directory, {});
    const hex = readFileSync(files[0], 'utf8');
    return { hex, memory, image: memory.flash <= UNO.limits.flash ? readIntelHex(hex) : undefined };
  } finally {
    rmSync(directory, { recursive: true });
  }
}
