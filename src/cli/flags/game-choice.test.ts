import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { chooseGames, withLauncher } from './game-choice.ts';

it('gives an option to each game that can take it', async () => {
  const games = await chooseGames(['maze', 'Snake', 'dino'], {
    mode: 'marble',
    option: ['wrap=on', 'dino.mode=classic'],
  });
  expect(games.map((game) => game.options)).toEqual([{ mode: 'marble' }, { wrap: 'on' }, { mode: 'classic' }]);
  expect(games.every((game) => existsSync(game.file))).toBe(true);
});

it('names the values of an option that no game accepts', () =>
  expect(chooseGames(['hopper', 'dino'], { mode: 'marble' })).rejects.toThrow('Use arcade, classic'));

it('refuses a game twice, and a text game in the launcher', async () => {
  await expect(chooseGames(['maze', 'maze'], {})).rejects.toThrow('maze is named twice');
  const games = await chooseGames(['maze', 'console-snake'], {});
  expect(() => withLauncher(games)).toThrow('console-snake is a text game');
});
