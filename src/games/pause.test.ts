import { expect, it } from 'vitest';
import { runUntil, tap, wait } from '../../test/support/play.ts';
import { frameToText } from '../runtime/frame.ts';
import { Session } from '../runtime/session.ts';
import dino from './dino/game.ts';
import maze from './maze/game.ts';
import snake from './snake/game.ts';

const rowsOf = (session) => frameToText(session.draw()).split('\n');

/** Pauses a game in play, and returns a function that lists the rows that the label covers. */
function pause(definition) {
  const session = new Session({ games: [{ definition }], seed: 1 });
  runUntil(session, () => session.context.inPlay, 'bot');
  wait(session, 20);
  const playing = rowsOf(session);
  tap(session, 'pause');
  return { session, covered: () => rowsOf(session).flatMap((row, y) => (row === playing[y] ? [] : y)) };
}

it.each([snake, dino])('the pause label of $id is clear of the score and the field', (definition) => {
  const rows = pause(definition).covered();
  expect(rows[0]).toBeGreaterThan(8);
  expect(rows.at(-1)).toBeLessThan(20);
});

it('B moves the label off whatever it hides, and back', () => {
  const { session, covered } = pause(maze);
  const first = covered();
  tap(session, 'b');
  expect(covered()[0]).toBeGreaterThan(first.at(-1) + 5);
  tap(session, 'b');
  expect([covered(), session.machine.paused]).toEqual([first, true]);
});
