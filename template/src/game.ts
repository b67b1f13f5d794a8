import type { Context, Coord, Input, Screen, u8, u16 } from 'oledcade';
import { collides, defineGame, saveFields, sprite, tune } from 'oledcade';

// The top of a file is set-up, which may use any TypeScript. A sprite can also be `import STAR from './star.png'`.
const BASKET = sprite(`
  #..............#
  ##............##
  .##############.`);
const STAR = sprite(`
  ..#..
  #####
  .###.
  .#.#.`);
const DING = tune([880, 3], [1320, 4]);
const SAVE = saveFields({ best: { keep: 'highest' } });
const BASKET_Y = 60;
const TOP = 10;

class Catch {
  // Types such as Coord and u8 tell a board how few bytes a number needs.
  basketX: Coord = 56;
  starX: Coord = 0;
  starY: Coord = 0;
  lives: u8 = 0;
  score: u16 = 0;
  best: u16 = 0;

  start(context: Context): void {
    this.lives = 3;
    this.score = 0;
    this.best = context.save.get(SAVE.best);
    this.dropStar(context);
    context.startPlay();
  }

  /** Runs 60 times a second. */
  update(input: Input, context: Context): void {
    if (this.lives === 0) {
      if (input.pressed('a') || input.pressed('up')) this.start(context);
      return;
    }
    if (input.held('left')) this.basketX = Math.max(this.basketX - 2, 0);
    if (input.held('right')) this.basketX = Math.min(this.basketX + 2, 128 - BASKET.width);
    this.starY += this.score < 10 ? 1 : 2;

    if (collides(STAR, this.starX, this.starY, BASKET, this.basketX, BASKET_Y)) {
      this.score = Math.min(this.score + 1, 9999);
      context.sound.play(DING);
      this.dropStar(context);
    } else if (this.starY > 64) {
      this.lives--;
      this.dropStar(context);
    }
    context.score = this.score;
    if (this.lives === 0) {
      if (context.save.put(SAVE.best, this.score)) this.best = this.score;
      context.lose();
    }
  }

  /** Paints the whole picture, and changes nothing. */
  draw(screen: Screen): void {
    screen.label('Score ', this.score, 0, 0);
    screen.label('Lives ', this.lives, 128, 0, 'right');
    screen.sprite(BASKET, this.basketX, BASKET_Y);
    if (this.lives > 0) {
      screen.sprite(STAR, this.starX, this.starY);
    } else {
      screen.label('Best ', this.best, 64, 22, 'center');
      screen.text('Up: play again', 64, 36, 'center');
    }
  }

  private dropStar(context: Context): void {
    this.starX = context.random.between(0, 128 - STAR.width);
    this.starY = TOP;
  }
}

export default defineGame({
  id: 'my-game',
  title: 'My game',
  controls: [{ buttons: ['left', 'right'], does: 'Move the basket' }],
  save: SAVE,
  create: () => new Catch(),
  // The bot plays for `--bot` and for `oledcade verify`.
  bot: (game) => () => ({ buttons: [game.starX < game.basketX + 5 ? 'left' : 'right'] }),
});
