// What happens in a tick, on every target alike: input, pause, the game's update, and moving between games.
import { beginChance } from './chance.ts';
import type { Context } from './context.ts';
import { buttonBit, Input } from './input.ts';
import type { Tilt, u8, u32 } from './numbers.ts';
import type { Screen } from './screen.ts';
import type { Language } from './words.ts';

/** The games that a machine can run, of which one is open at a time. With several, place 0 holds the launcher. */
export interface Shelf {
  /** Puts a game in the state that its `create` gave, and fills the context's save with its numbers. */
  open(place: u8, context: Context): void;
  start(context: Context): void;
  update(input: Input, context: Context): void;
  draw(screen: Screen): void;
}

const PAUSED_TEXT = { en: 'PAUSE', ru: 'ПАУЗА' };
/** Under a line of scores, and above most fields. B moves the label to the foot of the screen and back. */
const PAUSE_LABEL_TOP = 9;
const ENDS_PAUSE = buttonBit('pause') | buttonBit('a') | buttonBit('end');
/** Holding End for a second leaves any game, even one that never reads it. */
const TICKS_TO_FORCE_EXIT = 60;

export class Machine {
  readonly input = new Input();
  readonly context: Context;
  place: u8 = 0;
  paused = false;
  /** True after the tick on which a game without a launcher left. It has then begun anew. */
  hasExited = false;
  private readonly shelf: Shelf;
  private readonly pausedText: string;
  private isLabelLow = false;
  private endHeldTicks: u8 = 0;
  /** Counts the runs of `start` and `update`, for `Math.random`. */
  private moment: u32 = 0;

  constructor(shelf: Shelf, context: Context, language: Language) {
    this.shelf = shelf;
    this.context = context;
    this.pausedText = PAUSED_TEXT[language];
  }

  boot(): void {
    this.context.random.seed(this.context.seed);
    this.open(0);
  }

  tick(buttons: u8, again: u8, tiltX: Tilt, tiltY: Tilt): void {
    const input = this.input;
    const context = this.context;
    input.feed(buttons, again, tiltX, tiltY);
    context.sound.tick(this.paused);
    // Without a seed, chance comes from how long the player lingers and how their hands shake.
    if (context.seed === 0 && !context.inPlay) context.random.stir((tiltX ^ tiltY) & 0xff);
    if (this.letsGameRun()) {
      this.nextMoment();
      this.shelf.update(input, context);
    }

    if (!input.held('end')) this.endHeldTicks = 0;
    else if (this.endHeldTicks <= TICKS_TO_FORCE_EXIT) this.endHeldTicks++;
    const isLeaving = context.wantsExit || this.endHeldTicks === TICKS_TO_FORCE_EXIT;
    this.hasExited = isLeaving && !context.hasLauncher;
    if (isLeaving) this.open(context.nextPlace);
  }

  draw(screen: Screen): void {
    this.repeatChance();
    this.shelf.draw(screen);
    if (!this.paused) return;
    const top = this.isLabelLow ? screen.height - 11 : PAUSE_LABEL_TOP;
    screen.reset();
    screen.fillRect(48, top, 33, 9);
    screen.text(this.pausedText, 64, top, 'center', 'small', 'black');
  }

  /** Between two ticks, `Math.random` gives the same numbers after each call of this. */
  repeatChance(): void {
    beginChance(this.context.random.state, ~this.moment >>> 0);
  }

  /** The press that pauses or resumes never reaches the game. End does, so that it works during a pause too. */
  private letsGameRun(): boolean {
    const input = this.input;
    if (this.paused) {
      if (input.pressedAnyOf(ENDS_PAUSE)) this.paused = false;
      if (input.pressed('b')) this.isLabelLow = !this.isLabelLow;
      return input.pressed('end');
    }
    this.paused = this.context.canPause && input.pressed('pause');
    return !this.paused;
  }

  private open(place: u8): void {
    const context = this.context;
    context.previousPlace = this.place;
    context.nextPlace = 0;
    context.wantsExit = false;
    context.canPauseCards = false;
    context.score = 0;
    context.startPlay();
    context.sound.stopMusic();
    this.place = place;
    this.paused = false;
    this.shelf.open(place, context);
    if (context.seed === 0) {
      // Skipping zeros keeps the result the same however much spare room the record has.
      for (const value of context.save.values) if (value !== 0) context.random.stir(value);
    }
    this.nextMoment();
    this.shelf.start(context);
  }

  private nextMoment(): void {
    this.moment = (this.moment + 1) >>> 0;
    beginChance(this.context.random.state, this.moment);
  }
}
