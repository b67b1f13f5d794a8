import type { Controls } from '../kit/game.ts';
import { buttonBit } from '../kit/input.ts';

/** The raw input of one tick: what a replay stores. */
export interface InputFrame {
  /** The buttons that are down, as `buttonBit` numbers them. */
  readonly buttons: number;
  /** Those of them that came up and went down again since the last tick. */
  readonly again: number;
  /** Whole hundredths of m/s² towards the right, up to MAX_TILT either way. */
  readonly tiltX: number;
  /** The same towards the bottom. */
  readonly tiltY: number;
}

export const MAX_TILT = 2047;
export const NO_INPUT: InputFrame = { buttons: 0, again: 0, tiltX: 0, tiltY: 0 };

/** Makes any reading a tilt that an input frame can hold. */
export function toTilt(hundredths: number): number {
  return Math.max(-MAX_TILT, Math.min(hundredths, MAX_TILT)) | 0;
}

export function inputFrom({ buttons = [], tiltX = 0, tiltY = 0 }: Controls): InputFrame {
  const mask = buttons.reduce((bits, button) => bits | buttonBit(button), 0);
  return { buttons: mask, again: 0, tiltX: toTilt(tiltX), tiltY: toTilt(tiltY) };
}
