// Takes the shortest way to the creature, if it can get there in time, or else to the food, and keeps out of dead ends.
import type { Bot } from '../../../kit/index.ts';
import { PATIENCE } from '../bot.ts';
import { HEADINGS, type Heading, linkOf, type Snake, WALL } from '../rules.ts';
import { PLAY_ITEM } from '../scenes.ts';
import { COLUMNS } from './plans.ts';
import type { CoursesGame } from './scenes.ts';

const cellOf = (x: number, y: number): number => y * COLUMNS + x;

function neighbour(snake: Snake, cell: number, heading: Heading): number {
  return cellOf(snake.columnAfter(cell % COLUMNS, heading), snake.rowAfter(Math.floor(cell / COLUMNS), heading));
}

function tileIn(snake: Snake, cell: number): number {
  return snake.map.get(cell % COLUMNS, Math.floor(cell / COLUMNS));
}

/** In how many steps each cell of the body is free, if the snake has this many meals meanwhile. */
function stepsUntilFree(snake: Snake, meals: number): Map<number, number> {
  const steps = new Map<number, number>();
  for (let cell = cellOf(snake.tailX, snake.tailY); steps.size < snake.length; ) {
    steps.set(cell, steps.size + 1 + meals);
    cell = neighbour(snake, cell, linkOf(tileIn(snake, cell)));
  }
  return steps;
}

/** The steps to each cell that can be reached when the first is this way. */
function distancesBy(snake: Snake, heading: Heading, meals: number): Map<number, number> {
  const body = stepsUntilFree(snake, meals);
  const distances = new Map<number, number>();
  const reach = (cell: number, steps: number): void => {
    if (!distances.has(cell) && tileIn(snake, cell) !== WALL && steps >= (body.get(cell) ?? 0))
      distances.set(cell, steps);
  };
  reach(neighbour(snake, cellOf(snake.headX, snake.headY), heading), 1);
  for (const [cell, steps] of distances)
    for (const way of HEADINGS.keys()) reach(neighbour(snake, cell, way), steps + 1);
  return distances;
}

function choose({ snake, creature }: CoursesGame): Heading {
  const ways = [0, 1, 3].map((quarters) => {
    const heading = (snake.heading + quarters) & 3;
    const distances = distancesBy(snake, heading, 1);
    const roomIn = ({ size }: Map<number, number>): number => Math.min(size, 2 * snake.length);
    const stepsTo = (x: number, y: number): number => distances.get(cellOf(x, y)) ?? distances.size + 1000;
    const toCreature = Math.min(stepsTo(creature.x, creature.y), stepsTo(creature.x + 1, creature.y));
    const steps = toCreature <= creature.stepsLeft ? toCreature - 1000 : stepsTo(snake.foodX, snake.foodY);
    return { heading, room: roomIn(distances) + roomIn(distancesBy(snake, heading, 0)), steps };
  });
  return ways.sort((a, b) => b.room - a.room || a.steps - b.steps)[0].heading;
}

export function coursesBot(game: CoursesGame): Bot {
  let waited = 0;
  return () => {
    if (game.phase === 'title' || game.phase === 'result') {
      waited++;
      return { buttons: waited % PATIENCE === 0 ? [game.menu.index === PLAY_ITEM ? 'a' : 'up'] : [] };
    }
    if (game.phase === 'ending' || game.ticksLeft !== 3) return {};
    const heading = choose(game);
    return heading === game.snake.heading ? {} : { buttons: [HEADINGS[heading].button] };
  };
}
