// The kinds of walls that the generator draws. Each style keeps four cells, which is 8 pixels, between any two walls.
import type { Random } from '../../../kit/random.ts';
import { CELL, COLUMNS, type Point, ROWS } from '../formats/level.ts';

export const STYLES = ['corridors', 'rooms', 'slalom', 'waves'] as const;
export type Style = (typeof STYLES)[number];
export const DIFFICULTIES = ['easy', 'medium', 'hard'] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

export interface Layout {
  readonly walls: Uint8Array;
  /** Roomy places for the ball and the hole, in pixels. The first is at one end of the layout. */
  readonly spots: readonly Point[];
}

const GRID_SIZES = { easy: [7, 3], medium: [9, 4], hard: [12, 6] };
const WAVES = { easy: { count: 4, door: 8 }, medium: { count: 5, door: 7 }, hard: { count: 7, door: 5 } };

export function drawLayout(style: Style, difficulty: Difficulty, random: Random): Layout {
  if (style === 'waves') return drawWaves(difficulty, random);
  const [across, down] = GRID_SIZES[difficulty];
  const grid = new Grid(across, down);
  if (style === 'corridors') carveCorridors(grid, random);
  else if (style === 'rooms') divideRooms(grid, random, { left: 0, top: 0, right: across, bottom: down });
  else carveSlalom(grid, random);
  return { walls: grid.walls(), spots: grid.centres() };
}

/** Equal boxes, numbered row by row, with a wall between each two until it is opened. */
class Grid {
  private readonly opened = new Set<string>();

  constructor(
    readonly across: number,
    readonly down: number,
  ) {}

  open(box: number, neighbour: number): void {
    this.opened.add(`${Math.min(box, neighbour)} ${Math.max(box, neighbour)}`);
  }

  neighbours(box: number): number[] {
    const column = box % this.across;
    const sideways = [box - 1, box + 1].filter((_, side) => column !== (side === 0 ? 0 : this.across - 1));
    return [...sideways, box - this.across, box + this.across].filter(
      (next) => next >= 0 && next < this.across * this.down,
    );
  }

  walls(): Uint8Array {
    const walls = new Uint8Array(COLUMNS * ROWS);
    for (let box = 0; box < this.across * this.down; box++) {
      const { left, top, right, bottom } = this.edges(box);
      for (const next of this.neighbours(box)) {
        if (next < box || this.opened.has(`${box} ${next}`)) continue;
        if (next === box + 1) for (let row = top; row <= bottom; row++) walls[row * COLUMNS + right] = 1;
        else walls.fill(1, bottom * COLUMNS + left, bottom * COLUMNS + right + 1);
      }
    }
    return walls;
  }

  centres(): Point[] {
    return Array.from({ length: this.across * this.down }, (_, box) => {
      const { left, top, right, bottom } = this.edges(box);
      return { x: left + right + 1, y: top + bottom + 1 };
    });
  }

  /** The cells on which a box's walls stand. */
  private edges(box: number): Area {
    const [column, row] = [box % this.across, Math.floor(box / this.across)];
    const x = (line: number): number => Math.round((line * (COLUMNS - 1)) / this.across);
    const y = (line: number): number => Math.round((line * (ROWS - 1)) / this.down);
    return { left: x(column), top: y(row), right: x(column + 1), bottom: y(row + 1) };
  }
}

interface Area {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** A depth-first walk, which leaves long winding passages and dead ends. */
function carveCorridors(grid: Grid, random: Random): void {
  const visited = new Set<number>();
  const visit = (box: number): void => {
    visited.add(box);
    for (;;) {
      const fresh = grid.neighbours(box).filter((next) => !visited.has(next));
      if (fresh.length === 0) return;
      const next = fresh[random.below(fresh.length)];
      grid.open(box, next);
      visit(next);
    }
  };
  visit(random.below(grid.across * grid.down));
}

/** Splits an area of boxes by a wall with one door, again and again, until the rooms are small. */
function divideRooms(grid: Grid, random: Random, area: Area): void {
  const { left, top, right, bottom } = area;
  const [width, height] = [right - left, bottom - top];
  if (width * height <= 4) {
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const box = y * grid.across + x;
        if (x + 1 < right) grid.open(box, box + 1);
        if (y + 1 < bottom) grid.open(box, box + grid.across);
      }
    }
  } else if (width >= height) {
    const x = random.between(left + 1, right - 1);
    const door = random.between(top, bottom - 1) * grid.across + x;
    grid.open(door - 1, door);
    divideRooms(grid, random, { ...area, right: x });
    divideRooms(grid, random, { ...area, left: x });
  } else {
    const y = random.between(top + 1, bottom - 1);
    const door = y * grid.across + random.between(left, right - 1);
    grid.open(door - grid.across, door);
    divideRooms(grid, random, { ...area, bottom: y });
    divideRooms(grid, random, { ...area, top: y });
  }
}

/** Upright walls with one gate each, never at the height of the last. */
function carveSlalom(grid: Grid, random: Random): void {
  let gate = 0;
  for (let x = 0; x < grid.across; x++) {
    for (let y = 1; y < grid.down; y++) grid.open((y - 1) * grid.across + x, y * grid.across + x);
    gate = (gate + random.between(1, grid.down - 1)) % grid.down;
    if (x + 1 < grid.across) grid.open(gate * grid.across + x, gate * grid.across + x + 1);
  }
}

/** Zigzag walls side by side, open at the top and at the bottom in turn. */
function drawWaves(difficulty: Difficulty, random: Random): Layout {
  const { count, door } = WAVES[difficulty];
  const sway = random.between(3, difficulty === 'hard' ? 4 : 7);
  const period = sway * 4;
  const phase = random.below(period);
  // Two rows for each column, because steeper slants would bring the walls too close.
  const shift = (row: number): number => Math.abs(((row + phase) % period) - period / 2) >> 1;
  const pitch = (COLUMNS - sway + 2) / (count + 1);
  const columnOf = (wall: number, row: number): number => Math.round(wall * pitch) - 2 + shift(row);
  const walls = new Uint8Array(COLUMNS * ROWS);
  for (let wall = 1; wall <= count; wall++) {
    const opening = door + random.below(4);
    const [first, end] = wall % 2 === 1 ? [0, ROWS - opening] : [opening, ROWS];
    for (let row = first; row < end; row++) walls[row * COLUMNS + columnOf(wall, row)] = 1;
  }
  const spots = [3, ROWS - 4].flatMap((row) => [
    { x: (columnOf(1, row) * CELL) >> 1, y: row * CELL + 1 },
    { x: columnOf(count, row) + COLUMNS, y: row * CELL + 1 },
  ]);
  return { walls, spots };
}
