// npm run conformance -- DIR: replays traces of the original games through ours.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { printable, quote, UserError } from '../../src/runtime/errors.ts';
import type { ConformanceCase } from './case.ts';
import { dinoCases } from './dino.ts';
import { mazeCases } from './maze.ts';
import { snakeCases } from './snake.ts';

const READERS = { maze: mazeCases, snake: snakeCases, dino: dinoCases };

/** Traces that cannot be read count as one failure, and the other games' still run. */
function casesIn(directory: string): ConformanceCase[] {
  return Object.entries(READERS).flatMap(([game, read]) => {
    try {
      return read(directory);
    } catch (error) {
      const check = (): never => {
        throw error;
      };
      return [{ name: `the traces of ${game}`, quirks: [], check }];
    }
  });
}

/** Returns whether every case without quirks passed. */
function run(args: readonly string[]): boolean {
  if (args.length !== 1)
    throw new UserError('Name one folder of traces: npm run conformance -- test/fixtures/reference');
  // npm runs scripts in the package's folder, and says in INIT_CWD where the user was.
  const directory = resolve(process.env.INIT_CWD ?? '.', args[0]);
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${quote(args[0])} is not a folder.`);
  const cases = casesIn(directory);
  if (cases.length === 0) {
    throw new UserError(`${quote(args[0])} has no traces in maze.json, snake.json, console-snake.json or dino.json.`);
  }

  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const trace of cases) {
    if (trace.quirks.length > 0) {
      counts.skipped++;
      console.log(printable(`skip ${trace.name} (${trace.quirks.join(', ')})`));
      continue;
    }
    try {
      trace.check();
      counts.passed++;
    } catch (error) {
      counts.failed++;
      console.log(printable(`FAIL ${trace.name}: ${(error as Error).message.replace(/\s+/g, ' ')}`));
    }
  }
  console.log(`${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`);
  return counts.failed === 0;
}

try {
  process.exitCode = run(process.argv.slice(2)) ? 0 : 1;
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
