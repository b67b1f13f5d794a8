import { expect, it } from 'vitest';
import { nudge, tap, wait } from '../../../test/support/play.ts';
import { defineGame } from '../../kit/index.ts';
import { frameToText } from '../../runtime/frame.ts';
import { Session } from '../../runtime/session.ts';
import { ARCADE } from '../index.ts';
import { launcher } from './game.ts';

const open = (games, settings = {}) =>
  new Session({ games: [launcher(games), ...games].map((definition) => ({ definition })), ...settings });

it.each(['maze', 'snake', 'dino', 'hopper'].map((id, index) => [id, index]))(
  'opens %s by tilt, and comes back to it',
  (id, index) => {
    const session = open(ARCADE);
    for (let move = 0; move < index; move++) nudge(session, 0, 300);
    const title = session.announcement();
    nudge(session, 300, 0);
    wait(session, 5);
    expect(session.definition.id).toBe(id);
    nudge(session, -300, 0);
    expect([session.definition.id, session.announcement()]).toEqual(['arcade', title]);
  },
);

it('names games in the language of the session, and wraps round', () => {
  const session = open(ARCADE, { language: 'ru' });
  tap(session, 'up', 'up', 'up');
  expect(session.announcement()).toBe('Змейка');
});

it.each([64, 32])('scrolls through many games without icons on %i rows', (rows) => {
  const create = () => ({ update() {}, draw() {} });
  const games = [...'abcdefg'].map((id) => defineGame({ id, title: id, rows: [64, 32], create }));
  const session = open(games, { rows });
  const pictures = games.map(() => {
    tap(session, 'up');
    return frameToText(session.draw());
  });
  expect(new Set(pictures).size).toBe(games.length);
  tap(session, 'up', 'a');
  expect(session.definition.id).toBe('g');
});
