// How the ball moves. Nothing here knows of scenes or drawing, so the solver and the traces run on it too.
import type { Int, Tilt } from '../../kit/index.ts';
import { type Course, type Position, type Verdict, verdictAt } from './course.ts';

export type Mode = 'classic' | 'marble';
/** The direction of a key that has just gone down, or 0. */
export type Tap = Int<-1, 1>;
/** In parts of a pixel a tick. */
export type Speed = Int<-960, 960>;

/** Classic speeds are sixths of a pixel a tick. Marble needs finer ones, so each sixth has 160 parts. */
const SIXTH = 160;
export const PIXEL = 6 * SIXTH;
const HALF_PIXEL = 3 * SIXTH;

const SLOW_TILT = 30;
const MEDIUM_TILT = 150;
/** From this tilt, a Classic ball moves a pixel on every tick. */
export const FAST_TILT = 250;

/** Marble: the tilt that adds one to the speed on each tick. */
export const TILT_PER_SPEED = 8;
/** Marble: each tick takes this share of the speed, and then a fixed amount that brings the ball to rest. */
const DRAG_DIVISOR = 32;
const FRICTION = 2;
/** Marble: the tilt that a key press adds for one tick. One press dies out within a pixel, and many build up speed. */
const TAP_TILT = 200;

function classicSpeed(tilt: Tilt): Speed {
  const size = Math.abs(tilt);
  if (size < SLOW_TILT) return 0;
  const speed = size >= FAST_TILT ? 6 * SIXTH : size >= MEDIUM_TILT ? 3 * SIXTH : SIXTH;
  return tilt < 0 ? -speed : speed;
}

/** A marble's speed after one more tick. It stops at a pixel a tick, so that no pixel is skipped. */
export function marbleSpeed(speed: Speed, tilt: Int<-4095, 4095>): Speed {
  const pushed = speed + Math.trunc(tilt / TILT_PER_SPEED);
  const size = Math.abs(pushed);
  const slowed = Math.min(Math.max(size - Math.trunc(size / DRAG_DIVISOR) - FRICTION, 0), PIXEL);
  return pushed < 0 ? -slowed : slowed;
}

/** The ball's motion across the screen, or down it. */
export class Axis {
  /** The pixel of the ball's centre. */
  position: Position = 0;
  /** How far the ball is past that pixel, in parts. */
  remainder: Int<-480, 480> = 0;
  speed: Speed = 0;

  place(position: Position): void {
    this.position = position;
    this.remainder = 0;
    this.speed = 0;
  }

  move(mode: Mode, tilt: Tilt, tap: Tap): void {
    const speed = mode === 'marble' ? marbleSpeed(this.speed, tilt + tap * TAP_TILT) : classicSpeed(tilt);
    // A tap is exactly one pixel, unless it only brakes a marble that rolls the other way.
    const isNudge = tap !== 0 && tap * speed >= 0;
    const heading = isNudge ? tap : speed;
    let travel: Int<-1440, 1440> = isNudge ? tap * PIXEL : this.remainder + speed;
    if (heading > 0 && travel >= HALF_PIXEL) {
      this.position++;
      travel -= PIXEL;
    } else if (heading < 0 && travel <= -HALF_PIXEL) {
      this.position--;
      travel += PIXEL;
    }
    this.remainder = travel;
    this.speed = speed;
  }
}

/** One try at a level, from the start to a wall or the hole. */
export class Roll {
  readonly x = new Axis();
  readonly y = new Axis();
  mode: Mode;

  constructor(mode: Mode) {
    this.mode = mode;
  }

  begin(course: Course): void {
    this.x.place(course.ballX);
    this.y.place(course.ballY);
  }

  /** Runs one tick. Tilts and taps count towards the right and the bottom. After a crash or a win, begin again. */
  tick(course: Course, tiltX: Tilt, tiltY: Tilt, tapX: Tap = 0, tapY: Tap = 0): Verdict {
    this.x.move(this.mode, tiltX, tapX);
    this.y.move(this.mode, tiltY, tapY);
    return verdictAt(course, this.x.position, this.y.position);
  }
}
