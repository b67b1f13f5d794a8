import type { u8, u32 } from './numbers.ts';
import { Random } from './random.ts';
import { Save } from './save.ts';
import { Sound } from './sound.ts';

/** How a game stands, as it last reported. */
export type Outcome = 'playing' | 'won' | 'lost';

/** Everything beyond input that `start` and `update` can use. */
export class Context {
  /** Random whole numbers. On a board they cost less than `Math.random`. */
  readonly random = new Random();
  /** The speaker, or a board's buzzer. */
  readonly sound = new Sound();
  /** The numbers that the `save` of `defineGame` describes. */
  readonly save: Save;
  /** The seed of `random`. It is 0 on a board, which has no clock; the numbers then depend on the save and on when play begins. */
  readonly seed: u32;
  /** Whether `exit` leads back to a menu of games. */
  readonly hasLauncher: boolean;
  /** What hosts report and announce as the score. Keep it up to date. */
  score = 0;
  /** @internal */
  outcome: Outcome = 'playing';
  /** @internal */
  inPlay = true;
  /** @internal Lets Pause work outside play, on cards that would lead into play by themselves. */
  canPauseCards = false;
  /** @internal Set for replays of the first release, in which Pause outside play was a key like any other. */
  pauseSkipsCards = false;
  /** @internal */
  wantsExit = false;
  /** @internal The place on the shelf to open on exit. The launcher has place 0. */
  nextPlace: u8 = 0;
  /** @internal The place that was open before this one. */
  previousPlace: u8 = 0;

  /** @internal */
  constructor(seed: number, saveLength: number, hasLauncher: boolean) {
    this.seed = seed;
    this.save = new Save(saveLength);
    this.hasLauncher = hasLauncher;
  }

  /** @internal */
  get canPause(): boolean {
    return this.inPlay || (this.canPauseCards && !this.pauseSkipsCards);
  }

  /** Says that play begins or goes on. Only play can be paused. A game is in play from its start unless it says otherwise. */
  startPlay(): void {
    this.inPlay = true;
    this.outcome = 'playing';
  }

  /** Says that a title, a menu or a card is showing. */
  stopPlay(): void {
    this.inPlay = false;
  }

  /** Reports a win and stops play. `update` and `draw` go on being called. */
  win(): void {
    this.inPlay = false;
    this.outcome = 'won';
  }

  /** Reports a loss and stops play. `update` and `draw` go on being called. */
  lose(): void {
    this.inPlay = false;
    this.outcome = 'lost';
  }

  /** Leaves the game after this tick: for the launcher, or as the host sees fit. */
  exit(): void {
    this.wantsExit = true;
  }
}
