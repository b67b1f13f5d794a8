// Loads a large package with the bytecode that V8 made of it last time. Node has this built in only from 22.1.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';
import { PACKAGE_ROOT } from './package-root.ts';

/** Inside the package, so that whoever can write bytecode there could as well have changed the code. */
const CACHE = join(PACKAGE_ROOT, 'node_modules', '.cache', 'oledcade');

/** The package must be CommonJS. Each call runs it anew. */
export function cachedRequire(name: string, from: string, cache = CACHE): unknown {
  const require = createRequire(from);
  const filename = require.resolve(name);
  const { version } = JSON.parse(readFileSync(require.resolve(`${name}/package.json`), 'utf8'));
  // V8 itself compares only its own version and flags, and the length of the source.
  const file = join(cache, `${name}-${version}-${cachedDataVersionTag()}`);
  const cachedData = readIfThere(file);
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  const script = new Script(source, { filename, cachedData });
  // By the end, the bytecode includes each function that was called.
  if (!cachedData || script.cachedDataRejected) process.once('exit', () => keep(script, file));
  const module = { exports: {} };
  script.runInThisContext()(module.exports, createRequire(filename), module, filename, dirname(filename));
  return module.exports;
}

function readIfThere(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

/** The file appears whole, since another command may be starting. */
function keep(script: Script, file: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.${process.pid}`, script.createCachedData());
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // A package that is installed read-only only starts more slowly.
  }
}
