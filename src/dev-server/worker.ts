// The process in which `oledcade dev` builds the game for an Uno. It answers each request with its findings.
import { checkGame } from '../authoring/check.ts';
import { loadGame } from '../authoring/load.ts';
import { inScratchFolder } from '../authoring/scratch.ts';
import { timeGame } from '../authoring/time-game.ts';
import { planFirmware } from '../boards/plan.ts';
import { METER_RUN } from '../boards/timed-run.ts';
import { UNO } from '../boards/uno/board.ts';
import { problemsOf } from './build.ts';
import type { CheckRequest } from './checker.ts';
import { type Findings, findingsOf, fitOfRefused, TEXT_GAME } from './findings.ts';

async function examine({ file, language, compiler }: CheckRequest): Promise<Findings> {
  try {
    const definition = await loadGame(file);
    if (definition.kind === 'text') return TEXT_GAME;
    const request = { games: [{ definition, file }], language };
    return await inScratchFolder(async (folder) => {
      const report = await checkGame(UNO, request, { compiler }, folder);
      const { boardProblems, fit } = findingsOf(planFirmware(UNO, request), report);
      const frames = report.built && (await timeGame(UNO, report.built, METER_RUN));
      return { boardProblems, fit: fit && { ...fit, frames } };
    });
  } catch (error) {
    return { boardProblems: problemsOf(error), fit: fitOfRefused(error) };
  }
}

process.on('message', async (request: CheckRequest) => process.send?.(await examine(request)));
// A timer in a game's set-up code must not keep this process alive without its server.
process.on('disconnect', () => process.exit());
