// A level in the form that the game plays and a board stores, and what a position on it means.
import { rowsLitIn } from '../../kit/collision.ts';
import { type Int, type Sprite, spriteFrom } from '../../kit/index.ts';
import { COLUMNS, type Level, ROWS } from './formats/level.ts';

/** A pixel of the field, or the one before it, where a ball that starts in the frame can get to. */
export type Position = Int<-1, 128>;

export interface Course {
  /** A pixel a cell, so it is drawn large. */
  readonly walls: Sprite;
  readonly ballX: Int<0, 127>;
  readonly ballY: Int<0, 63>;
  readonly holeX: Int<0, 127>;
  readonly holeY: Int<0, 63>;
}

export type Verdict = 'rolling' | 'crash' | 'win';

/** The hit box reaches this far from the ball's centre. */
export const BALL_REACH = 2;
/** Its five rows always lie in three rows of cells, and so do its columns. */
const CELLS_ACROSS = 3;
const THREE_CELLS = 0b111;
/** Where the centre can be without the hit box touching the frame. */
const FIRST_PIXEL = 3;
const LAST_X = 124;
const LAST_Y = 60;

export function courseOf({ walls, ball, hole }: Level): Course {
  return {
    walls: spriteFrom(COLUMNS, ROWS, (column, row) => (walls[row * COLUMNS + column] ? '#' : '.')),
    ballX: ball.x,
    ballY: ball.y,
    holeX: hole.x,
    holeY: hole.y,
  };
}

/** What becomes of a ball with its centre here. Walls count before the hole. */
export function verdictAt(course: Course, x: Position, y: Position): Verdict {
  if (x < FIRST_PIXEL || x > LAST_X || y < FIRST_PIXEL || y > LAST_Y) return 'crash';
  const cells = rowsLitIn(course.walls, (x - BALL_REACH) >> 1, (y - BALL_REACH) >> 1, CELLS_ACROSS);
  if ((cells & THREE_CELLS) !== 0) return 'crash';
  return Math.abs(x - course.holeX) + Math.abs(y - course.holeY) <= 1 ? 'win' : 'rolling';
}
