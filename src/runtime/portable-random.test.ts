import { describe, expect, it } from 'vitest';
import { defineGame, defineTextGame } from '../kit/index.ts';
import { inputFrom } from './input-frame.ts';
import { Session } from './session.ts';

/** Notes what `Math.random` and `context.random` give in each part of a game. */
function noting(seed, { usesMath = true } = {}) {
  const seen = { create: [], start: [], update: [], draw: [], context: [] };
  const note = (part) => usesMath && seen[part].push(Math.random(), Math.random());
  const definition = defineGame({
    id: 'chance',
    title: 'Chance',
    create() {
      note('create');
      return {
        start: () => note('start'),
        update(_, context) {
          note('update');
          seen.context.push(context.random.below(1000));
        },
        draw: () => note('draw'),
      };
    },
  });
  return { seen, session: new Session({ games: [{ definition }], seed }) };
}

function played(seed, { draws = 1, ...settings } = {}) {
  const { seen, session } = noting(seed, settings);
  for (let tick = 0; tick < 3; tick++) {
    session.tick();
    for (let count = 0; count < draws; count++) session.draw();
  }
  return seen;
}

describe('Math.random', () => {
  // Replays depend on these very numbers.
  it('never changes for a seed', () => {
    const { create, start, update, draw } = played(1);
    expect([create, start, update, draw].map(([first]) => first * 2 ** 24)).toMatchInlineSnapshot(`
      [
        9620015,
        13874996,
        5588352,
        7529262,
      ]
    `);
  });

  it('follows the seed in play, and not at set-up', () => {
    const [first, second] = [played(1), played(2)];
    expect(second.create).toEqual(first.create);
    const inPlay = [first, second].flatMap(({ start, update, draw }) => [...start, ...update, ...draw]);
    expect(new Set(inPlay).size).toBe(28);
  });

  it('gives `update` the same numbers however often `draw` runs', () => {
    expect(played(1, { draws: 0 }).update).toEqual(played(1, { draws: 5 }).update);
  });

  it('gives `draw` the same numbers until the game has moved', () => {
    const { seen, session } = noting(1);
    session.draw();
    session.draw();
    session.tick(inputFrom({ buttons: ['pause'] }));
    session.draw();
    expect(seen.draw).toEqual(Array(3).fill(seen.draw.slice(0, 2)).flat());
  });

  it('does so for a text game too', () => {
    const seen = [];
    const definition = defineTextGame({
      id: 'text',
      title: 'Text',
      create: () => ({ update() {} }),
      layout: () => ({ field: { columns: 1, rows: 1 }, panels: [] }),
      draw: () => seen.push(Math.random()),
    });
    const session = new Session({ games: [{ definition }] });
    session.draw();
    session.draw();
    session.tick();
    session.draw();
    expect(seen.map((value) => value === seen[0])).toEqual([true, true, false]);
  });

  it('leaves `context.random`, other sessions and the host alone', () => {
    const hosts = Math.random;
    expect(played(1).context).toEqual(played(1, { usesMath: false }).context);
    const [a, b] = [noting(1), noting(2)];
    for (let tick = 0; tick < 3; tick++) for (const { session } of [a, b]) session.tick();
    expect(a.seen.update).toEqual(played(1).update);
    expect(Math.random).toBe(hosts);
  });

  it('is even, from one tick to the next too', () => {
    const counts = Array(16).fill(0);
    let last = 0;
    const update = () => {
      last = (last % 4) * 4 + Math.floor(Math.random() * 4);
      counts[last]++;
    };
    const definition = defineGame({ id: 'even', title: 'Even', create: () => ({ update, draw() {} }) });
    const session = new Session({ games: [{ definition }], seed: 1 });
    while (session.ticks < 16_000) session.tick();
    for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(120);
  });
});
