import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { EEPROM_BYTES } from '../../emulator/eeprom.ts';
import { UNO_RAM_BYTES } from '../../emulator/uno.ts';
import type { Board } from '../board.ts';
import { readShim, writeSources } from '../sources.ts';
import { startUno } from '../uno/board.ts';
import { ARDUINO_BUILDER, buildForUno } from './uno-image.ts';

/** The Arduino core with Wire and tone, and the sketch's own variables. */
const SKETCH_RAM = 290;
/** The games' calls, Wire's beneath them, and an interrupt on top. */
const STACK_ALLOWANCE = 300;
const LONGEST_SKETCH_NAME = 63;
const SHIMS = ['arduino/pins.h', 'arduino/i2c.h', 'arduino/storage.h', 'polling.h'];

export const ARDUINO: Board = {
  id: 'arduino',
  title: 'Arduino sketch',
  wiring: [
    "Display and optional accelerometer: the board's SDA and SCL",
    'Buttons to GND and an optional piezo buzzer: the pins at the top of the sketch',
  ],
  rows: [64, 32],
  ramForGames: UNO_RAM_BYTES - SKETCH_RAM - STACK_ALLOWANCE,
  tools: [],
  emulation: {
    storageBytes: EEPROM_BYTES,
    tools: [ARDUINO_BUILDER],
    start: async (sketch, rig) => startUno((await buildForUno(sketch, dirname(dirname(sketch)))).hex, rig),
  },
  async build(generated, directory) {
    // The IDE opens a sketch only from a folder of the same name.
    const name = sketchName(generated.gameIds);
    const folder = join(directory, name);
    // It holds the user's pins.
    const sketch = { ...(await readShim('arduino/sketch.ino')), name: `${name}.ino`, isKept: true };
    await mkdir(folder, { recursive: true });
    return { files: await writeSources(generated, folder, [sketch, ...SHIMS]) };
  },
};

function sketchName(gameIds: readonly string[]): string {
  return gameIds.join('_').replace(/\W/g, '_').slice(0, LONGEST_SKETCH_NAME);
}
