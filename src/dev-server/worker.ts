// The process in which `oledcade dev` builds the game for an Uno. It answers each request with its findings.
import { checkGame, type GameReport, GameTooLarge } from '../authoring/check.ts';
import { biggestHolders, errorOf, leaksOf } from '../authoring/heap-report.ts';
import { loadGame } from '../authoring/load.ts';
import { simulatedFirmware, USUAL_TICKS } from '../authoring/play-checked.ts';
import { formatBytes } from '../boards/build.ts';
import type { FirmwareRequest } from '../boards/plan.ts';
import { type HeapUse, Rehearsal } from '../boards/simulation/rehearsal.ts';
import { UNO } from '../boards/uno/board.ts';
import { firstTicks, randomInput } from '../boards/verify-input.ts';
import { SCREEN_WIDTH } from '../kit/raster.ts';
import { type Fit, toProblem } from '../web/dev/protocol.ts';
import { problemsOf } from './build.ts';
import type { CheckRequest, Findings } from './checker.ts';

async function examine({ file, language, compiler }: CheckRequest): Promise<Findings> {
  try {
    const definition = await loadGame(file);
    if (definition.kind === 'text')
      return { boardProblems: [], fit: { gauges: [], note: 'A text game runs on no board.' } };
    const request = { games: [{ definition, file }], language };
    return findingsOf(request, await checkGame(UNO, request, { compiler }));
  } catch (error) {
    return { boardProblems: problemsOf(error), fit: error instanceof GameTooLarge ? fitOf(error.report) : undefined };
  }
}

/** Only a game that can run out of memory is played. Other faults are left to the page, whose checked run explains them. */
function findingsOf(request: FirmwareRequest, report: GameReport): Findings {
  if (!report.compilation.heap && !report.compilation.recursion) return { boardProblems: [], fit: fitOf(report) };
  const rehearsal = new Rehearsal(simulatedFirmware(UNO, request, report));
  for (const input of firstTicks(randomInput(1), USUAL_TICKS)) rehearsal.tick(input);
  const [{ stop }, heap] = [rehearsal, rehearsal.finish()];
  const hasRunOut = stop?.cause === 'outOfHeap' || stop?.cause === 'outOfStack';
  const leaks = heap ? leaksOf(heap).map(toProblem) : [];
  return { boardProblems: hasRunOut ? problemsOf(errorOf(stop, heap)) : leaks, fit: fitOf(report, heap) };
}

function fitOf({ gameRam, memory, copiedPages, settings, compilation }: GameReport, heap?: HeapUse): Fit {
  const game = { label: 'Game', bytes: gameRam };
  if (!memory) return { gauges: [game], copiedPages };
  const ram = memory.ram + memory.stack - settings.spareBytes + (compilation.heap?.launchBytes ?? 0);
  const gauges = [
    game,
    { label: 'RAM', bytes: ram, limit: UNO.limits?.ram },
    ...(heap ? [{ label: 'Heap', bytes: heap.bytes, limit: heap.roomBytes }] : []),
    { label: 'Stack', bytes: memory.stack },
    { label: 'Flash', bytes: memory.flash, limit: UNO.limits?.flash },
  ];
  if (heap?.holders.length) return { gauges, copiedPages, note: `Most of the heap: ${biggestHolders(heap)}.` };
  return { gauges, copiedPages, note: `The display borrows ${formatBytes(copiedPages * SCREEN_WIDTH)} of free RAM.` };
}

process.on('message', async (request: CheckRequest) => process.send?.(await examine(request)));
// A timer in a game's set-up code must not keep this process alive without its server.
process.on('disconnect', () => process.exit());
