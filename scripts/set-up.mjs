// What `npm start` and `npm test` share. It runs on a fresh clone, so it uses nothing but Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program in the project's folder, and says whether it succeeded. */
export function run(program, words, options = {}) {
  const { status, error } = spawnSync(program, words, { cwd: ROOT, stdio: 'inherit', ...options });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  return status === 0;
}

export function npm(...words) {
  const script = process.env.npm_execpath ?? '';
  if (script.endsWith('npm-cli.js')) return run(process.execPath, [script, ...words]);
  // On Windows npm is a batch file, which only a shell can start.
  return run('npm', words, { shell: process.platform === 'win32' });
}

export function stop(message) {
  console.error(message);
  process.exit(1);
}

function readJson(...path) {
  return JSON.parse(readFileSync(join(ROOT, ...path), 'utf8'));
}

function checkNode() {
  const oldest = readJson('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) >= 0) return;
  stop(`oledcade needs Node ${oldest} or later, and this is ${process.versions.node}.`);
}

/** Compares the lock file with npm's record of what it installed. */
function hasDependencies() {
  if (!existsSync(join(ROOT, 'node_modules', '.package-lock.json'))) return false;
  const installed = readJson('node_modules', '.package-lock.json').packages;
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

/** Installs the dependencies when they are missing or out of date, and builds these parts of dist/, or all. */
export function installAndBuild(...parts) {
  checkNode();
  if (!hasDependencies()) {
    console.log('Installing the dependencies with npm ci.');
    if (!npm('ci', '--include=dev', '--no-audit', '--no-fund')) stop('npm ci failed.');
    // npm has run the build too, unless it is set to ignore scripts.
    if (process.env.npm_config_ignore_scripts !== 'true') return;
  }
  if (!npm('run', '--silent', 'build', '--', ...parts)) stop('The build failed.');
}
