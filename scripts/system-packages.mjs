// The programs and libraries that the tests need beyond npm's.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run, stop } from './set-up.mjs';

/** Debian's name of each package, and the commands by which it is known when it came from elsewhere. */
const PACKAGES = {
  chromium: ['chromium', 'chromium-browser'],
  'firefox-esr': ['firefox-esr', 'firefox'],
  gcc: ['gcc'],
  'g++': ['g++'],
  // Only recommended by gcc, which cannot link without it.
  'libc6-dev': [],
  'gcc-avr': ['avr-gcc'],
  'avr-libc': [],
  avrdude: ['avrdude'],
  simavr: ['simavr'],
  'libsimavr-dev': [],
  stm32flash: ['stm32flash'],
  'arduino-core-avr': [],
  'arduino-builder': ['arduino-builder'],
  'arduino-ctags': ['arduino-ctags'],
  'gcc-arm-none-eabi': ['arm-none-eabi-gcc'],
  'libnewlib-arm-none-eabi': [],
  libunicorn2: [],
};

function isOnPath(command) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.some((folder) => existsSync(join(folder, command)) || existsSync(join(folder, `${command}.exe`)));
}

/** With the names that they provide, since Ubuntu has renamed some. */
function installedDebianPackages() {
  const format = ['db:Status-Abbrev', 'Package', 'Provides'].map((field) => `\${${field}}`).join(' ');
  const { stdout } = spawnSync('dpkg-query', ['--show', `--showformat=${format}\n`], { encoding: 'utf8' });
  const installed = stdout.split('\n').filter((line) => line[1] === 'i');
  return new Set(installed.flatMap((line) => line.split(/[\s,]+/)));
}

function aptGet(...words) {
  const command = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-o', 'DPkg::Lock::Timeout=120', ...words];
  const [program, ...rest] = process.getuid() === 0 ? command : ['sudo', ...command];
  return run(program, rest);
}

export function installSystemPackages() {
  const notOnPath = Object.keys(PACKAGES).filter((name) => !PACKAGES[name].some(isOnPath));
  if (!isOnPath('apt-get') || !isOnPath('dpkg-query')) {
    console.log(`This is not Debian or Ubuntu, so install these yourself if you lack them: ${notOnPath.join(' ')}`);
    console.log("Those are Debian's names. A test that needs a missing one fails and says so.");
    return;
  }
  const installed = installedDebianPackages();
  const missing = notOnPath.filter((name) => !installed.has(name));
  if (missing.length === 0) return;
  const tool = process.getuid() === 0 ? 'apt-get' : 'sudo apt-get';
  console.log(`The tests need system packages that are missing. Installing with ${tool}: ${missing.join(' ')}`);
  // One unreachable source fails the update, and need not fail the install.
  aptGet('update', '-qq');
  if (aptGet('install', '-y', '-qq', '--no-install-recommends', ...missing)) return;
  stop(`They could not be installed. As root, run: apt-get install --no-install-recommends ${missing.join(' ')}`);
}
