// Draws each scene. What depends on the language or the pack is chosen at set-up, so a board stores only that.
import { FONT, GLYPH_ADVANCE } from '../../kit/font.ts';
import type { Coord, Language, Screen, Sprite, u8, u16 } from '../../kit/index.ts';
import { BALL, BURST, CUP, FORWARD, HOLE, LOGO, RIPPLE, TITLE_MAZE, UP_AND_DOWN } from './art.ts';
import { type Pack, WIDTH } from './formats/level.ts';
import type { Maze } from './maze.ts';
import { TEXT } from './text.ts';
import { TITLE_HOLE_X, TITLE_HOLE_Y } from './title-ball.ts';

const MIDDLE = 64;
const PICKER_MIDDLE = 97;
const TABLE_LEFT = 22;
const TABLE_RIGHT = 106;
const TICKS_PER_TENTH = 6;

export class MazeView {
  private readonly text: (typeof TEXT)[Language];
  private readonly logo: Sprite;
  private readonly credit: string;
  private readonly levelNumber: string;

  constructor(language: Language, pack: Pack, isBuiltIn: boolean) {
    const text = TEXT[language];
    this.text = text;
    this.logo = LOGO[language];
    this.credit = isBuiltIn ? text.credit : (nameOf(pack) ?? text.ownLevels);
    this.levelNumber = pack.length > 99 ? text.shortLevelNumber : text.levelNumber;
  }

  draw(screen: Screen, game: Maze): void {
    if (game.scene === 'title') this.drawTitle(screen, game);
    else if (game.scene === 'intro') this.drawIntro(screen, game);
    else if (game.scene === 'result') this.drawResult(screen, game);
    else if (game.scene === 'victory') this.drawVictory(screen, game);
    else drawField(screen, game);
  }

  private modeName(game: Maze): string {
    return this.text[game.roll.mode];
  }

  private drawTitle(screen: Screen, game: Maze): void {
    const ball = game.titleBall;
    screen.sprite(this.logo, MIDDLE - this.logo.width, 1, 'white', 'large');
    screen.sprite(TITLE_MAZE, 0, 20, 'white', 'large');
    drawCentred(screen, HOLE, TITLE_HOLE_X, TITLE_HOLE_Y);
    drawCentred(screen, BALL, ball.x, ball.y);
    screen.text(this.modeName(game), PICKER_MIDDLE, 19, 'center');
    screen.number(game.level + 1, PICKER_MIDDLE, 30, 'center', 'large');
    drawLine(screen, this.credit, 54);
    drawCentred(screen, FORWARD, (ball.ticks & 16) === 0 ? 124 : 125, 39);
    drawCentred(screen, UP_AND_DOWN, 70, 39);
    if (game.isCountingDown) screen.fillRect(0, 51, (game.ticksLeft * 39) >> 6, 1);
  }

  private drawIntro(screen: Screen, game: Maze): void {
    screen.label(this.levelNumber, game.level + 1, MIDDLE, 14, 'center', 'large');
    drawLine(screen, this.modeName(game), 35);
    if (game.bestTime > 0) drawTime(screen, this.text.best, game.bestTime, 48);
  }

  private drawResult(screen: Screen, game: Maze): void {
    drawHeading(screen, this.text.cleared);
    drawTime(screen, this.text.time, game.time, 24);
    drawRow(screen, this.text.crashes, game.crashes, TABLE_RIGHT, 36);
    if (game.isNewBest) {
      if ((game.ticksLeft & 24) !== 0) drawLine(screen, this.text.newBest, 50);
    } else if (game.bestTime > 0) drawTime(screen, this.text.best, game.bestTime, 48);
  }

  private drawVictory(screen: Screen, game: Maze): void {
    const frame = (game.ticksLeft >> 4) & 1;
    drawHeading(screen, this.text.victory);
    screen.sprite(CUP, MIDDLE - CUP.width, 25, 'white', 'large');
    drawRow(screen, this.text.levelsWon, game.levelsWon, TABLE_RIGHT, 52);
    drawCentred(screen, BURST[frame], 24, 35);
    drawCentred(screen, BURST[frame ^ 1], 103, 35);
  }
}

/** A single level goes by its name where the title can show it. The daily one's name is its date. */
function nameOf(pack: Pack): string | undefined {
  const name = pack.length === 1 ? pack[0].name.normalize() : '';
  const fits = name !== '' && name.length * GLYPH_ADVANCE <= WIDTH;
  return fits && [...name].every((character) => FONT.has(character)) ? name : undefined;
}

function drawField(screen: Screen, game: Maze): void {
  const course = game.course;
  screen.rect(0, 0, 128, 64);
  screen.sprite(course.walls, 0, 0, 'white', 'large');
  drawCentred(screen, HOLE, course.holeX, course.holeY);
  const isSunk = game.scene === 'sunk';
  const x = isSunk ? course.holeX : game.roll.x.position;
  const y = isSunk ? course.holeY : game.roll.y.position;
  drawCentred(screen, BALL, x, y);
  if (game.scene === 'play') return;
  const frame = (game.ticksLeft >> 2) & 1;
  drawCentred(screen, game.scene === 'sunk' ? RIPPLE[frame] : BURST[frame], x, y);
}

function drawCentred(screen: Screen, sprite: Sprite, x: Coord, y: Coord): void {
  screen.sprite(sprite, x - (sprite.width >> 1), y - (sprite.height >> 1));
}

/** Capitals end on row 15, the last yellow one of a two-colour panel. */
function drawHeading(screen: Screen, text: string): void {
  screen.text(text, MIDDLE, 0, 'center', 'large');
}

function drawLine(screen: Screen, text: string, y: u8): void {
  screen.text(text, MIDDLE, y, 'center');
}

function drawRow(screen: Screen, name: string, value: u16, right: u8, y: u8): void {
  screen.text(name, TABLE_LEFT, y);
  screen.number(value, right, y, 'right');
}

/** In seconds and tenths. */
function drawTime(screen: Screen, name: string, ticks: u16, y: u8): void {
  const tenths = Math.trunc(ticks / TICKS_PER_TENTH);
  drawRow(screen, name, Math.trunc(tenths / 10), TABLE_RIGHT - 12, y);
  screen.label('.', tenths % 10, TABLE_RIGHT, y, 'right');
}
