import { type Command, Option } from 'commander';
import { findGameFile } from '../authoring/game-file.ts';
import { COMPILER_OPTION } from '../boards/avr/compiler-option.ts';
import { type DevOptions, startDevServer } from '../dev-server/server.ts';
import { LANGUAGES } from '../kit/words.ts';
import { parseSeed, wholeNumber } from './flags/values.ts';

const DEFAULT_PORT = 8065;

export function define(command: Command): void {
  command
    .argument('[path]', "the game's TypeScript file, or its project's folder", '.')
    .option('--port <number>', 'the port to listen on; 0 takes any free one', wholeNumber(0, 65535), DEFAULT_PORT)
    .option('--seed <number>', 'the seed of the random numbers (default: a new one at each restart)', parseSeed)
    .addOption(new Option('--lang <language>', 'the language of the game').choices(LANGUAGES))
    .addOption(new Option('--compiler <compiler>', COMPILER_OPTION.description).choices(COMPILER_OPTION.choices))
    .action(dev);
}

async function dev(path: string, options: DevOptions): Promise<void> {
  const { url, close } = await startDevServer(findGameFile(path), options);
  // Without this, a check that is caught in an endless loop would outlive the server.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => close().finally(process.exit));
  console.log(`Your game is at ${url} and reloads when you save. Problems show there too. (Ctrl+C stops it)`);
}
