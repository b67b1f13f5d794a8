import { courseOf, verdictAt } from '../../src/games/maze/course.ts';
import type { Level } from '../../src/games/maze/formats/level.ts';
import type { Direction } from '../../src/kit/index.ts';

const MOVES = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;

/** The fewest key taps that win a level, each of which moves the ball one pixel. */
export function keysToWin(level: Level): Direction[] {
  const course = courseOf(level);
  const ways = new Map([[`${level.ball.x} ${level.ball.y}`, { ...level.ball, keys: [] as Direction[] }]]);
  for (const { x, y, keys } of ways.values()) {
    for (const key of Object.keys(MOVES) as Direction[]) {
      const next = { x: x + MOVES[key][0], y: y + MOVES[key][1] };
      const verdict = verdictAt(course, next.x, next.y);
      if (verdict === 'win') return [...keys, key];
      const place = `${next.x} ${next.y}`;
      if (verdict === 'rolling' && !ways.has(place)) ways.set(place, { ...next, keys: [...keys, key] });
    }
  }
  throw new Error('No taps win this level.');
}
