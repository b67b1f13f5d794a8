import type { InputFrame } from '../../runtime/input-frame.ts';
import { InputLog } from '../../runtime/input-log.ts';
import type { Replay } from '../../runtime/replay.ts';
import type { Session } from '../../runtime/session.ts';

/** Who gives a run its input: the person, the game's bot or a replay. */
export type Driver = 'person' | 'bot' | 'replay';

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

  toReplay(): Replay {
    return this.source ?? { setup: this.session.setup, input: this.log };
  }
}
