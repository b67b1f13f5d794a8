// Whether a level can be won, by a search over the game's own collision rule. The route is then rolled in Classic mode.

import type { Language } from '../../../kit/words.ts';
import { BALL_REACH, type Course, courseOf, verdictAt } from '../course.ts';
import { errorAt, type Level, type Pack, type Point } from '../formats/level.ts';
import { pointAt, search } from '../route.ts';
import { FAST_TILT, Roll } from '../rules.ts';
import { type Gap, tightestGap } from './gap.ts';

/** Why a level cannot be won. For a hole that is walled off, `at` is the nearest that the ball comes to it. */
export type Problem =
  | { readonly reason: 'ball-in-wall' | 'hole-in-wall' | 'walled-off'; readonly at: Point }
  | { readonly reason: 'narrow-gap'; readonly at: Point; readonly pixels: number };

interface Reach {
  /** Not 0 at `y * WIDTH + x` when the ball's centre can get to that pixel. */
  readonly reachable: Uint16Array;
}

export interface Winnable extends Reach {
  readonly isWinnable: true;
  /** The ball's centre at the start and after each tick of the quickest roll. */
  readonly route: readonly Point[];
  /** How long that roll takes. Nobody can be quicker. */
  readonly parSeconds: number;
  /** The narrowest place on the widest way. */
  readonly gap: Gap;
}

export interface Unwinnable extends Reach {
  readonly isWinnable: false;
  readonly problem: Problem;
}

export type Solution = Winnable | Unwinnable;

const TICKS_PER_SECOND = 60;
const BALL_PIXELS = BALL_REACH * 2 + 1;

export function solve(level: Level): Solution {
  const course = courseOf(level);
  const { arrival: reachable, route } = search(course);
  const fail = (problem: Problem): Solution => ({ isWinnable: false, reachable, problem });
  if (verdictAt(course, level.ball.x, level.ball.y) === 'crash')
    return fail({ reason: 'ball-in-wall', at: level.ball });
  const goals = winningCentres(course);
  if (goals.length === 0) return fail({ reason: 'hole-in-wall', at: level.hole });
  const gap = tightestGap(level, goals);
  if (!gap) return fail({ reason: 'walled-off', at: nearestTo(level.hole, reachable) });
  if (route.length === 0) return fail({ reason: 'narrow-gap', ...gap });
  return { isWinnable: true, reachable, route, gap, parSeconds: rollAlong(course, route) / TICKS_PER_SECOND };
}

/** Throws a UserError for the first level that cannot be won. */
export function provePack(pack: Pack): void {
  pack.forEach((level, index) => {
    const solution = solve(level);
    if (!solution.isWinnable)
      throw errorAt(index + 1, undefined, { en: describeSolution(solution), ru: describeSolution(solution, 'ru') });
  });
}

/** One sentence for people, to follow a level's number and a colon. */
export function describeSolution(solution: Solution, language: Language = 'en'): string {
  if (!solution.isWinnable) {
    const [en, ru] = describeProblem(solution.problem);
    return language === 'en' ? `cannot be won: ${en}.` : `пройти нельзя: ${ru}.`;
  }
  const { pixels, at } = solution.gap;
  // Rounded down, as the game shows times.
  const par = (Math.floor(solution.parSeconds * 10 + 1e-9) / 10).toFixed(1);
  return language === 'en'
    ? `can be won: par ${par} s, tightest gap ${pixels} px at (${at.x}, ${at.y}).`
    : `можно пройти за ${par.replace('.', ',')} с, самый узкий проход ${pixels} пикс. в (${at.x}, ${at.y}).`;
}

function describeProblem(problem: Problem): [en: string, ru: string] {
  const at = `(${problem.at.x}, ${problem.at.y})`;
  switch (problem.reason) {
    case 'ball-in-wall':
      return [`the ball starts in a wall or the frame at ${at}`, `шарик задевает стену или рамку в ${at}`];
    case 'hole-in-wall':
      return [
        `the hole at ${at} is out of reach, in or too near a wall or the frame`,
        `лунка в ${at} слишком близко к стене или рамке`,
      ];
    case 'walled-off':
      return [
        `the hole is out of reach behind walls; the ball gets no nearer than ${at}`,
        `лунка отрезана стенами, шарик доходит только до ${at}`,
      ];
    case 'narrow-gap':
      return [
        `the gap at ${at} is ${problem.pixels} px, narrower than the ${BALL_PIXELS} px ball`,
        `проход в ${at} шириной ${problem.pixels} пикс., а шарику нужно ${BALL_PIXELS}`,
      ];
  }
}

function winningCentres(course: Course): Point[] {
  const near = [-1, 0, 1];
  return near
    .flatMap((down) => near.map((across) => ({ x: course.holeX + across, y: course.holeY + down })))
    .filter(({ x, y }) => verdictAt(course, x, y) === 'win');
}

function nearestTo(target: Point, reachable: Uint16Array): Point {
  let nearest = { point: target, distance: Number.POSITIVE_INFINITY };
  reachable.forEach((arrival, pixel) => {
    if (arrival === 0) return;
    const point = pointAt(pixel);
    const distance = (point.x - target.x) ** 2 + (point.y - target.y) ** 2;
    if (distance < nearest.distance) nearest = { point, distance };
  });
  return nearest.point;
}

/** Plays a route by tilt and returns the ticks that it took to win. */
function rollAlong(course: Course, route: readonly Point[]): number {
  const roll = new Roll('classic');
  roll.begin(course);
  // Even a ball that starts in the hole needs a tick.
  const targets = route.length > 1 ? route.slice(1) : route;
  for (const [index, { x, y }] of targets.entries()) {
    const verdict = roll.tick(course, (x - roll.x.position) * FAST_TILT, (y - roll.y.position) * FAST_TILT);
    if (verdict === 'win') return index + 1;
    if (verdict === 'crash') break;
  }
  throw new Error('The rules of the game do not follow the route that the search found.');
}
