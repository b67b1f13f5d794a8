// The rules of Arcade mode, on 128x64. Speeds and the dino's altitude are in sixteenths of a pixel.
import { type Coord, collides, type Int, type i8, type Random, type Sprite, type u8 } from '../../kit/index.ts';
import { DINO_DUCKING, DINO_LEAPING, DINO_RUNNING, DUCKING_CORE, OBSTACLE_SPRITES, UPRIGHT_CORE } from './art.ts';
import { HORIZON, Kind, MAX_SCORE, type Score, Track } from './track.ts';

/** What the player asks for during a tick. A jump keeps its full height for as long as it is asked for as 'high'. */
export type Move = 'run' | 'high' | 'short' | 'duck';

export const ARCADE_X = 8;
/** The row of the ground line, just under the dino's feet. */
export const GROUND_Y = 60;

export const FIRST_SPEED = 24;
export const TOP_SPEED = 48;
export const SPEED_STEP = 2;
const TICKS_PER_POINT = 6;
const POINTS_PER_STAGE = 100;

const TAKE_OFF = 58;
const GRAVITY = 3;
const SHORT_JUMP_GRAVITY = 5;
const DIVE_GRAVITY = 10;
/** How long a high jump rises, and about how long it falls. */
export const RISE_TICKS = Math.ceil(TAKE_OFF / GRAVITY);

/** Time enough to land a late high jump and start an early one, which is what makes every course fair. */
export const SHORTEST_GAP = 54;
/** Less the speed, this is how much longer a gap can be: the faster the run, the denser the course. */
const GAP_SPREAD = 88;
const FIRST_GAP = 60;

/** The tops of pterosaurs to jump over, to duck under and to run under. */
const LOW_FLIGHT = 46;
export const HEAD_FLIGHT = 35;
export const HIGH_FLIGHT = 22;

export interface Hazard {
  readonly kind: Kind;
  readonly y: u8;
}

const grounded = (kind: Kind): Hazard => ({ kind, y: GROUND_Y - OBSTACLE_SPRITES[kind].height });
const flying = (y: number): Hazard => ({ kind: Kind.Pterosaur, y });

/** Each stage adds the next of these to those that can come. */
export const HAZARDS: readonly Hazard[] = [
  grounded(Kind.Cactus),
  grounded(Kind.Rock),
  grounded(Kind.WideCactus),
  flying(HEAD_FLIGHT),
  flying(LOW_FLIGHT),
  flying(HIGH_FLIGHT),
];
const FIRST_HAZARDS = 3;

/** Night is the last quarter of every 512 points. */
const NIGHT_BITS = 0x180;

export class ArcadeRules {
  readonly track: Track;
  score: Score = 0;
  hasCrashed = false;
  isDucking = false;
  /** Pixels run, wrapping round. The scenery hangs on it. */
  distance: Int<0, 1023> = 0;
  speed: u8 = FIRST_SPEED;
  altitude: Int<0, 1023> = 0;
  /** Upwards. */
  velocity: i8 = 0;
  private fraction: Int<0, 15> = 0;
  private ticksToSpawn: u8 = FIRST_GAP;
  private ticksToPoint: u8 = TICKS_PER_POINT;
  private pointsToStage: u8 = POINTS_PER_STAGE;
  private hazardCount: Int<1, 6> = FIRST_HAZARDS;

  constructor(track = new Track()) {
    this.track = track;
  }

  get isJumping(): boolean {
    return this.altitude > 0;
  }

  get isNight(): boolean {
    return (this.score & NIGHT_BITS) === NIGHT_BITS;
  }

  /** The top of the dino. */
  get y(): Coord {
    return GROUND_Y - (this.isDucking ? DUCKING_CORE.height : UPRIGHT_CORE.height) - (this.altitude >> 4);
  }

  get pose(): Sprite {
    if (this.isJumping) return DINO_LEAPING;
    const stride = (this.distance >> 4) & 1;
    return this.isDucking ? DINO_DUCKING[stride] : DINO_RUNNING[stride];
  }

  restart(): void {
    this.track.clear();
    this.score = 0;
    this.hasCrashed = false;
    this.isDucking = false;
    this.speed = FIRST_SPEED;
    this.altitude = 0;
    this.ticksToSpawn = FIRST_GAP;
    this.ticksToPoint = TICKS_PER_POINT;
    this.pointsToStage = POINTS_PER_STAGE;
    this.hazardCount = FIRST_HAZARDS;
  }

  /** One tick of a whole game. Returns whether a new stage began, as one does every hundred points. */
  tick(move: Move, random: Random): boolean {
    this.step(move);
    if (this.hasCrashed) return false;
    this.ticksToSpawn--;
    if (this.ticksToSpawn === 0) {
      const hazard = HAZARDS[random.below(this.hazardCount)];
      this.track.add(hazard.kind, HORIZON, hazard.y);
      this.ticksToSpawn = SHORTEST_GAP + random.below(GAP_SPREAD - this.speed);
    }
    return this.countScore();
  }

  /** Moves the dino and the obstacles by one tick, and tests for a crash. */
  step(move: Move): void {
    this.moveDino(move);
    const travel = this.fraction + this.speed;
    this.fraction = travel & 15;
    this.distance = (this.distance + (travel >> 4)) & 1023;
    this.track.advance(travel >> 4);

    const core = this.isDucking ? DUCKING_CORE : UPRIGHT_CORE;
    for (const obstacle of this.track.obstacles) {
      if (collides(core, ARCADE_X, this.y, this.track.spriteOf(obstacle), obstacle.x, obstacle.y))
        this.hasCrashed = true;
    }
  }

  private moveDino(move: Move): void {
    if (!this.isJumping) this.velocity = move === 'high' || move === 'short' ? TAKE_OFF : 0;
    else if (move === 'duck') this.velocity -= DIVE_GRAVITY;
    else this.velocity -= move !== 'high' && this.velocity > 0 ? SHORT_JUMP_GRAVITY : GRAVITY;
    this.altitude = Math.max(this.altitude + this.velocity, 0);
    this.isDucking = move === 'duck' && !this.isJumping;
  }

  private countScore(): boolean {
    this.ticksToPoint--;
    if (this.ticksToPoint > 0) return false;
    this.ticksToPoint = TICKS_PER_POINT;
    if (this.score < MAX_SCORE) this.score++;
    this.pointsToStage--;
    if (this.pointsToStage > 0) return false;
    this.pointsToStage = POINTS_PER_STAGE;
    if (this.speed < TOP_SPEED) this.speed += SPEED_STEP;
    if (this.hazardCount < HAZARDS.length) this.hazardCount++;
    return true;
  }
}
