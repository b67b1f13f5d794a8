// Builds what "Put it on my board" orders, just as `oledcade build --compiler builtin` does.
import { HOST } from '#host';
import { ARDUBOY_MODEL } from '../../../boards/arduboy/model.ts';
import { aboutGames } from '../../../boards/arduboy/package-writer.ts';
import { buildImage } from '../../../boards/avr/image.ts';
import { firmwareEntry } from '../../../boards/entry.ts';
import { buildWithLevels, TooManyLevels } from '../../../boards/level-room.ts';
import { type FirmwareGame, type FirmwarePlan, type FirmwareRequest, planFirmware } from '../../../boards/plan.ts';
import { TooLarge } from '../../../boards/translation.ts';
import { NANO_MODEL, UNO_MODEL } from '../../../boards/uno/model.ts';
import { ATMEGA32U4, ATMEGA328P } from '../../../compiler/avr/chips.ts';
import type { VirtualFiles } from '../../../compiler/program.ts';
import { refusalsIn } from '../../../dev-server/findings.ts';
import { LIBRARY } from '../../../games/index.ts';
import { inLanguage } from '../../../kit/words.ts';
import { UserError } from '../../../runtime/errors.ts';
import type { Answer, BoardId, BuiltInGame, Order } from '../../on-board/protocol.ts';

const TARGETS = {
  uno: { model: UNO_MODEL, chip: ATMEGA328P },
  nano: { model: NANO_MODEL, chip: ATMEGA328P },
  arduboy: { model: ARDUBOY_MODEL, chip: ATMEGA32U4 },
};

let last: { readonly key: string; readonly built: ReturnType<typeof buildImage> } | undefined;

/** The meter has usually just built the very image that is asked for. */
export function imageFor(board: BoardId, plan: FirmwarePlan, files: VirtualFiles): ReturnType<typeof buildImage> {
  const { model, chip } = TARGETS[board];
  const key = JSON.stringify([board, firmwareEntry(plan), files]);
  if (last?.key !== key) last = { key, built: buildImage(model, chip, plan, files) };
  return last.built;
}

export function builtInGame({ id, options, levels }: BuiltInGame): FirmwareGame {
  const game = LIBRARY.games.find((each) => each.id === id);
  if (!game) throw new UserError(`There is no game ${id}.`);
  const withLevels = levels !== undefined && game.kind === 'pixels' ? game.levels?.load(levels) : undefined;
  return { definition: withLevels ?? game, options, file: `${HOST.packageRoot}/src/games/${id}/game.ts` };
}

/** Throws what `refusalOf` takes. */
export async function buildOrder(order: Order, games: readonly FirmwareGame[], files: VirtualFiles): Promise<Answer> {
  const { model } = TARGETS[order.board];
  const request = { ...order, games };
  if (games.some(({ definition }) => definition.kind === 'text')) return { kind: 'textGame' };
  try {
    planFirmware(model, request);
  } catch (error) {
    if (error instanceof UserError)
      return { kind: 'unsuited', reason: inLanguage(error.words, order.language ?? 'en') };
    throw error;
  }
  const build = async (wanted: FirmwareRequest) => {
    const plan = planFirmware(model, wanted);
    return { ...imageFor(order.board, plan, files), plan };
  };
  const { image, plan } = await buildWithLevels(model, request, build, build);
  const prefersTilt = games.some(({ definition }) => definition.prefersTilt === true);
  return { kind: 'built', hex: image.hex, about: aboutGames(plan), prefersTilt };
}

export function refusalOf(error: unknown): Answer {
  if (error instanceof TooManyLevels) return { kind: 'tooManyLevels', levels: error.levels, fitting: error.fitting };
  if (error instanceof TooLarge) {
    const { memory, needed, limit, parts } = error;
    return { kind: 'tooLarge', memory, needed, limit, parts: parts.map(({ name, bytes }) => ({ name, bytes })) };
  }
  return { kind: 'refused', problems: refusalsIn(error instanceof Error ? error : new Error(String(error))) };
}
