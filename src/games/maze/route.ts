// The quickest way to the hole, for the bot and the solver. At full tilt a Classic ball moves a pixel a tick along each
// axis, and it stops at once. So any tick can take it to any of its eight neighbours, and no tick takes it further.

import { type Course, verdictAt } from './course.ts';
import { HEIGHT, type Point, WIDTH } from './formats/level.ts';

/** Steps between neighbouring pixels, which are numbered `y * WIDTH + x`. Straight ones come first. */
const STEPS = [1, -1, WIDTH, -WIDTH, WIDTH + 1, WIDTH - 1, -WIDTH + 1, -WIDTH - 1];

export interface Search {
  /** For each pixel, one more than the fewest ticks that bring the ball there. It is 0 where nothing does. */
  readonly arrival: Uint16Array;
  /** The ball's centre at the start and after each tick. It is empty when the hole cannot be reached. */
  readonly route: Point[];
}

export function pointAt(pixel: number): Point {
  return { x: pixel % WIDTH, y: Math.floor(pixel / WIDTH) };
}

/** A breadth-first search from where the course puts the ball, or from another place. */
export function search(course: Course, from: Point = { x: course.ballX, y: course.ballY }): Search {
  const arrival = new Uint16Array(WIDTH * HEIGHT);
  if (verdictAt(course, from.x, from.y) === 'crash') return { arrival, route: [] };
  const isJudged = new Uint8Array(arrival.length);
  const queue = [from.y * WIDTH + from.x];
  let goal = verdictAt(course, from.x, from.y) === 'win' ? queue[0] : undefined;
  arrival[queue[0]] = 1;
  isJudged[queue[0]] = 1;
  // The frame is a crash, so no step from a queued pixel leaves the field.
  for (const pixel of queue) {
    for (const step of STEPS) {
      const next = pixel + step;
      if (isJudged[next]) continue;
      isJudged[next] = 1;
      const verdict = verdictAt(course, next % WIDTH, Math.floor(next / WIDTH));
      if (verdict === 'crash') continue;
      arrival[next] = arrival[pixel] + 1;
      if (verdict === 'win') goal ??= next;
      else queue.push(next);
    }
  }
  return { arrival, route: goal === undefined ? [] : traceBack(arrival, goal) };
}

/** Of the many quickest routes, takes one with few turns, by always following the longest straight run. */
function traceBack(arrival: Uint16Array, goal: number): Point[] {
  const route = [pointAt(goal)];
  for (let pixel = goal; arrival[pixel] > 1; ) {
    const runs = STEPS.map((step) => runLength(arrival, pixel, step));
    const longest = Math.max(...runs);
    const step = STEPS[runs.indexOf(longest)];
    for (let count = 0; count < longest; count++) {
      pixel += step;
      route.push(pointAt(pixel));
    }
  }
  return route.reverse();
}

function runLength(arrival: Uint16Array, from: number, step: number): number {
  let length = 0;
  for (let pixel = from; arrival[pixel] > 1 && arrival[pixel + step] === arrival[pixel] - 1; pixel += step) length++;
  return length;
}
