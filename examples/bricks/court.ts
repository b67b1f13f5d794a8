// The rules: a paddle, balls, a wall of bricks and falling gifts.
import { type Context, type Input, TileMap } from 'oledcade';
import { BALL, BRICKS, GIFT_TUNE, GIFTS, PADDLE, WIDE_PADDLE } from './art.ts';
import { BRICK_MARKS, COLUMNS, LEVELS, ROWS } from './levels.ts';

export const LEFT = 4;
export const RIGHT = 124;
export const TOP = 11;
export const BOTTOM = 64;
export const WALL_TOP = 16;
export const PADDLE_Y = 60;
const BRICK_WIDTH = 8;
const BRICK_HEIGHT = 4;

/** A board has only whole numbers, so a ball moves in sixteenths of a pixel. */
const STEPS = 16;
const PADDLE_SPEED = 2;
const WIDE_TICKS = 900;
const BURST_TICKS = 8;

/** The pixel that a position in steps falls on. */
export function pixelOf(steps: number): number {
  return Math.floor(steps / STEPS);
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** (x, y) is its middle. */
class Ball {
  x = 0;
  y = 0;
  dx = 0;
  dy = 0;
  active = false;
}

interface Gift {
  kind: keyof typeof GIFTS;
  x: number;
  y: number;
  active: boolean;
}

export class Court {
  readonly wall = new TileMap(COLUMNS, ROWS, BRICKS);
  readonly balls = [new Ball(), new Ball(), new Ball()];
  readonly gift: Gift = { kind: 'wide', x: 0, y: 0, active: false };
  readonly burst = { x: 0, y: 0, ticks: 0 };
  /** The middle of the paddle. */
  paddleX = 64;
  bricksLeft = 0;
  isServing = true;
  private speed = 0;
  private wideTicks = 0;

  get paddle() {
    return this.wideTicks > 0 ? WIDE_PADDLE : PADDLE;
  }

  get hasBall(): boolean {
    return this.balls.some((ball) => ball.active);
  }

  build(level: number): void {
    this.speed = 11 + level * 2;
    this.bricksLeft = 0;
    for (const [row, line] of LEVELS[level].entries()) {
      for (let column = 0; column < COLUMNS; column++) {
        const hits = BRICK_MARKS.indexOf(line[column]);
        this.wall.set(column, row, hits);
        if (hits > 0) this.bricksLeft++;
      }
    }
    this.serve();
  }

  /** Puts one ball on the paddle. */
  serve(): void {
    this.balls.forEach((ball, index) => {
      ball.active = index === 0;
    });
    this.gift.active = false;
    this.burst.ticks = 0;
    this.wideTicks = 0;
    this.isServing = true;
    this.restOnPaddle(this.balls[0]);
  }

  update(input: Input, context: Context): void {
    this.movePaddle(input);
    if (this.burst.ticks > 0) this.burst.ticks--;
    if (this.isServing) {
      this.restOnPaddle(this.balls[0]);
      if (input.pressed('a') || input.pressed('up')) this.launch(this.balls[0], context);
      return;
    }
    for (const ball of this.balls) if (ball.active) this.moveBall(ball, context);
    if (this.gift.active) this.moveGift(context);
  }

  private movePaddle(input: Input): void {
    if (this.wideTicks > 0) this.wideTicks--;
    const direction = Number(input.held('right')) - Number(input.held('left'));
    const half = Math.floor(this.paddle.width / 2);
    this.paddleX = clamp(this.paddleX + direction * PADDLE_SPEED, LEFT + half, RIGHT - half);
  }

  private restOnPaddle(ball: Ball): void {
    ball.x = this.paddleX * STEPS;
    ball.y = (PADDLE_Y - 2) * STEPS;
  }

  private launch(ball: Ball, context: Context): void {
    this.restOnPaddle(ball);
    this.isServing = false;
    ball.active = true;
    ball.dx = context.random.between(4, 9) * (context.random.oneIn(2) ? -1 : 1);
    ball.dy = -this.speed;
  }

  /** Moves across and then down, so that a hit tells which way to bounce. */
  private moveBall(ball: Ball, context: Context): void {
    const x = pixelOf(ball.x + ball.dx);
    if (x <= LEFT || x >= RIGHT - 1 || this.hitBrick(x + Math.sign(ball.dx), pixelOf(ball.y), context)) {
      ball.dx = -ball.dx;
    } else ball.x += ball.dx;

    const y = pixelOf(ball.y + ball.dy);
    if (y <= TOP || this.hitBrick(pixelOf(ball.x), y + Math.sign(ball.dy), context)) ball.dy = -ball.dy;
    else ball.y += ball.dy;

    if (y > BOTTOM) ball.active = false;
    else if (ball.dy > 0 && this.touchesPaddle(x, y + 1, BALL.width)) {
      // The further from the middle of the paddle, the flatter the bounce.
      const offset = x - this.paddleX;
      ball.dx = clamp(Math.round((offset * 3) / 2), -STEPS, STEPS) || context.random.between(1, 3);
      ball.dy = -this.speed;
      context.sound.tone(440, 3);
    }
  }

  private touchesPaddle(x: number, y: number, width: number): boolean {
    return y >= PADDLE_Y && y < PADDLE_Y + 4 && Math.abs(x - this.paddleX) * 2 <= this.paddle.width + width;
  }

  /** Damages the brick on this pixel, and returns whether there is one. */
  private hitBrick(x: number, y: number, context: Context): boolean {
    const column = Math.floor((x - LEFT) / BRICK_WIDTH);
    const row = Math.floor((y - WALL_TOP) / BRICK_HEIGHT);
    const hits = this.wall.get(column, row);
    if (hits === 0) return false;
    this.wall.set(column, row, hits - 1);
    context.score += 10;
    context.sound.tone(1320 - row * 110, 2);
    if (hits === 1) this.shatter(LEFT + column * BRICK_WIDTH, WALL_TOP + row * BRICK_HEIGHT, context);
    return true;
  }

  private shatter(x: number, y: number, { random }: Context): void {
    this.bricksLeft--;
    Object.assign(this.burst, { x: x - 1, y: y - 1, ticks: BURST_TICKS });
    if (!this.gift.active && random.oneIn(6)) {
      Object.assign(this.gift, { kind: random.oneIn(2) ? 'wide' : 'twin', x: x + 3, y: y * STEPS, active: true });
    }
  }

  private moveGift(context: Context): void {
    const { gift } = this;
    const { width, height } = GIFTS[gift.kind];
    gift.y += STEPS / 2;
    const isCaught = this.touchesPaddle(gift.x, pixelOf(gift.y) + height, width);
    gift.active = !isCaught && pixelOf(gift.y) < BOTTOM;
    if (!isCaught) return;
    context.score += 25;
    context.sound.play(GIFT_TUNE);
    const spare = this.balls.find((ball) => !ball.active);
    if (gift.kind === 'wide') this.wideTicks = WIDE_TICKS;
    else if (spare) this.launch(spare, context);
  }
}
