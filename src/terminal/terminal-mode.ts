// Takes the terminal over, and gives it back as it was.
import type { PaneSize } from '../kit/text-screen.ts';
import { UserError } from '../runtime/errors.ts';

const CSI = '\x1b[';

/** What switches each mode on and off. They are undone in the opposite order. */
const MODES = [
  { name: 'alternate screen', on: '?1049h', off: '?1049l' },
  { name: 'hidden cursor', on: '?25l', off: '?25h' },
  { name: 'no wrapping', on: '?7l', off: '?7h' },
  { name: 'focus reports', on: '?1004h', off: '?1004l' },
  { name: 'marked pastes', on: '?2004h', off: '?2004l' },
  // Every key as a sequence, with its release and its place on a US keyboard. Other terminals ignore this.
  { name: 'Kitty keyboard', on: '>15u', off: '<u' },
];
const ASK_FOR_KEYBOARD = `${CSI}?u`;
const ENTER = MODES.map((mode) => CSI + mode.on).join('') + ASK_FOR_KEYBOARD;
const LEAVE = ['0m', ...MODES.map((mode) => mode.off).reverse()].map((sequence) => CSI + sequence).join('');

/** Refuses a pipe, a file or a terminal that cannot move its cursor. */
export function requireTerminal(): void {
  const other = (!process.stdin.isTTY && 'input') || (!process.stdout.isTTY && 'output');
  if (other) {
    throw new UserError(`Playing needs a terminal, and standard ${other} is not a TTY. "oledcade run" needs none.`);
  }
  if (process.env.TERM === 'dumb')
    throw new UserError('Playing needs a terminal that can move its cursor: TERM is dumb.');
}

/** A serial line or a fresh pseudo-terminal may not know its size. */
export function terminalSize(): PaneSize {
  return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
}

export class TerminalMode {
  private isEntered = false;

  enter(): void {
    this.isEntered = true;
    process.once('exit', this.leave);
    process.stdin.setRawMode(true).setEncoding('utf8').resume();
    process.stdout.write(ENTER);
  }

  readonly leave = (): void => {
    if (!this.isEntered) return;
    this.isEntered = false;
    process.off('exit', this.leave);
    process.stdout.write(LEAVE);
    process.stdin.setRawMode(false).pause();
  };

  /** After a stop that we could not see coming, the shell has reset the line. Node thinks it is still raw. */
  renew(): void {
    if (this.isEntered) process.stdin.setRawMode(false).setRawMode(true);
    // Only the job in the foreground hears of a resize, so the size is asked for again.
    process.emit('SIGWINCH');
  }
}
