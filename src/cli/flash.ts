// `oledcade flash`: builds in a temporary folder and uploads the image.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { BOARDS, findBoard } from '../boards/index.ts';
import { UPLOADERS } from '../boards/upload/index.ts';
import type { UploadOptions } from '../boards/upload/uploader.ts';
import { UserError } from '../runtime/errors.ts';
import {
  addFirmwareOptions,
  buildChosen,
  chooseFirmware,
  describeChosenWiring,
  describeMemory,
  type FirmwareFlags,
} from './flags/firmware-choice.ts';
import { wholeNumber } from './flags/values.ts';

export function define(command: Command): void {
  const boards = BOARDS.filter(({ id }) => UPLOADERS.has(id));
  addFirmwareOptions(
    command.argument('<game...>', 'maze, snake, dino, hopper, test-card or a path; several get a launcher'),
    boards,
  )
    .option('--port <port>', 'the serial port (default: the only one there is; for a bluepill, an ST-Link)')
    .option(
      '--baud <rate>',
      "the bootloader's speed (default: 115200; an uno and a nano are also tried at 57600)",
      wholeNumber(1200, 2_000_000),
    )
    .option('--not-a-nano', 'uno: allow an image that fits an Uno but would lock a Nano out of its bootloader')
    .action(flash);
}

async function flash(names: string[], flags: FirmwareFlags & UploadOptions): Promise<void> {
  const { id } = findBoard(flags.board);
  const uploader = UPLOADERS.get(id);
  if (!uploader) {
    throw new UserError(`--board ${id} makes sources for your own tools to upload. Use "oledcade build" for it.`);
  }
  if (flags.notANano && id !== 'uno') throw new UserError(`--not-a-nano does not apply to --board ${id}.`);
  const choice = await chooseFirmware(names, flags);
  const { board, request } = choice;
  const upload = await uploader(flags);
  const directory = mkdtempSync(join(tmpdir(), 'oledcade-flash-'));
  try {
    const ids = request.games.map(({ definition }) => definition.id).join(', ');
    console.log(`Building ${ids} for the ${board.title}`);
    const built = await buildChosen(choice, directory);
    for (const line of [...describeMemory(board, built), ...(describeChosenWiring(board, flags) ?? [])])
      console.log(`  ${line}`);
    await upload(built.files[0], (text) => process.stdout.write(text));
    console.log('Uploaded and verified.');
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}
