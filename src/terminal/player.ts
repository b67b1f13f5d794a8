// Shows any source of frames in the terminal, 60 ticks a second, and feeds it the keys.
import type { EventEmitter } from 'node:events';
import { constants } from 'node:os';
import type { Button } from '../kit/input.ts';
import { UserError } from '../runtime/errors.ts';
import type { Frame } from '../runtime/frame.ts';
import type { InputFrame } from '../runtime/input-frame.ts';
import { TickClock } from '../runtime/tick-clock.ts';
import { KeyParser, type TerminalEvent } from './key-parser.ts';
import { Keyboard } from './keyboard.ts';
import { Painter } from './painter.ts';
import { requireTerminal, TerminalMode, terminalSize } from './terminal-mode.ts';
import { type Caption, compose, sizeProblem } from './view.ts';

/** What the terminal can show: a game, a replay or an emulated board. */
export interface FrameSource {
  /** Runs a sixtieth of a second. */
  tick(input: InputFrame): void;
  draw(): Frame;
  /** For how many ticks a key that reports no release holds its button. */
  tapTicks(button: Button): number;
  /** While it is true, a character that is no button presses A. */
  readonly waitsForAnyKey?: boolean;
  caption(keysReportRelease: boolean): Caption;
  /** The player has been away, as after Ctrl+Z, and may want to find the game paused. */
  interrupt?(): void;
  /** Ends the play when it turns true. */
  readonly isOver?: boolean;
}

/** How long the rest of an escape sequence may take before its start counts as the Escape key. */
const ESCAPE_WAIT_MS = 50;
const RESUME_WAIT_MS = 50;
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2', 'SIGALRM', 'SIGBREAK'] as const;

/** Resolves when the source is over, the player quits or a signal asks to. The terminal is restored by then. */
export function playInTerminal(source: FrameSource): Promise<void> {
  requireTerminal();
  const problem = sizeProblem(source.draw(), terminalSize());
  if (problem !== undefined) throw new UserError(problem);
  return new Promise((resolve, reject) => new Player(source, resolve, reject).start());
}

class Player {
  private readonly mode = new TerminalMode();
  private readonly painter = new Painter(!process.env.NO_COLOR);
  private readonly parser = new KeyParser();
  private readonly keyboard = new Keyboard(
    (button) => this.source.tapTicks(button),
    () => this.source.waitsForAnyKey === true,
  );
  private readonly clock = new TickClock();
  private readonly removers: (() => void)[] = [];
  private timer: NodeJS.Timeout | undefined;
  private lastInputAt = 0;
  private isTooSmall = false;
  private isStopped = false;
  private stopCatchingSuspend = (): void => {};

  constructor(
    private readonly source: FrameSource,
    private readonly resolve: () => void,
    private readonly reject: (error: unknown) => void,
  ) {}

  start(): void {
    this.listen(process.stdin, 'data', (text: string) => {
      this.lastInputAt = performance.now();
      this.handle(this.parser.feed(text));
    });
    this.listen(process.stdout, 'resize', () => this.painter.forget());
    // A terminal that is gone goes on failing while we try to restore it, so these listeners stay.
    process.stdin.on('end', () => this.stopFor('SIGHUP')).on('error', () => this.stopFor('SIGHUP'));
    process.stdout.on('error', () => this.stopFor('SIGHUP'));
    for (const signal of ENDING_SIGNALS) {
      if (signal in constants.signals) this.listen(process, signal, () => this.stopFor(signal));
    }
    this.listen(process, 'SIGCONT', () => {
      this.mode.renew();
      this.painter.forget();
    });
    this.catchSuspend();
    this.guard(() => {
      this.mode.enter();
      this.step();
    });
  }

  private step(): void {
    const isLate = this.parser.isWaiting && performance.now() - this.lastInputAt > ESCAPE_WAIT_MS;
    if (isLate) this.handle(this.parser.flush());
    for (let due = this.clock.due(performance.now()); due > 0 && !this.source.isOver; due--) {
      if (this.isTooSmall) this.keyboard.releaseAll();
      else this.source.tick(this.keyboard.next());
    }
    if (this.source.isOver) this.stop();
    if (this.isStopped) return;
    this.paint();
    this.schedule(() => this.step(), this.clock.msUntilNext(performance.now()));
  }

  private paint(): void {
    // A slow line gets fewer frames, not older ones.
    if (process.stdout.writableNeedDrain) return;
    const frame = this.source.draw();
    const room = terminalSize();
    this.isTooSmall = sizeProblem(frame, room) !== undefined;
    if (this.isTooSmall) this.source.interrupt?.();
    const output = this.painter.paint(compose(frame, this.source.caption(this.keyboard.reportsRelease), room));
    if (output !== '') process.stdout.write(output);
  }

  private handle(events: readonly TerminalEvent[]): void {
    for (const event of events) {
      const command = this.isStopped ? undefined : this.keyboard.handle(event);
      if (command === 'quit') this.stop();
      if (command === 'repaint') this.painter.forget();
      // The terminal would have stopped the whole job, with an `npx` that started us.
      if (command === 'suspend' && process.platform !== 'win32') this.suspend(0);
    }
  }

  private catchSuspend(): void {
    this.stopCatchingSuspend = this.listen(process, 'SIGTSTP', () => this.suspend(process.pid));
  }

  /** Returns when the shell has continued the job. */
  private suspend(target: number): void {
    this.mode.leave();
    this.stopCatchingSuspend();
    process.kill(target, 'SIGTSTP');
    this.catchSuspend();
    // A signal that came meanwhile goes first: a job killed in the background must not ask for the terminal.
    clearTimeout(this.timer);
    setImmediate(() => this.isStopped || this.schedule(() => this.resume(), RESUME_WAIT_MS));
  }

  private resume(): void {
    this.mode.enter();
    this.painter.forget();
    this.keyboard.releaseAll();
    this.clock.reset();
    this.source.interrupt?.();
    this.step();
  }

  private schedule(work: () => void, delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.guard(work), delayMs);
  }

  private stopFor(signal: NodeJS.Signals): void {
    if (this.isStopped) return;
    process.exitCode = 128 + constants.signals[signal];
    // Node aborts if it cannot reset a terminal at exit, so without one we end by the signal itself.
    if (signal === 'SIGHUP' && process.platform !== 'win32')
      process.once('exit', () => process.kill(process.pid, signal));
    this.stop();
  }

  private stop(): void {
    this.release();
    this.resolve();
  }

  private release(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
    this.mode.leave();
    // Signals stay caught for a moment, so that a second one does not cut short the writing of a replay.
    setImmediate(() => {
      for (const remove of this.removers) remove();
    });
  }

  private guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.release();
      this.reject(error);
    }
  }

  private listen<Value>(emitter: EventEmitter, event: string, listener: (value: Value) => void): () => void {
    const guarded = (value: Value): void => this.guard(() => this.isStopped || listener(value));
    const remove = (): void => void emitter.off(event, guarded);
    emitter.on(event, guarded);
    this.removers.push(remove);
    return remove;
  }
}
