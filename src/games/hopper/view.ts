// Draws each scene. The words are chosen at set-up, so a board stores one language.
import { inLanguage, type Language, type Screen, type Sprite, TINY_FONT, type u8, type u16 } from '../../kit/index.ts';
import {
  BEETLE,
  CARROT,
  DAZED,
  FALLING,
  GATHERED,
  HEART,
  ICON,
  PUFF,
  RISING,
  SPARKLE,
  STANDING,
  STRIDING,
  UP_AND_DOWN,
  WASP,
} from './art.ts';
import type { Foe } from './foe.ts';
import type { Hero } from './hero.ts';
import { ALL_CARROTS, COURSES } from './levels.ts';
import { CARD_TICKS, type Hopper } from './scenes.ts';
import { type HopperWords, WORDS } from './words.ts';

/** A level's name shows for this many tenths of a second. */
const NAME_TIME = 20;

export class HopperView {
  readonly words: HopperWords;
  readonly names: readonly string[];

  constructor(language: Language) {
    this.words = WORDS[language];
    this.names = COURSES.map(({ name }) => inLanguage(name, language));
  }

  draw(screen: Screen, game: Hopper): void {
    if (game.scene === 'title') this.drawTitle(screen, game);
    else if (game.scene === 'card') this.drawCard(screen, game);
    else if (game.scene === 'ending') this.drawEnding(screen, game);
    else this.drawStage(screen, game);
  }

  private drawTitle(screen: Screen, game: Hopper): void {
    const { words } = this;
    screen.text(words.title, 44, 6, 'left', 'large');
    screen.fillRect(0, 28, 128, 2);
    screen.sprite(ICON, 14, 8 - heightOfHop(game.clock & 63, 12, 7));
    game.menu.drawItem(screen, game.level, this.names[game.level], 14, 42);
    if (game.openLevels > 1) screen.sprite(UP_AND_DOWN, 110, 43);
    screen.font(TINY_FONT);
    screen.label(words.level, game.level + 1, 20, 35);
    if (game.bestTime === 0) {
      screen.text(words.hint, 64, 56, 'center');
      return;
    }
    screen.text(words.best, 20, 56);
    drawTime(screen, game.bestTime, 68, 56);
    screen.sprite(CARROT, 78, 54);
    drawShare(screen, game.mostCarrots, COURSES[game.level].carrots, 108, 56);
  }

  private drawStage(screen: Screen, game: Hopper): void {
    const { stage } = game;
    const { hero } = stage;
    screen.camera(stage.cameraX, 0);
    screen.world(stage.world);
    if (game.scene === 'tumble') screen.sprite(DAZED, hero.x - 1, hero.y - 2 - heightOfTumble(game.sceneTicks));
    else if (game.scene === 'arrival') screen.sprite(HEART, hero.x - 6, hero.y - 4 - (game.sceneTicks >> 1));
    else screen.flippedSprite(poseOf(hero, game.clock), hero.x - 1, hero.y - 2, hero.facesLeft);
    for (const foe of stage.foes) {
      if (stage.isInView(foe)) screen.flippedSprite(pictureOf(foe), foe.x - 1, foe.y, foe.facesLeft);
    }
    if (game.scene === 'play' && stage.sparkleTicks > 0)
      screen.sprite(SPARKLE[stage.sparkleTicks > 4 ? 0 : 1], stage.sparkleX, stage.sparkleY + stage.sparkleTicks - 16);

    screen.camera(0, 0);
    screen.font(TINY_FONT);
    screen.sprite(CARROT, 0, 0);
    drawShare(screen, stage.carrots, stage.course.carrots, 29, 1);
    screen.number(Math.floor(game.time / 10), 128, 1, 'right');
    if (game.time < NAME_TIME) screen.text(this.names[game.level], 64, 1, 'center');
  }

  private drawCard(screen: Screen, game: Hopper): void {
    const { words } = this;
    screen.text(words.home, 64, 2, 'center');
    screen.sprite(ICON, 8, 26 - heightOfHop(game.clock & 31, 12, 8));
    screen.fillRect(0, 46, 128, 2);
    if (game.sceneTicks >= CARD_TICKS) screen.text(words.choices, 64, 52, 'center');
    screen.font(TINY_FONT);
    screen.text(words.carrots, 44, 18);
    drawShare(screen, game.stage.carrots, game.stage.course.carrots, 116, 18);
    screen.text(words.time, 44, 27);
    drawTime(screen, game.time, 116, 27);
    if (!game.isNewBest) {
      screen.text(words.best, 44, 36);
      drawTime(screen, game.bestTime, 116, 36);
    } else if ((game.clock & 48) !== 0) {
      screen.text(words.newBest, 44, 36);
    }
  }

  /** The family hops for joy, above the sums of all levels. */
  private drawEnding(screen: Screen, game: Hopper): void {
    const { words } = this;
    screen.text(words.won, 64, 0, 'center');
    screen.sprite(ICON, 10, 26);
    screen.flippedSprite(ICON, 98, 26, true);
    for (let child: u8 = 0; child < 4; child++) {
      const height = heightOfHop((game.clock + child * 8) & 31, 11, 9);
      screen.flippedSprite(height > 0 ? RISING : STANDING, 39 + child * 14, 36 - height, child >= 2);
    }
    screen.sprite(HEART, 60, 15 - ((game.clock >> 4) & 1));
    screen.fillRect(0, 46, 128, 2);
    screen.font(TINY_FONT);
    screen.text(words.carrots, 28, 51);
    drawShare(screen, game.totalCarrots, ALL_CARROTS, 100, 51);
    screen.text(words.best, 28, 58);
    drawTime(screen, game.totalTime, 100, 58);
  }
}

function poseOf(hero: Hero, clock: u8): Sprite {
  if (!hero.isOnGround) return hero.speedY < 0 ? RISING : FALLING;
  if (hero.speedX === 0) return STANDING;
  return (clock & 4) === 0 ? STRIDING : GATHERED;
}

function pictureOf({ kind, ticks }: Foe): Sprite {
  if (kind === 'wasp') return WASP[(ticks >> 2) & 1];
  return kind === 'beetle' ? BEETLE[(ticks >> 3) & 1] : PUFF[ticks < 6 ? 1 : 0];
}

/** A hop that reaches `height` after `halfTime` ticks, and then a rest on the ground. */
function heightOfHop(ticks: u8, halfTime: u8, height: u8): number {
  return Math.max(Math.floor((height * ticks * (2 * halfTime - ticks)) / (halfTime * halfTime)), 0);
}

/** Up a little, and then down off the screen. */
function heightOfTumble(ticks: u8): number {
  return (ticks * (24 - ticks)) >> 3;
}

/** Seconds and tenths in the tiny font, ending at x. */
function drawTime(screen: Screen, tenths: u16, x: u8, y: u8): void {
  screen.number(Math.floor(tenths / 10), x - 6, y, 'right');
  screen.label('.', tenths % 10, x, y, 'right');
}

/** Such as 7/12 in the tiny font, ending at x. */
function drawShare(screen: Screen, part: u16, whole: u16, x: u8, y: u8): void {
  screen.number(part, x - 12, y, 'right');
  screen.label('/', whole, x - 11, y);
}
