import type { InputFrame } from '../../runtime/input-frame.ts';
import { InputLog } from '../../runtime/input-log.ts';
import type { Replay } from '../../runtime/replay.ts';
import { type SaveListener, Session, type SessionSetup } from '../../runtime/session.ts';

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

  static byPerson(setup: SessionSetup, read: () => InputFrame, onSave?: SaveListener): Run {
    return new Run('person', new Session(setup, onSave), read);
  }

  static byBot(setup: SessionSetup): Run {
    const session = new Session(setup);
    return new Run('bot', session, () => session.botInput());
  }

  static byReplay(replay: Replay): Run {
    const frames = replay.input[Symbol.iterator]();
    return new Run('replay', new Session(replay.setup), () => frames.next().value, replay);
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
