// From a game that was built for an Uno to its meter and its problems. It uses no Node API, since the studio runs it too.
import { type GameReport, GameTooLarge } from '../authoring/game-report.ts';
import { biggestHolders, errorOf, leaksOf } from '../authoring/heap-report.ts';
import type { FirmwarePlan } from '../boards/plan.ts';
import { type HeapUse, Rehearsal } from '../boards/simulation/rehearsal.ts';
import { formatBytes } from '../boards/translation.ts';
import { UNO_MODEL } from '../boards/uno/model.ts';
import { firstTicks, randomInput, USUAL_TICKS } from '../boards/verify-input.ts';
import { CompileError } from '../compiler/diagnostics.ts';
import type { VirtualFiles } from '../compiler/program.ts';
import { SCREEN_WIDTH } from '../kit/raster.ts';
import { type DevState, type Fit, type Problem, toProblem } from '../web/dev/protocol.ts';

export type Findings = Pick<DevState, 'boardProblems' | 'fit'>;

export const TEXT_GAME: Findings = { boardProblems: [], fit: { gauges: [], note: 'A text game runs on no board.' } };

export function refusalsIn(error: Error): Problem[] {
  return error instanceof CompileError ? error.diagnostics.map(toProblem) : [{ problem: error.message, fix: '' }];
}

/** A game that is too large has its figures all the same. */
export function fitOfRefused(error: unknown): Fit | undefined {
  return error instanceof GameTooLarge ? fitOf(error.report) : undefined;
}

/** Only a game that can run out of memory is played. Other faults are left to the page, whose checked run explains them. */
export function findingsOf(plan: FirmwarePlan, report: GameReport, files?: VirtualFiles): Findings {
  if (!report.compilation.heap && !report.compilation.recursion) return { boardProblems: [], fit: fitOf(report) };
  const rehearsal = new Rehearsal({ ...report, plan });
  for (const input of firstTicks(randomInput(1), USUAL_TICKS)) rehearsal.tick(input);
  const [{ stop }, heap] = [rehearsal, rehearsal.finish()];
  const hasRunOut = stop?.cause === 'outOfHeap' || stop?.cause === 'outOfStack';
  const leaks = heap ? leaksOf(heap, files).map(toProblem) : [];
  return { boardProblems: hasRunOut ? refusalsIn(errorOf(stop, heap, files)) : leaks, fit: fitOf(report, heap, files) };
}

function fitOf(
  { gameRam, memory, copiedPages, settings, compilation }: GameReport,
  heap?: HeapUse,
  files?: VirtualFiles,
): Fit {
  const game = { label: 'Game', bytes: gameRam };
  if (!memory) return { gauges: [game], copiedPages };
  const ram = memory.ram + memory.stack - settings.spareBytes + (compilation.heap?.launchBytes ?? 0);
  const gauges = [
    game,
    { label: 'RAM', bytes: ram, limit: UNO_MODEL.limits.ram },
    ...(heap ? [{ label: 'Heap', bytes: heap.bytes, limit: heap.roomBytes }] : []),
    { label: 'Stack', bytes: memory.stack },
    { label: 'Flash', bytes: memory.flash, limit: UNO_MODEL.limits.flash },
  ];
  if (heap?.holders.length) return { gauges, copiedPages, note: `Most of the heap: ${biggestHolders(heap, files)}.` };
  return { gauges, copiedPages, note: `The display borrows ${formatBytes(copiedPages * SCREEN_WIDTH)} of free RAM.` };
}
