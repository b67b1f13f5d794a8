// How the rabbit runs and jumps. Speeds are in sixteenths of a pixel a tick, as whole numbers are quickest on a board.
import { type Coord, clamp, type i8, type i16, type Point, type u8, type World } from '../../kit/index.ts';

const FLAG_WIDTH = 9;
const TOP_SPEED = 20;
const GRIP = 3;
const STEERING_IN_AIR = 2;
const JUMP_SPEED = 51;
const FASTEST_FALL = 52;
/** Holding the button makes the rabbit lighter on the way up, so a tap is a small hop. */
const GRAVITY_WHILE_SOARING = 3;
const GRAVITY = 4;
const GRAVITY_WHEN_LET_GO = 9;
/** A jump still works this many ticks after running off an edge, or when it is pressed this many before landing. */
const GRACE_TICKS = 6;

/** What the player asks for during one tick. */
export interface Moves {
  /** -1 is left and 1 is right. */
  direction: i8;
  holdsJump: boolean;
  pressesJump: boolean;
}

export class Hero {
  x: i16 = 0;
  y: Coord = 0;
  readonly width = 6;
  readonly height = 8;
  speedX: i8 = 0;
  speedY: i8 = 0;
  facesLeft = false;
  isOnGround = false;
  /** Sixteenths that do not make a whole pixel yet. */
  private spareX: u8 = 0;
  private spareY: u8 = 0;
  private ticksSinceGround: u8 = GRACE_TICKS;
  private ticksSincePress: u8 = GRACE_TICKS;
  /** A spring throws it all the way, whatever the button does. */
  private isThrown = false;

  standBeside(flag: Point): void {
    this.x = flag.x + FLAG_WIDTH;
    this.y = flag.y;
    this.speedX = 0;
    this.speedY = 0;
    this.facesLeft = false;
    this.isOnGround = true;
    this.ticksSincePress = GRACE_TICKS;
  }

  /** Returns whether a jump began. */
  update(moves: Moves, world: World): boolean {
    this.run(moves.direction, world);
    this.ticksSinceGround = this.isOnGround ? 0 : Math.min(this.ticksSinceGround + 1, GRACE_TICKS);
    this.ticksSincePress = moves.pressesJump ? 0 : Math.min(this.ticksSincePress + 1, GRACE_TICKS);
    const jumps = this.ticksSinceGround < GRACE_TICKS && this.ticksSincePress < GRACE_TICKS;
    if (jumps) this.leap(JUMP_SPEED, false);
    this.fall(moves.holdsJump, world);
    return jumps;
  }

  leap(speed: u8, isThrown: boolean): void {
    this.speedY = -speed;
    this.isThrown = isThrown;
    this.isOnGround = false;
    this.ticksSinceGround = GRACE_TICKS;
    this.ticksSincePress = GRACE_TICKS;
  }

  private run(direction: i8, world: World): void {
    if (direction !== 0) this.facesLeft = direction < 0;
    // In the air, letting go keeps the speed.
    const change = this.isOnGround ? GRIP : direction === 0 ? 0 : STEERING_IN_AIR;
    this.speedX = clamp(direction * TOP_SPEED, this.speedX - change, this.speedX + change);
    const travel = this.spareX + this.speedX;
    this.spareX = travel & 15;
    if (world.moveX(this, travel >> 4)) this.speedX = 0;
    this.x = clamp(this.x, 0, world.level.width - this.width);
  }

  private fall(holdsJump: boolean, world: World): void {
    const lift = holdsJump || this.isThrown ? GRAVITY_WHILE_SOARING : GRAVITY_WHEN_LET_GO;
    this.speedY = Math.min(this.speedY + (this.speedY < 0 ? lift : GRAVITY), FASTEST_FALL);
    const travel = this.spareY + this.speedY;
    this.spareY = travel & 15;
    // A rabbit that stands feels for the ground on every tick.
    const isStopped = world.moveY(this, this.isOnGround ? 1 : travel >> 4);
    this.isOnGround = isStopped && this.speedY > 0;
    if (isStopped) this.speedY = 0;
  }
}
