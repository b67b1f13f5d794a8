// The sketch's branches for other cores than the Uno's, built and run on the PC against stand-in headers.
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { ARDUINO } from '../../src/boards/arduino/board.ts';
import { type BuiltFirmware, buildFirmware } from '../../src/boards/build.ts';
import { chooseGames } from '../../src/cli/flags/game-choice.ts';
import { frameToText } from '../../src/runtime/frame.ts';
import { inputFrom } from '../../src/runtime/input-frame.ts';
import { Session } from '../../src/runtime/session.ts';
import { writeFiles } from '../support/project.ts';
import { compileGame, compileSketch, HostedSketch } from './arduino-stand-in/hosted-sketch.ts';
import { hold, scratchFolder, tap } from './rigs.ts';

// It shows its input. A adds to a saved number, sounds half a second of 500 Hz, and starts or stops play.
const GAME = `import { type Context, defineGame, type Input, saveFields, type Screen, type Tilt, type u8, type u16 } from 'oledcade';
const SAVE = saveFields({ best: { keep: 'highest' } });
class Echo {
  ticks: u8 = 0;
  best: u16 = 0;
  isB = false;
  tiltX: Tilt = 0;
  tiltY: Tilt = 0;
  update(input: Input, context: Context): void {
    this.ticks = (this.ticks + 1) & 255;
    this.isB = input.held('b');
    this.tiltX = input.tiltX;
    this.tiltY = input.tiltY;
    this.best = context.save.get(SAVE.best);
    if (input.released('a')) context.stopPlay();
    if (!input.pressed('a')) return;
    context.startPlay();
    context.save.put(SAVE.best, (this.best + 1) & 255);
    context.sound.tone(500, 30);
  }
  draw(screen: Screen): void {
    screen.rect(0, 0, 128, this.isB ? 62 : 64);
    screen.number(this.ticks, 4, 2);
    screen.number(this.best, 64, 2);
    screen.number(this.tiltX, 4, 50);
    screen.number(this.tiltY, 64, 50);
  }
}
export default defineGame({ id: 'echo', title: 'Echo', save: SAVE, create: () => new Echo() });
`;

const USUAL = [2, 3, 4, 5, 6, 7, 8, 10];
const ESP32 = ['ARCH_ESP32', 'IDF_TARGET_ESP32'];
const MBED_RP2040 = ['ARCH_RP2040', 'ARCH_MBED'];
/** Only A has a pin. */
const BOOT_BUTTON = [-1, -1, -1, -1, 0];

// The variant is SDA, SCL, A0 and the LED, as in the core's own files. The buttons and the buzzer are as the docs give them.
// biome-ignore format: a table
const BOARDS = {
  'ESP32': { core: ESP32, variant: [21, 22, 36], buttons: [13, 14, 27, 26, 25, 33, 32, 4], buzzer: 18 },
  'Feather ESP32': { core: ESP32, variant: [23, 22, 26, 13], buttons: [21, 14, 27, 26, 25, 33, 32, 4], buzzer: 18 },
  'ESP32-C3 Super Mini': { core: ['ARCH_ESP32'], variant: [8, 9, 0, 8], buttons: BOOT_BUTTON },
  'ESP8266': { core: ['ARCH_ESP8266'], variant: [4, 5, 17, 2], buttons: BOOT_BUTTON },
  'Pico': { core: ['ARCH_RP2040'], variant: [4, 5, 26, 25], buttons: [8, 9, 10, 11, 12, 13, 14, 15], buzzer: 16 },
  'Metro RP2040': { core: ['ARCH_RP2040'], variant: [16, 17, 26, 13], buttons: [8, 9, 10, 11, 12, 26, 14, 15], buzzer: 27 },
  'RP2040-Plus': { core: ['ARCH_RP2040'], variant: [8, 9, 26, 25], buttons: [26, 27, 10, 11, 12, 13, 14, 15], buzzer: 16 },
  'Nano RP2040 Connect': { core: MBED_RP2040, variant: [18, 19, 14, 13], buttons: [8, 9, 10, 11, 12, 17, 14, 15], buzzer: 16, forgets: true },
  'Leonardo': { core: ['ARCH_AVR'], variant: [2, 3, 18, 13], buttons: [18, 19, 4, 5, 6, 7, 8, 10], buzzer: 9 },
  'Uno R4': { core: ['ARCH_RENESAS'], variant: [18, 19, 14, 13], buttons: USUAL, buzzer: 9 },
  'Due': { core: ['ARCH_SAM'], variant: [20, 21, 54, 13], buttons: USUAL, forgets: true },
  'MKR WiFi 1010': { core: ['ARCH_SAMD'], variant: [11, 12, 15, 6], buttons: [2, 3, 4, 5, 15, 7, 8, 10], buzzer: 9, forgets: true },
};

