// Uploads to an Uno or a Nano through its bootloader.
import { basename, dirname } from 'node:path';
import { printable, UserError } from '../../runtime/errors.ts';
import { formatBytes } from '../build.ts';
import { type RunResult, requiredTool, requireTools, tryTool } from '../toolchain.ts';
import { NANO_FLASH } from '../uno/board.ts';
import { choosePort } from './ports.ts';
import { type Advice, explainFailure, type Image, portAdvice, type Upload, type Uploader } from './uploader.ts';

const AVRDUDE = requiredTool('avrdude', {
  apt: 'avrdude',
  dnf: 'avrdude',
  pacman: 'avrdude',
  brew: 'avrdude',
  windows: 'winget install AVRDudes.AVRDUDE',
});

const OPTIBOOT_BAUD = 115_200;
const OLD_NANO_BAUD = 57_600;
/** Left alone, avrdude would make ten attempts of five seconds each at a baud rate that is wrong. */
const GIVE_UP = /attempt 2 of \d+/;

const USUAL_CHIP = 'ATmega328P';
/** By signature. Clones come with these too, and they run the same image. */
const OTHER_CHIPS = new Map([
  ['1e9514', 'ATmega328'],
  ['1e9516', 'ATmega328PB'],
]);

const ADVICE: Advice = [
  [
    /expected signature|invalid device signature/i,
    'This board has no ATmega328P, 328 or 328PB, so it is not an Uno R3 or a classic Nano. Try "oledcade build --board arduino".',
  ],
  [/verification (error|mismatch)/i, 'The board did not keep what was written. Try another cable or USB port.'],
  [
    /not in sync|not responding|protocol (error|expects)|read error/i,
    'The upload was cut off. Check the cable, close any serial monitor and try again.',
  ],
];

/** The board may be a Nano all the same, since neither its chip nor its bootloader tells the two apart. */
export const uploadToUno: Uploader = async ({ port, baud, notANano }) => {
  const usualBauds = notANano ? [OPTIBOOT_BAUD] : [OPTIBOOT_BAUD, OLD_NANO_BAUD];
  const bauds = baud === undefined ? usualBauds : [baud];
  const upload = await overBootloader(port, bauds);
  const mayBeNano = !notANano || bauds.includes(OLD_NANO_BAUD);
  return async (image, show) => {
    if (mayBeNano && image.flashBytes > NANO_FLASH) throw tooLargeForNano(image);
    await upload(image, show);
  };
};

/** The old bootloader comes first, because clones still ship with it. */
export const uploadToNano: Uploader = ({ port, baud }) =>
  overBootloader(port, baud === undefined ? [OLD_NANO_BAUD, OPTIBOOT_BAUD] : [baud]);

/** Tries each baud rate in turn, until a bootloader answers. */
async function overBootloader(givenPort: string | undefined, bauds: readonly number[]): Promise<Upload> {
  requireTools([AVRDUDE]);
  const port = await choosePort(givenPort);
  return async (image, show) => {
    for (const baud of bauds) {
      show(`Uploading to ${printable(port)} at ${baud} baud\n`);
      let result = await runAvrdude(image, { port, baud, chip: USUAL_CHIP }, show);
      const chip = result.succeeded ? undefined : OTHER_CHIPS.get(signatureIn(result.stderr));
      if (chip) {
        show(`The chip is an ${chip}\n`);
        result = await runAvrdude(image, { port, baud, chip }, show);
      }
      if (result.succeeded) return;
      if (!isSilence(result.stderr)) throw explainFailure(AVRDUDE.name, result, [...portAdvice(port), ...ADVICE]);
    }
    throw new UserError(
      `No bootloader answered on ${printable(port)} at ${bauds.join(' or ')} baud. Check that this is the board's port, ` +
        'close any serial monitor, and take any wires off D0 and D1.',
    );
  };
}

interface Target {
  readonly port: string;
  readonly baud: number;
  readonly chip: string;
}

function runAvrdude(image: Image, { port, baud, chip }: Target, show: (text: string) => void): Promise<RunResult> {
  const stop = new AbortController();
  let output = '';
  // -U splits at colons, so the image goes by its bare name. -D leaves erasing to the bootloader.
  const args = ['-p', chip.toLowerCase(), '-c', 'arduino', '-P', port, '-b', String(baud), '-D'];
  return tryTool(AVRDUDE.name, [...args, '-U', `flash:w:${basename(image.path)}:i`], {
    directory: dirname(image.path),
    signal: stop.signal,
    onOutput(text) {
      const shown = progressOf(output).length;
      output += text;
      show(progressOf(output).slice(shown));
      if (isSilence(output)) stop.abort();
    },
  });
}

/** The bars for writing and for reading back, as far as they have come. */
function progressOf(output: string): string {
  const writing = output.indexOf('Writing |');
  const bars = writing < 0 ? [] : output.slice(writing).match(/(Writing|Reading) \|.*\n?/g);
  return (bars ?? []).join('').replaceAll('Reading', 'Testing');
}

/** Whether avrdude never got a word out of a bootloader. One missed attempt is common, and does not mean that. */
function isSilence(output: string): boolean {
  return GIVE_UP.test(output) && !/device signature|\bwriting\b/i.test(output);
}

/** avrdude 7 writes it as 0x1e9516, and avrdude 8 as 1E 95 16. */
function signatureIn(output: string): string {
  const [, ...bytes] = /device signature = (?:0x)?(\w\w) ?(\w\w) ?(\w\w)/i.exec(output) ?? [];
  return bytes.join('').toLowerCase();
}

/** A Nano's new bootloader would take such an image, and the board would then need a programmer to start again. */
function tooLargeForNano({ flashBytes }: Image): UserError {
  return new UserError(
    `A Nano has room for ${formatBytes(NANO_FLASH)}, and this image of ${formatBytes(flashBytes)} would lock it out of ` +
      `its bootloader. If the board is an Uno, add --not-a-nano, at the usual baud rate.`,
  );
}
