import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { ARDUINO } from '../../src/boards/arduino/board.ts';
import { buildForUno } from '../../src/boards/arduino/uno-image.ts';
import { buildFirmware } from '../../src/boards/build.ts';
import { measureElf } from '../../src/boards/toolchain.ts';
import { rigFor, verifyFirmware } from '../../src/boards/verify.ts';
import { botInput, firstTicks } from '../../src/boards/verify-input.ts';
import { EEPROM_BYTES } from '../../src/emulator/eeprom.ts';
import { readIntelHex } from '../../src/emulator/intel-hex.ts';
import { UNO_RAM_BYTES, VirtualUno } from '../../src/emulator/uno.ts';
import { inputFrom } from '../../src/runtime/input-frame.ts';
import { Session } from '../../src/runtime/session.ts';
import { builtIn, hold, scratchFolder, tap, whilst } from './rigs.ts';

/** For an interrupt at the deepest moment, which a run may never meet. */
const STACK_MARGIN = 48;

const SKETCHES = { maze: ['maze'], snake: ['snake'], dino: ['dino'], launcher: ['maze', 'snake', 'dino'] };

const folder = scratchFolder();
const sketches = {};

beforeAll(async () => {
  for (const [id, games] of Object.entries(SKETCHES)) {
    const { files, plan } = await buildFirmware(ARDUINO, { games: games.map(builtIn) }, folder);
    const { hex, elf, log } = await buildForUno(files[0], folder);
    const warnings = log.split('\n').filter((line) => line.startsWith(folder) && line.includes('warning'));
    sketches[id] = { plan, warnings, hex, ...(await measureElf('avr-', elf)) };
  }
});

function powerOn(id, { sensor = undefined, storage = undefined, save = undefined } = {}) {
  const { plan, hex } = sketches[id];
  const rig = { ...rigFor(plan, EEPROM_BYTES, sensor), ...(storage && { storage }) };
  const board = new VirtualUno(readIntelHex(readFileSync(hex, 'utf8'), hex), rig);
  const saves = [];
  const games = plan.setup.games.map((game) => ({ ...game, save }));
  const session = new Session({ ...plan.setup, games }, (_, data) => saves.push(data));
  const play = (inputs) => {
    const verdict = verifyFirmware(board, session, inputs, { hasSensor: sensor !== undefined });
    expect([verdict.failure, ...rig.panel.faults]).toEqual([undefined]);
    return verdict;
  };
  return { board, session, panel: rig.panel, saves, play };
}

// The maze shows cards before play begins.
test.each([
  ['maze', 400, 'bmx055'],
  ['snake', 180, undefined],
  ['dino', 180, undefined],
])('the sketch of %s builds without warnings, fits an Uno and shows the frames of Node', (id, ticks, sensor) => {
  const { board, session, play } = powerOn(id, { sensor });
  expect(play(firstTicks(botInput(session), ticks)).ticksInPlay).toBeGreaterThan(80);
  expect(sketches[id].warnings).toEqual([]);
  expect(sketches[id].ram + board.peakStack + STACK_MARGIN).toBeLessThanOrEqual(UNO_RAM_BYTES);
});

test('the launcher fits too, and is steered by tilt and by buttons', () => {
  const { board, session, play } = powerOn('launcher', { sensor: 'mpu6050' });
  play(
    (function* () {
      yield* [...hold(20), inputFrom({ tiltY: 400 }), ...hold(3), ...tap('a')];
      yield* firstTicks(botInput(session), 180);
    })(),
  );
  expect([session.definition.id, session.context.inPlay]).toEqual(['snake', true]);
  expect(sketches.launcher.ram + board.peakStack + STACK_MARGIN).toBeLessThanOrEqual(UNO_RAM_BYTES);
});

test('a best score is kept in the EEPROM', () => {
  const { board, session, saves, play } = powerOn('snake');
  play(
    (function* () {
      yield* whilst(() => session.context.score === 0, botInput(session));
      yield* [...tap('end'), ...hold(40)];
    })(),
  );
  powerOn('snake', { storage: board.storage, save: saves.at(-1) }).play(hold(20));
  expect(() => powerOn('snake', { storage: board.storage }).play(hold(20))).toThrow();
});

test('it gets over a missing display and a stuck bus', () => {
  const { board, panel, play } = powerOn('snake');
  board.bus.unplug(panel);
  const verdict = play(
    (function* () {
      yield* hold(20);
      expect(board.isLedOn).toBe(true);
      board.twi.stick();
      yield* hold(10);
      board.twi.release();
      board.bus.plug(panel);
      yield* hold(30);
    })(),
  );
  expect(verdict.framesCompared).toBeGreaterThan(10);
});
