import { expect, it } from 'vitest';
import { paint } from '../../../../test/support/paint.ts';
import { runUntil, tap, wait } from '../../../../test/support/play.ts';
import { isLit } from '../../../kit/index.ts';
import { frameToText } from '../../../runtime/frame.ts';
import { Session } from '../../../runtime/session.ts';
import definition from '../game.ts';
import { COLUMNS, PLANS, ROWS, START_ROW } from './plans.ts';

const open = (seed = 1, onSave = undefined) =>
  new Session({ games: [{ definition, options: { mode: 'courses', speed: 'fast' } }], seed }, onSave);

function cellPicture(session, column, row) {
  const rows = frameToText(session.draw()).split('\n');
  return rows
    .slice(10 + row * 4, 14 + row * 4)
    .map((line) => line.slice(4 + column * 4, 8 + column * 4))
    .join(' ');
}

it('has courses of one size, with room to set off', () => {
  for (const plan of PLANS) {
    expect([plan.width, plan.height]).toEqual([COLUMNS, ROWS]);
    expect(Array.from({ length: 12 }, (_, x) => isLit(plan, x, START_ROW))).not.toContain(true);
  }
});

it.each([0, 1, 77])('is won by the bot on seed %i, with bonuses and a best score of its own', (seed) => {
  let saved = {};
  const session = open(seed, (_, save) => (saved = save));
  runUntil(session, () => session.context.outcome !== 'playing', 'bot');
  const { outcome, score } = session.context;
  expect([outcome, session.game.course, score > 100 * 5]).toEqual(['won', 4, true]);
  expect(saved).toEqual({ best: [0, 0, 0, 0, 0, 0], courses: [0, 0, score] });
});

it('leads through a gap to the other side, and is lost at a wall', () => {
  const session = open();
  tap(session, 'a');
  runUntil(session, () => session.game.snake.headX === 0);
  tap(session, 'up');
  runUntil(session, () => session.game.phase === 'result');
  expect([session.context.outcome, session.game.snake.headX, session.game.snake.headY]).toEqual(['lost', 0, 5]);
});

it('says that a course is cleared', () => {
  const session = open();
  runUntil(session, () => session.game.phase === 'ending', 'bot');
  const middleOfTop = (picture) => picture.split('\n', 8).map((row) => row.slice(32, 96));
  const wanted = paint((screen) => screen.text('Cleared!', 64, -1, 'center'), 128, 8);
  expect(middleOfTop(frameToText(session.draw()))).toEqual(middleOfTop(wanted));
});

it('opens its mouth before a meal, which then travels to the tail', () => {
  const session = open();
  const { snake } = session.game;
  tap(session, 'a');
  Object.assign(snake, { foodX: 9, foodY: START_ROW });
  const pictureAt = (headX, column) => {
    runUntil(session, () => snake.headX === headX);
    return cellPicture(session, column, START_ROW);
  };
  expect(pictureAt(7, 7)).toBe('#.#. #### #### ....');
  expect(pictureAt(8, 8)).toBe('#.## ##.. ##.. ..##');
  for (const headX of [10, 13]) expect(pictureAt(headX, 9)).toBe('.##. #.## ##.# .##.');
});

it('offers a creature after every fourth meal, which is worth less with each step and then leaves', () => {
  const untilCreature = () => {
    const session = open();
    runUntil(session, () => session.game.creature.stepsLeft > 0, 'bot');
    expect([session.context.score, session.game.creature.stepsLeft]).toEqual([20, 30]);
    return session;
  };
  const chasing = untilCreature();
  const steps = runUntil(chasing, () => chasing.context.score > 25, 'bot') / 6;
  expect(chasing.context.score).toBe(20 + 5 + 31 - steps);

  const late = untilCreature();
  late.game.creature.stepsLeft = 1;
  wait(late, 6);
  expect([late.game.creature.stepsLeft, late.context.score]).toEqual([0, 20]);
});
