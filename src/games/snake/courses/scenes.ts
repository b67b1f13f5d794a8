// Snake on five walled courses. It is a game of its own, so a board that is built with the other mode has none of it.
import { type Context, type Game, type Input, Menu, type Screen, type u8, type u16 } from '../../../kit/index.ts';
import { Snake } from '../rules.ts';
import { ENDING_TICKS, PLAY_ITEM, SAVE, type Speed, TICKS_A_STEP } from '../scenes.ts';
import { CRASH_TUNE, CREATURE_TUNE, MEAL_TUNE, WIN_TUNE } from '../sounds.ts';
import { TILES } from './art.ts';
import { Creature } from './creature.ts';
import { COLUMNS, PLANS, ROWS, START_ROW } from './plans.ts';
import type { CoursesView } from './view.ts';

/** 'ready' shows a course before the snake sets off, and 'ending' shows how it ended. */
type Phase = 'title' | 'ready' | 'playing' | 'ending' | 'result';

const START_COLUMN = 6;
const START_LENGTH = 5;
const READY_TICKS = 70;
const MEALS_ON_FIRST_COURSE = 12;
const MORE_MEALS_A_COURSE = 4;
const MEALS_A_CREATURE = 4;
const POINTS_A_MEAL = 5;
const TITLE_ITEMS = 2;

export class CoursesGame implements Game {
  readonly snake = new Snake(COLUMNS, ROWS, TILES);
  readonly creature = new Creature();
  readonly menu = new Menu();
  phase: Phase = 'title';
  course: u8 = 0;
  mealsLeft: u8 = 0;
  score: u16 = 0;
  best: u16 = 0;
  isNewBest = false;
  /** Runs the animations, and wraps round. */
  clock: u8 = 0;
  /** Until the next step, or the end of a phase that has one. */
  ticksLeft: u8 = 0;

  constructor(
    readonly view: CoursesView,
    public speed: Speed,
  ) {
    this.snake.wraps = true;
  }

  get hasWon(): boolean {
    return this.mealsLeft === 0 && this.course === PLANS.length - 1;
  }

  /** Whether the next step, as it is queued, is onto something to eat. */
  get isMouthOpen(): boolean {
    const { snake } = this;
    const x = snake.columnAfter(snake.headX, snake.nextHeading);
    const y = snake.rowAfter(snake.headY, snake.nextHeading);
    return this.phase === 'playing' && ((x === snake.foodX && y === snake.foodY) || this.creature.isAt(x, y));
  }

  start(context: Context): void {
    context.stopPlay();
    this.best = context.save.get(SAVE.courses, this.speed);
  }

  update(input: Input, context: Context): void {
    this.clock = (this.clock + 1) & 0xff;
    if (this.ticksLeft > 0) this.ticksLeft--;
    if (this.phase === 'title') this.updateTitle(input, context);
    else if (this.phase === 'result') this.updateResult(input, context);
    else if (input.pressed('end')) this.giveUp(context);
    else if (this.phase === 'ending') this.updateEnding(context);
    else this.updatePlay(input, context);
    this.best = context.save.get(SAVE.courses, this.speed);
  }

  draw(screen: Screen): void {
    this.view.draw(screen, this);
  }

  private updateTitle(input: Input, context: Context): void {
    const action = this.menu.update(input, context.sound, TITLE_ITEMS);
    if (input.pressed('end') || (action === 'back' && context.hasLauncher)) context.exit();
    if (action !== 'confirm') return;
    if (this.menu.index === PLAY_ITEM) this.begin(context);
    else this.speed = (this.speed + 1) % TICKS_A_STEP.length;
  }

  private updateResult(input: Input, context: Context): void {
    const action = this.menu.update(input, context.sound, 1);
    if (action === 'confirm') this.begin(context);
    else if (action === 'back' || input.pressed('end')) this.phase = 'title';
  }

  private begin(context: Context): void {
    this.score = 0;
    this.isNewBest = false;
    context.score = 0;
    this.enter(0, context);
  }

  private enter(course: u8, context: Context): void {
    this.course = course;
    this.mealsLeft = MEALS_ON_FIRST_COURSE + course * MORE_MEALS_A_COURSE;
    this.snake.reset(START_COLUMN, START_ROW, 0, START_LENGTH, context.random);
    this.snake.addWalls(PLANS[course], context.random);
    this.creature.stepsLeft = 0;
    this.phase = 'ready';
    this.ticksLeft = READY_TICKS;
    context.startPlay();
  }

  private giveUp(context: Context): void {
    if (!this.hasWon) context.lose();
    this.phase = 'result';
  }

  private updateEnding(context: Context): void {
    if (this.ticksLeft > 0) return;
    if (this.mealsLeft > 0 || this.hasWon) this.phase = 'result';
    else this.enter(this.course + 1, context);
  }

  private updatePlay(input: Input, context: Context): void {
    const { snake } = this;
    snake.steer(input);
    if (this.ticksLeft > 0) return;
    this.phase = 'playing';
    this.ticksLeft = TICKS_A_STEP[this.speed];
    const result = snake.step(context.random);
    if (result === 'self' || result === 'wall') {
      this.end(context);
      return;
    }
    this.chaseCreature(context);
    if (result !== 'moved') this.eat(context);
  }

  private chaseCreature(context: Context): void {
    const { snake, creature } = this;
    if (creature.isAt(snake.headX, snake.headY)) {
      this.addPoints(POINTS_A_MEAL + creature.stepsLeft, context);
      creature.stepsLeft = 0;
      context.sound.play(CREATURE_TUNE);
    }
    if (creature.stepsLeft > 0) creature.stepsLeft--;
  }

  private eat(context: Context): void {
    this.addPoints(POINTS_A_MEAL, context);
    this.mealsLeft--;
    context.sound.play(MEAL_TUNE);
    if (this.mealsLeft === 0) this.end(context);
    else if (this.mealsLeft % MEALS_A_CREATURE === 0) this.creature.appear(this.snake, context.random);
  }

  private addPoints(points: u8, context: Context): void {
    this.score += points;
    context.score = this.score;
    if (context.save.put(SAVE.courses, this.score, this.speed)) this.isNewBest = true;
  }

  private end(context: Context): void {
    this.phase = 'ending';
    this.ticksLeft = ENDING_TICKS;
    context.sound.play(this.mealsLeft === 0 ? WIN_TUNE : CRASH_TUNE);
    if (this.hasWon) context.win();
    else if (this.mealsLeft > 0) context.lose();
  }
}
