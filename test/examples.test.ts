import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { checkedSessions, loadGame } from '../src/authoring/load.ts';
import { botInput, firstTicks, randomInput } from '../src/boards/verify-input.ts';
import { PACKAGE_ROOT } from '../src/compiler/package-root.ts';
import { play } from '../src/testing/index.ts';
import { buildUno, powerOn } from './support/uno-firmware.ts';

const EXAMPLES = join(PACKAGE_ROOT, 'examples');
const fileOf = (id: string) => join(EXAMPLES, id, 'game.ts');
const games = {};

beforeAll(async () => {
  for (const id of ['bricks', 'blocks']) games[id] = await loadGame(fileOf(id));
});

describe.for([
  ['bricks', 'won'],
  ['blocks', 'lost'],
])('%s', ([id, ending]) => {
  test('imports only the public API', () => {
    const sources = readdirSync(join(EXAMPLES, id)).filter((name) => name.endsWith('.ts'));
    const text = sources.map((name) => readFileSync(join(EXAMPLES, id, name), 'utf8')).join('');
    const imported = [...text.matchAll(/from '(.+)'/g)].map(([, from]) => from);
    expect(new Set(imported.filter((from) => !/^\.\/[\w.]+$/.test(from)))).toEqual(new Set(['oledcade']));
  });

  test('passes a checked run: a whole game by the bot, then random input', async () => {
    const session = (await checkedSessions({ games: [{ definition: games[id] }], seed: 3 }, [fileOf(id)]))();
    while (session.context.outcome === 'playing' && session.ticks < 50_000) {
      session.tick(session.botInput());
      if (session.ticks % 16 === 0) session.draw();
    }
    expect(session.context.outcome).toBe(ending);
    expect(session.context.score).toBeGreaterThan(1000);
    expect([...session.context.save.values]).toEqual([session.context.score]);
    for (const input of firstTicks(randomInput(1), 600)) {
      session.tick(input);
      session.draw();
    }
  });

  test('shows the same frames on the virtual Uno, and misses none in play', async () => {
    const { session, verify } = powerOn(await buildUno([fileOf(id)]), 'bmx055');
    const byBot = verify(firstTicks(botInput(session), 900));
    expect(byBot).toMatchObject({ ticks: 900, unshownInPlay: 0 });
    expect(byBot.failure).toBeUndefined();
    expect(session.context.score).toBeGreaterThan(20);
  });
});

test('Bricks is lost with the third ball, and a lower score leaves the best', () => {
  const run = play(games.bricks, { save: { best: [900] } }).press('a');
  for (const lives of [2, 1, 0]) {
    run.press('a');
    Object.assign(run.game.court.balls[0], { x: 16 * 10, y: 16 * 55, dx: 0, dy: 16 });
    expect(run.tick(20).game.lives).toBe(lives);
  }
  expect([run.outcome, run.game.best]).toEqual(['lost', 900]);
});

test('Blocks takes out full rows that are apart, and keeps the row between them', () => {
  const run = play(games.blocks).tick(30).press('a');
  const { well, piece } = run.game;
  for (let column = 1; column < 10; column++) for (const row of [12, 14]) well.set(column, row, 1);
  well.set(5, 13, 1);
  // The long piece, upright over the first column.
  Object.assign(piece, { shape: 7, turn: 3, x: 0 });
  run.press('left', 'b').tick(20);
  const rowOf = (row) => Array.from({ length: 10 }, (_, column) => well.get(column, row)).join('');
  expect([12, 13, 14].map(rowOf)).toEqual(['0000000000', '1000000000', '1000010000']);
  expect(run.score).toBe(31);
});
