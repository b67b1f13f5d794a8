// The package as a stranger gets it: installed outside the checkout, and used from `new` to a page and an Uno.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../src/compiler/package-root.ts';
import { answering, unoWith } from './support/bootloader-uno.ts';
import { useBrowser, withPlayer } from './support/browser.ts';
import { scratchFolder } from './support/command.ts';
import { pngOf, writeFiles } from './support/project.ts';
import { serveOnLoopback } from './support/serial-servers.ts';

const open = useBrowser();

const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund'];
const BIN = join('node_modules', 'oledcade', 'bin', 'oledcade.js');
const LINK = /(?:\]\(|<img src=")([\w./-]+)[#)"]/g;
const TIME_OUT = 900_000;

/** Uses the types as an editor does. The last line proves that they are not `any`. */
const TYPED = `import { type Sprite } from 'oledcade';
import { play } from 'oledcade/testing';
import dot from './dot.png';
import game from './game.ts';
export const picture: Sprite = dot;
// @ts-expect-error
export const misspelt = [dot.widht];
// @ts-expect-error
export const absent = () => play(game).game.absent;`;

function run(cwd: string, program: string, ...words: string[]): string {
  try {
    return execFileSync(program, words, { cwd, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** What a commit of the working tree would hold. */
function copyOfSource(): string {
  const folder = scratchFolder();
  const files = run(PACKAGE_ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files) {
    if (file !== '' && existsSync(join(PACKAGE_ROOT, file))) cpSync(join(PACKAGE_ROOT, file), join(folder, file));
  }
  return folder;
}

function tarball(): string {
  const folder = copyOfSource();
  cpSync(join(PACKAGE_ROOT, 'dist'), join(folder, 'dist'), { recursive: true });
  // Before version 11, npm builds the package even when it is told to ignore scripts.
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  run(folder, 'npm', 'pack', '--ignore-scripts');
  return join(folder, readdirSync(folder).find((name) => name.endsWith('.tgz')) ?? '');
}

function gitUrl(): string {
  const folder = copyOfSource();
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const words of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Source']]) run(folder, 'git', ...words);
  return `git+${pathToFileURL(folder).href}`;
}

function filesOfPackage(folder: string): string[] {
  const names = readdirSync(join(folder, 'node_modules', 'oledcade'), { recursive: true, encoding: 'utf8' });
  return names.filter((name) => !name.startsWith('node_modules')).sort();
}

/** The links in the README and the other shipped pages that lead to no shipped file. */
function brokenLinks(folder: string, shipped: readonly string[]): string[] {
  const linksIn = (name: string): string[] =>
    [...readFileSync(join(folder, 'node_modules', 'oledcade', name), 'utf8').matchAll(LINK)].map(([, path]) =>
      join(dirname(name), path),
    );
  return shipped
    .filter((name) => name.endsWith('.md'))
    .flatMap(linksIn)
    .filter((path) => !shipped.includes(path));
}

async function serve(cwd: string): Promise<string> {
  const child = spawn(process.execPath, [BIN, 'serve', '--port', '0'], { cwd, stdio: ['ignore', 'pipe', 2] });
  onTestFinished(() => void child.kill());
  let output = '';
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
    output += chunk;
    const url = /http:\S+/.exec(output)?.[0];
    if (url) return url;
  }
  throw new Error(`serve ended after: ${output}`);
}

test.each([
  ['npm pack', tarball],
  ['a git URL', gitUrl],
])(
  'from %s to a page and an Uno',
  async (_, source) => {
    const home = scratchFolder();
    writeFiles(home, { 'package.json': '{}' });
    run(home, 'npm', ...INSTALL, source());
    const shipped = filesOfPackage(home);
    expect(shipped.filter((name) => /\.test\.|fixtures/.test(name))).toEqual([
      join('template', 'test', 'game.test.ts'),
    ]);
    expect(brokenLinks(home, shipped)).toEqual([]);

    const arcade = await open(`${await serve(home)}#/snake`);
    expect(await withPlayer(arcade, (player) => player.session.definition.id)).toBe('snake');
    await arcade.close();
    expect(run(home, process.execPath, BIN, 'run', 'maze', '--bot')).toContain('maze: won');

    const project = join(scratchFolder(), 'моя игра');
    run(home, process.execPath, BIN, 'new', project);
    // Playing needs none of the heavy dependencies, and the project needs nothing of the first installation.
    for (const name of ['typescript', 'esbuild', 'avr8js'])
      rmSync(join(home, 'node_modules', name), { recursive: true });
    expect(run(home, process.execPath, BIN, 'run', 'snake', '--ticks', '1')).toContain('snake: still playing');
    expect(run(home, process.execPath, BIN, 'play', '--help')).toContain('--bot');

    const oledcade = (...words: string[]) => run(project, process.execPath, BIN, ...words);
    run(project, 'npm', ...INSTALL);
    expect(filesOfPackage(project)).toEqual(shipped);
    expect(run(project, 'npm', 'test')).toMatch(/pass 1\b/);
    expect(oledcade('check', '.')).toMatch(/game +\d+ B of RAM\n +flash .*of stack/s);
    oledcade('build', '.', '--board', 'uno', '--out', 'плата 1');
    expect(readFileSync(join(project, 'плата 1', 'firmware.hex'), 'utf8')).toMatch(/^:10/);
    expect(oledcade('verify', '.', '--board', 'uno', '--ticks', '300')).toContain('Passed');

    // With nothing on the PATH there is no avr-gcc and no avrdude.
    const bare = async (...words: string[]) =>
      (await promisify(execFile)(process.execPath, [BIN, ...words], { cwd: project, env: { PATH: '' } })).stdout;
    expect(await bare('verify', '.', '--board', 'uno', '--ticks', '300')).toContain('Passed');
    const port = await serveOnLoopback(answering(unoWith('optiboot')));
    expect(await bare('flash', '.', '--board', 'uno', '--port', port)).toMatch(
      /built-in compiler.*Uploaded and verified/s,
    );

    oledcade('bundle', '.', '--out', 'game.html');
    const page = await open(pathToFileURL(join(project, 'game.html')).href);
    await page.waitForSelector('.player');
    await page.keyboard.down('ArrowLeft');
    await page.waitForFunction(() => document.querySelector('.player').player.session.game.basketX === 0);

    writeFiles(project, { 'src/dot.png': pngOf('#'), 'src/typed.ts': TYPED });
    expect(run(project, process.execPath, join('node_modules', 'typescript', 'bin', 'tsc'))).toBe('');
  },
  TIME_OUT,
);
