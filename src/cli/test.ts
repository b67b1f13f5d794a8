// `oledcade test`: an author's tests, in checked runs.
import type { Command } from 'commander';
import { findTests, runTests } from '../authoring/run-tests.ts';

export function define(command: Command): void {
  command.argument('[path...]', 'test files, or folders to search for *.test.ts (default: this folder)').action(test);
}

async function test(paths: string[]): Promise<void> {
  if (!(await runTests(findTests(paths.length > 0 ? paths : ['.'])))) process.exitCode = 1;
}
