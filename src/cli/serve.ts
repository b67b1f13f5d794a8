import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Command, Option } from 'commander';
import { PACKAGE_ROOT } from '../compiler/package-root.ts';
import { printable, UserError } from '../runtime/errors.ts';
import { namingFile } from './failure.ts';
import { writeAtomically } from './files.ts';
import { wholeNumber } from './flags.ts';
import { dataFolder } from './save-store.ts';
import { type Files, readFolder, serveFiles } from './serve-files.ts';

const DEFAULT_PORT = 8064;
const WEB_FOLDER = join(PACKAGE_ROOT, 'dist', 'web');
const LEVELS_TAG = '<meta name="oledcade-levels" content="';

interface ServeFlags {
  readonly port: number;
  readonly lan?: boolean;
  readonly out?: string;
  readonly levels?: string;
}

export function define(command: Command): void {
  const out = new Option('--out <folder>', 'write the static files to a folder, and serve nothing');
  command
    .option('--port <number>', 'the port to listen on; 0 takes any free one', wholeNumber(0, 65535), DEFAULT_PORT)
    .option('--lan', 'serve HTTPS to the local network, with a QR code for a phone')
    .option('--levels <file>', "a pack of levels in place of Maze's own")
    .addOption(out.conflicts(['port', 'lan']))
    .action(serve);
}

async function serve({ port, lan, out, levels }: ServeFlags): Promise<void> {
  if (!existsSync(join(WEB_FOLDER, 'index.html'))) throw new UserError('The web app is not built. Run: npm run build');
  const files = readFolder(WEB_FOLDER);
  if (levels !== undefined) addLevels(files, (await import('./level-file.ts')).readLevelFile(levels));
  if (out !== undefined) return writeFolder(files, out);
  const url = lan ? await serveToLan(files, port) : (await serveFiles({ files, port })).url;
  console.log(`The arcade is at ${url} (Ctrl+C stops it)`);
}

async function serveToLan(files: Files, port: number): Promise<string> {
  const { lanAddresses, phoneInstructions } = await import('./serve-lan.ts');
  const { certificateFor } = await import('./serve-certificate.ts');
  const addresses = lanAddresses();
  const certificate = await certificateFor(addresses, dataFolder(), console.error);
  const server = await serveFiles({ files, port, host: '0.0.0.0', certificate });
  const urls = addresses.map((address) => `https://${address}:${server.port}/`);
  console.log(phoneInstructions(urls, certificate, process.stdout.hasColors?.() ?? false).join('\n'));
  return server.url;
}

/** Puts the pack in the page. The service worker knows the page by its MD5, and must learn that it is another. */
function addLevels(files: Files, pack: string): void {
  const text = (name: string): string => String(files.get(name));
  const revision = (page: string): string => createHash('md5').update(page).digest('hex');
  const plain = text('index.html');
  const page = plain.replace(LEVELS_TAG, () => LEVELS_TAG + encodeURIComponent(pack));
  files.set('index.html', page);
  files.set('sw.js', text('sw.js').replace(revision(plain), revision(page)));
}

function writeFolder(files: Files, folder: string): void {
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
  console.log(`Wrote ${files.size} files to ${printable(folder)}. They work from any folder of any web host.`);
}

function isOurs(folder: string): boolean {
  const page = join(folder, 'index.html');
  return existsSync(page) && namingFile(page, () => readFileSync(page, 'utf8')).includes(LEVELS_TAG);
}
