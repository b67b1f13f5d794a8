// `oledcade new`: a project with a game in it.
import type { Command } from 'commander';
import { createProject } from '../authoring/starter.ts';
import { namingFile } from '../files/failure.ts';
import { printable, UserError } from '../runtime/errors.ts';

export function define(command: Command): void {
  command
    .argument('<folder>', 'where to put the project; its name becomes the name of the game')
    .option('--from <source>', 'the version or git URL of oledcade to depend on (default: a copy of this one)')
    .action(create);
}

function create(folder: string, { from }: { readonly from?: string }): void {
  if (folder === '') throw new UserError('Name a folder for the project, as in: oledcade new my-game');
  namingFile(folder, () => createProject(folder, from));
  const place = /^[\p{L}\p{N}_./-]+$/u.test(folder) ? folder : `"${printable(folder)}"`;
  const steps = [`cd ${place}`, 'npm install', 'npx oledcade dev .'];
  console.log([`Made a project in ${place}. Its game is src/game.ts. To play it as you write:`, ...steps].join('\n  '));
}
