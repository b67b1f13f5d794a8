import { expect, it } from 'vitest';
import { runUntil, tap, wait } from '../../test/support/play.ts';
import { frameToText } from '../runtime/frame.ts';
import { InputLog } from '../runtime/input-log.ts';
import { formatReplay, parseReplay } from '../runtime/replay.ts';
import { Session } from '../runtime/session.ts';
import consoleSnake from './console-snake/game.ts';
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

it.each(['intro', 'sunk', 'result'])("Pause holds Maze's %s card until it is pressed again", (scene) => {
  const session = new Session({ games: [{ definition: maze }], seed: 1 });
  runUntil(session, () => session.game.scene === scene, 'bot');
  wait(session, 25);
  tap(session, 'pause');
  wait(session, 1000);
  expect([session.game.scene, session.machine.paused]).toEqual([scene, true]);
  tap(session, 'pause');
  expect([session.game.scene, session.machine.paused]).toEqual([scene, false]);
});

it.each([
  ['snake', snake, {}],
  ['dino', dino, {}],
  ['classic dino', dino, { rows: 32 }],
  ['console snake', consoleSnake, {}],
])('Pause starts no play in %s, on the title or after a loss', (_, definition, setup) => {
  const session = new Session({ games: [{ definition }], seed: 1, ...setup });
  const pressOften = () => {
    for (let press = 0; press < 150; press++) {
      tap(session, 'pause');
      expect(session.context.inPlay).toBe(false);
    }
  };
  pressOften();
  tap(session, 'a');
  runUntil(session, () => session.context.outcome === 'lost');
  pressOften();
});

it.each([
  ['maze', maze, 64, '1,16 5 1,64'],
  ['dino', dino, 32, '5 1,64'],
])('a replay of %s from the first release still starts play by Pause', (_, definition, rows, runs) => {
  const text = formatReplay({
    setup: new Session({ games: [{ definition }], rows }).setup,
    input: InputLog.parse(runs),
  });
  const endsInPlay = (replay) => {
    const { setup, input } = parseReplay(replay, { games: [definition] });
    const session = new Session(setup);
    for (const frame of input) session.tick(frame);
    return session.context.inPlay;
  };
  expect([endsInPlay(text), endsInPlay(text.replace('"pausesCards":true,', ''))]).toEqual([false, true]);
});
