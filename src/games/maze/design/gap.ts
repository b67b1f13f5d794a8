// The tightest gap on the widest way from the ball to the hole: the side of the largest square that can slide from one
// to the other. Squares are known by their top left pixel, numbered `y * WIDTH + x`.
import { BALL_REACH } from '../course.ts';
import { COLUMNS, HEIGHT, type Level, type Point, WIDTH } from '../formats/level.ts';
import { pointAt } from '../route.ts';

export interface Gap {
  readonly pixels: number;
  /** Its middle. */
  readonly at: Point;
}

const SLIDES = [1, -1, WIDTH, -WIDTH];
const UNSEEN = -1;

/** `goals` are the centres at which a ball fits and wins. There is no gap when the walls leave no opening at all. */
export function tightestGap(level: Level, goals: readonly Point[]): Gap | undefined {
  const sides = largestSquares(level);
  const ends = new Set(goals.flatMap((goal) => squaresRound(sides, goal)));
  const previous = new Int16Array(sides.length).fill(UNSEEN);
  // The flood always goes on from its largest square, so it takes a narrow way only when there is no wider one.
  const queues = Array.from({ length: HEIGHT }, () => ({ squares: [] as number[], done: 0 }));
  let side = 0;
  const add = (square: number, from: number): void => {
    previous[square] = from;
    queues[sides[square]].squares.push(square);
    side = Math.max(side, sides[square]);
  };
  for (const square of squaresRound(sides, level.ball)) add(square, square);
  while (side > 0) {
    const queue = queues[side];
    if (queue.done === queue.squares.length) {
      side--;
      continue;
    }
    const square = queue.squares[queue.done++];
    if (ends.has(square)) return narrowestOn(wayTo(square, previous), sides);
    for (const slide of SLIDES)
      if (sides[square + slide] > 0 && previous[square + slide] === UNSEEN) add(square + slide, square);
  }
  return undefined;
}

/** For each pixel, the side of the largest square of floor inside the frame that has its top left corner there. */
function largestSquares({ walls }: Level): Uint8Array {
  const sides = new Uint8Array(WIDTH * HEIGHT);
  for (let y = HEIGHT - 2; y > 0; y--) {
    for (let x = WIDTH - 2; x > 0; x--) {
      const pixel = y * WIDTH + x;
      if (walls[(y >> 1) * COLUMNS + (x >> 1)]) continue;
      sides[pixel] = 1 + Math.min(sides[pixel + 1], sides[pixel + WIDTH], sides[pixel + WIDTH + 1]);
    }
  }
  return sides;
}

/** The squares that hold a whole ball at this centre, so that a ball beside a wall does not count as in a gap. */
function squaresRound(sides: Uint8Array, centre: Point): number[] {
  const squares: number[] = [];
  for (let y = 1; y <= centre.y - BALL_REACH; y++) {
    for (let x = 1; x <= centre.x - BALL_REACH; x++) {
      if (sides[y * WIDTH + x] > Math.max(centre.x - x, centre.y - y) + BALL_REACH) squares.push(y * WIDTH + x);
    }
  }
  return squares;
}

function wayTo(end: number, previous: Int16Array): number[] {
  const way = [end];
  for (let square = end; previous[square] !== square; square = previous[square]) way.push(previous[square]);
  return way.reverse();
}

/** The middle of the first stretch on which the way is at its narrowest. */
function narrowestOn(way: readonly number[], sides: Uint8Array): Gap {
  const pixels = way.reduce((least, square) => Math.min(least, sides[square]), HEIGHT);
  const first = way.findIndex((square) => sides[square] === pixels);
  let last = first;
  while (last + 1 < way.length && sides[way[last + 1]] === pixels) last++;
  const { x, y } = pointAt(way[(first + last) >> 1]);
  return { pixels, at: { x: x + (pixels >> 1), y: y + (pixels >> 1) } };
}
