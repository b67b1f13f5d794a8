// The flow of the game: the title, play, the ending and the result. The snake itself is in rules.ts.
import {
  type Context,
  type Game,
  type Input,
  type Int,
  Menu,
  type Screen,
  saveFields,
  type u8,
  type u16,
} from '../../kit/index.ts';
import { TILES } from './art.ts';
import { Snake } from './rules.ts';
import { CRASH_TUNE, MEAL_TUNE, WIN_TUNE } from './sounds.ts';
import type { SnakeView } from './view.ts';

/** 'ending' shows the crash or the full field before the result covers it. */
type Phase = 'title' | 'playing' | 'ending' | 'result';
export type Speed = Int<0, 2>;

export const SPEEDS = ['slow', 'normal', 'fast'] as const;
export const TICKS_A_STEP = Uint8Array.of(14, 9, 6);
/** A best score for each speed with walls, then for each with wrap, and then for each on the courses. */
export const SAVE = saveFields({
  best: { keep: 'highest', count: 2 * SPEEDS.length },
  courses: { keep: 'highest', count: SPEEDS.length },
});

export const COLUMNS = 30;
export const ROWS = 10;
const START_X = 6;
const START_Y = 4;
const START_LENGTH = 5;

/** Time to find the snake, and to level a board that was tilted to start. */
const READY_TICKS = 40;
const MEAL_TICKS = 12;
export const ENDING_TICKS = 64;

export const PLAY_ITEM = 0;
export const SPEED_ITEM = 1;
export const EDGES_ITEM = 2;
const TITLE_ITEMS = 3;

export class SnakeGame implements Game {
  readonly snake = new Snake(COLUMNS, ROWS, TILES);
  readonly menu = new Menu();
  readonly view: SnakeView;
  phase: Phase = 'title';
  speed: Speed;
  best: u16 = 0;
  isNewBest = false;
  hasWon = false;
  /** Runs the animations, and wraps round. */
  clock: u8 = 0;
  /** How much longer the sparks of a meal or of the ending last. */
  sparkTicks: u8 = 0;
  private ticksToStep: u8 = 0;

  constructor(view: SnakeView, speed: Speed, wraps: boolean) {
    this.view = view;
    this.speed = speed;
    this.snake.wraps = wraps;
  }

  start(context: Context): void {
    context.stopPlay();
    this.best = context.save.get(SAVE.best, this.mode());
  }

  update(input: Input, context: Context): void {
    this.clock = (this.clock + 1) & 0xff;
    if (this.sparkTicks > 0) this.sparkTicks--;
    switch (this.phase) {
      case 'title':
        this.updateTitle(input, context);
        break;
      case 'playing':
        this.updatePlay(input, context);
        break;
      case 'ending':
        if (this.sparkTicks === 0 || input.pressed('a') || input.pressed('end')) this.phase = 'result';
        break;
      case 'result':
        this.updateResult(input, context);
        break;
    }
    if (!this.isSwallowing()) this.best = context.save.get(SAVE.best, this.mode());
  }

  draw(screen: Screen): void {
    this.view.draw(screen, this);
  }

  /** A meal is a board's dearest frame, so its sparks and a new best score wait for the next one. */
  isSwallowing(): boolean {
    return this.phase === 'playing' && this.sparkTicks === MEAL_TICKS;
  }

  private mode(): u8 {
    return this.snake.wraps ? this.speed + TICKS_A_STEP.length : this.speed;
  }

  private updateTitle(input: Input, context: Context): void {
    const action = this.menu.update(input, context.sound, TITLE_ITEMS);
    if (input.pressed('end') || (action === 'back' && context.hasLauncher)) context.exit();
    if (action !== 'confirm') return;
    if (this.menu.index === PLAY_ITEM) this.begin(context);
    else if (this.menu.index === SPEED_ITEM) this.speed = this.speed < 2 ? this.speed + 1 : 0;
    else this.snake.wraps = !this.snake.wraps;
  }

  private begin(context: Context): void {
    this.snake.reset(START_X, START_Y, 0, START_LENGTH, context.random);
    this.phase = 'playing';
    this.ticksToStep = READY_TICKS;
    this.sparkTicks = 0;
    this.isNewBest = false;
    this.hasWon = false;
    context.score = 0;
    context.startPlay();
  }

  private updatePlay(input: Input, context: Context): void {
    if (input.pressed('end')) {
      context.lose();
      this.phase = 'result';
      return;
    }
    this.snake.steer(input);
    this.ticksToStep--;
    if (this.ticksToStep > 0) return;
    this.ticksToStep = TICKS_A_STEP[this.speed];
    const result = this.snake.step(context.random);
    if (result === 'moved') return;

    // Saved at every meal, so that closing the game or losing power keeps a best score.
    context.score = this.snake.score;
    if (context.save.put(SAVE.best, this.snake.score, this.mode())) this.isNewBest = true;
    if (result === 'ate') {
      this.sparkTicks = MEAL_TICKS;
      context.sound.play(MEAL_TUNE);
      return;
    }
    this.phase = 'ending';
    this.sparkTicks = ENDING_TICKS;
    this.hasWon = result === 'full';
    context.sound.play(this.hasWon ? WIN_TUNE : CRASH_TUNE);
    if (this.hasWon) context.win();
    else context.lose();
  }

  private updateResult(input: Input, context: Context): void {
    const action = this.menu.update(input, context.sound, 1);
    if (action === 'confirm') this.begin(context);
    else if (action === 'back' || input.pressed('end')) this.phase = 'title';
  }
}
