// `oledcade build`: firmware, or the sources for it, for one game or for several with their launcher.
import { statSync } from 'node:fs';
import { relative } from 'node:path';
import type { Command } from 'commander';
import { findBoard } from '../boards/index.ts';
import { removeImages } from '../boards/sources.ts';
import { printable, UserError } from '../runtime/errors.ts';
import {
  addFirmwareOptions,
  buildChosen,
  chooseFirmware,
  describeChosenWiring,
  describeMemory,
  type FirmwareFlags,
} from './flags/firmware-choice.ts';

interface BuildFlags extends FirmwareFlags {
  readonly out?: string;
}

export function define(command: Command): void {
  addFirmwareOptions(
    command.argument('<game...>', 'maze, snake, dino, hopper, test-card or a path; several get a launcher'),
  )
    .option('--out <folder>', 'where the files go (default: build/BOARD)')
    .action(build);
}

async function build(names: string[], flags: BuildFlags): Promise<void> {
  if (flags.out === '') throw new UserError('--out needs the name of a folder.');
  if (flags.out !== undefined && statSync(flags.out, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new UserError(`--out needs a folder, and ${printable(flags.out)} is a file.`);
  }
  const board = findBoard(flags.board);
  const directory = flags.out ?? `build/${board.id}`;
  await removeImages(board, directory);
  const choice = await chooseFirmware(names, flags);
  const built = await buildChosen(choice, directory);
  const packed = await board.pack?.(built.files[0], built.plan, choice.boardOptions);
  const ids = choice.request.games.map(({ definition }) => definition.id).join(', ');
  console.log(`Built ${ids} for the ${board.title}: ${printable(shortPath(built.files[0]))}`);
  for (const line of describeMemory(board, built)) console.log(`  ${line}`);
  if (packed) console.log(`  packed as ${printable(shortPath(packed))}`);
  for (const line of describeChosenWiring(board, flags) ?? []) console.log(`  ${line}`);
}

function shortPath(path: string): string {
  const near = relative('.', path);
  return near.startsWith('..') ? path : near;
}
