// From games to an image: translates them, has the board build them, and gives spare RAM to the copy of the panel.
import { mkdir, rm } from 'node:fs/promises';
import { type Compilation, compile } from '../compiler/index.ts';
import { SCREEN_WIDTH } from '../kit/raster.ts';
import { UserError } from '../runtime/errors.ts';
import type { Board, BoardOptionValues, BoardOutput, GeneratedC, MemoryUse, MemoryUser } from './board.ts';
import { firmwareEntry } from './entry.ts';
import { inAuthorsTerms, STACK } from './memory-users.ts';
import { type FirmwarePlan, type FirmwareRequest, planFirmware } from './plan.ts';
import { requireTools } from './toolchain.ts';

/** The copy of the panel only saves time, so it leaves this much RAM free: 1,900 of an Uno's 2,048 bytes are used. */
const SPARE_RAM = 148;
/** What a board's own variables and the stack usually take. A wrong guess only costs a second run of the C compiler. */
const USUAL_OVERHEAD = 150;
const USERS_NAMED = 5;

export interface Translation {
  readonly compilation: Compilation;
  /** How many pages of the panel the firmware keeps a copy of. */
  readonly copiedPages: number;
  /** The translated C's static data with 16-bit pointers. The board's own variables and the stack come on top. */
  readonly ram: number;
  /** Largest first. */
  readonly ramUsers: readonly MemoryUser[];
}

export interface BuiltFirmware extends BoardOutput, Pick<Translation, 'compilation' | 'copiedPages'> {
  readonly plan: FirmwarePlan;
}

/** Says that the games need more flash or RAM than a board has. */
export class TooLarge extends UserError {
  /** The message without the names of the biggest users. */
  readonly summary: string;

  constructor(
    board: Board,
    readonly memory: 'flash' | 'RAM',
    needed: number,
    limit: number,
    /** Largest first. */
    readonly users: readonly MemoryUser[],
  ) {
    const biggest = inAuthorsTerms(users, memory)
      .slice(0, USERS_NAMED)
      .map(({ name, bytes }) => `${name} (${formatBytes(bytes)})`);
    const summary =
      `This does not fit the ${board.title}: it needs ${formatBytes(needed)} of ${memory}, and there is room for ` +
      `${formatBytes(limit)}.`;
    super(`${summary} The biggest users: ${biggest.join(', ')}.`);
    this.summary = summary;
  }
}

/** Translates to C, with no C compiler, and with as large a copy of the panel as fits. Refuses data that cannot fit. */
export function translateToFit(board: Board, plan: FirmwarePlan): Translation {
  const whole = translate(plan, plan.setup.rows / 8);
  const translation = shrink(plan, whole, whole.ram - (board.ramForGames ?? ramBudgetOf(board) - USUAL_OVERHEAD));
  const ram = board.ramForGames ?? board.limits?.ram ?? Number.POSITIVE_INFINITY;
  if (translation.ram > ram) throw new TooLarge(board, 'RAM', translation.ram, ram, translation.ramUsers);
  const constants = translation.compilation.data
    .filter(({ place }) => place === 'flash')
    .sort((a, b) => b.bytes - a.bytes);
  const flash = constants.reduce((total, { bytes }) => total + bytes, 0);
  if (board.limits && flash > board.limits.flash)
    throw new TooLarge(board, 'flash', flash, board.limits.flash, constants);
  return translation;
}

/** Writes an image, or its sources, into a directory that it makes. Throws a UserError when it cannot fit the board. */
export async function buildFirmware(
  board: Board,
  request: FirmwareRequest,
  directory: string,
  options: BoardOptionValues = {},
): Promise<BuiltFirmware> {
  const plan = planFirmware(board, request);
  requireTools(board.tools);
  let translation = translateToFit(board, plan);
  await makeDirectory(directory);
  for (;;) {
    const output = await board.build(generatedC(plan, translation.compilation), directory, options);
    const { memory } = output;
    const refusal = memory && checkFit(board, memory);
    // An image that would overwrite the bootloader or its own stack must not be left lying about, even by Ctrl-C.
    if (refusal) await rm(output.files[0]);
    const smaller = shrink(plan, translation, memory ? memory.ram + memory.stack - ramBudgetOf(board) : 0);
    if (smaller === translation) {
      if (refusal) throw refusal;
      return { ...output, plan, compilation: translation.compilation, copiedPages: translation.copiedPages };
    }
    translation = smaller;
  }
}

function ramBudgetOf(board: Board): number {
  return (board.limits?.ram ?? Number.POSITIVE_INFINITY) - SPARE_RAM;
}

function translate(plan: FirmwarePlan, copiedPages: number): Translation {
  const compilation = compile(firmwareEntry(plan, copiedPages));
  const ramUsers = compilation.data.filter(({ place }) => place === 'ram').sort((a, b) => b.bytes - a.bytes);
  return { compilation, copiedPages, ramUsers, ram: ramUsers.reduce((total, { bytes }) => total + bytes, 0) };
}

/** Frees `excess` bytes, or as many as it can, from the copy of the panel. With nothing to free, it returns `translation`. */
function shrink(plan: FirmwarePlan, translation: Translation, excess: number): Translation {
  if (excess <= 0 || translation.copiedPages === 0) return translation;
  return translate(plan, Math.max(translation.copiedPages - Math.ceil(excess / SCREEN_WIDTH), 0));
}

function generatedC({ setup, files }: FirmwarePlan, { source, header }: Compilation): GeneratedC {
  return { source, header, gameIds: setup.games.slice(-files.length).map(({ definition }) => definition.id) };
}

async function makeDirectory(directory: string): Promise<void> {
  try {
    await mkdir(directory, { recursive: true });
  } catch (error) {
    throw new UserError(`Cannot make the folder for the firmware: ${(error as Error).message}`);
  }
}

function checkFit(board: Board, memory: MemoryUse): UserError | undefined {
  if (!board.limits) return undefined;
  if (memory.flash > board.limits.flash) {
    return new TooLarge(board, 'flash', memory.flash, board.limits.flash, memory.flashUsers);
  }
  const ram = memory.ram + memory.stack;
  const users = [...memory.ramUsers, { name: STACK, bytes: memory.stack }].sort((a, b) => b.bytes - a.bytes);
  return ram > board.limits.ram ? new TooLarge(board, 'RAM', ram, board.limits.ram, users) : undefined;
}

export function formatBytes(bytes: number): string {
  return `${bytes.toLocaleString('en')} B`;
}
