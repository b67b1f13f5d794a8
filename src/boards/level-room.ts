// How many levels of a pack a board has room for. Translating a long pack takes minutes, so it is never tried whole.
import { COLUMNS, type Pack, ROWS } from '../games/maze/formats/level.ts';
import { readMaze, writeMaze } from '../games/maze/formats/maze-format.ts';
import type { LevelSource } from '../kit/game.ts';
import { UserError } from '../runtime/errors.ts';
import type { BoardOutput } from './board.ts';
import type { FirmwareGame, FirmwareRequest } from './plan.ts';
import { type BoardModel, formatBytes, TooLarge } from './translation.ts';

/** No level takes less flash than its walls. */
const WALL_BYTES = (COLUMNS * ROWS) / 8;
/** With its ball, its hole and its best times. A wrong guess only costs another build. */
const USUAL_LEVEL_BYTES = WALL_BYTES + 18;

type Measured = Pick<BoardOutput, 'memory'>;
type Build<Built> = (request: FirmwareRequest) => Promise<Built>;

export class TooManyLevels extends UserError {
  constructor(
    message: string,
    readonly levels: number,
    readonly fitting: number,
  ) {
    super(message);
  }
}

/** Builds a request. When its pack is too long, it uses `tryBuild` on shorter ones and refuses with how many fit. */
export async function buildWithLevels<Built extends Measured>(
  board: BoardModel,
  request: FirmwareRequest,
  build: Build<Built>,
  tryBuild: Build<Measured>,
): Promise<Built> {
  const text = request.games.map((game) => levelsOf(game)?.text).find(Boolean);
  if (!text || !board.limits) return build(request);
  const [pack, { flash }] = [readMaze(text), board.limits];
  const mostLevels = Math.floor(flash / WALL_BYTES);
  let refusal =
    `This does not fit the ${board.title}: it needs more than ${formatBytes(pack.length * WALL_BYTES)} of flash, ` +
    `and there is room for ${formatBytes(flash)}.`;
  try {
    if (pack.length <= mostLevels) return await build(request);
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    refusal = error.message;
  }
  const flashFor = async (count: number): Promise<number> =>
    (await tryBuild(withPack(request, pack.slice(0, count)))).memory?.flash ?? 0;
  const count = await countThatFit(flashFor, flash, Math.min(pack.length, mostLevels + 1));
  const advice = `Split the pack${request.games.length > 1 ? ', or leave out a game' : ''}.`;
  const message = `${refusal} Of its ${pack.length.toLocaleString('en')} levels, ${count} fit. ${advice}`;
  throw new TooManyLevels(message, pack.length, count);
}

/** `flashFor` builds with so many levels, or throws `TooLarge`. That passes on when not even one level fits. */
async function countThatFit(
  flashFor: (count: number) => Promise<number>,
  limit: number,
  knownTooMany: number,
): Promise<number> {
  let [fitting, tooMany] = [1, knownTooMany];
  let spare = limit - (await flashFor(fitting));
  for (let stepBack = 1; tooMany - fitting > 1 && spare >= WALL_BYTES; ) {
    const guess = Math.min(fitting + Math.floor(spare / USUAL_LEVEL_BYTES), tooMany - stepBack);
    const count = Math.max(guess, fitting + 1);
    try {
      spare = limit - (await flashFor(count));
      [fitting, stepBack] = [count, 1];
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      // A guess is seldom far out, unless it is RAM that is short.
      [tooMany, stepBack] = [count, count === tooMany - stepBack ? stepBack * 2 : 1];
    }
  }
  return fitting;
}

function levelsOf({ definition }: FirmwareGame): LevelSource | undefined {
  return definition.kind === 'pixels' ? definition.levels : undefined;
}

/** The first level to play is left at its default, since the one that was chosen may be cut off. */
function withPack(request: FirmwareRequest, pack: Pack): FirmwareRequest {
  const games = request.games.map((game) => {
    const definition = levelsOf(game)?.load(writeMaze(pack));
    const { level: _, ...options } = game.options ?? {};
    return definition ? { ...game, definition, options } : game;
  });
  return { ...request, games };
}
