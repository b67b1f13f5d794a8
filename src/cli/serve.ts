import { type Command, Option } from 'commander';
import { dataFolder } from '../files/save-store.ts';
import { printable } from '../runtime/errors.ts';
import { type Files, serveFiles } from '../server/static-server.ts';
import { addLevels, readWebApp, writeFolder } from '../server/web-app.ts';
import { wholeNumber } from './flags/values.ts';

const DEFAULT_PORT = 8064;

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
  const files = readWebApp();
  if (levels !== undefined) addLevels(files, (await import('../files/level-file.ts')).readLevelFile(levels));
  if (out !== undefined) return writeOut(files, out);
  const url = lan ? await serveToLan(files, port) : (await serveFiles({ files, port })).url;
  console.log(`The arcade is at ${url} (Ctrl+C stops it)`);
}

async function serveToLan(files: Files, port: number): Promise<string> {
  const { lanAddresses, phoneInstructions } = await import('../server/lan.ts');
  const { certificateFor } = await import('../server/certificate.ts');
  const addresses = lanAddresses();
  const certificate = await certificateFor(addresses, dataFolder(), console.error);
  const server = await serveFiles({ files, port, host: '0.0.0.0', certificate });
  const urls = addresses.map((address) => `https://${address}:${server.port}/`);
  console.log(phoneInstructions(urls, certificate, process.stdout.hasColors?.() ?? false).join('\n'));
  return server.url;
}

function writeOut(files: Files, folder: string): void {
  writeFolder(files, folder);
  console.log(`Wrote ${files.size} files to ${printable(folder)}. They work from any folder of any web host.`);
}
