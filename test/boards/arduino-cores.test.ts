// The sketch's branches for other cores than the Uno's, built and run on the PC against stand-in headers.
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ARDUINO } from '../../src/boards/arduino/board.ts';
import { type BuiltFirmware, buildFirmware } from '../../src/boards/build.ts';
import { savedStorage } from '../../src/boards/saved-storage.ts';
import { runTool } from '../../src/boards/toolchain.ts';
import { chooseGames } from '../../src/cli/flags/game-choice.ts';
import { Panel } from '../../src/emulator/panel.ts';
import { frameToText } from '../../src/runtime/frame.ts';
import { Session } from '../../src/runtime/session.ts';
import { writeFiles } from '../support/project.ts';
import { hold, scratchFolder } from './rigs.ts';

const STAND_IN = join(import.meta.dirname, 'arduino-stand-in');
const STRICT = ['-Wall', '-Wextra', '-Werror'];
const GAME = `import { type Context, defineGame, type Input, saveFields, type Screen } from 'oledcade';
const SAVE = saveFields({ best: { keep: 'highest' } });
class Press {
  wasPressed = false;
  update(input: Input, context: Context): void {
    if (!input.pressed('up') && !input.pressed('a')) return;
    this.wasPressed = true;
    context.save.put(SAVE.best, 777);
    context.win();
  }
  draw(screen: Screen): void {
    screen.rect(0, 0, 128, 64);
    screen.text(this.wasPressed ? 'Saved' : 'Waiting', 30, 21);
  }
}
export default defineGame({ id: 'press', title: 'Press', save: SAVE, create: () => new Press() });
`;

const folder = scratchFolder();
let built: BuiltFirmware;

beforeAll(async () => {
  writeFiles(folder, { 'game.ts': GAME });
  built = await buildFirmware(ARDUINO, { games: await chooseGames([join(folder, 'game.ts')], {}) }, folder);
  await runTool('gcc', [...STRICT, '-c', join(dirname(built.files[0]), 'game.c')], { directory: folder });
});

async function runOn(macros) {
  const flags = [...STRICT, '-std=gnu++11', `-I${STAND_IN}`, ...macros.map((macro) => `-D${macro}`)];
  // The IDE puts Arduino.h above a sketch.
  const sources = ['game.o', join(STAND_IN, 'core.cpp'), '-include', 'Arduino.h', '-x', 'c++', built.files[0]];
  await runTool('g++', [...flags, ...sources, '-o', 'sketch'], { directory: folder });
  const lines = (await runTool(join(folder, 'sketch'), [])).split('\n').map((line) => line.split(' '));
  return (kind) => lines.filter(([first]) => first === kind).map((words) => words.slice(1).map(Number));
}

test.each([
  ['an ESP32', ['ARDUINO_ARCH_ESP32', 'CONFIG_IDF_TARGET_ESP32'], true],
  ['an ESP32 variant', ['ARDUINO_ARCH_ESP32'], true],
  ['an ESP8266', ['ARDUINO_ARCH_ESP8266'], true],
  ['a Pico', ['ARDUINO_ARCH_RP2040'], true],
  ['a Pico with the Mbed core', ['ARDUINO_ARCH_RP2040', 'ARDUINO_ARCH_MBED'], false],
  ['a Leonardo', ['ARDUINO_ARCH_AVR', 'ARDUINO_AVR_LEONARDO'], true],
  ['an Uno R4', ['ARDUINO_ARCH_RENESAS'], true],
  ['a Due', ['ARDUINO_ARCH_SAM'], false],
  ['a Zero', ['ARDUINO_ARCH_SAMD'], false],
])('on %s the sketch takes a press, shows the picture and saves where it can', async (_, macros, keepsSaves) => {
  const records = await runOn(macros);
  const pins = records('pin').flat();
  expect(pins).toEqual([...new Set(pins)]);

  const panel = new Panel();
  for (const [, ...bytes] of records('i2c').filter(([address]) => address === panel.address)) {
    expect(bytes.length).toBeGreaterThan(0);
    expect(bytes.length).toBeLessThanOrEqual(32);
    panel.begin();
    for (const byte of bytes) panel.write(byte);
  }
  const { setup } = built.plan;
  const session = new Session(setup);
  for (const input of [...hold(2), ...hold(2, 'a')]) session.tick(input);
  expect(frameToText(panel.frame())).toBe(frameToText(session.draw()));

  const games = [{ ...setup.games[0], save: { best: [keepsSaves ? 777 : 0] } }];
  expect(records('storage')[0]).toEqual([...savedStorage({ ...setup, games }, 1024)]);
});
