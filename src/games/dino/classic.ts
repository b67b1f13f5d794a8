// The rules of the original 128x32 game, frame for frame. Frames are not ticks: they get shorter as the game speeds up.
import type { Coord, Int, i16, Random, Sprite, u8, u16, u32 } from '../../kit/index.ts';
import { DINO_LEAPING, DINO_RUNNING, OBSTACLE_SPRITES } from './art.ts';
import { HORIZON, Kind, MAX_SCORE, type Score, Track } from './track.ts';

export const CLASSIC_ROWS = 32;
export const CLASSIC_X = 15;
export const STANDING_Y = 12;
/** An obstacle can kill while its x is between the dino's and this. */
const LAST_DANGER_X = 33;

const RISE = [...Array(8).fill(-3), ...Array(6).fill(-2), ...Array(4).fill(-1)];
const JUMP_STEPS = Int8Array.from([...RISE, ...RISE.map((step) => -step).reverse()]);

export const FRAMES_PER_SPAWN = 100;
const FRAMES_PER_SPEED_UP = 250;
const FRAMES_PER_POINT = 30;
const SPAWN_OFFSETS = 40;

// Times are in microseconds.
const FIRST_DELAY = 10_000;
const DELAY_FLOOR = 1500;
const DISPLAY_TIME = 2000;
const TICK_TIME = 16_667;

const FIRST_OFFSET_STATE = 0xace1;
const FIRST_KIND_STATE = 0xbeef;

/** The two xorshift32 generators that decide where each obstacle starts and what it is. */
export class Generators {
  offsetState: u32 = FIRST_OFFSET_STATE;
  kindState: u32 = FIRST_KIND_STATE;

  /** Seed 0 gives the original's sequences. */
  seed(seed: u32): void {
    this.offsetState = varied(FIRST_OFFSET_STATE, seed);
    this.kindState = varied(FIRST_KIND_STATE, seed);
  }

  nextOffset(): u8 {
    this.offsetState = xorshift(this.offsetState, 13, 17, 5);
    return this.offsetState % SPAWN_OFFSETS;
  }

  nextKind(): Kind {
    this.kindState = xorshift(this.kindState, 11, 7, 3);
    return this.kindState & 3;
  }
}

/** The first kinds hang on a state's lowest bits, so the seed must reach those. Xorshift never leaves zero. */
function varied(state: u32, seed: u32): u32 {
  return (seed === state ? ~state : state ^ seed) >>> 0;
}

function xorshift(state: u32, left: Int<0, 31>, right: Int<0, 31>, leftAgain: Int<0, 31>): u32 {
  state = (state ^ (state << left)) >>> 0;
  state = (state ^ (state >>> right)) >>> 0;
  return (state ^ (state << leftAgain)) >>> 0;
}

export class ClassicRules {
  readonly generators = new Generators();
  readonly track: Track;
  score: Score = 0;
  hasCrashed = false;
  isJumping = false;
  delay: Int<1, 10000> = FIRST_DELAY;
  /** Stretches a jump over more frames as they get shorter. */
  speedFactor: Int<1, 6> = 1;
  /** Uneven stretching can take this below the ground, where `y` does not follow. */
  private jumpY: Coord = STANDING_Y;
  private jumpFrame: u8 = 0;
  private stride: u8 = 0;
  // Counting down spares a board three divisions a frame.
  private framesToSpawn: u8 = 0;
  private framesToSpeedUp: u8 = 0;
  private framesToPoint: u8 = 0;
  private timeToFrame: i16 = 0;

  constructor(track = new Track()) {
    this.track = track;
  }

  /** The top of the dino. */
  get y(): Coord {
    return Math.min(this.jumpY, STANDING_Y);
  }

  get pose(): Sprite {
    return this.isJumping ? DINO_LEAPING : DINO_RUNNING[(this.stride >> 2) & 1];
  }

  /** Starts a run. The generators go on from where they were. */
  restart(): void {
    this.track.clear();
    this.score = 0;
    this.hasCrashed = false;
    this.isJumping = false;
    this.delay = FIRST_DELAY;
    this.speedFactor = 1;
    this.jumpY = STANDING_Y;
    this.jumpFrame = 0;
    this.framesToSpawn = 0;
    this.framesToSpeedUp = 0;
    this.framesToPoint = 0;
    this.timeToFrame = 0;
  }

  /** Runs the one to five frames that begin during a tick. */
  tick(isJumpDown: boolean, random: Random): void {
    this.timeToFrame -= TICK_TIME;
    while (this.timeToFrame < 0 && !this.hasCrashed) {
      this.frame(isJumpDown, this.framesToSpawn === 0 && random.oneIn(2));
      this.timeToFrame += this.delay + DISPLAY_TIME;
    }
  }

  /** One frame. The coin counts on every 100th, where it says whether an obstacle is made. */
  frame(isJumpDown: boolean, spawnCoin: boolean): void {
    this.jump(isJumpDown);
    this.track.advance(1);
    this.hasCrashed = this.isHit();
    if (this.hasCrashed) return;

    if (this.framesToSpawn === 0) {
      this.framesToSpawn = FRAMES_PER_SPAWN;
      if (spawnCoin) this.place(this.generators.nextKind(), HORIZON + this.generators.nextOffset());
    }
    if (this.framesToSpeedUp === 0) {
      this.framesToSpeedUp = FRAMES_PER_SPEED_UP;
      if (this.delay > DELAY_FLOOR) this.speedUp();
    }
    if (this.framesToPoint === 0) {
      this.framesToPoint = FRAMES_PER_POINT;
      if (this.score < MAX_SCORE) this.score++;
    }
    this.framesToSpawn--;
    this.framesToSpeedUp--;
    this.framesToPoint--;
  }

  /** Puts an obstacle on the ground, or a pterosaur at the top edge. */
  place(kind: Kind, x: Coord): void {
    this.track.add(kind, x, kind === Kind.Pterosaur ? 0 : CLASSIC_ROWS - OBSTACLE_SPRITES[kind].height);
  }

  private jump(isJumpDown: boolean): void {
    this.stride = (this.stride + 1) & 0xff;
    if (isJumpDown) this.isJumping = true;
    if (!this.isJumping) return;
    // A jump has n = 36 + 9 * factor frames, so frame i takes entry 36 * i / n = 4 * i / (4 + factor).
    const quarters: u16 = this.jumpFrame * 4;
    const entry: u8 = Math.trunc(quarters / (4 + this.speedFactor));
    if (entry < JUMP_STEPS.length) {
      this.jumpY += JUMP_STEPS[entry];
      this.jumpFrame++;
    } else {
      this.jumpY = STANDING_Y;
      this.jumpFrame = 0;
      this.isJumping = false;
    }
  }

  private isHit(): boolean {
    for (const obstacle of this.track.obstacles) {
      if (obstacle.x < CLASSIC_X || obstacle.x > LAST_DANGER_X) continue;
      // A standing dino's feet are below the top of anything on the ground, so one test serves it too.
      if (obstacle.kind === Kind.Pterosaur ? this.isJumping : this.jumpY + DINO_LEAPING.height >= obstacle.y)
        return true;
    }
    return false;
  }

  private speedUp(): void {
    // Nine tenths rounded down, without leaving 16 bits.
    this.delay -= Math.trunc((this.delay + 9) / 10);
    this.speedFactor = Math.trunc(FIRST_DELAY / this.delay);
  }
}
