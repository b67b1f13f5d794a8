import type { TextScreen } from '../kit/text-screen.ts';

export interface PixelFrame {
  readonly kind: 'pixels';
  readonly width: number;
  readonly height: number;
  /** In a panel's layout, before inversion. Read it with `isPixelLit`. */
  readonly pixels: Uint8Array;
  readonly inverted: boolean;
}

export interface TextFrame {
  readonly kind: 'text';
  readonly screen: TextScreen;
}

/** One picture of a game. A session draws the next one over it, so copy what you need to keep. */
export type Frame = PixelFrame | TextFrame;

/** Whether a viewer sees the pixel lit. */
export function isPixelLit(frame: PixelFrame, x: number, y: number): boolean {
  return (((frame.pixels[(y >> 3) * frame.width + x] >> (y & 7)) & 1) === 1) !== frame.inverted;
}

/** A frame as lines of text: `#` and `.` for pixels, or the field with its panels under it. */
export function frameToText(frame: Frame): string {
  if (frame.kind === 'pixels') {
    return lines(frame.width, frame.height, (x, y) => (isPixelLit(frame, x, y) ? '#' : '.'));
  }
  return [frame.screen.field, ...frame.screen.panels]
    .map((pane) => lines(pane.columns, pane.rows, (x, y) => String.fromCharCode(pane.characters[y * pane.columns + x])))
    .join('\n');
}

function lines(width: number, height: number, at: (x: number, y: number) => string): string {
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => at(x, y)).join('')).join(
    '\n',
  );
}

/** A running 64-bit hash of frames, to tell whether two runs showed the same pictures. */
export class FrameHash {
  private high = 0x811c9dc5;
  private low = 0x1b873593;
  private spare = new Int32Array(0);

  add(frame: Frame): void {
    if (frame.kind === 'pixels') {
      this.addWords(new Int32Array(frame.pixels.buffer, frame.pixels.byteOffset, frame.pixels.length / 4));
      this.addWords(this.scratch(1).fill(Number(frame.inverted)));
      return;
    }
    for (const { characters, colors } of [frame.screen.field, ...frame.screen.panels]) {
      const words = this.scratch(Math.ceil((characters.byteLength + colors.byteLength) / 4)).fill(0, -1);
      new Uint16Array(words.buffer).set(characters);
      new Uint8Array(words.buffer).set(colors, characters.byteLength);
      this.addWords(words);
    }
  }

  toString(): string {
    return [this.high, this.low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
  }

  /** Everything is hashed as one type of array, which keeps the inner loop fast. */
  private scratch(length: number): Int32Array {
    if (this.spare.length < length) this.spare = new Int32Array(length);
    return this.spare.subarray(0, length);
  }

  private addWords(words: Int32Array): void {
    let { high, low } = this;
    for (let index = 0; index < words.length; index++) {
      // Multiplying carries a change only upwards, so each round also brings the top bits down.
      low = Math.imul(low ^ words[index], 0x85ebca6b);
      low ^= low >>> 15;
      high = (Math.imul(high, 0x01000193) + low) | 0;
    }
    this.high = high;
    this.low = low;
  }
}
