// Replays the traces of both snakes through the whole games: from the title, with buttons, a tick at a time. Only the
// random numbers are replaced, by ones that put the food where the trace has it.
import * as z from 'zod/mini';
import consoleSnake from '../../src/games/console-snake/game.ts';
import type { ConsoleSnake } from '../../src/games/console-snake/state.ts';
import snake from '../../src/games/snake/game.ts';
import { HEADINGS, type Snake, type StepResult } from '../../src/games/snake/rules.ts';
import type { Button, Direction, GameDefinition } from '../../src/kit/index.ts';
import { inputFrom } from '../../src/runtime/input-frame.ts';
import { Session } from '../../src/runtime/session.ts';
import { type ConformanceCase, expectSame, readTraces } from './case.ts';

const TRACE = z.object({
  name: z.string(),
  quirks: z.array(z.string()),
  foods: z.array(z.tuple([z.int(), z.int()])),
  keys: z.array(z.object({ press: z.array(z.enum(['up', 'down', 'left', 'right'])), steps: z.int() })),
  after: z.array(z.array(z.nullable(z.number()))),
  outcome: z.enum(['wall', 'self', 'win', 'none']),
  outcomeStep: z.nullable(z.int()),
});
const FILE = z.object({ afterColumns: z.array(z.string()), cases: z.array(TRACE) });

type Trace = z.infer<typeof TRACE>;
type Row = Readonly<Record<string, number | null>>;

interface Original {
  readonly definition: GameDefinition;
  /** The x and y that the traces give to the first playable cell. */
  readonly origin: number;
  /** What length, score and the like must be after a step, counted from 0. */
  figures(rows: readonly Row[], step: number, isFatal: boolean): Row;
}

const ORIGINALS: readonly Original[] = [
  {
    definition: snake,
    origin: 1,
    // The original counts a meal a step late. After the last row, a meal that it has yet to count is under its head.
    figures(rows, step, isFatal) {
      const row = rows[step + 1] ?? rows[step];
      const uncounted = Number(
        step === rows.length - 1 && !isFatal && row.headX === row.foodX && row.headY === row.foodY,
      );
      return { length: Number(row.length) + uncounted, score: Number(row.score) + uncounted };
    },
  },
  {
    definition: consoleSnake,
    origin: 3,
    figures: (rows, step) => ({ length: rows[step].length, score: rows[step].score, pauseMs: rows[step].pauseMs }),
  },
];

const MOST_TICKS_A_STEP = 120;

export function snakeCases(directory: string): ConformanceCase[] {
  return ORIGINALS.flatMap((original) => {
    const { id } = original.definition;
    const { afterColumns = [], cases = [] } = readTraces(directory, `${id}.json`, FILE) ?? {};
    return cases.map((trace) => ({
      name: `${id}: ${trace.name}`,
      quirks: trace.quirks,
      check() {
        const rows = trace.after.map((row) => Object.fromEntries(afterColumns.map((name, at) => [name, row[at]])));
        compare(original, trace, rows);
      },
    }));
  });
}

function compare({ definition, origin, figures }: Original, trace: Trace, rows: readonly Row[]): void {
  const foods = trace.foods.map(([x, y]): [number, number] => [x - origin, y - origin]);
  const player = new Player(definition, foods);
  const { snake: body, session } = player;
  const presses = trace.keys.flatMap(({ press, steps }) => Array.from({ length: steps }, () => press));
  let outcome: Trace['outcome'] = 'none';
  let step = 0;
  for (; outcome === 'none' && step < presses.length; step++) {
    const result = player.step(presses[step]);
    const isFatal = result === 'wall' || result === 'self';
    if (session.context.outcome === 'won') outcome = 'win';
    else if (isFatal && session.context.outcome === 'lost') outcome = result;
    if (step >= rows.length) throw new Error(`the game reaches step ${step + 1}, but the trace has no row for it`);

    const head = isFatal ? {} : { headX: rows[step].headX, headY: rows[step].headY };
    const ours: Row = {
      headX: body.headX + origin,
      headY: body.headY + origin,
      length: body.length,
      score: session.context.score,
      pauseMs: (session.game as ConsoleSnake).stepMs,
    };
    for (const [name, value] of Object.entries({ ...head, ...figures(rows, step, isFatal) })) {
      expectSame(`${name} after step ${step + 1}`, ours[name], value);
    }
  }
  expectSame('the outcome', outcome, trace.outcome);
  expectSame('the step of the outcome', outcome === 'none' ? null : step, trace.outcomeStep);
  expectSame('the number of steps', step, rows.length);
}

class Player {
  readonly session: Session;
  readonly snake: Snake;
  private readonly results: StepResult[] = [];

  constructor(definition: GameDefinition, foods: [number, number][]) {
    this.session = new Session({ games: [{ definition }], seed: 1 });
    this.snake = (this.session.game as ConsoleSnake).snake;
    this.session.context.random.below = () => this.rankOfNextFree(foods);
    const step = this.snake.step.bind(this.snake);
    this.snake.step = (random) => {
      const result = step(random);
      this.results.push(result);
      return result;
    };
    this.tap('a');
  }

  /** Presses keys and waits for the next step. */
  step(keys: readonly Direction[]): StepResult {
    // At top speed a step may last one tick, which holds one press, so any before the last go straight to the queue.
    for (const key of keys.slice(0, -1)) this.snake.turn(HEADINGS.findIndex(({ button }) => button === key));
    for (const key of keys.slice(-1)) this.tap(key);
    for (let ticks = 0; ticks < MOST_TICKS_A_STEP; ticks++) {
      const result = this.results.shift();
      if (result) return result;
      this.session.tick();
    }
    throw new Error('the snake has stopped');
  }

  private tap(button: Button): void {
    const frame = inputFrom({ buttons: [button] });
    this.session.tick({ ...frame, again: frame.buttons });
  }

  /** How many free cells come before the next candidate that is not on the snake. */
  private rankOfNextFree(foods: [number, number][]): number {
    const { map } = this.snake;
    while (foods.length > 0 && map.get(...foods[0]) !== 0) foods.shift();
    // An original may stop before it draws the food after its last meal.
    const [x, y] = foods.shift() ?? [0, 0];
    let rank = 0;
    for (let cell = 0; cell < y * map.columns + x; cell++) {
      if (map.get(cell % map.columns, Math.trunc(cell / map.columns)) === 0) rank++;
    }
    return rank;
  }
}
