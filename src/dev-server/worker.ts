// The process in which `oledcade dev` runs the compiler and avr-gcc. It answers each request with its findings.
import { checkGame, type GameReport, GameTooLarge } from '../authoring/check.ts';
import { loadGame } from '../authoring/load.ts';
import { formatBytes } from '../boards/build.ts';
import { UNO } from '../boards/uno/board.ts';
import { SCREEN_WIDTH } from '../kit/raster.ts';
import type { Fit } from '../web/dev/protocol.ts';
import { problemsOf } from './build.ts';
import type { CheckRequest, Findings } from './checker.ts';

async function examine({ file, language }: CheckRequest): Promise<Findings> {
  try {
    const definition = await loadGame(file);
    if (definition.kind === 'text')
      return { boardProblems: [], fit: { gauges: [], note: 'A text game runs on no board.' } };
    return { boardProblems: [], fit: fitOf(await checkGame(UNO, { games: [{ definition, file }], language })) };
  } catch (error) {
    return { boardProblems: problemsOf(error), fit: error instanceof GameTooLarge ? fitOf(error.report) : undefined };
  }
}

function fitOf({ gameRam, memory, copiedPages, missingTool, settings, compilation }: GameReport): Fit {
  const game = { label: 'Game', bytes: gameRam };
  if (!memory) {
    const note = missingTool && `For flash and stack, install ${missingTool.name}: ${missingTool.installCommand()}`;
    return { gauges: [game], copiedPages, note };
  }
  const ram = memory.ram + memory.stack - settings.spareBytes + (compilation.heap?.launchBytes ?? 0);
  const gauges = [
    game,
    { label: 'RAM', bytes: ram, limit: UNO.limits?.ram },
    { label: 'Stack', bytes: memory.stack },
    { label: 'Flash', bytes: memory.flash, limit: UNO.limits?.flash },
  ];
  return { gauges, copiedPages, note: `The display borrows ${formatBytes(copiedPages * SCREEN_WIDTH)} of free RAM.` };
}

process.on('message', async (request: CheckRequest) => process.send?.(await examine(request)));
// A timer in a game's set-up code must not keep this process alive without its server.
process.on('disconnect', () => process.exit());
