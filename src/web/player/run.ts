import { buttonBit } from '../../kit/input.ts';
import { type InputFrame, NO_INPUT } from '../../runtime/input-frame.ts';
import { InputLog } from '../../runtime/input-log.ts';
import type { Replay } from '../../runtime/replay.ts';
import type { Session } from '../../runtime/session.ts';

/** Who gives a run its input: the person, the game's bot or a replay. */
export type Driver = 'person' | 'bot' | 'replay';

const PAUSE_PRESS: InputFrame = { ...NO_INPUT, buttons: buttonBit('pause'), again: buttonBit('pause') };
/** Steep enough to work a menu. */
const MENU_TILT = 300;

/** One session from its first tick, with its source of input and the record of that input. */
export class Run {
  /** Every tick so far, until the log is full. */
  readonly log = new InputLog();
  /** True once a replay has no more input. */
  isOver = false;

  private constructor(
    readonly driver: Driver,
    readonly session: Session,
    private readonly nextInput: () => InputFrame | undefined,
    /** The replay that drives the run. */
    readonly source?: Replay,
  ) {}

  static byPerson(session: Session, read: () => InputFrame): Run {
    return new Run('person', session, read);
  }

  static byBot(session: Session): Run {
    return new Run('bot', session, () => session.botInput());
  }

  static byReplay(session: Session, replay: Replay): Run {
    const frames = replay.input[Symbol.iterator]();
    return new Run('replay', session, () => frames.next().value, replay);
  }

  /** Runs a tick, and says whether there was input for one. */
  tick(input = this.nextInput()): boolean {
    this.isOver = input === undefined;
    if (input === undefined) return false;
    // Logged first, so that the replay of a game that throws shows the fault too.
    if (!this.log.isFull) this.log.add(input);
    this.session.tick(input);
    return true;
  }

  get isInPlay(): boolean {
    return this.session.context.inPlay && !this.session.machine.paused;
  }

  /** The pause goes in as a press, so that it waits for the person and is part of the replay. */
  pauseGame(): void {
    const { machine, context } = this.session;
    if (machine.paused || !context.canPause || context.outcome !== 'playing') return;
    this.tick(PAUSE_PRESS);
    this.tick(NO_INPUT);
  }

  /** Opens a game from a launcher that has just begun. It tilts, since a button would switch tilt off in menus. */
  openFromLauncher(place: number): void {
    for (let line = 1; line <= place; line++) {
      this.tick({ ...NO_INPUT, [line < place ? 'tiltY' : 'tiltX']: MENU_TILT });
      this.tick(NO_INPUT);
    }
  }

  toReplay(): Replay {
    return this.source ?? { setup: this.session.setup, input: this.log };
  }
}
