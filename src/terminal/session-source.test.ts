import { describe, expect, it } from 'vitest';
import consoleSnake from '../games/console-snake/game.ts';
import dino from '../games/dino/game.ts';
import { Session } from '../runtime/session.ts';
import { KeyParser } from './key-parser.ts';
import { Keyboard } from './keyboard.ts';
import { SessionSource } from './session-source.ts';

const UP = '\x1b[A';

/** `type` sends some text, then runs ticks. */
function open(definition, options) {
  const session = new Session({ games: [{ definition, options }], seed: 1 });
  const source = new SessionSource(session);
  const keyboard = new Keyboard(
    (button) => source.tapTicks(button),
    () => source.waitsForAnyKey,
  );
  const type = (text, ticks = 1) => {
    for (const event of new KeyParser().feed(text)) keyboard.handle(event);
    for (let tick = 0; tick < ticks; tick++) source.tick(keyboard.next());
  };
  const lose = (text, ticks) => {
    type(' ');
    while (session.context.inPlay && session.ticks < 10_000) type(text, ticks);
    expect(session.context.outcome).toBe('lost');
  };
  return { game: session.game, type, lose };
}

describe('"any key"', () => {
  it.each(['m', '7', 'Ж'])('includes %s, which is no button', (key) => {
    const { game, type, lose } = open(consoleSnake);
    type(key, 5);
    expect(game.phase).toBe('title');
    lose('');
    type('', 60);
    type(key);
    expect(game.phase).toBe('title');
  });

  it("skips Classic Dino's crash and retries, and makes no jump", () => {
    const { game, type, lose } = open(dino, { mode: 'classic' });
    lose('');
    const scenes = [1, 2, 3].map(() => {
      type('r', 3);
      return game.scene;
    });
    expect([scenes, game.classic.isJumping]).toEqual([['result', 'play', 'play'], false]);
  });
});

describe.each(['classic', 'arcade'])('a jump key that repeats into a crash in %s', (mode) => {
  it.each([2, 5])('every %i ticks skips nothing, and a new press does', (ticks) => {
    const { game, type, lose } = open(dino, { mode });
    lose(UP, ticks);
    for (let held = 0; held < 40; held += ticks) {
      type(UP, ticks);
      expect(game.scene).toBe('crash');
    }
    type('', 40);
    type(UP);
    expect(game.scene).toBe('result');
  });
});
