// The flow of the game: the title, a run in either mode, the crash and the result.
import {
  type Context,
  type Game,
  type Input,
  type Language,
  Menu,
  type Rows,
  type Screen,
  saveFields,
  tune,
  type u8,
  type u16,
} from '../../kit/index.ts';
import { ArcadeRules, type Move } from './arcade.ts';
import { ClassicRules } from './classic.ts';
import { type Score, Track } from './track.ts';
import { View } from './view.ts';

export type Mode = 'arcade' | 'classic';
export type Scene = 'title' | 'play' | 'crash' | 'result';

export const SAVE = saveFields({ bestArcade: { keep: 'highest' }, bestClassic: { keep: 'highest' } });

const JUMP_TUNE = tune([523, 2], [784, 3]);
const STAGE_TUNE = tune([1047, 4], [1568, 8]);
const CRASH_TUNE = tune([196, 5], [147, 5], [98, 14]);
const BEST_TUNE = tune([784, 5], [988, 5], [1175, 5], [1568, 12]);

/** Three blinks of half a second on and half a second off. */
const CLASSIC_CRASH_TICKS = 180;
const ARCADE_CRASH_TICKS = 90;
/** A jump pressed just too late should not skip the crash that it failed to prevent. */
const ARCADE_GRACE_TICKS = 20;
const TICKS_PER_CHARACTER = 12;

export class Dino implements Game {
  readonly track = new Track();
  readonly arcade = new ArcadeRules(this.track);
  readonly classic = new ClassicRules(this.track);
  /** Its choice is the mode: Arcade, then Classic. */
  readonly menu = new Menu();
  /** A 32-row screen has room for Classic alone. */
  readonly hasArcade: boolean;
  readonly language: Language;
  scene: Scene = 'title';
  /** Since the scene began, wrapping round. */
  ticks: u8 = 0;
  /** How many characters Classic's last line has scrolled. */
  scroll: u8 = 0;
  bestArcade: u16 = 0;
  bestClassic: u16 = 0;
  isNewBest = false;
  /** False for the press that ends a pause, which the game does not see go down, and which is no jump. */
  private holdsA = false;
  private readonly view: View;

  constructor(language: Language, rows: Rows, mode: Mode) {
    this.language = language;
    this.hasArcade = rows === 64;
    this.menu.index = mode === 'arcade' ? 0 : 1;
    this.view = new View(language, rows);
  }

  get isArcade(): boolean {
    return this.hasArcade && this.menu.index === 0;
  }

  get score(): Score {
    return this.isArcade ? this.arcade.score : this.classic.score;
  }

  get best(): u16 {
    return this.isArcade ? this.bestArcade : this.bestClassic;
  }

  private get isJumping(): boolean {
    return this.isArcade ? this.arcade.isJumping : this.classic.isJumping;
  }

  start(context: Context): void {
    this.classic.generators.seed(context.seed);
    this.readBests(context);
    context.stopPlay();
  }

  update(input: Input, context: Context): void {
    this.ticks = (this.ticks + 1) & 0xff;
    if (input.pressed('end')) context.exit();
    else if (this.scene === 'title') this.updateTitle(input, context);
    else if (this.scene === 'play') this.updatePlay(input, context);
    else if (this.scene === 'crash') this.updateCrash(input, context);
    else this.updateResult(input, context);
  }

  draw(screen: Screen): void {
    this.view.draw(screen, this);
  }

  private updateTitle(input: Input, context: Context): void {
    if (!this.hasArcade) {
      if (asksForRun(input, context)) this.startRun(context);
      return;
    }
    const action = this.menu.update(input, context.sound, 2);
    if (action === 'confirm') this.startRun(context);
    else if (action === 'back' && context.hasLauncher) context.exit();
  }

  private updatePlay(input: Input, context: Context): void {
    const wasJumping = this.isJumping;
    this.holdsA = input.pressed('a') || (this.holdsA && input.held('a'));
    const isJumpDown = this.holdsA || input.held('up');
    if (!this.isArcade) this.classic.tick(isJumpDown, context.random);
    else if (this.arcade.tick(isJumpDown ? 'high' : otherMove(input), context.random)) context.sound.play(STAGE_TUNE);
    if (this.isJumping && !wasJumping) context.sound.play(JUMP_TUNE);
    context.score = this.score;
    // Saved as it goes, so that a pause or closing the game keeps a best. A board writes it once it stops changing.
    context.save.put(this.isArcade ? SAVE.bestArcade : SAVE.bestClassic, this.score);

    if (this.isArcade ? this.arcade.hasCrashed : this.classic.hasCrashed) {
      this.isNewBest = this.score > this.best;
      this.readBests(context);
      context.sound.play(CRASH_TUNE);
      context.lose();
      this.show('crash');
    }
  }

  private updateCrash(input: Input, context: Context): void {
    const isOver = this.ticks === (this.isArcade ? ARCADE_CRASH_TICKS : CLASSIC_CRASH_TICKS);
    const canSkip = !this.isArcade || this.ticks > ARCADE_GRACE_TICKS;
    if (!isOver && !(canSkip && input.anyButtonPressed())) return;
    if (this.isNewBest) context.sound.play(BEST_TUNE);
    this.scroll = 0;
    this.show('result');
  }

  private updateResult(input: Input, context: Context): void {
    if (!this.isArcade && this.ticks === TICKS_PER_CHARACTER) {
      this.ticks = 0;
      this.scroll = this.scroll + 1 < this.view.offerLength ? this.scroll + 1 : 0;
    }
    // In Classic any key retries, but a player who only tilts has no End and needs a way back.
    if (input.pressed('left') && (this.isArcade || !input.usesButtons)) this.show('title');
    else if (asksForRun(input, context)) this.startRun(context);
  }

  private startRun(context: Context): void {
    if (this.isArcade) this.arcade.restart();
    else this.classic.restart();
    this.holdsA = true;
    context.score = 0;
    context.startPlay();
    this.show('play');
  }

  private readBests(context: Context): void {
    this.bestArcade = context.save.get(SAVE.bestArcade);
    this.bestClassic = context.save.get(SAVE.bestClassic);
  }

  private show(scene: Scene): void {
    this.scene = scene;
    this.ticks = 0;
  }
}

/** Any key does, but Pause never starts play. */
function asksForRun(input: Input, context: Context): boolean {
  return input.anyPressed() && (context.pauseSkipsCards || !input.pressed('pause'));
}

function otherMove(input: Input): Move {
  // A tilt to the right starts the run and may linger, so only a real key makes the short jump.
  if (input.usesButtons && (input.held('b') || input.held('right'))) return 'short';
  return input.held('down') ? 'duck' : 'run';
}
