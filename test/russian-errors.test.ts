// Whatever a page refuses, it can give the reason in Russian.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodePack, encodePack } from '../src/files/level-file.ts';
import { LIBRARY } from '../src/games/index.ts';
import { BUILT_IN_LEVELS } from '../src/games/maze/built-in.ts';
import { decodeLink } from '../src/games/maze/formats/link.ts';
import maze from '../src/games/maze/game.ts';
import { resolveOptions } from '../src/runtime/options.ts';
import { parseReplay } from '../src/runtime/replay.ts';

const released = (name) => readFileSync(new URL(`fixtures/version-1/${name}`, import.meta.url), 'utf8');
const levelsAs = (format) => encodePack(BUILT_IN_LEVELS.slice(0, 2), format).toString('latin1');
const readLevels = (text) => decodePack(Buffer.from(text, 'latin1'));

async function refusalOf(read) {
  try {
    await read();
    return undefined;
  } catch (error) {
    return error.words.ru;
  }
}

it.each([
  ['.maze file', levelsAs('maze'), readLevels],
  ['JSON file', levelsAs('json'), readLevels],
  ['sketch', levelsAs('sketch'), readLevels],
  ['PNG', levelsAs('png'), readLevels],
  ['link', /\d\.[\w-]{20,}/.exec(released('link.txt'))[0], decodeLink],
  ['replay', released('dino.replay.json'), (text) => parseReplay(text, LIBRARY)],
])('a damaged %s is refused in Russian', async (_, text, read) => {
  const place = fc.oneof(fc.nat(200), fc.nat(text.length));
  const damage = fc.tuple(place, fc.constantFrom(0, 1, 5, 66, text.length), fc.string({ maxLength: 2 }));
  let refusals = 0;
  for (const [at, removed, typed] of fc.sample(damage, { seed: 1, numRuns: 200 })) {
    const reason = await refusalOf(() => read(text.slice(0, at) + typed + text.slice(at + removed)));
    if (reason === undefined) continue;
    refusals++;
    expect(reason).toMatch(/[а-я]{3}/);
    expect(reason.replace(/".*"/, '')).not.toMatch(/[a-z]{2} [a-z]{2}|undefined|object/);
  }
  expect(refusals).toBeGreaterThan(50);
});

it.each([
  [() => resolveOptions(maze, { level: '9' }), '"9" не годится для level в maze. Можно: целое число от 1 до 5.'],
  [() => resolveOptions(maze, { speed: '9' }), 'У maze нет параметра "speed". Есть: mode, level.'],
  [() => parseReplay('[]', LIBRARY), 'Это не файл записи oledcade.'],
  [() => parseReplay('', LIBRARY), 'Файл записи пуст.'],
  [() => readLevels(levelsAs('maze').slice(0, -65)), 'Уровень 2, строка 39: рядов: 31, а нужно 32.'],
])('gives the whole reason (%#)', async (read, reason) => {
  expect(await refusalOf(read)).toBe(reason);
});
