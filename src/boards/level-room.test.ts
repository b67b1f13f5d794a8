import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_IN_LEVELS } from '../games/maze/built-in.ts';
import { writeMaze } from '../games/maze/formats/maze-format.ts';
import maze from '../games/maze/game.ts';
import { TooLarge } from './build.ts';
import { buildWithLevels } from './level-room.ts';
import { UNO } from './uno/board.ts';

/** Builds for an Uno on which a level takes `each` bytes of flash, and RAM runs out after `mostInRam` of them. */
function buildPack(levels, { code = 12_000, each = 274, mostInRam = 2000 }) {
  const tried = [];
  const build = async ({ games }) => {
    const count = games[0].definition.options.level.max;
    const flash = code + count * each;
    tried.push(count);
    if (count > mostInRam) throw new TooLarge(UNO, 'RAM', 2049, 2048, []);
    if (flash > UNO.limits.flash) throw new TooLarge(UNO, 'flash', flash, UNO.limits.flash, []);
    return { memory: { flash } };
  };
  const definition = maze.levels.load(writeMaze(Array(levels).fill(BUILT_IN_LEVELS[0])));
  return { tried, result: buildWithLevels(UNO, { games: [{ definition }] }, build, build) };
}

test('a pack that fits is built once, and one far too long never', async () => {
  const [short, long] = [buildPack(73, {}), buildPack(500, {})];
  await expect(long.result).rejects.toThrow(/more than 128,000 B of flash.* Of its 500 levels, 73 fit\./);
  await short.result;
  expect([short.tried, long.tried]).toEqual([[73], [1, 73]]);
});

test('the count is exact, whatever a level takes and whichever memory is short', () => {
  const between = (min, max) => fc.integer({ min, max });
  const costs = fc.record({ code: between(8000, 31_000), each: between(256, 400), mostInRam: between(1, 120) });
  const isExact = async (levels, cost) => {
    const count = Math.min(Math.floor((UNO.limits.flash - cost.code) / cost.each), cost.mostInRam);
    await expect(buildPack(levels, cost).result).rejects.toThrow(`Of its ${levels} levels, ${count} fit.`);
  };
  return fc.assert(fc.asyncProperty(between(100, 150), costs, isExact), { seed: 1, numRuns: 12 });
});

test('where not one level fits, the levels are not blamed', async () => {
  await expect(buildPack(200, { code: 40_000 }).result).rejects.toThrow(TooLarge);
});
