// Brings a panel up to date with a game's picture, without a frame buffer to draw in. One run of `draw` only finds what
// may have changed. Then `draw` runs for each such part of a page, into a band of 128 bytes, and the bytes that differ are sent.
import type { Machine } from '../kit/machine.ts';
import type { Int, u8, u16 } from '../kit/numbers.ts';
import { type Column, type Page, Raster, SCREEN_WIDTH } from '../kit/raster.ts';
import { Screen } from '../kit/screen.ts';
import { ChangeTracker, STRIPE_WIDTH, stripeOf, stripesUpTo } from './change-tracker.ts';
import type { Display } from './display.ts';

/** Starting another run on a page costs about five bytes on the bus, so a gap of no more than that is sent along. */
const LONGEST_GAP = 5;

export class Presenter {
  isConnected = false;
  private readonly band = new Raster(1);
  private readonly tracker = new ChangeTracker(this.band);
  private readonly screen: Screen;
  private readonly pages: Page;
  /** What the panel shows from this page down. Above it, every byte that may have changed is sent. */
  private readonly firstCopiedPage: Page;
  private readonly copy: Uint8Array;

  /** Each of the `copiedPages` costs 128 bytes of RAM and saves time on the bus. The picture is exact with any number. */
  constructor(
    private readonly display: Display,
    rows: number,
    copiedPages: number,
  ) {
    this.screen = new Screen(rows, this.band, this.tracker);
    this.pages = rows / 8;
    this.firstCopiedPage = Math.max(this.pages - copiedPages, 0);
    this.copy = new Uint8Array((this.pages - this.firstCopiedPage) * SCREEN_WIDTH);
  }

  /** Stops trusting the remembered draw calls, as when another game has taken over the RAM that they point to. */
  forgetCalls(): void {
    this.tracker.forgetAll();
  }

  /** Returns whether the panel now shows the machine's picture. */
  show(machine: Machine): boolean {
    const tracker = this.tracker;
    const isFresh = !this.isConnected;
    if (isFresh) {
      if (!this.display.connect()) return false;
      tracker.forgetAll();
    }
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
      if (page < this.firstCopiedPage) this.display.write(page, left, right, this.band.pixels);
      else this.sendDifferences(page, left, right, isFresh);
    }
  }

  private sendDifferences(page: Page, left: Column, right: Column, isFresh: boolean): void {
    const pixels = this.band.pixels;
    const copiedPage: Page = page - this.firstCopiedPage;
    let index: u16 = copiedPage * SCREEN_WIDTH + left;
    let runLeft: Column = 0;
    let runRight: Column = 0;
    for (let column: Column = left; column < right; column++, index++) {
      const byte = pixels[column];
      if (byte === this.copy[index] && !isFresh) continue;
      this.copy[index] = byte;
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
