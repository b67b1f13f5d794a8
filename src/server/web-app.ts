// The built web app as files to serve, or to write out for a web host.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../compiler/package-root.ts';
import { writeAtomically } from '../files/disk.ts';
import { namingFile } from '../files/failure.ts';
import { printable, UserError } from '../runtime/errors.ts';
import { type Files, readFolder } from './static-server.ts';

const WEB_FOLDER = join(PACKAGE_ROOT, 'dist', 'web');
const LEVELS_TAG = '<meta name="oledcade-levels" content="';

export function readWebApp(): Files {
  if (!existsSync(join(WEB_FOLDER, 'index.html'))) throw new UserError('The web app is not built. Run: npm run build');
  return readFolder(WEB_FOLDER);
}

/** Puts the pack in the page. The service worker knows the page by its MD5, and must learn that it is another. */
export function addLevels(files: Files, pack: string): void {
  const text = (name: string): string => String(files.get(name));
  const revision = (page: string): string => createHash('md5').update(page).digest('hex');
  const plain = text('index.html');
  const page = plain.replace(LEVELS_TAG, () => LEVELS_TAG + encodeURIComponent(pack));
  files.set('index.html', page);
  files.set('sw.js', text('sw.js').replace(revision(plain), revision(page)));
}

export function writeFolder(files: Files, folder: string): void {
  if (folder === '') throw new UserError('The name of the folder for --out is empty.');
  const present = existsSync(folder) ? namingFile(folder, () => readdirSync(folder)) : [];
  const clash = present.find((name) => files.has(name));
  if (clash !== undefined && !isOurs(folder)) {
    throw new UserError(
      `${printable(join(folder, clash))} is not the arcade's and would be lost. Choose another folder.`,
    );
  }
  for (const [name, content] of files) {
    const path = join(folder, name);
    namingFile(folder, () => mkdirSync(dirname(path), { recursive: true }));
    writeAtomically(path, content);
  }
}

function isOurs(folder: string): boolean {
  const page = join(folder, 'index.html');
  return existsSync(page) && namingFile(page, () => readFileSync(page, 'utf8')).includes(LEVELS_TAG);
}
