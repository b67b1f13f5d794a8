import type { Coord, i16, Point, u8, World } from '../../kit/index.ts';

const TILE = 8;
const PUFF_TICKS = 16;
/** A wasp's height above and below its mark, for every second tick. */
const HOVER = Int8Array.from({ length: 64 }, (_, step) => Math.round(14 * Math.sin((step * Math.PI) / 32)));

/** A beetle walks to and fro, and a wasp hovers up and down. Both can be jumped on. */
export class Foe {
  kind: 'beetle' | 'wasp' | 'puff' | 'gone' = 'gone';
  x: i16 = 0;
  y: Coord = 0;
  readonly width = 6;
  readonly height = 6;
  facesLeft = true;
  ticks: u8 = 0;
  private homeY: Coord = 0;

  appear(kind: 'beetle' | 'wasp', place: Point): void {
    this.kind = kind;
    this.x = place.x + 1;
    this.y = place.y + TILE - this.height;
    this.homeY = this.y;
    this.facesLeft = true;
    this.ticks = 0;
  }

  get isAlive(): boolean {
    return this.kind === 'beetle' || this.kind === 'wasp';
  }

  squash(): void {
    this.kind = 'puff';
    this.ticks = 0;
  }

  update(world: World): void {
    this.ticks = (this.ticks + 1) & 127;
    if (this.kind === 'wasp') this.y = this.homeY + HOVER[this.ticks >> 1];
    else if (this.kind === 'puff' && this.ticks === PUFF_TICKS) this.kind = 'gone';
    else if (this.kind === 'beetle' && this.ticks % 4 === 0) this.walk(world);
  }

  private walk(world: World): void {
    const column = Math.floor((this.facesLeft ? this.x - 1 : this.x + this.width) / TILE);
    const row = Math.floor(this.y / TILE);
    const isUnsafe = world.get(column, row + 1) === '.' || world.get(column, row) === '^';
    if (isUnsafe || world.moveX(this, this.facesLeft ? -1 : 1)) this.facesLeft = !this.facesLeft;
  }
}
