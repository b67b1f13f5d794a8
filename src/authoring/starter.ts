// The files of a new project: the template, its package.json, and the copy of oledcade that it installs.
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';
import packageJson from '../../package.json' with { type: 'json' };
import { PACKAGE_ROOT } from '../compiler/package-root.ts';
import { UserError } from '../runtime/errors.ts';
import { idFrom, manifest, TEMPLATE } from './project-files.ts';

type Files = Map<string, string | Uint8Array>;

const TARBALL = `vendor/oledcade-${packageJson.version}.tgz`;

/**
 * Writes a project into a folder, which may exist and hold other files. `source` is what npm should install as oledcade.
 * Without one the project gets a tarball of this very package, which installs wherever this one came from.
 */
export function createProject(folder: string, source?: string): void {
  const files = starterFiles(basename(resolve(folder)), source);
  const taken = [...files.keys()].filter((name) => isTaken(folder, name));
  if (taken.length > 0) {
    throw new UserError(`nothing was written, because it would overwrite ${taken.join(', ')}.`);
  }
  for (const [name, contents] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents, { flag: 'wx' });
  }
}

/** Something has the file's name, or a file stands where its folder should be. */
function isTaken(folder: string, name: string): boolean {
  const parent = statSync(dirname(join(folder, name)), { throwIfNoEntry: false });
  if (!parent) return false;
  return !parent.isDirectory() || lstatSync(join(folder, name), { throwIfNoEntry: false }) !== undefined;
}

function starterFiles(name: string, source: string | undefined): Files {
  const id = idFrom(name);
  const title = titleFrom(name);
  const files: Files = new Map([['package.json', manifest(id, source ?? `file:${TARBALL}`)]]);
  for (const path of filesUnder('template')) {
    const text = readFileSync(join(PACKAGE_ROOT, path), 'utf8').replace(TEMPLATE.id, id).replace(TEMPLATE.title, title);
    // npm leaves a .gitignore out of a package.
    files.set(path.slice('template/'.length).replace(/^gitignore$/, '.gitignore'), text);
  }
  return source === undefined ? files.set(TARBALL, ownTarball()) : files;
}

/** Only letters that the font has, since the launcher draws the title. */
function titleFrom(name: string): string {
  const title =
    name
      .normalize()
      .match(/[a-zа-яё0-9]+/gi)
      ?.join(' ') ?? TEMPLATE.title;
  return title[0].toUpperCase() + title.slice(1);
}

/** What `npm pack` makes of this package. It is already built, so it needs no scripts. */
function ownTarball(): Uint8Array {
  const { scripts: _scripts, devDependencies: _devDependencies, ...published } = packageJson;
  const paths = [...packageJson.files, 'LICENSE', 'README.md']
    .flatMap(filesUnder)
    .filter((path) => !path.endsWith('.test.ts') || path.startsWith('template/'));
  const entries = [
    { name: 'package/package.json', data: JSON.stringify(published, undefined, 2) },
    ...[...new Set(paths)].map((path) => ({ name: `package/${path}`, data: readFileSync(join(PACKAGE_ROOT, path)) })),
  ];
  return gzipSync(createTar(entries));
}

/** Paths from the package's root, with forward slashes. */
function filesUnder(path: string): string[] {
  const top = join(PACKAGE_ROOT, path);
  if (!existsSync(top)) return [];
  if (statSync(top).isFile()) return [path];
  const names = readdirSync(top, { recursive: true, encoding: 'utf8' });
  return names
    .filter((name) => statSync(join(top, name)).isFile())
    .map((name) => `${path}/${name.replaceAll(sep, '/')}`);
}
