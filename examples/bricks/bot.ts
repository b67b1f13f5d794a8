// A bot never runs on a board, so it may use any TypeScript.
import type { Bot } from 'oledcade';
import { LEFT, PADDLE_Y, pixelOf, RIGHT } from './court.ts';
import type { Bricks } from './game.ts';

/** Where a ball that flies straight on comes down to the paddle, with its bounces off the sides. */
function landing({ x, y, dx, dy }: { x: number; y: number; dx: number; dy: number }): number {
  if (dy <= 0) return pixelOf(x);
  const width = RIGHT - LEFT - 2;
  const unfolded = Math.abs(pixelOf(x) - LEFT - 1 + ((PADDLE_Y - 1 - pixelOf(y)) * dx) / dy) % (2 * width);
  return LEFT + 1 + Math.min(unfolded, 2 * width - unfolded);
}

/** Meets the lowest falling ball, with a part of the paddle that keeps changing, so that no brick stays out of reach. */
export function bot(game: Bricks): Bot {
  let tick = 0;
  return () => {
    tick++;
    const { balls, paddleX, isServing } = game.court;
    if (game.scene !== 'playing' || isServing) return { buttons: tick % 40 === 0 ? ['a'] : [] };
    const [lowest] = balls.filter((ball) => ball.active).sort((a, b) => b.y * Math.sign(b.dy) - a.y * Math.sign(a.dy));
    const gap = landing(lowest) + 7 * Math.sin(tick / 97) - paddleX;
    return { buttons: Math.abs(gap) < 2 ? [] : [gap < 0 ? 'left' : 'right'] };
  };
}
