import assert from 'node:assert/strict';
import { test } from 'node:test';
import { play } from 'oledcade/testing';
import game from '../src/game.ts';

test('the basket stops at the left edge, and catches stars for the bot', () => {
  const run = play(game);
  run.hold('left', 40);
  run.expectPicture(
    `
    #..............#.
    ##............##.
    .##############..`,
    { x: 0, y: 60 },
  );

  run.bot(600);
  assert.ok(run.score > 0);
});
