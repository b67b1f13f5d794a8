import type { Context, Input, Screen } from 'oledcade';
import { collides, defineGame, saveFields, sprite, tune } from 'oledcade';

// A sprite can also come from a picture: `import STAR from './star.png'`.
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

interface Star {
  x: number;
  y: number;
}

class Catch {
  basketX = 56;
  stars: Star[] = [];
  lives = 0;
  score = 0;
  best = 0;

  start(context: Context): void {
    this.stars = [];
    this.lives = 3;
    this.score = 0;
    this.best = context.save.get(SAVE.best);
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

    for (const star of this.stars) {
      star.y += 0.6 + this.score * 0.02;
      if (this.isCaught(star)) {
        this.score++;
        context.sound.play(DING);
      } else if (star.y > 64) {
        this.lives--;
      }
    }
    this.stars = this.stars.filter((star) => star.y <= 64 && !this.isCaught(star));
    if (this.stars.every((star) => star.y > 48)) {
      this.stars.push({ x: context.random.between(0, 128 - STAR.width), y: TOP });
    }

    context.score = this.score;
    if (this.lives === 0) {
      if (context.save.put(SAVE.best, this.score)) this.best = this.score;
      context.lose();
    }
  }

  /** Paints the whole picture, and changes nothing. */
  draw(screen: Screen): void {
    screen.text(`Score ${this.score}`, 0, 0);
    screen.text(`Lives ${this.lives}`, 128, 0, 'right');
    screen.sprite(BASKET, this.basketX, BASKET_Y);
    if (this.lives > 0) {
      for (const star of this.stars) screen.sprite(STAR, star.x, star.y);
    } else {
      screen.text(`Best ${this.best}`, 64, 22, 'center');
      screen.text('Up: play again', 64, 36, 'center');
    }
  }

  isCaught(star: Star): boolean {
    return collides(STAR, star.x, star.y, BASKET, this.basketX, BASKET_Y);
  }
}

export default defineGame({
  id: 'my-game',
  title: 'My game',
  controls: [{ buttons: ['left', 'right'], does: 'Move the basket' }],
  save: SAVE,
  // Rounds fractions everywhere as a board does, so that every screen shows the same pixels.
  float32: true,
  create: () => new Catch(),
  // The bot plays for `--bot` and for `oledcade verify`.
  bot: (game) => () => ({ buttons: [(game.stars[0]?.x ?? 64) < game.basketX + 5 ? 'left' : 'right'] }),
});
