// Translates games for a board, shares out the RAM that is left, and refuses what does not fit. It uses no Node API.
import { type PrintedC, printC, printSettings } from '../compiler/c/index.ts';
import { type Compilation, compile } from '../compiler/index.ts';
import type { Settings } from '../compiler/low/ir.ts';
import type { VirtualFiles } from '../compiler/program.ts';
import { SCREEN_WIDTH } from '../kit/raster.ts';
import { UserError } from '../runtime/errors.ts';
import type { Board, GeneratedC, MemoryUse } from './board.ts';
import { firmwareEntry } from './entry.ts';
import { type MemoryPart, partsOf } from './memory-users.ts';
import type { FirmwarePlan, PlannedBoard } from './plan.ts';
import { LEAST_HEAP, LEFT_BY_COPY, leastSettings, type Room, shareOut } from './spare-ram.ts';

/** What a board's own variables and the stack usually take, for an estimate with no C compiler. */
const USUAL_OVERHEAD = 200;
/** For the same, what a level of recursion takes of an AVR's stack. */
const USUAL_LEVEL_BYTES = 40;
/** For sources that are built for a chip of unknown size, which has far more RAM than an AVR. */
const ROOM_ELSEWHERE: Room = { freeBytes: 10_240, levelBytes: 64, pointerBytes: 4 };
/** With more data than this, an image could not even be linked to be measured. */
const MOST_LINKED = { flash: 48_000, RAM: 30_000 };
const PARTS_NAMED = 5;

/** What must be known of a board to compile for it. */
export type BoardModel = PlannedBoard & Pick<Board, 'limits' | 'ramForGames'>;

export interface Translation {
  readonly compilation: Compilation;
  readonly c: PrintedC;
  readonly settings: Settings;
  /** How many pages of the panel the firmware keeps a copy of, until the heap needs them. */
  readonly copiedPages: number;
}

/** Says that the games need more flash or RAM than a board has. */
export class TooLarge extends UserError {
  constructor(
    board: BoardModel,
    readonly memory: 'flash' | 'RAM',
    readonly needed: number,
    readonly limit: number,
    /** Largest first. */
    readonly parts: readonly MemoryPart[],
    /** Without `measured`, only the data has been counted. */
    readonly known?: Translation & { readonly measured?: MemoryUse },
  ) {
    const biggest = parts.slice(0, PARTS_NAMED).map(({ name, bytes }) => `${name} (${formatBytes(bytes)})`);
    const amount =
      known && !known.measured ? `its data alone needs ${formatBytes(needed)}` : `it needs ${formatBytes(needed)}`;
    super(
      `This does not fit the ${board.title}: ${amount} of ${memory}, and there is room for ${formatBytes(limit)}. ` +
        `The biggest users: ${biggest.join(', ')}.`,
    );
  }
}

/** Translates with no C compiler, so the spare RAM is an estimate. Refuses data that cannot fit. */
export function translateToFit(board: BoardModel, plan: FirmwarePlan): Translation {
  const translation = translate(board, plan);
  refuseData(board, translation, { flash: 0, RAM: 0 });
  return translation;
}

/** A translation on its way to an image. */
export interface PendingImage {
  readonly generated: GeneratedC;
  /** Gives the translation with the RAM as the build has shared it out, and the refusal of an image that is too large. */
  finish(measured: MemoryUse | undefined): { readonly translation: Translation; readonly refusal?: TooLarge };
}

/** `isLinked` is false for a board that gets only sources. `files` stand in for those of the games on a disk. */
export function beginImage(
  board: BoardModel,
  plan: FirmwarePlan,
  isLinked: boolean,
  files?: VirtualFiles,
): PendingImage {
  let translation = translate(board, plan, files);
  refuseData(board, translation, isLinked ? MOST_LINKED : { flash: 0, RAM: 0 });
  return {
    generated: generatedC(board, plan, translation, (settled) => {
      translation = settled;
    }),
    finish: (measured) => ({ translation, refusal: measured && checkFit(board, translation, measured) }),
  };
}

