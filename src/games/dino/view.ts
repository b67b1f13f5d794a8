// Draws every scene. In play, what is always there comes first, so that a board finds the same calls in the same order.
import type { Coord, Language, Rows, Screen, Sprite, u8, u16 } from '../../kit/index.ts';
import { ARCADE_X, GROUND_Y } from './arcade.ts';
import { CLOUD, DINO_RUNNING, DINO_STUNNED, MOON, OBSTACLE_SPRITES, STARS, SUN } from './art.ts';
import { CLASSIC_ROWS, CLASSIC_X } from './classic.ts';
import { LOGOS } from './logo.ts';
import type { Dino } from './scenes.ts';
import { Kind } from './track.ts';
import { type DinoWords, WORDS } from './words.ts';

const CHARACTER_WIDTH = 6;
const CHARACTERS_ACROSS = 22;
const SCORE_RIGHT = 127;
const BLINK_TICKS = 30;
const SHAKE_TICKS = 12;
/** Where each pebble lies along the ground. They differ in length and in depth. */
const PEBBLES = Uint8Array.of(20, 107, 57);

export class View {
  /** After how many characters Classic's scrolling line repeats. */
  readonly offerLength: u8;
  /** That line, and enough of its repeat to fill the screen. */
  private readonly offer: string;
  private readonly startHint: string;
  private readonly words: DinoWords;
  private readonly logo: Sprite;
  /** The row on which Classic's 32 rows begin. */
  private readonly classicTop: u8;

  constructor(language: Language, rows: Rows) {
    this.words = WORDS[language];
    this.logo = LOGOS[language];
    this.classicTop = (rows - CLASSIC_ROWS) / 2;
    this.startHint = rows === 64 ? this.words.rightStarts : this.words.anyKeyStarts;
    const offer = rows === 64 ? this.words.offer : this.words.keypadOffer;
    this.offerLength = offer.length;
    this.offer = offer + offer.slice(0, CHARACTERS_ACROSS);
  }

  draw(screen: Screen, game: Dino): void {
    if (game.scene === 'title') this.drawTitle(screen, game);
    else if (game.scene === 'result') this.drawResult(screen, game);
    else if (game.isArcade) this.drawArcade(screen, game);
    else this.drawClassic(screen, game);
  }

  private drawTitle(screen: Screen, game: Dino): void {
    screen.sprite(this.logo, 66 - (this.logo.width >> 1), 1);
    screen.sprite(DINO_RUNNING[(game.ticks >> 3) & 1], 3, 11);
    screen.sprite(OBSTACLE_SPRITES[Kind.Cactus], 112, 15);
    screen.fillRect(0, 31, 128, 1);
    centre(screen, this.startHint, 66, 19);
    if (game.hasArcade) {
      this.drawMode(screen, game, 0, this.words.arcade, game.bestArcade);
      this.drawMode(screen, game, 1, this.words.classic, game.bestClassic);
    } else {
      drawScore(screen, game.bestClassic, SCORE_RIGHT, 0);
    }
  }

  private drawMode(screen: Screen, game: Dino, index: u8, name: string, best: u16): void {
    const y = 38 + index * 12;
    game.menu.drawItem(screen, index, name, 16, y);
    drawScore(screen, best, 110, y);
  }

  private drawArcade(screen: Screen, game: Dino): void {
    const rules = game.arcade;
    if (rules.isNight) screen.invert();
    screen.fillRect(0, GROUND_Y, 128, 1);
    screen.sprite(rules.isNight ? MOON : SUN, 34, 1);
    screen.label(this.words.record, game.bestArcade, 94, 0, 'right');
    drawScore(screen, rules.score, SCORE_RIGHT, 0);
    for (let index: u8 = 0; index < PEBBLES.length; index++) {
      screen.fillRect((PEBBLES[index] - rules.distance) & 127, GROUND_Y + 2 + (index & 1), 4 - index, 1);
    }
    drawRun(screen, game, rules.pose, ARCADE_X, rules.y, 0);
    screen.sprite(CLOUD, 128 - (rules.distance >> 2), 13);
    if (game.scene === 'crash') this.drawGameOver(screen, 18);
  }

  private drawClassic(screen: Screen, game: Dino): void {
    const top = this.classicTop;
    screen.clip(0, top, 128, CLASSIC_ROWS);
    screen.fillRect(0, top + CLASSIC_ROWS - 1, 128, 1);
    drawScore(screen, game.classic.score, SCORE_RIGHT, top);
    drawRun(screen, game, game.classic.pose, CLASSIC_X, top + game.classic.y, top);
    if (game.scene === 'crash' && game.ticks % (2 * BLINK_TICKS) < BLINK_TICKS) this.drawGameOver(screen, top + 13);
  }

  /** To the right of the dino, so that the crash stays in view. */
  private drawGameOver(screen: Screen, y: Coord): void {
    screen.fillRect(56, y - 2, 67, 13, 'black');
    screen.rect(56, y - 2, 67, 13);
    centre(screen, this.words.gameOver, 89, y);
  }

  private drawResult(screen: Screen, game: Dino): void {
    const words = this.words;
    const top = this.classicTop;
    if (game.isArcade) {
      drawStunned(screen, game, 14, 5);
      screen.number(game.score, 76, 5, 'center', 'large', 'white', 4);
      centre(screen, words.rightRetries, 64, 43);
      centre(screen, words.leftGoesBack, 64, 54);
    } else {
      screen.label(words.total, game.score, 64, top, 'center');
      screen.text(this.offer, -game.scroll * CHARACTER_WIDTH, top + 22);
    }
    const y = game.isArcade ? 29 : top + 11;
    if (game.isNewBest) centre(screen, words.newBest, 64, y);
    else screen.label(words.best, game.best, 64, y, 'center');
  }
}

/** The dino and the obstacles. `top` is the row from which obstacles count their y. */
function drawRun(screen: Screen, game: Dino, pose: Sprite, x: Coord, y: Coord, top: u8): void {
  if (game.scene === 'play') screen.sprite(pose, x, y);
  else {
    // A ducking dino is knocked upright, with its feet where they were.
    drawStunned(
      screen,
      game,
      game.ticks < SHAKE_TICKS ? x - (game.ticks & 2) : x,
      y + pose.height - DINO_STUNNED.height,
    );
  }
  for (const obstacle of game.track.obstacles)
    screen.sprite(game.track.spriteOf(obstacle), obstacle.x, top + obstacle.y);
}

function drawStunned(screen: Screen, game: Dino, x: Coord, y: Coord): void {
  screen.sprite(DINO_STUNNED, x, y);
  screen.sprite(STARS[(game.ticks >> 3) & 1], x + 9, y - 4);
}

function drawScore(screen: Screen, score: u16, right: Coord, y: Coord): void {
  screen.number(score, right, y, 'right', 'small', 'white', 4);
}

function centre(screen: Screen, text: string, x: Coord, y: Coord): void {
  screen.text(text, x, y, 'center');
}
