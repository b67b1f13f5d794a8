// `flash` for the AVR boards: finds the port, hands the image to the uploader and shows its progress.
import { readFile } from 'node:fs/promises';
import { readIntelHex } from '../../emulator/intel-hex.ts';
import { uploadToArduboy } from '../../uploader/arduboy.ts';
import type { Progress } from '../../uploader/bootloader.ts';
import { uploadToNano, uploadToUno } from '../../uploader/uno.ts';
import { nodePort } from './node-port.ts';
import { choosePort, onlyPort, systemPorts } from './ports.ts';
import type { Uploader } from './uploader.ts';

const BAR_CELLS = 50;

export const flashUno = overStk500(uploadToUno);
export const flashNano = overStk500(uploadToNano);

function overStk500(upload: typeof uploadToUno): Uploader {
  return async ({ port: givenPort, baud, notANano }) => {
    const port = nodePort(await choosePort(givenPort));
    return async (path, show) => {
      const image = await readImage(path);
      await showingProgress(show, (onProgress) => upload(image, { port, baud, notANano, onProgress }));
    };
  };
}

/** Without --port, the port is sought after the build, since a bootloader's lasts only eight seconds. There may be none. */
export const flashArduboy: Uploader = async (options) => {
  const givenPort = options.port === undefined ? undefined : await choosePort(options.port);
  const listPorts = async () => (await systemPorts()).map(nodePort);
  return async (path, show) => {
    const image = await readImage(path);
    const paths = givenPort === undefined ? await systemPorts() : [givenPort];
    const port = paths.length === 0 ? undefined : nodePort(onlyPort(paths));
    await showingProgress(show, (onProgress) => uploadToArduboy(image, { port, listPorts, onProgress }));
  };
};

async function readImage(path: string): Promise<Uint8Array> {
  return readIntelHex(await readFile(path, 'utf8'));
}

/** A bar only ever grows, so that it reads the same in a terminal and in a log. */
async function showingProgress(
  show: (text: string) => void,
  upload: (onProgress: (progress: Progress) => void) => Promise<void>,
): Promise<void> {
  let line = '';
  try {
    await upload((progress) => {
      const next = describe(progress);
      show(next.slice(line.length));
      line = next.endsWith('\n') ? '' : next;
    });
  } finally {
    if (line !== '') show('\n');
  }
}

function describe(progress: Progress): string {
  if (progress.stage === 'waiting') return "Waiting for the bootloader. Press the Arduboy's reset button.\n";
  if (progress.stage === 'connecting') {
    return `Uploading to ${progress.port}${progress.baud === undefined ? '' : ` at ${progress.baud} baud`}\n`;
  }
  const bar = '#'.repeat(Math.floor(progress.fraction * BAR_CELLS));
  return `${progress.stage === 'writing' ? 'Writing ' : 'Checking'} | ${bar}${progress.fraction === 1 ? ' | 100%\n' : ''}`;
}
