import type { Button } from '../kit/input.ts';
import { ButtonQueue } from '../runtime/button-queue.ts';
import { type InputFrame, NO_INPUT } from '../runtime/input-frame.ts';
import { buttonOfKey, isCharacterKey, plainKey } from '../runtime/keys.ts';
import type { KeyEvent, TerminalEvent } from './key-parser.ts';

/** What a key asks of the player itself. Raw mode turns the terminal's own signals off, so their keys are among these. */
export type HostCommand = 'quit' | 'suspend' | 'repaint';

const CONTROL_KEYS = new Map<string, HostCommand>([
  ['c', 'quit'],
  ['d', 'quit'],
  ['\\', 'quit'],
  ['z', 'suspend'],
  ['l', 'repaint'],
]);

/** Turns a terminal's events into the input of each tick. */
export class Keyboard {
  reportsRelease = false;
  private readonly queue = new ButtonQueue();
  private readonly keysDown = new Set<string>();

  constructor(
    private readonly tapTicks: (button: Button) => number,
    private readonly waitsForAnyKey = (): boolean => false,
  ) {}

  handle(event: TerminalEvent): HostCommand | undefined {
    if (event.kind === 'key') return this.handleKey(event);
    if (event.kind === 'keyboard') this.reportsRelease = event.reportsRelease;
    else this.releaseAll();
    return undefined;
  }

  next(): InputFrame {
    return { ...NO_INPUT, ...this.queue.next() };
  }

  releaseAll(): void {
    this.queue.clear();
    this.keysDown.clear();
  }

  private handleKey(event: KeyEvent): HostCommand | undefined {
    const key = plainKey(event.key);
    if (event.action === 'press' && event.control) return CONTROL_KEYS.get(key);
    if (event.action === 'press' && key === 'q') return 'quit';
    const button = buttonOfKey(key);
    if (button === undefined) {
      if (event.action === 'press' && isCharacterKey(key) && this.waitsForAnyKey()) this.queue.tap('a', 1);
    } else if (event.action === 'release') this.release(key, button);
    else if (!this.reportsRelease) this.queue.tap(button, this.tapTicks(button));
    else if (event.action === 'press') {
      this.keysDown.add(key);
      this.queue.press(button);
    }
    return undefined;
  }

  /** A button with several keys stays down until the last of them comes up. */
  private release(key: string, button: Button): void {
    if (!this.keysDown.delete(key)) return;
    if (![...this.keysDown].some((other) => buttonOfKey(other) === button)) this.queue.release(button);
  }
}
