// A real pseudo-terminal, with a terminal emulator that reads what is written to it.
import { join } from 'node:path';
import { spawn } from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { expect, onTestFinished, vi } from 'vitest';
import { BIN, scratchFolder } from '../support/command.ts';

export const KEYS = { up: '\x1b[A', down: '\x1b[B', right: '\x1b[C', left: '\x1b[D', escape: '\x1b' };

/** Reports the line's settings before and after the command, and the command's process and exit code. */
const WRAPPER = `echo "before $(stty -g)"; sh -c 'echo "pid $$"; exec "$@"' sh "$@"; code=$?
echo "after $(stty -g)"; echo "exit $code."; read line`;

/** The time-out only catches a hang. */
export function eventually(check) {
  return vi.waitFor(check, { timeout: 120_000, interval: 20 });
}

export class Pty {
  output = '';

  constructor(program, words, { columns = 80, rows = 24, env = {}, folder = scratchFolder() } = {}) {
    this.folder = folder;
    this.terminal = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    const { NO_COLOR, ...inherited } = process.env;
    this.child = spawn(program, words, {
      name: 'xterm-256color',
      cols: columns,
      rows,
      cwd: folder,
      env: { ...inherited, OLEDCADE_DATA_DIR: join(folder, 'data'), ...env },
    });
    this.child.onData((text) => this.terminal.write(text, () => (this.output += text)));
    onTestFinished(() => this.child.kill());
  }

  static node(words, options) {
    return new Pty('sh', ['-c', WRAPPER, 'sh', process.execPath, ...words], options);
  }

  static play(words, options) {
    return Pty.node([BIN, 'play', ...words], options);
  }

  get pid() {
    return Number(/pid (\d+)/.exec(this.output)[1]);
  }

  get lines() {
    const buffer = this.terminal.buffer.active;
    return Array.from({ length: this.terminal.rows }, (_, row) =>
      buffer.getLine(buffer.baseY + row).translateToString(),
    );
  }

  get text() {
    return this.lines.join('\n');
  }

  /** The braille picture inside the bezel, as `frameToText` gives a frame. */
  get pixels() {
    const rows = this.lines.flatMap((line) => /│(.*)│/.exec(line)?.[1] ?? []);
    const dots = [
      [1, 8],
      [2, 16],
      [4, 32],
      [64, 128],
    ];
    const halves = (cell, bits) => bits.map((bit) => (cell !== ' ' && cell.charCodeAt(0) & bit ? '#' : '.'));
    return rows
      .flatMap((row) => dots.map((bits) => [...row].flatMap((cell) => halves(cell, bits)).join('')))
      .join('\n');
  }

  type(text) {
    this.child.write(text);
  }

  resize(columns, rows) {
    this.terminal.resize(columns, rows);
    this.child.resize(columns, rows);
  }

  shows(wanted) {
    return eventually(() => expect(this.text).toMatch(wanted));
  }

  expectScreenRestored() {
    const last = (...sequences) =>
      sequences.toSorted((a, b) => this.output.lastIndexOf(b) - this.output.lastIndexOf(a))[0];
    expect(this.terminal.buffer.active.type).toBe('normal');
    expect(this.terminal.modes).toMatchObject({ wraparoundMode: true, sendFocusMode: false });
    expect(last('\x1b[?25l', '\x1b[?25h')).toBe('\x1b[?25h');
    expect(last('\x1b[>15u', '\x1b[<u')).toBe('\x1b[<u');
    expect(last('\x1b[40m', '\x1b[0m')).toBe('\x1b[0m');
  }

  /** Waits for the command to end, checks that the line is set as it was, and gives the exit code. */
  async exitCode() {
    await eventually(() => expect(this.output).toMatch(/exit \d+\./));
    expect(/after (\S+)/.exec(this.output)[1]).toBe(/before (\S+)/.exec(this.output)[1]);
    return Number(/exit (\d+)\./.exec(this.output)[1]);
  }
}
