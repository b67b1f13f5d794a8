import { realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadGame } from '../src/authoring/load.ts';
import { Trial } from '../src/authoring/trial.ts';
import { describeFindings } from '../src/cli/flags/findings.ts';
import { runHeadless } from '../src/runtime/headless.ts';
import { scratchFolder } from './support/command.ts';
import { writeFiles } from './support/project.ts';

const GAME = `import { defineGame } from 'oledcade';
import { fight as battle, steer } from './parts.ts';
const SCENES = [() => 1, () => 2];
class Quest {
  level = 0;
  update(): void {
    this.level = SCENES[0]();
    if (this.level > 1) {
      battle();
      [1].forEach((each) => each);
    }
    this.level > 1 && battle();
  }
  draw(): void {
    const speed = this.level > 1 ? 2 : 1;
  }
  neverCalled(): void { this.level = 0; }
}
export default defineGame({ id: 'quest', title: 'Quest', create: () => new Quest(), bot: () => () => steer() });`;

const PARTS = `export function fight(): void {
  let blows = 0;
  while (blows < 3)
    blows++;
}
export const steer = () => ({});`;

async function findingsOf(game) {
  const folder = realpathSync(scratchFolder());
  writeFiles(folder, { 'game.ts': game, 'parts.ts': PARTS });
  const file = join(folder, 'game.ts');
  const trial = await Trial.of([file]);
  runHeadless(trial.open({ games: [{ definition: await loadGame(file) }] }), { ticks: 2 });
  return trial.findings();
}

test('coverage names what play could reach and did not, the biggest first', async () => {
  const { coverage, needsFloat32 } = await findingsOf(GAME);
  expect(coverage).toMatchObject({ lines: 11, reachedLines: 3 });
  const gaps = coverage.gaps.map((gap) => [
    basename(gap.file),
    gap.firstLine,
    gap.lastLine,
    gap.owner,
    gap.isWholeFunction,
  ]);
  expect(gaps).toEqual([
    ['parts.ts', 2, 4, 'fight', true],
    ['game.ts', 9, 10, 'Quest.update', false],
    ['game.ts', 3, 3, 'SCENES', false],
    ['game.ts', 12, 12, 'Quest.update', false],
    ['game.ts', 15, 15, 'Quest.draw', false],
  ]);
  expect(needsFloat32).toBe(false);
});

test.each([
  ['this.level / 2', '', true],
  ['this.level / 2', 'float32: true,', false],
  ['Math.floor(this.level / 2) + Math.min(Infinity, 4 / 2)', '', false],
])('a game with %s and %j is told of `float32`: %s', async (speed, property, isTold) => {
  const game = GAME.replace('this.level > 1 ? 2 : 1', speed).replace('create:', `${property} create:`);
  expect(describeFindings(await findingsOf(game)).includes('Add `float32: true`')).toBe(isTold);
});
