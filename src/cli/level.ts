// `oledcade level check | convert | generate`.
import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { writeAtomically } from '../files/disk.ts';
import { encodePack, readPackFile } from '../files/level-file.ts';
import { generateLevels, type Recipe } from '../games/maze/design/generator.ts';
import { describeSolution, solve } from '../games/maze/design/solver.ts';
import { DIFFICULTIES, STYLES } from '../games/maze/design/styles.ts';
import { MAX_LEVELS, type Pack } from '../games/maze/formats/level.ts';
import { EXTENSIONS, type Format } from '../games/maze/formats/text-formats.ts';
import { printable, UserError } from '../runtime/errors.ts';
import { parseSeed, wholeNumber } from './flags/values.ts';

interface OutputFlags {
  readonly to?: Format;
  readonly out?: string;
}

const FORMATS = Object.keys(EXTENSIONS) as Format[];
const ANY_FILE = 'a .maze file, JSON, a PNG or an Arduino sketch';

export function define(command: Command): void {
  command
    .command('check')
    .description('say whether each level can be won, and fail unless all can')
    .argument('<file>', ANY_FILE)
    .action(check);
  withOutput(command.command('convert'))
    .description('write levels in another format')
    .argument('<file>', ANY_FILE)
    .action((path: string, flags: OutputFlags) => output(() => readPackFile(path), flags));
  const generate = command
    .command('generate')
    .description('make levels that can be won')
    .requiredOption('--seed <number>', 'the same seed gives the same levels', parseSeed)
    .option('--count <number>', 'how many levels', wholeNumber(1, MAX_LEVELS), 1)
    .addOption(new Option('--style <name>', 'by default, each in turn').choices(STYLES))
    .addOption(new Option('--difficulty <name>', 'by default, rising through the pack').choices(DIFFICULTIES));
  withOutput(generate).action((flags: Recipe & OutputFlags) => output(() => generateLevels(flags), flags));
}

function withOutput(command: Command): Command {
  return command
    .addOption(new Option('--to <format>', 'by default, as --out ends, or maze').choices(FORMATS))
    .option('--out <file>', 'write this file in place of standard output');
}

function check(path: string): void {
  const pack = readPackFile(path);
  let failures = 0;
  pack.forEach((level, index) => {
    const solution = solve(level);
    if (!solution.isWinnable) failures++;
    const name = level.name === '' ? '' : ` "${printable(level.name)}"`;
    console.log(`Level ${index + 1}${name} ${describeSolution(solution)}`);
  });
  const total = `${pack.length} ${pack.length === 1 ? 'level' : 'levels'}`;
  if (failures > 0) throw new UserError(`${printable(path)}: ${failures} of ${total} cannot be won.`);
  console.log(`${pack.length} of ${total} can be won.`);
}

/** The flags are checked before the levels are made, which can take seconds. */
function output(makePack: () => Pack, { to, out }: OutputFlags): void {
  const format = to ?? FORMATS.find((name) => EXTENSIONS[name] === extname(out ?? '').toLowerCase()) ?? 'maze';
  if (format === 'png' && out === undefined)
    throw new UserError('A PNG is not text, so name a file for it with --out.');
  const bytes = encodePack(makePack(), format);
  if (out === undefined) process.stdout.write(bytes);
  else writeAtomically(out, bytes);
}
