// What the boards' uploads share: their contract, and turning a tool's complaints into advice.
import { printable, UserError } from '../../runtime/errors.ts';
import type { RunResult } from '../toolchain.ts';

export interface UploadOptions {
  readonly port?: string;
  readonly baud?: number;
  /** The user's word that the board is an Uno, which its bootloader does not tell. */
  readonly notANano?: boolean;
}

/** Sends the image in a file to the board. `show` gets the progress as it comes. */
export type Upload = (path: string, show: (text: string) => void) => Promise<void>;

/** Finds the tool and the port, so that what is missing is known before anything is built. */
export type Uploader = (options: UploadOptions) => Promise<Upload>;

export type Advice = readonly (readonly [complaint: RegExp, advice: string])[];

export function portAdvice(port: string): Advice {
  const name = printable(port);
  return [
    [/permission denied/i, noPermission(name)],
    // Windows denies access to a port that is open elsewhere.
    [
      /resource busy|cannot lock port|access (is )?denied/i,
      `${name} is busy. Close the serial monitor or other program that has it open.`,
    ],
    [/no such (file|device)|cannot find the file|file not found|connection refused|ECONNREFUSED/i, noBoard(name)],
    [/inappropriate ioctl|not a tty|is a directory/i, notAPort(name)],
  ];
}

export function notAPort(port: string): string {
  return `${port} is not a serial port.`;
}

export function noPermission(port: string): string {
  return (
    `You have no permission to use ${port}. Join the group that owns it, as with ` +
    '"sudo usermod -aG dialout $USER" (uucp on Arch), and log in again.'
  );
}

export function noBoard(port: string): string {
  return `There is no board at ${port}. Check the cable, or leave out --port to look for one.${brlttyAdvice()}`;
}

/** Some distributions install it by default, and it takes a clone's CH340 for a braille display. */
export function brlttyAdvice(): string {
  return process.platform === 'linux'
    ? " If a clone's port comes and goes, brltty has taken it: unless you use a braille display, remove that package."
    : '';
}

/** The first advice that fits what a tool printed, or else its last words. */
export function explainFailure(tool: string, { stdout, stderr }: RunResult, advice: Advice): UserError {
  const output = `${stdout}\n${stderr}`;
  const known = advice.find(([complaint]) => complaint.test(output));
  if (known) return new UserError(known[1]);
  const lines = output.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  return new UserError(`${tool} failed: ${printable(lines.at(-1)?.trim() ?? 'it gave no reason')}`);
}
