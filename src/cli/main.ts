// The `oledcade` command. Only the chosen command's code is loaded, so that `play` never waits for the compiler.
import { Command } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import { atThrowingLine } from '../authoring/stack-trace.ts';
import { describeFailure } from '../files/failure.ts';
import { printable, quote, UserError } from '../runtime/errors.ts';

type Entry = [name: string, summary: string, load: () => Promise<{ define(command: Command): void }>];

const COMMANDS: readonly Entry[] = [
  ['serve', 'play in a browser or on a phone', () => import('./serve.ts')],
  ['play', 'play in this terminal', () => import('./play.ts')],
  ['run', 'run a game without a screen, and report how it went', () => import('./run.ts')],
  ['dev', 'write a game: it reloads in a browser as you save', () => import('./dev.ts')],
  ['bundle', 'write a game as one HTML file', () => import('./bundle.ts')],
  ['new', 'make a project with a game of your own', () => import('./new.ts')],
  ['check', 'find the mistakes in a game, and see whether it fits a board', () => import('./check.ts')],
  ['test', "run a game's tests", () => import('./test.ts')],
  ['build', 'compile games to firmware for a board', () => import('./build.ts')],
  ['flash', 'build games and upload them to a board', () => import('./flash.ts')],
  ['emulate', 'play firmware on a virtual Uno or Arduboy', () => import('./emulate.ts')],
  ['verify', 'check on an emulated board that firmware shows the same frames', () => import('./verify.ts')],
  ['boards', 'list the boards, their wiring and their tools', () => import('./boards.ts')],
  ['level', 'check, convert and generate maze levels', () => import('./level.ts')],
];

/** The others play or emulate, which needs V8's optimiser. */
const ONLY_COMPILING = ['build', 'flash'];

/** Compiling runs much code a few times each, so optimising it takes as much of the processor as all the rest. */
async function tuneForShortRun(): Promise<void> {
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--no-opt');
  setFlagsFromString('--semi-space-growth-factor=16');
}

/** Commander's messages, as one line in the form of ours. */
function writeUsageError(text: string, write: (line: string) => void): void {
  const message = text.replace(/^error: /, '').replace(/\s+/g, ' ');
  write(`oledcade: ${printable(message.trim())}\n`);
}

async function createProgram(words: readonly string[]): Promise<Command> {
  const program = new Command('oledcade')
    .description('Games for tiny monochrome screens: in a browser, in a terminal and on a board.')
    .version(packageJson.version)
    .configureOutput({ outputError: writeUsageError });
  const chosen = words[0] === 'help' ? words[1] : words[0];
  const names = COMMANDS.map(([name]) => name);
  if (chosen !== undefined && !chosen.startsWith('-') && !names.includes(chosen)) {
    throw new UserError(`There is no command ${quote(chosen)}. The commands: ${names.join(', ')}.`);
  }
  if (ONLY_COMPILING.includes(chosen)) await tuneForShortRun();
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name === chosen) (await load()).define(command);
  }
  return program;
}

function fail(error: unknown): void {
  console.error(`oledcade: ${describeFailure(atThrowingLine(error))}`);
  process.exitCode = 1;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no failure.
  if (error.code !== 'EPIPE') fail(error);
});

try {
  const words = process.argv.slice(2);
  const program = await createProgram(words);
  await program.parseAsync(words.length > 0 ? words : ['--help'], { from: 'user' });
} catch (error) {
  fail(error);
}
