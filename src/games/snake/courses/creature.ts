import type { Random, u8, u16 } from '../../../kit/index.ts';
import type { Snake } from '../rules.ts';
import { COLUMNS, ROWS } from './plans.ts';

/** How many of the snake's steps it stays for. */
export const CREATURE_STEPS = 30;
const KINDS = 3;
const PLACES_TO_TRY = 8;

/** A bonus that is two cells long. The sooner it is caught, the more it is worth. */
export class Creature {
  x: u8 = 0;
  y: u8 = 0;
  kind: u8 = 0;
  /** It is away when this is 0. */
  stepsLeft: u8 = 0;

  /** Looks for two free cells off the food's row. In the rare case that it finds none, it stays away. */
  appear(snake: Snake, random: Random): void {
    for (let tries: u8 = 0; tries < PLACES_TO_TRY; tries++) {
      const cell: u16 = random.below((COLUMNS - 1) * ROWS);
      const x = cell % (COLUMNS - 1);
      const y = Math.trunc(cell / (COLUMNS - 1));
      if (y === snake.foodY || snake.map.get(x, y) !== 0 || snake.map.get(x + 1, y) !== 0) continue;
      this.x = x;
      this.y = y;
      this.kind = (this.kind + 1) % KINDS;
      this.stepsLeft = CREATURE_STEPS;
      return;
    }
  }

  isAt(x: number, y: number): boolean {
    return this.stepsLeft > 0 && y === this.y && (x === this.x || x === this.x + 1);
  }
}
