// What an author's game meets at set-up and at each launch, on every host that bundles it.
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { bundleGames, importLine, outputText, ownFile } from '../src/authoring/bundle.ts';
import { loadCheckedGames, loadGame } from '../src/authoring/load.ts';
import { inputFrom } from '../src/runtime/input-frame.ts';
import { Session } from '../src/runtime/session.ts';
import { oledcade, scratchFolder } from './support/command.ts';
import { writeFiles } from './support/project.ts';

const STATE = `
export let count = 0;
export const state = { list: [] as number[], byName: new Map<string, number>(), bytes: new Uint8Array(1) };
export const settings = { step: 1 };
export const LUCK = Math.random();
export class Ball {
  static made = 0;
  readonly number = ++Ball.made;
}
export function advance(): number[] {
  count += settings.step;
  state.byName.set(String(state.list.length), 1);
  return [count, state.list.push(0), state.byName.size, ++state.bytes[0], new Ball().number];
}`;

const GAME = `
import { type Context, defineGame, type Input } from 'oledcade';
import { advance, Ball, count, LUCK } from './state.ts';
const { random } = Math;
const luck = random();
const next = ((hidden: number) => () => ++hidden)(0);
export default defineGame({
  id: 'state',
  title: 'State',
  create: () => ({
    luck: [LUCK, luck, random()],
    counts: [] as number[],
    hidden: 0,
    rolled: 0,
    ball: undefined as Ball | undefined,
    update(input: Input, context: Context) {
      this.counts = advance();
      this.hidden = next();
      this.rolled = random();
      if (input.pressed('a')) this.ball = new Ball();
      if (input.pressed('b')) context.exit();
    },
    draw() {},
  }),
  announce: () => \`\${count}\`,
});`;

function project(files = {}) {
  const folder = scratchFolder();
  writeFiles(folder, { 'state.ts': STATE, 'game.ts': GAME, ...files });
  return { folder, file: join(folder, 'game.ts') };
}

const HOSTS = {
  Node: async (file) => ({ definition: await loadGame(file), Session }),
  'a checked run': async (file) => {
    const { definitions, Session } = await loadCheckedGames([file]);
    return { definition: definitions[0], Session };
  },
  'a page': async (file) => {
    const entry = `${importLine('definition', file)}${importLine('{ Session }', ownFile('runtime/session.ts'))}
      export { definition, Session };`;
    const options = { platform: 'browser', format: 'iife', globalName: 'page', minify: true, outfile: 'page.js' };
    const { outputFiles } = await bundleGames({ entry, games: [file] }, options);
    return runInNewContext(`${outputText(outputFiles, '.js')};page`);
  },
};

test.each(Object.keys(HOSTS))('each launch has a top level of its own in %s', async (host) => {
  const { definition, Session } = await HOSTS[host](project().file);
  const [first, second] = [1, 2].map(() => new Session({ games: [{ definition }], seed: 1 }));
  const counts = ({ game }) => [...game.counts, game.hidden];
  for (let tick = 0; tick < 3; tick++) first.tick();
  second.tick();
  expect([counts(first), counts(second)]).toEqual([Array(6).fill(3), Array(6).fill(1)]);
  expect([first.announcement(), second.announcement()]).toEqual(['3', '1']);
  // Each module and `create` begin the one sequence of set-up, and a kept `random` follows the seed in play.
  expect([...second.game.luck, second.game.rolled]).toEqual([
    ...Array(3).fill(0.5733975768089294),
    0.33309173583984375,
  ]);

  first.tick(inputFrom({ buttons: ['b'] }));
  first.tick();
  expect(counts(first)).toEqual(Array(6).fill(1));
});

test("`play` puts the top level back, and a test still sees the game's own objects", () => {
  const { folder } = project({
    'game.test.ts': `
      import assert from 'node:assert/strict';
      import { test } from 'node:test';
      import { play } from 'oledcade/testing';
      import game from './game.ts';
      import { Ball, count, LUCK, settings, state } from './state.ts';
      for (const name of ['once', 'twice']) {
        test(name, () => {
          const run = play(game).tick(2).press('a');
          assert.deepEqual([...run.game.counts, count, state.list.length], Array(7).fill(3));
          assert.ok(run.game.ball instanceof Ball);
          assert.deepEqual(run.press('b').tick().game.counts, Array(5).fill(1));
          assert.deepEqual(run.game.luck, [LUCK, LUCK, LUCK]);
        });
      }
      test('keeps what the test changed', () => {
        settings.step = 5;
        assert.equal(play(game).tick().game.counts[0], 5);
      });`,
  });
  const { status, stdout } = oledcade(folder, 'test', '.');
  expect(stdout).toContain('pass 3');
  expect(status).toBe(0);
});

describe('a command stops with the line', () => {
  const gameWith = ({ top = '', create = '', update = '' }) => `import { defineGame } from 'oledcade';
    ${top}
    export default defineGame({ id: 'stops', title: 'Stops', create() {
      ${create}
      return { draw() {}, update() {
        ${update}
      } };
    } });`;
  const nested = 'function step() { for (let i = 0; i < 9; i++); }';

  test.each([
    ['of an endless loop at the top', { top: 'for (let i = 0; i < 9; i--);' }, ':2:5: This loop does not end'],
    ['of the outer loop in `create`', { top: nested, create: 'while (step) step();' }, ':4:7: This loop does not end'],
    ['of a throw', { update: "throw new Error('No more lives');" }, ':6:9: No more lives'],
  ])('%s', (_, parts, message) => {
    const { status, stderr } = oledcade(project({ 'game.ts': gameWith(parts) }).folder, 'run', 'game.ts');
    expect(stderr).toContain(`game.ts${message}`);
    expect(status).toBe(1);
  });
});
