// Frames as PNG and GIF files.
import gifenc from 'gifenc';
import { PNG } from 'pngjs';
import { type Frame, FrameHash } from '../runtime/frame.ts';
import { TICKS_PER_SECOND } from '../runtime/tick-clock.ts';
import { checkWritable, writeAtomically } from './disk.ts';
import { PALETTE, type Picture, pictureOf } from './picture.ts';

const MAX_GIF_MINUTES = 5;
const MAX_GIF_TICKS = MAX_GIF_MINUTES * 60 * TICKS_PER_SECOND;
/** Viewers slow down a GIF of more than 50 frames a second, so every second tick is taken. */
const TICKS_PER_GIF_FRAME = 2;
/** The last frame stays for a second, so that the result can be read before the loop begins again. */
const LAST_FRAME_TICKS = TICKS_PER_SECOND;
const UNCHANGED = PALETTE.length;
const COLOR_DEPTH = Math.ceil(Math.log2(UNCHANGED + 1));
const KEEP_PREVIOUS_FRAME = 1;

export function writePng(path: string, frame: Frame): void {
  const { width, height, colors } = pictureOf(frame);
  const png = new PNG({ width, height });
  colors.forEach((color, index) => {
    png.data.set([...PALETTE[color], 255], index * 4);
  });
  writeAtomically(path, PNG.sync.write(png));
}

/** Compresses an animation as it goes, and writes it at the end. Its limit in minutes bounds the memory. */
export class GifWriter {
  private readonly encoder = gifenc.GIFEncoder();
  private ticks = 0;
  private latest: Frame | undefined;
  /** A picture is written only when the next one comes, because its delay stands before it in the file. */
  private waiting: { picture: Picture; hash: string; since: number } | undefined;
  private written: Picture | undefined;

  constructor(private readonly path: string) {
    checkWritable(path);
  }

  /** Call it once for each tick, that is each sixtieth of a second. */
  add(frame: Frame): void {
    if (this.ticks === MAX_GIF_TICKS) {
      if (this.latest) console.error(`The GIF holds the first ${MAX_GIF_MINUTES} minutes only, which is its limit.`);
      this.latest = undefined;
      return;
    }
    this.latest = frame;
    if (this.ticks % TICKS_PER_GIF_FRAME === 0) this.take(frame);
    this.ticks++;
  }

  finish(): void {
    this.ticks += this.ticks % TICKS_PER_GIF_FRAME || TICKS_PER_GIF_FRAME;
    if (this.latest) this.take(this.latest);
    this.writeWaiting(this.ticks + LAST_FRAME_TICKS);
    this.encoder.finish();
    writeAtomically(this.path, this.encoder.bytesView());
  }

  private take(frame: Frame): void {
    const frameHash = new FrameHash();
    frameHash.add(frame);
    const hash = frameHash.toString();
    if (hash === this.waiting?.hash) return;
    this.writeWaiting(this.ticks);
    this.waiting = { picture: pictureOf(frame), hash, since: this.ticks };
  }

  private writeWaiting(untilTick: number): void {
    if (!this.waiting) return;
    const { picture, since } = this.waiting;
    const before = this.written?.colors;
    const changes = picture.colors.slice();
    for (let index = 0; before && index < changes.length; index++) {
      if (changes[index] === before[index]) changes[index] = UNCHANGED;
    }
    // A GIF counts hundredths of a second. Rounding both ends keeps the error from adding up.
    const toMs = (ticks: number): number => Math.round((ticks * 100) / TICKS_PER_SECOND) * 10;
    this.encoder.writeFrame(changes, picture.width, picture.height, {
      palette: before ? undefined : [...PALETTE, PALETTE[0]],
      delay: toMs(untilTick) - toMs(since),
      colorDepth: COLOR_DEPTH,
      transparent: before !== undefined,
      transparentIndex: UNCHANGED,
      dispose: KEEP_PREVIOUS_FRAME,
    });
    this.written = picture;
  }
}
