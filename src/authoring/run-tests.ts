// Runs an author's TypeScript tests with Node's own test runner, with every game in them checked.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { printable, UserError } from '../runtime/errors.ts';
import { bundleGames } from './bundle.ts';
import { inScratchFolder } from './scratch.ts';

/** An ES module has no `require`, which bundled CommonJS packages need for Node's own modules. */
const BANNER = "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);";

/** Each path is a test file, or a folder to search for `*.test.ts`. */
export function findTests(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) => (statSync(path).isDirectory() ? testsUnder(path) : [path]));
  if (files.length === 0) throw new UserError(printable(`There is no file named *.test.ts in ${paths.join(', ')}.`));
  return [...new Set(files.map((file) => resolve(file)))].sort();
}

function testsUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name === 'node_modules' || entry.name.startsWith('.')) return [];
    if (entry.isDirectory()) return testsUnder(join(folder, entry.name));
    return entry.name.endsWith('.test.ts') ? [join(folder, entry.name)] : [];
  });
}

/** Prints the runner's report, and says whether all passed. */
export function runTests(files: readonly string[]): Promise<boolean> {
  return inScratchFolder(async (folder) => {
    const bundles: string[] = [];
    for (const [index, file] of files.entries()) {
      mkdirSync(join(folder, String(index)));
      const outfile = join(folder, String(index), `${basename(file, '.ts')}.mjs`);
      const { outputFiles } = await bundleGames(
        { entry: `import ${JSON.stringify(file)};`, testFile: file, isChecked: true },
        { platform: 'node', format: 'esm', sourcemap: 'inline', banner: { js: BANNER }, outfile },
      );
      writeFileSync(outfile, outputFiles[0].contents);
      bundles.push(outfile);
    }
    const words = ['--enable-source-maps', '--test', '--test-reporter=spec', ...bundles];
    return spawnSync(process.execPath, words, { stdio: 'inherit' }).status === 0;
  });
}
