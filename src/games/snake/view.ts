// Draws each scene. The words and the logo are chosen at set-up, so a board stores one language.
import type { Int, Language, Screen, Sprite, u8, u16 } from '../../kit/index.ts';
import { CELL, CRAWLER, FOOD, LOGOS, SPARKS, TONGUES } from './art.ts';
import { COLUMNS, EDGES_ITEM, ENDING_TICKS, PLAY_ITEM, ROWS, type SnakeGame, SPEED_ITEM } from './scenes.ts';
import { type SnakeWords, WORDS } from './words.ts';

const WALL_TOP = 16;
const FIELD_LEFT = CELL;
const FIELD_TOP = WALL_TOP + CELL;
const FIELD_WIDTH = COLUMNS * CELL;
const FIELD_HEIGHT = ROWS * CELL;
/** Three digits. */
const SCORE_WIDTH = 18;
const FLASH_TICKS = 6;

export class SnakeView {
  readonly words: SnakeWords;
  private readonly logo: Sprite;

  constructor(language: Language) {
    this.words = WORDS[language];
    this.logo = LOGOS[language];
  }

  draw(screen: Screen, game: SnakeGame): void {
    if (game.phase === 'title') this.drawTitle(screen, game);
    else if (game.phase === 'result') drawResult(screen, this.words, game, game.snake.score);
    else this.drawField(screen, game);
  }

  private drawTitle(screen: Screen, game: SnakeGame): void {
    const words = this.words;
    screen.sprite(this.logo, 64 - (this.logo.width >> 1), 24 - this.logo.height);
    screen.label(words.best, game.best, 126, 34, 'right');
    game.menu.drawItem(screen, PLAY_ITEM, words.play, 2, 34);
    game.menu.drawItem(screen, SPEED_ITEM, words.speeds[game.speed], 2, 44);
    game.menu.drawItem(screen, EDGES_ITEM, game.snake.wraps ? words.wrap : words.walls, 2, 54);
    drawCrawler(screen, game.clock);
  }

  private drawField(screen: Screen, game: SnakeGame): void {
    const snake = game.snake;
    // The digits keep to the panel's first page, and no word moves when they grow, so a board has little to send.
    screen.label(this.words.score, snake.score, 0, 0);
    screen.text(this.words.best, 128 - SCORE_WIDTH, 0, 'right');
    screen.number(game.best, 128, 0, 'right');
    // With wrap, the solid wall is only a line.
    if (snake.wraps) screen.rect(FIELD_LEFT - 2, FIELD_TOP - 2, FIELD_WIDTH + 4, FIELD_HEIGHT + 4);
    else screen.fillRect(0, WALL_TOP, 128, 64 - WALL_TOP);
    screen.fillRect(FIELD_LEFT, FIELD_TOP, FIELD_WIDTH, FIELD_HEIGHT, 'black');
    screen.tileMap(snake.map, FIELD_LEFT, FIELD_TOP);
    if (!game.hasWon) drawOnCell(screen, FOOD[(game.clock >> 4) & 1], snake.foodX, snake.foodY);
    if (game.isSwallowing()) return;
    if (game.sparkTicks > 0) {
      const x = FIELD_LEFT + (snake.headX - 1) * CELL;
      const y = FIELD_TOP + (snake.headY - 1) * CELL;
      screen.sprite(SPARKS[(game.sparkTicks & 8) === 0 ? 1 : 0], x, y, 'invert');
    } else if ((game.clock & 63) < 12) {
      const heading = snake.heading;
      drawOnCell(
        screen,
        TONGUES[heading],
        snake.columnAfter(snake.headX, heading),
        snake.rowAfter(snake.headY, heading),
      );
    }
    if (game.sparkTicks > ENDING_TICKS - FLASH_TICKS) screen.invert();
  }
}

export function drawCrawler(screen: Screen, clock: u8): void {
  // Five pixels in eight ticks take the crawler from off one side to off the other as the clock goes round.
  const x = ((clock * 5) >> 3) - 32;
  screen.sprite(CRAWLER[(clock >> 3) & 1], x, 27);
  if (x < 80) screen.sprite(FOOD[1], 108, 28);
}

export function drawResult(
  screen: Screen,
  words: SnakeWords,
  game: Pick<SnakeGame, 'hasWon' | 'isNewBest' | 'best' | 'clock'>,
  score: u16,
): void {
  screen.text(game.hasWon ? words.won : words.lost, 64, 0, 'center', 'large');
  screen.label(words.score, score, 64, 22, 'center');
  screen.fillRect(4, 49, 120, 1);
  screen.text(words.choices, 64, 53, 'center');
  if (!game.isNewBest) screen.label(words.best, game.best, 64, 34, 'center');
  else if ((game.clock & 48) !== 0) screen.text(words.newBest, 64, 34, 'center');
}

function drawOnCell(screen: Screen, picture: Sprite, column: Int<-1, 30>, row: Int<-1, 30>): void {
  screen.sprite(picture, FIELD_LEFT + column * CELL, FIELD_TOP + row * CELL);
}
