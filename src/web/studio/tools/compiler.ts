// The compiler, as the studio asks it. It runs a game's set-up, so an author's files reach it only in the sandbox.
import { atBiggestPart, reportOn } from '../../../authoring/game-report.ts';
import { ownersInMap } from '../../../boards/code-owners.ts';
import { type FirmwareGame, planFirmware } from '../../../boards/plan.ts';
import { METER_RUN, timeImage } from '../../../boards/timed-run.ts';
import { UNO_MODEL } from '../../../boards/uno/model.ts';
import { CompileError } from '../../../compiler/diagnostics.ts';
import { MESSAGES } from '../../../compiler/messages.ts';
import type { VirtualFiles } from '../../../compiler/program.ts';
import { type Findings, findingsOf, fitOfRefused, refusalsIn, TEXT_GAME } from '../../../dev-server/findings.ts';
import { EEPROM_BYTES } from '../../../emulator/eeprom.ts';
import { VirtualUno } from '../../../emulator/uno.ts';
import type { Rig } from '../../../emulator/virtual-board.ts';
import type { Language } from '../../../kit/words.ts';
import type { FrameCosts } from '../../dev/protocol.ts';
import type { Answer, Order } from '../../on-board/protocol.ts';
import { type Files, FOLDER, MAIN_FILE } from '../project/project.ts';
import { evaluated, placeOfThrown } from '../sandbox/evaluated.ts';
import { linkGame } from '../sandbox/linker.ts';
import { buildOrder, builtInGame, imageFor, refusalOf } from './firmware.ts';
import { buildModules } from './modules.ts';

const GAME_FILE = FOLDER + MAIN_FILE;

export class Compiler {
  /** Builds the game's image for an Uno, and says how it fits there or what keeps it off. */
  examine(files: Files, language: Language): Findings {
    try {
      const game = gameOf(files);
      if (game.definition.kind === 'text') return TEXT_GAME;
      const plan = planFirmware(UNO_MODEL, { games: [game], language });
      const built = imageFor('uno', plan, inFolder(files));
      return findingsOf(plan, reportOn(built, GAME_FILE, built.memory), inFolder(files));
    } catch (thrown) {
      const error = atBiggestPart(thrown, GAME_FILE);
      return {
        boardProblems: refusalsIn(error instanceof Error ? error : new Error(String(error))),
        fit: fitOfRefused(error),
      };
    }
  }

  /** Times the frames of a game that `examine` has found to fit, on an emulated Uno. */
  time(files: Files, language: Language): Promise<FrameCosts | undefined> {
    const plan = planFirmware(UNO_MODEL, { games: [gameOf(files)], language });
    const built = imageFor('uno', plan, inFolder(files));
    const { bytes, codeMap } = built.image;
    const start = (rig: Rig): VirtualUno => new VirtualUno(bytes, rig);
    return timeImage({ plan, owners: ownersInMap(codeMap, built), storageBytes: EEPROM_BYTES, start }, METER_RUN);
  }

  /** Builds an image to upload or to download, or says why there is none. */
  async build(order: Order): Promise<Answer> {
    const { content } = order;
    try {
      if ('games' in content) return await buildOrder(order, content.games.map(builtInGame), {});
      return await buildOrder(order, [gameOf(content.files)], inFolder(content.files));
    } catch (error) {
      return refusalOf(error);
    }
  }
}

function gameOf(files: Files): FirmwareGame {
  const build = buildModules(files);
  try {
    return { definition: linkGame(evaluated(build)), file: GAME_FILE };
  } catch (error) {
    const place = placeOfThrown(error, build, files);
    if (!place || !(error instanceof Error)) throw error;
    throw new CompileError([{ ...place, ...MESSAGES.setUpFailed(error.message.split('\n')[0]) }]);
  }
}

function inFolder(files: Files): VirtualFiles {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [FOLDER + name, text]));
}
