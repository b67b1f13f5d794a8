// The flow of the game: the title, play, a tumble, and the card at the end of a level.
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
  FLAG_SOUND,
  HOME_SOUND,
  HURT_SOUND,
  JUMP_SOUND,
  MUSIC,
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
/** A card takes no presses at first, as the player is still running. */
export const CARD_TICKS = 40;

export class Hopper implements Game {
  readonly stage = new Stage();
  readonly menu = new Menu();
  scene: 'title' | 'play' | 'tumble' | 'card' = 'title';
  level: u8 = 0;
  time: u16 = 0;
  bestTime: u16 = 0;
  mostCarrots: u16 = 0;
  isNewBest = false;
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
    this.choose(this.openLevels(context) - 1, context);
  }

  update(input: Input, context: Context): void {
    this.clock = (this.clock + 1) & 255;
    this.sceneTicks = Math.min(this.sceneTicks + 1, 255);
    if (this.scene === 'title') this.updateTitle(input, context);
    else if (input.pressed('end')) this.showTitle(context);
    else if (this.scene === 'card') this.updateCard(input, context);
    else this.updatePlay(input, context);
  }

  draw(screen: Screen): void {
    this.view.draw(screen, this);
  }

  /** A level opens when the one before it has a time. */
  private openLevels({ save }: Context): u8 {
    let count: u8 = 1;
    while (count < COURSES.length && save.get(SAVE.times, count - 1) > 0) count++;
    return count;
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
    const action = this.menu.update(input, context.sound, this.openLevels(context));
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
    context.sound.music(MUSIC[this.level % MUSIC.length]);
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
    this.choose(this.level, context);
    this.show('card');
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
