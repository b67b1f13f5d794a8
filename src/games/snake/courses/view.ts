import type { Language, Screen, Sprite, u8 } from '../../../kit/index.ts';
import { CELL, FOOD, LOGOS } from '../art.ts';
import { linkOf } from '../rules.ts';
import { PLAY_ITEM, SPEED_ITEM } from '../scenes.ts';
import { drawCrawler, drawResult } from '../view.ts';
import { type SnakeWords, WORDS } from '../words.ts';
import { CREATURES, OPEN_HEADS, TAILS } from './art.ts';
import { COLUMNS, ROWS } from './plans.ts';
import type { CoursesGame } from './scenes.ts';

const FIELD_LEFT = CELL;
const FIELD_TOP = 10;

export class CoursesView {
  readonly words: SnakeWords;
  private readonly logo: Sprite;

  constructor(language: Language) {
    this.words = WORDS[language];
    this.logo = LOGOS[language];
  }

  draw(screen: Screen, game: CoursesGame): void {
    if (game.phase === 'title') this.drawTitle(screen, game);
    else if (game.phase === 'result') drawResult(screen, this.words, game, game.score);
    else this.drawField(screen, game);
  }

  private drawTitle(screen: Screen, game: CoursesGame): void {
    const words = this.words;
    screen.sprite(this.logo, 64 - (this.logo.width >> 1), 24 - this.logo.height);
    screen.label(words.best, game.best, 126, 39, 'right');
    game.menu.drawItem(screen, PLAY_ITEM, words.play, 2, 39);
    game.menu.drawItem(screen, SPEED_ITEM, words.speeds[game.speed], 2, 51);
    drawCrawler(screen, game.clock);
  }

  private drawField(screen: Screen, game: CoursesGame): void {
    const { snake, creature } = game;
    screen.rect(FIELD_LEFT - 2, FIELD_TOP - 2, COLUMNS * CELL + 4, ROWS * CELL + 4);
    screen.tileMap(snake.map, FIELD_LEFT, FIELD_TOP);
    screen.number(game.score, 2, -1);
    screen.sprite(FOOD[0], 109, 2);
    screen.number(game.mealsLeft, 126, -1, 'right');
    drawOnCell(screen, TAILS[linkOf(snake.map.get(snake.tailX, snake.tailY))], snake.tailX, snake.tailY);
    if (game.mealsLeft > 0) drawOnCell(screen, FOOD[(game.clock >> 4) & 1], snake.foodX, snake.foodY);
    if (game.phase === 'ready') screen.label(this.words.course, game.course + 1, 64, -1, 'center');
    if (game.mealsLeft === 0) screen.text(this.words.cleared, 64, -1, 'center');
    else if (creature.stepsLeft > 0) {
      const picture = CREATURES[creature.kind * 2 + ((game.clock >> 4) & 1)];
      drawOnCell(screen, picture, creature.x, creature.y);
      screen.sprite(picture, 42, 2);
      screen.fillRect(53, 3, creature.stepsLeft, 2);
    }
    if (game.isMouthOpen) drawOnCell(screen, OPEN_HEADS[snake.heading], snake.headX, snake.headY);
    if (game.phase === 'ending' && game.mealsLeft > 0 && (game.ticksLeft & 8) !== 0) {
      screen.fillRect(
        FIELD_LEFT + snake.headX * CELL - 2,
        FIELD_TOP + snake.headY * CELL - 2,
        2 * CELL,
        2 * CELL,
        'invert',
      );
    }
  }
}

function drawOnCell(screen: Screen, picture: Sprite, column: u8, row: u8): void {
  screen.sprite(picture, FIELD_LEFT + column * CELL, FIELD_TOP + row * CELL);
}
