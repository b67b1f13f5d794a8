// Plays by tilt alone. It follows the quickest route from corner to corner, and stops a marble dead on each.
import type { Bot } from '../../kit/index.ts';
import type { Point } from './formats/level.ts';
import type { Maze } from './maze.ts';
import { search } from './route.ts';
import { type Axis, FAST_TILT, marbleSpeed, PIXEL, type Roll, TILT_PER_SPEED } from './rules.ts';

/** How much the bot changes a marble's speed in a tick. With the drag, that takes a tilt of less than gravity. */
const ACCELERATION = 60;

export function mazeBot(game: Maze): Bot {
  const { roll } = game;
  let corners: Point[] | undefined;
  let ticks = 0;
  return () => {
    ticks++;
    if (game.scene !== 'play') {
      corners = undefined;
      return game.scene === 'title' && !game.isCountingDown && ticks % 2 === 0 ? { buttons: ['a'] } : {};
    }
    corners ??= cornersOf(search(game.course, { x: roll.x.position, y: roll.y.position }).route);
    while (corners.length > 0 && restsOn(roll, corners[0])) corners.shift();
    if (corners.length === 0) return {};
    const steer = roll.mode === 'marble' ? marbleTilt : classicTilt;
    return { tiltX: steer(roll.x, corners[0].x), tiltY: steer(roll.y, corners[0].y) };
  };
}

/** The ends of a route and the points at which it turns. */
function cornersOf(route: readonly Point[]): Point[] {
  return route.filter(({ x, y }, index) => {
    const [before, after] = [route[index - 1], route[index + 1]];
    return !before || !after || x - before.x !== after.x - x || y - before.y !== after.y - y;
  });
}

function restsOn({ x, y, mode }: Roll, corner: Point): boolean {
  if (x.position !== corner.x || y.position !== corner.y) return false;
  return mode === 'classic' || [x, y].every((axis) => axis.speed === 0 && axis.remainder === 0);
}

function classicTilt(axis: Axis, target: number): number {
  return Math.sign(target - axis.position) * FAST_TILT;
}

/** On a diagonal both axes get the same speeds, so they change pixel on the same ticks, as the route expects. */
function marbleTilt(axis: Axis, target: number): number {
  const gap = (target - axis.position) * PIXEL - axis.remainder;
  const distance = Math.abs(gap);
  const canStopFrom = Math.floor(Math.sqrt(2 * ACCELERATION * distance + ACCELERATION ** 2 / 4) - ACCELERATION / 2);
  const wanted = Math.sign(gap) * Math.min(distance, canStopFrom, Math.abs(axis.speed) + ACCELERATION, PIXEL);
  let tilt = 0;
  while (marbleSpeed(axis.speed, tilt) < wanted) tilt += TILT_PER_SPEED;
  while (marbleSpeed(axis.speed, tilt) > wanted) tilt -= TILT_PER_SPEED;
  return tilt;
}
