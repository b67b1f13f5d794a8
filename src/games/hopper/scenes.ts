// The flow of the game: the title, play, a tumble, the arrival at a burrow, that level's card, and the ending.
import {
  type Context,
  type Game,
  type Input,
  Menu,
  type Screen,
  type Sound,
  saveFields,
  type u8,
  type u16,
} from '../../kit/index.ts';
import type { Moves } from './hero.ts';
import { COURSES } from './levels.ts';
import {
  CARROT_SOUND,
  FANFARE,
  FLAG_SOUND,
  HOME_SOUND,
  HURT_SOUND,
  JUMP_SOUND,
  SPRING_SOUND,
  STOMP_SOUND,
} from './sounds.ts';
import { type Happening, Stage } from './stage.ts';
import type { HopperView } from './view.ts';

/** Room for more levels than there are, so that new ones move no saved number. */
const SAVED_LEVELS = 8;
/** Times are in tenths of a second. */
export const SAVE = saveFields({
  times: { keep: 'lowest', count: SAVED_LEVELS },
  carrots: { keep: 'highest', count: SAVED_LEVELS },
});

const TICKS_A_TENTH = 6;
const LONGEST_TIME = 9999;
const TUMBLE_TICKS = 40;
const ARRIVAL_TICKS = 50;
/** A card takes no presses at first, so that it is not skipped by mistake. */
export const CARD_TICKS = 20;

export class Hopper implements Game {
  readonly stage = new Stage();
  readonly menu = new Menu();
  scene: 'title' | 'play' | 'tumble' | 'arrival' | 'card' | 'ending' = 'title';
  level: u8 = 0;
  openLevels: u8 = 1;
  time: u16 = 0;
  bestTime: u16 = 0;
  mostCarrots: u16 = 0;
  isNewBest = false;
  /** The best times and the most carrots of all levels, added up. */
  totalTime: u16 = 0;
  totalCarrots: u16 = 0;
  /** Since the scene began. It stops at 255. */
  sceneTicks: u8 = 0;
  /** Runs the animations, and wraps round. */
  clock: u8 = 0;
  private ticksOfTenth: u8 = 0;
  private readonly moves: Moves = { direction: 0, holdsJump: false, pressesJump: false };

  constructor(readonly view: HopperView) {}

  get isLastLevel(): boolean {
    return this.level === COURSES.length - 1;
  }

  start(context: Context): void {
    context.stopPlay();
    this.readProgress(context);
    this.choose(this.openLevels - 1, context);
  }

  update(input: Input, context: Context): void {
    this.clock = (this.clock + 1) & 255;
    this.sceneTicks = Math.min(this.sceneTicks + 1, 255);
    if (this.scene === 'title') this.updateTitle(input, context);
    else if (input.pressed('end')) this.showTitle(context);
    else if (this.scene === 'card' || this.scene === 'ending') this.updateCard(input, context);
    else if (this.scene !== 'arrival') this.updatePlay(input, context);
    else if (this.sceneTicks === ARRIVAL_TICKS) this.show('card');
  }

  draw(screen: Screen): void {
    this.view.draw(screen, this);
  }

  /** A level opens when the one before it has a time. */
  private readProgress({ save }: Context): void {
    this.totalTime = 0;
    this.totalCarrots = 0;
    for (let level: u8 = 0; level < COURSES.length; level++) {
      const time = save.get(SAVE.times, level);
      if (time > 0) this.openLevels = Math.min(level + 2, COURSES.length);
      this.totalTime = Math.min(this.totalTime + time, 65535);
      this.totalCarrots = Math.min(this.totalCarrots + save.get(SAVE.carrots, level), 65535);
    }
  }

  private choose(level: u8, { save }: Context): void {
    this.level = level;
    this.menu.index = level;
    this.bestTime = save.get(SAVE.times, level);
    this.mostCarrots = save.get(SAVE.carrots, level);
  }

  private show(scene: Hopper['scene']): void {
    this.scene = scene;
    this.sceneTicks = 0;
  }

  private showTitle(context: Context): void {
    context.stopPlay();
    context.sound.stop();
    this.choose(this.level, context);
    this.show('title');
  }

  private updateTitle(input: Input, context: Context): void {
    const action = this.menu.update(input, context.sound, this.openLevels);
    this.choose(this.menu.index, context);
    if (input.pressed('end') || (action === 'back' && context.hasLauncher)) context.exit();
    if (action !== 'confirm') return;
    context.score = 0;
    this.begin(context);
  }

  private begin(context: Context): void {
    this.stage.begin(COURSES[this.level]);
    this.time = 0;
    this.ticksOfTenth = 0;
    this.show('play');
    context.startPlay();
    context.sound.music(this.stage.course.music);
  }

  private updatePlay(input: Input, context: Context): void {
    this.ticksOfTenth = (this.ticksOfTenth + 1) % TICKS_A_TENTH;
    if (this.ticksOfTenth === 0) this.time = Math.min(this.time + 1, LONGEST_TIME);
    if (this.scene === 'tumble') {
      if (this.sceneTicks < TUMBLE_TICKS) return;
      this.stage.retry();
      this.show('play');
      return;
    }

    const { moves, stage } = this;
    moves.direction = Number(input.held('right')) - Number(input.held('left'));
    moves.holdsJump = input.held('a') || input.held('up');
    moves.pressesJump = input.pressed('a') || input.pressed('up');
    const carrotsBefore = stage.carrots;
    const happening = stage.update(moves);
    context.score += stage.carrots - carrotsBefore;
    if (happening === 'hurt') this.show('tumble');
    if (happening === 'home') this.finish(context);
    playSoundOf(happening, context.sound);
  }

  private finish(context: Context): void {
    this.isNewBest = context.save.put(SAVE.times, this.time, this.level);
    context.save.put(SAVE.carrots, this.stage.carrots, this.level);
    this.readProgress(context);
    this.choose(this.level, context);
    this.show('arrival');
    context.sound.stop();
    if (this.isLastLevel) context.win();
    else context.stopPlay();
  }

  private updateCard(input: Input, context: Context): void {
    if (this.sceneTicks < CARD_TICKS) return;
    const action = this.menu.update(input, context.sound, 1);
    if (action === 'confirm' && !this.isLastLevel) {
      this.choose(this.level + 1, context);
      this.begin(context);
    } else if (action === 'confirm' && this.scene === 'card') {
      this.show('ending');
      context.sound.play(FANFARE);
    } else if (action === 'confirm' || action === 'back') {
      this.showTitle(context);
    }
  }
}

function playSoundOf(happening: Happening, sound: Sound): void {
  if (happening === 'jump') sound.play(JUMP_SOUND);
  if (happening === 'carrot') sound.play(CARROT_SOUND);
  if (happening === 'stomp') sound.play(STOMP_SOUND);
  if (happening === 'spring') sound.play(SPRING_SOUND);
  if (happening === 'flag') sound.play(FLAG_SOUND);
  if (happening === 'hurt') sound.play(HURT_SOUND);
  if (happening === 'home') sound.play(HOME_SOUND);
}