function translate(board: BoardModel, plan: FirmwarePlan, files?: VirtualFiles): Translation {
  const firmware = firmwareEntry(plan);
  const compilation = compile({ ...firmware, files: { ...files, ...firmware.files } });
  const ram = board.ramForGames ?? (board.limits && board.limits.ram - USUAL_OVERHEAD);
  const room = ram
    ? { freeBytes: ram - bytesIn('ram', compilation), levelBytes: USUAL_LEVEL_BYTES, pointerBytes: 2 }
    : ROOM_ELSEWHERE;
  // A board's own figure for the games leaves a margin already.
  const margin = board.ramForGames && !compilation.heap ? LEFT_BY_COPY : 0;
  return inRoom({ compilation, c: printC(compilation.program) }, plan, { ...room, freeBytes: room.freeBytes + margin });
}

function inRoom(
  { compilation, c }: Pick<Translation, 'compilation' | 'c'>,
  { setup: { rows } }: FirmwarePlan,
  room: Room,
): Translation {
  const settings = shareOut(compilation, rows, room);
  const unclaimed = settings.spareBytes - (compilation.heap?.launchBytes ?? 0);
  return {
    compilation,
    c,
    settings,
    copiedPages: Math.min(Math.max(Math.floor(unclaimed / SCREEN_WIDTH), 0), rows / 8),
  };
}

function generatedC(
  board: BoardModel,
  plan: FirmwarePlan,
  translation: Translation,
  onSettled: (settled: Translation) => void,
): GeneratedC {
  const { compilation, c, settings } = translation;
  const settle: GeneratedC['linking']['settle'] = (usedBytes, levelBytes, pointerBytes) => {
    const settled = inRoom(translation, plan, {
      freeBytes: (board.limits?.ram ?? 0) - usedBytes,
      levelBytes,
      pointerBytes,
    });
    onSettled(settled);
    return { ...printSettings(c, settled.settings), settings: settled.settings };
  };
  const least = leastSettings(compilation);
  // A sketch is built for an AVR or for something larger.
  const elsewhere = board.ramForGames ? shareOut(compilation, plan.setup.rows, ROOM_ELSEWHERE) : undefined;
  return {
    program: compilation.program,
    source: printSettings(c, settings, elsewhere).whole,
    header: c.header,
    gameIds: plan.setup.games.slice(-plan.files.length).map(({ definition }) => definition.id),
    linking: { source: c.source, leastSettings: least, least: printSettings(c, least).apart, settle },
  };
}

function bytesIn(memory: 'flash' | 'ram', { data }: Compilation): number {
  return data.reduce((total, each) => total + (each.memory === memory ? each.bytes : 0), 0);
}

function leastHeapOf({ heap }: Compilation): number {
  return heap ? heap.launchBytes + LEAST_HEAP : 0;
}

/** Data that is within `linked` is left for the C compiler to measure, with the code and the stack. */
function refuseData(board: BoardModel, translation: Translation, linked: typeof MOST_LINKED): void {
  const { compilation, c } = translation;
  const needs = { RAM: bytesIn('ram', compilation) + leastHeapOf(compilation), flash: bytesIn('flash', compilation) };
  const limits = { RAM: board.ramForGames ?? board.limits?.ram ?? Infinity, flash: board.limits?.flash ?? Infinity };
  for (const memory of ['RAM', 'flash'] as const) {
    if (needs[memory] > Math.max(limits[memory], linked[memory]))
      throw new TooLarge(board, memory, needs[memory], limits[memory], partsOf(memory, compilation, c), translation);
  }
}

function checkFit(board: BoardModel, translation: Translation, measured: MemoryUse): TooLarge | undefined {
  const { compilation, c, settings } = translation;
  const ram = measured.ram + measured.stack - settings.spareBytes + leastHeapOf(compilation);
  for (const [memory, needed, limit] of [
    ['flash', measured.flash, board.limits?.flash],
    ['RAM', ram, board.limits?.ram],
  ] as const) {
    if (limit !== undefined && needed > limit)
      return new TooLarge(board, memory, needed, limit, partsOf(memory, compilation, c, measured), {
        ...translation,
        measured,
      });
  }
  return undefined;
}

export function formatBytes(bytes: number): string {
  return `${bytes.toLocaleString('en')} B`;
}
