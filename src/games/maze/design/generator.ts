// Seeded levels. A style draws the walls, the hole goes as far from the ball as it can, and the solver judges the result.

import { Random } from '../../../kit/random.ts';
import { courseOf } from '../course.ts';
import { COLUMNS, checkLevelCount, HEIGHT, type Level, type Point, packId, ROWS, WIDTH } from '../formats/level.ts';
import { search } from '../route.ts';
import { solve } from './solver.ts';
import { DIFFICULTIES, type Difficulty, drawLayout, type Layout, STYLES, type Style } from './styles.ts';

export interface Recipe {
  /** 0 to 2³² - 1. */
  readonly seed: number;
  /** The default is 1. */
  readonly count?: number;
  /** By default the styles take turns. */
  readonly style?: Style;
  /** By default one level is medium, and a pack goes from easy to hard. */
  readonly difficulty?: Difficulty;
}

export const LEAST_GAP = 8;
/** The fewest pixels of the quickest route, which is 121 at most across an empty field. */
const LEAST_ROUTE = { easy: 150, medium: 190, hard: 230 };
const MOST_TRIES_FOR_FRESH = 4;

export function generateLevels({ seed, count = 1, style, difficulty }: Recipe): Level[] {
  checkLevelCount(count);
  const random = new Random();
  random.seed(seed);
  const firstStyle = random.below(STYLES.length);
  const made = new Set<string>();
  return Array.from({ length: count }, (_, index) => {
    const levelStyle = style ?? STYLES[(firstStyle + index) % STYLES.length];
    const levelDifficulty = difficulty ?? DIFFICULTIES[Math.floor(((index + 0.5) * DIFFICULTIES.length) / count)];
    const name = `${levelStyle[0].toUpperCase()}${levelStyle.slice(1)}, ${levelDifficulty}`;
    return { ...freshLevel(() => generateLevel(levelStyle, levelDifficulty, random), made), name };
  });
}

/** The date where the player is, as a number such as 20250131. */
export function dailySeed(date: Date): number {
  return date.getFullYear() * 10_000 + (date.getMonth() + 1) * 100 + date.getDate();
}

/** The same level for everybody on a date. Its name is the date. */
export function dailyLevel(date: Date): Level {
  const seed = dailySeed(date);
  return { ...generateLevels({ seed })[0], name: String(seed).replace(/(\d\d)(\d\d)$/, '-$1-$2') };
}

/** An easy slalom has only a few hundred layouts, so a long pack must be allowed to repeat in the end. */
function freshLevel(generate: () => Level, made: Set<string>): Level {
  for (let tries = 1; ; tries++) {
    const level = generate();
    const id = packId([level]);
    if (made.has(id) && tries < MOST_TRIES_FOR_FRESH) continue;
    made.add(id);
    return level;
  }
}

/** Draws until a level passes, which takes a few tries. */
function generateLevel(style: Style, difficulty: Difficulty, random: Random): Level {
  for (;;) {
    const level = mirrored(placeBallAndHole(drawLayout(style, difficulty, random)), random.oneIn(2), random.oneIn(2));
    const solution = solve(level);
    if (solution.isWinnable && solution.gap.pixels >= LEAST_GAP && solution.route.length > LEAST_ROUTE[difficulty]) {
      return level;
    }
  }
}

/** The farthest spot from any spot is an end of the longest way, and the farthest from that is the other end. */
function placeBallAndHole({ walls, spots }: Layout): Level {
  // No ball gets to a hole in the frame, so it does not cut the search short.
  const course = courseOf({ name: '', walls, ball: spots[0], hole: { x: 0, y: 0 } });
  const farthestFrom = (start: Point): Point => {
    const { arrival } = search(course, start);
    const distance = ({ x, y }: Point): number => arrival[y * WIDTH + x];
    return spots.reduce((farthest, spot) => (distance(spot) > distance(farthest) ? spot : farthest));
  };
  const hole = farthestFrom(spots[0]);
  return { name: '', walls, ball: farthestFrom(hole), hole };
}

function mirrored(level: Level, across: boolean, down: boolean): Level {
  const move = ({ x, y }: Point): Point => ({ x: across ? WIDTH - 1 - x : x, y: down ? HEIGHT - 1 - y : y });
  const walls = level.walls.map((_, cell) => {
    const [column, row] = [cell % COLUMNS, Math.floor(cell / COLUMNS)];
    return level.walls[(down ? ROWS - 1 - row : row) * COLUMNS + (across ? COLUMNS - 1 - column : column)];
  });
  return { ...level, walls, ball: move(level.ball), hole: move(level.hole) };
}
