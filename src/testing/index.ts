// What `import ... from 'oledcade/testing'` gives a test.
import type { Outcome } from '../kit/context.ts';
import type {
  Controls,
  GameDefinition,
  PixelGameDefinition,
  Rows,
  Rules,
  Setup,
  TextGameDefinition,
} from '../kit/game.ts';
import { type Button, buttonBit } from '../kit/input.ts';
import type { Language } from '../kit/words.ts';
import { frameToText } from '../runtime/frame.ts';
import { type InputFrame, inputFrom } from '../runtime/input-frame.ts';
import { Session } from '../runtime/session.ts';
import { type Area, crop, differenceFrom } from './picture.ts';
import { noteChanges, restoreTopLevel } from './top-level.ts';

export type { Area };

/** How a game begins. */
export interface PlaySettings {
  /** The seed of the random numbers. The default is 1. With 0 the game behaves as on a board. */
  readonly seed?: number;
  readonly language?: Language;
  readonly rows?: Rows;
  /** Values for the game's options, by name. */
  readonly options?: Readonly<Record<string, string | number | boolean>>;
  /** The numbers of each field of the game's save, by name. */
  readonly save?: Readonly<Record<string, readonly number[]>>;
}

/** A game under test. Every tick runs `update` and then `draw`. */
export class Run<State> {
  private readonly session: Session;

  /** @internal */
  constructor(session: Session) {
    this.session = session;
  }

  /** What the game's `create` returned. A test may read it and change it. */
  get game(): State {
    return this.session.game as State;
  }

  /** How many ticks have run. */
  get ticks(): number {
    return this.session.ticks;
  }

  /** What the game has put in `context.score`. */
  get score(): number {
    return this.session.context.score;
  }

  /** 'won' after `context.win()`, 'lost' after `context.lose()`, and otherwise 'playing'. */
  get outcome(): Outcome {
    return this.session.context.outcome;
  }

  /** Runs ticks, 60 to a second, with these buttons and this tilt or with no input. */
  tick(ticks = 1, controls: Controls = {}): this {
    const input = checkedInput(controls);
    asPlay(() => {
      for (let count = checkedCount(ticks); count > 0; count--) this.step(input);
    });
    return this;
  }

  /** Runs ticks with one or more buttons down. */
  hold(buttons: Button | readonly Button[], ticks: number): this {
    return this.tick(ticks, { buttons: [buttons].flat() });
  }

  /** Presses each button in turn, afresh and for one tick. */
  press(...buttons: Button[]): this {
    for (const button of buttons) {
      const input = checkedInput({ buttons: [button] });
      asPlay(() => this.step({ ...input, again: input.buttons }));
    }
    return this;
  }

  /** Lets the game's bot play for so many ticks, or until it wins or loses. */
  bot(ticks: number): this {
    const { session } = this;
    if (!session.definition.bot) throw new Error(`${session.definition.id} has no bot.`);
    asPlay(() => {
      for (let count = checkedCount(ticks); count > 0; count--) {
        const wasPlaying = this.outcome === 'playing';
        this.step(session.botInput());
        if (wasPlaying && this.outcome !== 'playing') break;
      }
    });
    return this;
  }

  /** The screen, or a part of it, as lines of `#` and `.`. For a text game it is the field, with the panels under it. */
  picture(area?: Area): string {
    const screen = frameToText(asPlay(() => this.session.draw()));
    return area ? crop(screen, area) : screen;
  }

  /**
   * Throws, and shows both pictures, unless the screen has this ASCII art with its top left corner at (x, y).
   * `#` is lit, `.` is dark and `?` is either. Indentation and blank lines are ignored.
   */
  expectPicture(art: string, { x = 0, y = 0 }: Pick<Area, 'x' | 'y'> = {}): this {
    const difference = differenceFrom(this.picture(), art, x, y);
    if (difference) throw new Error(`After ${this.ticks} ticks ${difference}`);
    return this;
  }

  private step(input: InputFrame): void {
    this.session.tick(input);
    this.session.draw();
  }
}

/** Creates a game and runs its `start`. Under `oledcade test` this is a checked run. */
export function play<State extends Rules>(
  definition: (PixelGameDefinition | TextGameDefinition) & { create(...setup: never): State },
  { seed = 1, language, rows, options, save }: PlaySettings = {},
): Run<State> {
  let hasLaunched = false;
  const create = (setup: Setup): Rules => {
    // A game that exits is launched again in the middle of a call.
    if (hasLaunched) noteChanges();
    hasLaunched = true;
    restoreTopLevel();
    return (definition as GameDefinition).create(setup);
  };
  const games = [{ definition: { ...definition, create } as GameDefinition, options, save }];
  return new Run(asPlay(() => new Session({ games, seed, language, rows })));
}

/** What the work changes at the top level of the game's modules is put back at the next launch. */
function asPlay<Result>(work: () => Result): Result {
  try {
    return work();
  } finally {
    noteChanges();
  }
}

function checkedCount(ticks: number): number {
  if (Number.isInteger(ticks) && ticks >= 0) return ticks;
  throw new RangeError(`A number of ticks is whole and not negative, but this is ${ticks}.`);
}

function checkedInput(controls: Controls): InputFrame {
  const unknown = controls.buttons?.find((button) => buttonBit(button) === undefined);
  if (unknown !== undefined)
    throw new RangeError(`There is no button "${unknown}". Use up, down, left, right, a, b, pause or end.`);
  return inputFrom(controls);
}
