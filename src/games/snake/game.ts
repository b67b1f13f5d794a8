import {
  type Context,
  defineGame,
  type Game,
  type Input,
  type Int,
  type Language,
  Menu,
  type Screen,
  type Sprite,
  saveFields,
  type u8,
  type u16,
} from '../../kit/index.ts';
import { CELL, CRAWLER, FOOD, ICON, LOGOS, SPARKS, TILES, TONGUES } from './art.ts';
import { snakeBot } from './bot.ts';
import { Snake } from './rules.ts';
import { CRASH_TUNE, MEAL_TUNE, WIN_TUNE } from './sounds.ts';
import { type SnakeWords, WORDS } from './words.ts';

/** 'ending' shows the crash or the full field before the result covers it. */
type Phase = 'title' | 'playing' | 'ending' | 'result';
type Speed = Int<0, 2>;

const SPEEDS = ['slow', 'normal', 'fast'] as const;
const TICKS_A_STEP = Uint8Array.of(14, 9, 6);
/** A best score for each speed with walls, then for each with wrap. */
const SAVE = saveFields({ best: { keep: 'highest', count: 2 * SPEEDS.length } });

const COLUMNS = 30;
const ROWS = 10;
const WALL_TOP = 16;
const FIELD_LEFT = CELL;
const FIELD_TOP = WALL_TOP + CELL;
const FIELD_WIDTH = COLUMNS * CELL;
const FIELD_HEIGHT = ROWS * CELL;
/** Three digits. */
const SCORE_WIDTH = 18;
const START_X = 6;
const START_Y = 4;
const START_LENGTH = 5;

/** Time to find the snake, and to level a board that was tilted to start. */
const READY_TICKS = 40;
const MEAL_TICKS = 12;
const ENDING_TICKS = 64;
const FLASH_TICKS = 6;

const PLAY_ITEM = 0;
const SPEED_ITEM = 1;
const EDGES_ITEM = 2;
const TITLE_ITEMS = 3;

export class SnakeGame implements Game {
  readonly snake = new Snake(COLUMNS, ROWS, TILES);
  readonly menu = new Menu();
  readonly words: SnakeWords;
  phase: Phase = 'title';
  speed: Speed;
  best: u16 = 0;
  isNewBest = false;
  hasWon = false;
  private readonly logo: Sprite;
  /** Runs the animations, and wraps round. */
  private clock: u8 = 0;
  private ticksToStep: u8 = 0;
  /** How much longer the sparks of a meal or of the ending last. */
  private sparkTicks: u8 = 0;

  constructor(language: Language, speed: Speed, wraps: boolean) {
    this.words = WORDS[language];
    this.logo = LOGOS[language];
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
    if (this.phase === 'title') this.drawTitle(screen);
    else if (this.phase === 'result') this.drawResult(screen);
    else this.drawField(screen);
  }

