// A player for both snakes. It numbers the cells along a closed tour of the field and keeps the body in that order
// from tail to head. Then every cell between the head and the tail is free, so it can never be trapped.
import type { Bot, Button } from '../../kit/index.ts';
import { HEADINGS, type Heading, type Snake } from './rules.ts';

type Cell = readonly [x: number, y: number];

/** Ticks between presses outside play, so that a watcher can read the screen. */
export const PATIENCE = 90;
/** Past this share of the field, short cuts leave gaps in the body that cost more than they save. */
const SHORT_CUT_SHARE = 0.5;

/** Back and forth along an even number of rows, and home along the first column. */
function serpentine(columns: number, rows: number): Cell[] {
  const cells: Cell[] = [];
  for (let y = 0; y < rows; y++) {
    for (let step = 1; step < columns; step++) cells.push([y % 2 === 0 ? step : columns - step, y]);
  }
  for (let y = rows - 1; y >= 0; y--) cells.push([0, y]);
  return cells;
}

/** A closed tour of neighbouring cells. Where both sides are odd none is complete, and it misses the bottom left corner. */
function tourOf(columns: number, rows: number): Cell[] {
  if (rows % 2 === 0) return serpentine(columns, rows);
  if (columns % 2 === 0) return serpentine(rows, columns).map(([y, x]) => [x, y]);
  // The last row of the serpentine runs leftwards, and dips into the spare row under each pair of cells.
  return serpentine(columns, rows - 1).flatMap(([x, y]): Cell[] =>
    y === rows - 2 && x > 0 && x % 2 === 0
      ? [
          [x, y],
          [x, y + 1],
          [x - 1, y + 1],
        ]
      : [[x, y]],
  );
}

class Pilot {
  private readonly places: Int32Array;
  private readonly tourLength: number;

  constructor(private readonly snake: Snake) {
    const { columns, rows } = snake.map;
    const tour = tourOf(columns, rows);
    this.tourLength = tour.length;
    this.places = new Int32Array(columns * rows);
    tour.forEach(([x, y], place) => {
      this.places[y * columns + x] = place;
    });
    // A missed corner can stand in for its diagonal neighbour, which lies between the same two cells of the tour.
    if (tour.length < columns * rows) this.places[(rows - 1) * columns] = this.placeOf(1, rows - 2);
  }

  /** The heading for the next step. */
  choose(): Heading {
    const { snake } = this;
    const ahead = this.measure();
    const toTail = ahead(snake.tailX, snake.tailY);
    const toFood = ahead(snake.foodX, snake.foodY);
    const takesShortCuts = snake.length < this.tourLength * SHORT_CUT_SHARE;
    const reach = takesShortCuts ? Math.max(1, Math.min(toTail - 1, toFood)) : 1;

    let best = { heading: snake.heading, worth: Number.NEGATIVE_INFINITY };
    for (let heading = 0; heading < HEADINGS.length; heading++) {
      const x = snake.columnAfter(snake.headX, heading);
      const y = snake.rowAfter(snake.headY, heading);
      const isTail = x === snake.tailX && y === snake.tailY;
      if (!snake.map.contains(x, y) || (snake.map.get(x, y) !== 0 && !isTail)) continue;
      const distance = ahead(x, y);
      // A move beyond reach is a last resort, for a snake that somebody else has steered out of order.
      let worth = distance >= 1 && distance <= reach ? distance : -distance;
      if (x === snake.foodX && y === snake.foodY) {
        // Food in the stand-in of the tail's cell must wait, unless it is the last: the tail would not make way.
        worth += distance === toTail && snake.length < this.tourLength ? -0.5 : 0.5;
      } else if (distance === toFood) {
        worth = Math.min(worth, 1);
      }
      if (worth > best.worth) best = { heading, worth };
    }
    return best.heading;
  }

  /** Tells how far a cell is ahead of the head, going round the tour in the direction in which the body lies. */
  private measure(): (x: number, y: number) => number {
    const { snake, tourLength } = this;
    const head = this.placeOf(snake.headX, snake.headY);
    const forwards = (x: number, y: number): number => (this.placeOf(x, y) - head + tourLength) % tourLength;
    const back = snake.heading ^ 2;
    const toNeck = forwards(snake.columnAfter(snake.headX, back), snake.rowAfter(snake.headY, back));
    if (forwards(snake.tailX, snake.tailY) < toNeck) return forwards;
    return (x, y) => (tourLength - forwards(x, y)) % tourLength;
  }

  private placeOf(x: number, y: number): number {
    return this.places[y * this.snake.map.columns + x];
  }
}

/** `task` says whether to steer now, or which button leads towards play. */
export function snakeBot(snake: Snake, task: () => 'steer' | Button): Bot {
  const pilot = new Pilot(snake);
  let waited = 0;
  return () => {
    const button = task();
    if (button !== 'steer') {
      waited++;
      return { buttons: waited % PATIENCE === 0 ? [button] : [] };
    }
    if (snake.nextHeading !== snake.heading) return {};
    const heading = pilot.choose();
    return heading === snake.heading ? {} : { buttons: [HEADINGS[heading].button] };
  };
}
