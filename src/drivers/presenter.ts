// Brings a panel up to date with a game's picture, without a frame buffer to draw in. One run of `draw` only finds what
// may have changed. Then `draw` runs for each such part of a page, into a band of 128 bytes, and the bytes that differ are sent.
import type { Machine } from '../kit/machine.ts';
import type { Int, u8, u16 } from '../kit/numbers.ts';
import { type Column, type Page, Raster, SCREEN_WIDTH } from '../kit/raster.ts';
import { Screen } from '../kit/screen.ts';
import { ChangeTracker, STRIPE_WIDTH, stripeOf, stripesUpTo } from './change-tracker.ts';
import type { Display } from './display.ts';
import type { SpareMemory } from './native.ts';

/** Starting another run on a page costs about five bytes on the bus, so a gap of no more than that is sent along. */
const LONGEST_GAP = 5;

export class Presenter {
  isConnected = false;
  private readonly band = new Raster(1);
  private readonly tracker = new ChangeTracker(this.band);
  private readonly screen: Screen;
  private readonly pages: Page;

  /**
   * The end of the spare RAM keeps a copy of the panel's lowest pages, as many as fit, which saves time on the bus. On
   * the others, every byte that may have changed is sent. The picture is exact with any number.
   */
  constructor(
    private readonly display: Display,
    rows: number,
    private readonly spare: SpareMemory,
  ) {
    this.screen = new Screen(rows, this.band, this.tracker);
    this.pages = rows / 8;
  }

  /** Stops trusting the remembered draw calls, as when another game has taken over the RAM that they point to. */
  forgetCalls(): void {
    this.tracker.forgetAll();
  }

  /** Returns whether the panel now shows the machine's picture. */
  show(machine: Machine): boolean {
    const tracker = this.tracker;
    if (!this.isConnected && !this.display.connect()) return false;
    const isFresh = !this.isConnected || this.spare.isSpoilt;
    this.spare.isSpoilt = false;
    if (isFresh) tracker.forgetAll();
    tracker.beginSurvey();
    this.screen.begin(0, this.pages, 0, SCREEN_WIDTH, true);
    machine.draw(this.screen);
    tracker.endSurvey();

    let pageBit: u8 = 1;
    for (let page: Page = 0; page < this.pages; page++) {
      if ((tracker.dirtyPages & pageBit) !== 0) this.showPage(machine, page, pageBit, isFresh);
      pageBit = (pageBit << 1) & 0xff;
    }
    this.isConnected = this.display.endFrame(this.screen.inverted);
    return this.isConnected;
  }

  /** Repaints each row of neighbouring stripes that may have changed. */
  private showPage(machine: Machine, page: Page, pageBit: u8, isFresh: boolean): void {
    const tracker = this.tracker;
    const stripes = tracker.dirtyStripes;
    const end = stripesUpTo(tracker.dirtyRight);
    for (let stripe: Int<0, 33> = stripeOf(tracker.dirtyLeft); stripe < end; stripe++) {
      if ((stripes[stripe] & pageBit) === 0) continue;
      const left: Column = Math.max(stripe * STRIPE_WIDTH, tracker.dirtyLeft);
      while (stripe < end && (stripes[stripe] & pageBit) !== 0) stripe++;
      const right: Column = Math.min(stripe * STRIPE_WIDTH, tracker.dirtyRight);
      this.band.pixels.fill(0, left, right);
      this.screen.begin(page, page + 1, left, right, false);
      machine.draw(this.screen);
      // Drawing may have given more of the RAM to the heap.
      const start = this.spare.bytes.length - (this.pages - page) * SCREEN_WIDTH;
      if (start < this.spare.claimed) this.display.write(page, left, right, this.band.pixels);
      else this.sendDifferences(start, page, left, right, isFresh);
    }
  }

  private sendDifferences(start: u16, page: Page, left: Column, right: Column, isFresh: boolean): void {
    const pixels = this.band.pixels;
    const copy = this.spare.bytes;
    let index: u16 = start + left;
    let runLeft: Column = 0;
    let runRight: Column = 0;
    for (let column: Column = left; column < right; column++, index++) {
      const byte = pixels[column];
      if (byte === copy[index] && !isFresh) continue;
      copy[index] = byte;
      const gap: u8 = column - runRight;
      if (runRight === 0 || gap > LONGEST_GAP) {
        if (runRight !== 0) this.display.write(page, runLeft, runRight, pixels);
        runLeft = column;
      }
      runRight = column + 1;
    }
    if (runRight !== 0) this.display.write(page, runLeft, runRight, pixels);
  }
}