const folder = scratchFolder();
const libraries = {};
let built: BuiltFirmware;

beforeAll(async () => {
  writeFiles(folder, { 'game.ts': GAME });
  built = await buildFirmware(ARDUINO, { games: await chooseGames([join(folder, 'game.ts')], {}) }, folder);
  await compileGame(built.files[0]);
});

async function powerOn(name, storage = undefined) {
  const { core, variant, buttons } = BOARDS[name];
  libraries[name] ??= await compileSketch(built.files[0], [
    ...core.map((macro) => (macro.startsWith('IDF') ? `CONFIG_${macro}` : `ARDUINO_${macro}`)),
    ...variant.map((pin, index) => `VARIANT_${['SDA', 'SCL', 'A0', 'LED'][index]}=${pin}`),
  ]);
  return new HostedSketch(libraries[name], buttons, storage);
}

function sessionWith(best) {
  const { setup } = built.plan;
  return new Session({ ...setup, games: [{ ...setup.games[0], save: { best: [best] } }] });
}

function play(players, inputs) {
  for (const input of inputs) for (const player of players) player.tick(input);
}

/** The saved number that a board shows when it is switched on with this storage. */
async function bestAfterPowerOn(name, storage) {
  const sketch = await powerOn(name, storage);
  const sessions = [0, 1, 2, 3, 4, 5].map(sessionWith);
  play([sketch, ...sessions], hold(12));
  return sessions.findIndex((session) => frameToText(session.draw()) === frameToText(sketch.panel.frame()));
}

const SAVE_ONCE = [...tap('a'), ...hold(12)];

describe.each(Object.keys(BOARDS))('on the %s', (name) => {
  const { buttons, buzzer, forgets } = BOARDS[name];

  test("each button and the sensor give Node's picture", async () => {
    const [sketch, session] = [await powerOn(name), sessionWith(0)];
    const pressed =
      buttons === BOOT_BUTTON ? ['a'] : ['pause', 'pause', 'end', 'up', 'down', 'left', 'right', 'b', 'a'];
    const tilts = [inputFrom({ tiltX: 300, tiltY: -120 }), inputFrom({ tiltX: -981, tiltY: 7 })];
    play([sketch, session], hold(12));
    for (const input of [...tilts, ...pressed.flatMap((button) => [...hold(1, button), ...hold(1)])]) {
      play([sketch, session], [input]);
      expect(frameToText(sketch.panel.frame())).toBe(frameToText(session.draw()));
    }
    // The LED blinks now, unless its pin is the bus's.
    sketch.bus.unplug(sketch.sensor);
    play([sketch], hold(40));
    expect([...sketch.faults, ...sketch.panel.faults]).toEqual([]);
  });

  test('a note sounds on the buzzer alone and ends, and a save lasts where it can', async () => {
    const sketch = await powerOn(name);
    play([sketch], [...hold(12), ...tap('a'), ...hold(60)]);
    const pitches = [...sketch.edges].map(([pin, edges]) => [pin, Math.round(edges / 50) * 50]);
    expect(pitches).toEqual(buzzer === undefined ? [] : [[buzzer, 500]]);
    expect([...sketch.faults]).toEqual([]);
    expect(await bestAfterPowerOn(name, sketch.storage)).toBe(forgets ? 0 : 1);
  });
});

describe("the Uno R4's EEPROM, which is flash", () => {
  /** Saves twice more, and returns what a power cut at each moment of that would have left, without repeats. */
  async function bestsAfterCuts(storage) {
    const sketch = await powerOn('Uno R4', storage);
    play([sketch], [...SAVE_ONCE, ...SAVE_ONCE]);
    const bests = [];
    for (const past of [storage, ...sketch.pastStorage]) bests.push(await bestAfterPowerOn('Uno R4', past));
    return bests.filter((best, index) => best !== bests[index - 1]);
  }

  async function storageAfter(name, saves) {
    const sketch = await powerOn(name);
    play([sketch], Array(saves).fill(SAVE_ONCE).flat());
    return sketch.storage;
  }

  test('keeps the old save or the new one through a power cut', async () => {
    expect(await bestsAfterCuts(await storageAfter('Uno R4', 2))).toEqual([2, 3, 4]);
  });

  // Version 1 laid out an R4's EEPROM as it does a Leonardo's.
  test.each([2, 3])('takes over from %d saves in the first 1,024 bytes', async (saves) => {
    expect(await bestsAfterCuts(await storageAfter('Leonardo', saves))).toEqual([saves, saves + 1, saves + 2]);
  });

  test('is not written in play', async () => {
    const sketch = await powerOn('Uno R4');
    play([sketch], hold(200, 'a'));
    expect(sketch.pastStorage.length).toBe(0);
  });
});
