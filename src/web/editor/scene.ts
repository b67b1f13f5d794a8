// A level as SVG, one unit to a pixel of the game, so that it is sharp at any zoom.
import { BALL, HOLE } from '../../games/maze/art.ts';
import { type Solution, solve } from '../../games/maze/design/solver.ts';
import { CELL, COLUMNS, HEIGHT, type Level, type Point, ROWS, WIDTH } from '../../games/maze/formats/level.ts';
import { isLit, type Sprite } from '../../kit/index.ts';
import { svg } from '../icons.ts';

export const WHOLE_FIELD = `0 0 ${WIDTH} ${HEIGHT}`;
const FRAME = `M.5 .5H${WIDTH - 0.5}V${HEIGHT - 0.5}H.5z`;

const verdicts = new WeakMap<Level, boolean>();

export function isWinnable(level: Level): boolean {
  const known = verdicts.get(level) ?? solve(level).isWinnable;
  verdicts.set(level, known);
  return known;
}

export function thumbnail(level: Level): SVGElement {
  return svg('svg', { viewBox: WHOLE_FIELD, 'aria-hidden': 'true' }, ...levelShapes(level));
}

/** What the game would show. */
export function levelShapes({ walls, ball, hole }: Level): SVGElement[] {
  const wallPath = gridPath(COLUMNS, ROWS, CELL, (column, row) => walls[row * COLUMNS + column] !== 0);
  return [
    svg('path', { class: 'maze-frame', d: FRAME }),
    svg('path', { class: 'maze-walls', d: wallPath }),
    spriteShape('maze-hole', HOLE, hole),
    spriteShape('maze-ball', BALL, ball),
  ];
}

/** The route of a level that can be won. Otherwise where the ball can get, and a ring round the trouble. */
export function solutionShapes(solution: Solution): { under: SVGElement; over: SVGElement[] } {
  if (solution.isWinnable) {
    const points = solution.route.map(({ x, y }) => `${x + 0.5},${y + 0.5}`).join(' ');
    return { under: svg('polyline', { class: 'maze-route', points }), over: [] };
  }
  const { reachable, problem } = solution;
  const area = gridPath(WIDTH, HEIGHT, 1, (x, y) => reachable[y * WIDTH + x] !== 0);
  return {
    under: svg('path', { class: 'maze-reach', d: area }),
    over: [svg('circle', { class: 'maze-problem', cx: problem.at.x + 0.5, cy: problem.at.y + 0.5, r: 5.5 })],
  };
}

/** Lines between the cells, stronger at every eighth. */
export function gridShapes(): SVGElement[] {
  const lines = (step: number): string => {
    let path = '';
    for (let x = step; x < WIDTH; x += step) path += `M${x} 0V${HEIGHT}`;
    for (let y = step; y < HEIGHT; y += step) path += `M0 ${y}H${WIDTH}`;
    return path;
  };
  return [CELL, CELL * 8].map((step) => svg('path', { class: 'maze-grid', d: lines(step) }));
}

function spriteShape(name: string, sprite: Sprite, { x, y }: Point): SVGElement {
  const d = gridPath(sprite.width, sprite.height, 1, (column, row) => isLit(sprite, column, row));
  const transform = `translate(${x - (sprite.width >> 1)} ${y - (sprite.height >> 1)})`;
  return svg('path', { class: name, d, transform });
}

/** A rectangle for each run of set squares in a row. */
function gridPath(columns: number, rows: number, side: number, isSet: (x: number, y: number) => boolean): string {
  let path = '';
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      const start = x;
      while (x < columns && isSet(x, y)) x++;
      if (x > start) path += `M${start * side} ${y * side}H${x * side}v${side}H${start * side}z`;
    }
  }
  return path;
}
