// The rules that Snake and Console Snake share. The body lives in a tile map: each cell says where the next one towards
// the head is, so a step touches three cells at any length, and the same map is the picture.
import {
  type Direction,
  type Input,
  type Int,
  isLit,
  type Random,
  type Sprite,
  type Tile,
  TileMap,
  type u8,
  type u16,
} from '../../kit/index.ts';

/** Quarter turns clockwise from the right, and an index into HEADINGS. Headings of the same parity share an axis. */
export type Heading = Int<0, 3>;

export const HEADINGS: readonly { readonly button: Direction; readonly x: Int<-1, 1>; readonly y: Int<-1, 1> }[] = [
  { button: 'right', x: 1, y: 0 },
  { button: 'down', x: 0, y: 1 },
  { button: 'left', x: -1, y: 0 },
  { button: 'up', x: 0, y: -1 },
];

/** Each kind of cell takes four tiles, one for each heading, from this number on. */
const BODY = 1;
/** A body cell in which the snake had a meal. */
export const BULGE = 5;
export const HEAD = 9;
export const WALL = 13;

/** What a step led to. 'full' is a meal that left no free cell, and 'self' is any crash inside the field. */
export type StepResult = 'moved' | 'ate' | 'full' | 'wall' | 'self';

/** A column or a row, or one cell beyond either edge. */
type Place = Int<-1, 255>;

/** When two directions come in one tick, the one across the snake's way goes first, so that both count. */
const TURN_ORDER = Uint8Array.of(1, 3, 0, 2);

/** The way from a cell of the snake towards its head. */
export function linkOf(tile: Tile): Heading {
  return (tile - BODY) & 3;
}

export class Snake {
  readonly map: TileMap;
  /** Whether the edges lead to the opposite side. */
  wraps = false;
  headX: u8 = 0;
  headY: u8 = 0;
  tailX: u8 = 0;
  tailY: u8 = 0;
  foodX: u8 = 0;
  foodY: u8 = 0;
  length: u16 = 0;
  score: u16 = 0;
  heading: Heading = 0;
  /** The headings of the next two steps. Each equals the one before it unless a turn is queued there. */
  nextHeading: Heading = 0;
  private laterHeading: Heading = 0;
  private hasJustEaten = false;
  private wallCells: u16 = 0;

  /** `tiles` are the pictures of BODY, BULGE, HEAD and any WALL, where the map is to be drawn. */
  constructor(columns: number, rows: number, tiles: readonly Sprite[] = []) {
    this.map = new TileMap(columns, rows, tiles);
  }

  /** Lays out a straight snake behind a head, and the first food. The snake must fit without wrapping. */
  reset(x: u8, y: u8, heading: Heading, length: u8, random: Random): void {
    this.map.fill(0);
    this.wallCells = 0;
    this.headX = x;
    this.headY = y;
    this.heading = heading;
    this.nextHeading = heading;
    this.laterHeading = heading;
    this.length = length;
    this.score = 0;
    this.hasJustEaten = false;
    this.map.set(x, y, HEAD + heading);
    for (let cell: u8 = 1; cell < length; cell++) {
      x -= HEADINGS[heading].x;
      y -= HEADINGS[heading].y;
      this.map.set(x, y, BODY + heading);
    }
    this.tailX = x;
    this.tailY = y;
    this.placeFood(random);
  }

  /** After `reset`, builds a wall on each lit pixel of a plan that keeps clear of the snake, and places the food anew. */
  addWalls(plan: Sprite, random: Random): void {
    for (let y: u8 = 0; y < plan.height; y++) {
      for (let x: u8 = 0; x < plan.width; x++) {
        if (!isLit(plan, x, y)) continue;
        this.map.set(x, y, WALL);
        this.wallCells++;
      }
    }
    this.placeFood(random);
  }

  /** Queues the turns that were pressed during this tick. */
  steer(input: Input): void {
    const last = this.laterHeading;
    for (const quarters of TURN_ORDER) {
      const heading = (last + quarters) & 3;
      if (input.pressed(HEADINGS[heading].button)) this.turn(heading);
    }
  }

  /** Queues a turn, unless two are waiting or it lies along the last queued heading. */
  turn(heading: Heading): void {
    if (this.laterHeading !== this.nextHeading || ((heading ^ this.laterHeading) & 1) === 0) return;
    if (this.nextHeading === this.heading) this.nextHeading = heading;
    this.laterHeading = heading;
  }

  /** Moves one cell. A fatal step turns the head and moves nothing. */
  step(random: Random): StepResult {
    const map = this.map;
    const heading = this.nextHeading;
    this.heading = heading;
    this.nextHeading = this.laterHeading;
    const x = this.columnAfter(this.headX, heading);
    const y = this.rowAfter(this.headY, heading);
    const isInside = map.contains(x, y);
    if (!isInside || (map.get(x, y) !== 0 && (x !== this.tailX || y !== this.tailY))) {
      map.set(this.headX, this.headY, HEAD + heading);
      return isInside ? 'self' : 'wall';
    }

    map.set(this.headX, this.headY, (this.hasJustEaten ? BULGE : BODY) + heading);
    this.hasJustEaten = x === this.foodX && y === this.foodY;
    if (!this.hasJustEaten) this.pullTail();
    map.set(x, y, HEAD + heading);
    this.headX = x;
    this.headY = y;
    if (!this.hasJustEaten) return 'moved';
    this.length++;
    this.score++;
    return this.placeFood(random) ? 'ate' : 'full';
  }

  columnAfter(x: u8, heading: Heading): Place {
    return this.wrapped(x + HEADINGS[heading].x, this.map.columns);
  }

  rowAfter(y: u8, heading: Heading): Place {
    return this.wrapped(y + HEADINGS[heading].y, this.map.rows);
  }

  private wrapped(place: Place, size: u8): Place {
    if (!this.wraps) return place;
    if (place < 0) return size - 1;
    return place === size ? 0 : place;
  }

  private pullTail(): void {
    const link = linkOf(this.map.get(this.tailX, this.tailY));
    this.map.set(this.tailX, this.tailY, 0);
    this.tailX = this.columnAfter(this.tailX, link);
    this.tailY = this.rowAfter(this.tailY, link);
  }

  /** Draws one number and counts that far through the free cells, so it is fair and cannot hang. False when there are none. */
  private placeFood(random: Random): boolean {
    const map = this.map;
    const free: u16 = map.columns * map.rows - this.length - this.wallCells;
    if (free === 0) return false;
    const cell = map.findEmpty(random.below(free));
    this.foodY = Math.trunc(cell / map.columns);
    this.foodX = cell % map.columns;
    return true;
  }
}
