// From games to an image on a disk: translates them, and has the board build them.
import { mkdir, rm } from 'node:fs/promises';
import { UserError } from '../runtime/errors.ts';
import type { Board, BoardOptionValues, BoardOutput } from './board.ts';
import { type FirmwarePlan, type FirmwareRequest, planFirmware } from './plan.ts';
import { requireTools } from './toolchain.ts';
import { beginImage, type Translation } from './translation.ts';

export { formatBytes, TooLarge, type Translation, translateToFit } from './translation.ts';

export interface BuiltFirmware extends BoardOutput, Translation {
  readonly plan: FirmwarePlan;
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
  const { generated, finish } = beginImage(board, plan, board.images !== undefined);
  await makeDirectory(directory);
  const output = await board.build(generated, directory, options);
  const { translation, refusal } = finish(output.memory);
  if (!refusal) return { ...output, ...translation, plan };
  // An image that would overwrite the bootloader or its own stack must not be left lying about.
  await rm(output.files[0]);
  throw refusal;
}

async function makeDirectory(directory: string): Promise<void> {
  try {
    await mkdir(directory, { recursive: true });
  } catch (error) {
    throw new UserError(`Cannot make the folder for the firmware: ${(error as Error).message}`);
  }
}