  /** A meal is a board's dearest frame, so its sparks and a new best score wait for the next one. */
  private isSwallowing(): boolean {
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

  private drawTitle(screen: Screen): void {
    const words = this.words;
    screen.sprite(this.logo, 64 - (this.logo.width >> 1), 24 - this.logo.height);
    screen.label(words.best, this.best, 126, 34, 'right');
    this.menu.drawItem(screen, PLAY_ITEM, words.play, 2, 34);
    this.menu.drawItem(screen, SPEED_ITEM, words.speeds[this.speed], 2, 44);
    this.menu.drawItem(screen, EDGES_ITEM, this.snake.wraps ? words.wrap : words.walls, 2, 54);
    // Five pixels in eight ticks take the crawler from off one side to off the other as the clock goes round.
    const x = ((this.clock * 5) >> 3) - 32;
    screen.sprite(CRAWLER[(this.clock >> 3) & 1], x, 27);
    if (x < 80) screen.sprite(FOOD[1], 108, 28);
  }

  private drawField(screen: Screen): void {
    const snake = this.snake;
    // The digits keep to the panel's first page, and no word moves when they grow, so a board has little to send.
    screen.label(this.words.score, snake.score, 0, 0);
    screen.text(this.words.best, 128 - SCORE_WIDTH, 0, 'right');
    screen.number(this.best, 128, 0, 'right');
    // With wrap, the solid wall is only a line.
    if (snake.wraps) screen.rect(FIELD_LEFT - 2, FIELD_TOP - 2, FIELD_WIDTH + 4, FIELD_HEIGHT + 4);
    else screen.fillRect(0, WALL_TOP, 128, 64 - WALL_TOP);
    screen.fillRect(FIELD_LEFT, FIELD_TOP, FIELD_WIDTH, FIELD_HEIGHT, 'black');
    screen.tileMap(snake.map, FIELD_LEFT, FIELD_TOP);
    if (!this.hasWon) drawOnCell(screen, FOOD[(this.clock >> 4) & 1], snake.foodX, snake.foodY);
    if (this.isSwallowing()) return;
    if (this.sparkTicks > 0) {
      const x = FIELD_LEFT + (snake.headX - 1) * CELL;
      const y = FIELD_TOP + (snake.headY - 1) * CELL;
      screen.sprite(SPARKS[(this.sparkTicks & 8) === 0 ? 1 : 0], x, y, 'invert');
    } else if ((this.clock & 63) < 12) {
      const heading = snake.heading;
      drawOnCell(
        screen,
        TONGUES[heading],
        snake.columnAfter(snake.headX, heading),
        snake.rowAfter(snake.headY, heading),
      );
    }
    if (this.sparkTicks > ENDING_TICKS - FLASH_TICKS) screen.invert();
  }

  private drawResult(screen: Screen): void {
    const words = this.words;
    screen.text(this.hasWon ? words.won : words.lost, 64, 0, 'center', 'large');
    screen.label(words.score, this.snake.score, 64, 22, 'center');
    screen.fillRect(4, 49, 120, 1);
    screen.text(words.choices, 64, 53, 'center');
    if (!this.isNewBest) screen.label(words.best, this.best, 64, 34, 'center');
    else if ((this.clock & 48) !== 0) screen.text(words.newBest, 64, 34, 'center');
  }
}

function drawOnCell(screen: Screen, picture: Sprite, column: Int<-1, 30>, row: Int<-1, 30>): void {
  screen.sprite(picture, FIELD_LEFT + column * CELL, FIELD_TOP + row * CELL);
}

function announce({ phase, menu, words, snake, speed, best, hasWon, isNewBest }: SnakeGame): string {
  if (phase === 'title') return [words.play, words.speeds[speed], snake.wraps ? words.wrap : words.walls][menu.index];
  const score = `${words.score}${snake.score}`;
  if (phase === 'playing') return score;
  return [hasWon ? words.won : words.lost, score, isNewBest ? words.newBest : `${words.best}${best}`].join(', ');
}

export default defineGame({
  id: 'snake',
  title: { en: 'Snake', ru: 'Змейка' },
  summary: {
    en: 'Eat and grow until the field is full, and keep off the wall and your own tail.',
    ru: 'Ешьте и растите, пока не заполните поле, и не врезайтесь в стену и в свой хвост.',
  },
  controls: [
    { buttons: ['up', 'down', 'left', 'right'], does: { en: 'Steer', ru: 'Повернуть' } },
    { buttons: ['a', 'right'], does: { en: 'Start, choose', ru: 'Начать, выбрать' } },
    { buttons: ['pause'], does: { en: 'Pause', ru: 'Пауза' } },
    { buttons: ['end'], does: { en: 'End the game', ru: 'Закончить игру' } },
  ],
  options: {
    speed: {
      label: { en: 'Speed', ru: 'Скорость' },
      choices: {
        normal: { en: 'Normal', ru: 'Средняя' },
        slow: { en: 'Slow', ru: 'Низкая' },
        fast: { en: 'Fast', ru: 'Высокая' },
      },
    },
    wrap: { label: { en: 'Wrap round the edges', ru: 'Сквозные края' }, default: false },
  },
  save: SAVE,
  icon: ICON,
  create: ({ language, options }) => new SnakeGame(language, SPEEDS.indexOf(options.speed), options.wrap),
  bot: (game) =>
    snakeBot(game.snake, () => {
      if (game.phase === 'playing') return 'steer';
      if (game.phase === 'title') return game.menu.index === PLAY_ITEM ? 'a' : 'up';
      return 'a';
    }),
  tapTicks: () => 1,
  announce,
});
