import { type Context, type Input, type Random, type Rules, saveFields } from '../../kit/index.ts';
import { Snake, type StepResult } from '../snake/rules.ts';
import { CRASH_TUNE, MEAL_TUNE, WIN_TUNE } from '../snake/sounds.ts';
import type { ConsoleWords } from './words.ts';

export interface Settings {
  /** Playable cells across and down. */
  readonly width: number;
  readonly height: number;
  /** How many fruit win. */
  readonly fruit: number;
  readonly wrap: boolean;
  readonly start: 'fixed' | 'random';
}

export const STANDARD = { width: 58, height: 21, fruit: 75 };
/** The standard game with walls and with wrap, then the same for games of any other size or goal. */
export const SAVE = saveFields({ best: { keep: 'highest', count: 4 } });

const STANDARD_START = { x: 19, y: 17 };
const START_LENGTH = 3;

const FIRST_STEP_MS = 100;
const SHORTEST_STEP_MS = 25;
/** Time is counted in thirds of a millisecond, in which both a tick and a step are whole numbers. */
const UNITS_A_MS = 3;
const UNITS_A_TICK = 50;
/** Time to find a snake that starts at a random place. */
const READY_MS = 700;
/** A turn that came too late must not take the result away unread. */
export const RESULT_GUARD_TICKS = 30;

export class ConsoleSnake implements Rules {
  readonly snake: Snake;
  /** The fruit that win: fewer than asked for when the field has no room for them. */
  readonly goal: number;
  phase: 'title' | 'playing' | 'won' | 'wall' | 'self' = 'title';
  ticksInPhase = 0;
  ticksSinceMeal = Number.POSITIVE_INFINITY;
  best = 0;
  isNewBest = false;
  private readonly isStandardField: boolean;
  private readonly mode: number;
  private time = 0;

  constructor(
    readonly words: ConsoleWords,
    private readonly settings: Settings,
  ) {
    const { width, height, fruit, wrap } = settings;
    this.snake = new Snake(width, height);
    this.snake.wraps = wrap;
    this.goal = Math.min(fruit, width * height - START_LENGTH);
    this.isStandardField = width === STANDARD.width && height === STANDARD.height;
    this.mode = (this.isStandardField && fruit === STANDARD.fruit ? 0 : 2) + Number(wrap);
  }

  get stepMs(): number {
    return Math.max(FIRST_STEP_MS - this.snake.score, SHORTEST_STEP_MS);
  }

  get length(): number {
    return START_LENGTH + this.snake.score;
  }

  start(context: Context): void {
    context.stopPlay();
    this.best = context.save.get(SAVE.best, this.mode);
  }

  update(input: Input, context: Context): void {
    this.ticksInPhase++;
    this.ticksSinceMeal++;
    if (input.pressed('end')) {
      context.exit();
    } else if (this.phase === 'playing') {
      this.updatePlay(input, context);
    } else if (this.phase === 'title') {
      if (input.pressed('a') || input.pressed('right')) this.begin(context);
    } else if (input.anyPressed() && this.ticksInPhase >= RESULT_GUARD_TICKS) {
      this.enter('title');
    }
  }

  private enter(phase: ConsoleSnake['phase']): void {
    this.phase = phase;
    this.ticksInPhase = 0;
  }

  private begin(context: Context): void {
    const { x, y, heading } = this.startingPlace(context.random);
    this.snake.reset(x, y, heading, START_LENGTH, context.random);
    this.time = this.settings.start === 'random' ? -READY_MS * UNITS_A_MS : 0;
    this.isNewBest = false;
    this.enter('playing');
    context.score = 0;
    context.sound.tone(1320, 4);
    context.startPlay();
  }

  private startingPlace(random: Random): { x: number; y: number; heading: number } {
    const { width, height, start } = this.settings;
    if (start === 'fixed') {
      return { ...(this.isStandardField ? STANDARD_START : { x: width >> 1, y: height >> 1 }), heading: 0 };
    }
    // There is room for the body on every side, and the snake faces the farther wall of its axis.
    const margin = START_LENGTH - 1;
    const x = random.between(margin, width - 1 - margin);
    const y = random.between(margin, height - 1 - margin);
    if (random.oneIn(2)) return { x, y, heading: x < width / 2 ? 0 : 2 };
    return { x, y, heading: y < height / 2 ? 1 : 3 };
  }

  private updatePlay(input: Input, context: Context): void {
    this.snake.steer(input);
    // The shortest step is longer than a tick, so a tick never holds two.
    this.time += UNITS_A_TICK;
    if (this.time < this.stepMs * UNITS_A_MS) return;
    this.time -= this.stepMs * UNITS_A_MS;
    this.follow(this.snake.step(context.random), context);
  }

  private follow(result: StepResult, context: Context): void {
    if (result === 'moved') return;
    if (result === 'wall' || result === 'self') {
      this.enter(result);
      context.sound.play(CRASH_TUNE);
      context.lose();
      return;
    }
    const { score } = this.snake;
    context.score = score;
    context.sound.play(score < this.goal ? MEAL_TUNE : WIN_TUNE);
    this.ticksSinceMeal = 0;
    if (context.save.put(SAVE.best, score, this.mode)) {
      this.best = score;
      this.isNewBest = true;
    }
    if (score < this.goal) return;
    this.enter('won');
    context.win();
  }
}
