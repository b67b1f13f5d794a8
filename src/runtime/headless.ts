import type { Outcome } from '../kit/context.ts';
import { type Frame, FrameHash } from './frame.ts';
import { type InputFrame, NO_INPUT } from './input-frame.ts';
import type { Session } from './session.ts';

export const DEFAULT_HEADLESS_TICKS = 1_000_000;

export interface HeadlessOptions {
  /** The game's bot, or frames such as a replay's; the run ends when those do. The default is no input. */
  readonly input?: 'bot' | Iterable<InputFrame>;
  readonly ticks?: number;
  /** Sees each tick's input and the frame that it led to. */
  readonly onTick?: (input: InputFrame, frame: Frame) => void;
}

export interface HeadlessResult {
  readonly ticks: number;
  readonly outcome: Outcome;
  readonly score: number;
  /** Of the frames after every tick. */
  readonly hash: string;
}

/** Runs and draws ticks as fast as it can, until the first win or loss or until the ticks or the input are used. */
export function runHeadless(session: Session, options: HeadlessOptions = {}): HeadlessResult {
  const { ticks = DEFAULT_HEADLESS_TICKS, onTick } = options;
  const { context } = session;
  const inputs = inputsFor(session, options.input)[Symbol.iterator]();
  const hash = new FrameHash();
  while (session.ticks < ticks && context.outcome === 'playing') {
    const input = inputs.next();
    if (input.done) break;
    session.tick(input.value);
    const frame = session.draw();
    hash.add(frame);
    onTick?.(input.value, frame);
  }
  return { ticks: session.ticks, outcome: context.outcome, score: context.score, hash: hash.toString() };
}

function* inputsFor(session: Session, input: HeadlessOptions['input']): Iterable<InputFrame> {
  if (input !== undefined && input !== 'bot') yield* input;
  else for (;;) yield input === 'bot' ? session.botInput() : NO_INPUT;
}
