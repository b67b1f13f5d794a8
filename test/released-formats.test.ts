// The files in fixtures/version-1 were written by the first release. Every later one must open them, so never rewrite
// them: a new format version gets a new folder.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SaveSlots, slotId } from '../src/drivers/save-slots.ts';
import { ARCADE, GAMES, LIBRARY } from '../src/games/index.ts';
import { decodeLink } from '../src/games/maze/formats/link.ts';
import { readMaze } from '../src/games/maze/formats/maze-format.ts';
import maze from '../src/games/maze/game.ts';
import { Save, saveLength } from '../src/kit/save.ts';
import { runHeadless } from '../src/runtime/headless.ts';
import { parseReplay } from '../src/runtime/replay.ts';
import { parseSave, saveName } from '../src/runtime/save-data.ts';
import { fillRecord, readRecord } from '../src/runtime/save-record.ts';
import { Session } from '../src/runtime/session.ts';
import { FakeHardware } from './support/fake-hardware.ts';

const bytes = (name: string) => readFileSync(new URL(`fixtures/version-1/${name}`, import.meta.url));
const text = (name: string) => bytes(name).toString();
const storedFields = (id: string) => JSON.parse(text(`${id}.save.json`)).fields;
const wasReleased = ({ id }) => ['maze', 'snake', 'dino', 'console-snake'].includes(id);

test.for([
  ['maze', { ticks: 1810, outcome: 'won', score: 2 }],
  ['snake', { ticks: 3000, outcome: 'playing', score: 12 }],
  ['dino', { ticks: 2000, outcome: 'playing', score: 326 }],
  ['console-snake', { ticks: 2000, outcome: 'playing', score: 4 }],
])('a replay of %s plays to the same end', ([id, end]) => {
  const { setup, input } = parseReplay(text(`${id}.replay.json`), LIBRARY);
  expect(runHeadless(new Session(setup), { input })).toMatchObject(end);
});

test.for(GAMES.filter(wasReleased))('a save file of $id opens whole', (game) => {
  const record = new Uint16Array(saveLength(game.save));
  fillRecord(game, parseSave(text(`${game.id}.save.json`)), record);
  expect(readRecord(game, record)).toMatchObject(storedFields(game.id));
});

test.for(ARCADE.filter(wasReleased))("a board's save of $id opens whole", (game) => {
  const hardware = new FakeHardware();
  hardware.storage.set(bytes('eeprom.bin'));
  const save = new Save(saveLength(game.save));
  const slots = new SaveSlots(hardware, save);
  slots.start();
  slots.open(slotId(saveName(game)), save.values.length);
  expect(readRecord(game, save.values)).toMatchObject(storedFields(game.id));
});

test('a level file and a share link open with their names, and the pack finds its save', async () => {
  const pack = readMaze(text('pack.maze'));
  expect(pack.map(({ name }) => name)).toEqual(['First', 'Второй']);
  expect(await decodeLink(text('link.txt').trim())).toEqual(pack);
  expect(saveName(maze.levels.load(text('pack.maze')))).toBe('maze.85219039494894ad');
});
