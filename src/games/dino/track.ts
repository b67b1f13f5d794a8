// The obstacles on their way to the dino. Both modes keep them here.
import type { Coord, Int, Sprite, u8 } from '../../kit/index.ts';
import { OBSTACLE_SPRITES } from './art.ts';

export enum Kind {
  Cactus,
  WideCactus,
  Rock,
  Pterosaur,
}

/** The width of the screen: an obstacle at this x is about to show. */
export const HORIZON = 128;
export const MAX_SCORE = 9999;
export type Score = Int<0, 9999>;

/** Where a retired obstacle rests. It is left of the screen by more than the widest of them. */
const RETIRED_X = -32;
const STEPS_PER_FLAP = 10;

export class Obstacle {
  kind: Kind = Kind.Cactus;
  /** The left edge. */
  x: Coord = RETIRED_X;
  /** The top edge. */
  y: u8 = 0;

  get isActive(): boolean {
    return this.x !== RETIRED_X;
  }
}

export class Track {
  /** Used in turn. In both modes an obstacle has left the screen before the next but one is made. */
  readonly obstacles = [new Obstacle(), new Obstacle()];
  private next: Int<0, 1> = 0;
  private flapSteps: u8 = 0;

  clear(): void {
    for (const obstacle of this.obstacles) obstacle.x = RETIRED_X;
    this.flapSteps = 0;
  }

  add(kind: Kind, x: Coord, y: u8): void {
    const obstacle = this.obstacles[this.next];
    this.next = this.next ^ 1;
    obstacle.kind = kind;
    obstacle.x = x;
    obstacle.y = y;
  }

  /** One step: moves everything left, and retires what is wholly past the edge. */
  advance(pixels: u8): void {
    this.flapSteps = this.flapSteps < 2 * STEPS_PER_FLAP - 1 ? this.flapSteps + 1 : 0;
    for (const obstacle of this.obstacles) {
      const x = obstacle.x - pixels;
      obstacle.x = x < -OBSTACLE_SPRITES[obstacle.kind].width ? RETIRED_X : x;
    }
  }

  spriteOf(obstacle: Obstacle): Sprite {
    const isDownstroke = obstacle.kind === Kind.Pterosaur && this.flapSteps >= STEPS_PER_FLAP;
    return OBSTACLE_SPRITES[isDownstroke ? Kind.Pterosaur + 1 : obstacle.kind];
  }
}
