// Brings a panel up to date with a game's picture, where RAM has no room for both a frame buffer and a copy of the panel.
//
// - For a quiet picture, one run of `draw` only finds what may have changed. Then `draw` runs for each such part of a page,
//   into a strip of 128 bytes, and the bytes that differ from the copy are sent.
// - For a busy one, the copy's RAM becomes a frame buffer, and `draw` runs once, or once for as many pages as fit. The strip
//   then has a bit for each byte of the panel that is lit, and a byte is sent unless it was dark and stays dark.
import type { Machine } from '../kit/machine.ts';
import type { Int, u8, u16 } from '../kit/numbers.ts';
import { BIT, type Column, type Page, Raster, SCREEN_WIDTH } from '../kit/raster.ts';
import { Screen } from '../kit/screen.ts';
import { ChangeTracker, STRIPE_WIDTH, stripeOf, stripesUpTo } from './change-tracker.ts';
import type { Display } from './display.ts';
import { type FrameTicks, MethodChooser } from './method-chooser.ts';
import type { SpareMemory } from './native.ts';

/** Starting another run on a page costs about five bytes on the bus, so a gap of no more than that is sent along. */
const LONGEST_GAP = 5;
/** More than a gap away from every column. */
const NO_COLUMN = 192;

export class Presenter {
  isConnected = false;
  private readonly raster: Raster;
  private readonly strip: Uint8Array;
  private readonly tracker: ChangeTracker;
  private readonly chooser = new MethodChooser();
  private readonly screen: Screen;
  private readonly pages: Page;
  /** The method of the latest frame. */
  private isWhole = false;
  /** Whether nothing is known of what the panel shows. */
  private isFresh = false;
  private sentUpTo: u8 = NO_COLUMN;
  /** Whether the heap has taken RAM that was being painted. */
  private hasLostBand = false;

  /**
   * The end of the spare RAM holds as many pages as fit. As a copy they are the panel's lowest, and on the others every
   * byte that may have changed is sent. The picture is exact with any number.
   */
  constructor(
    private readonly display: Display,
    rows: number,
    private readonly spare: SpareMemory,
  ) {
    this.raster = new Raster(1, display.isFast);
    this.strip = this.raster.pixels;
    this.tracker = new ChangeTracker(this.raster);
    this.screen = new Screen(rows, this.raster, this.tracker);
    this.pages = rows / 8;
    spare.onGrowth = () => {
      if (!this.isWhole) return;
      // The rest of this run of `draw` paints nothing, and it is run again in what is left.
      this.screen.begin(0, 0, 0, 0, false);
      this.hasLostBand = true;
    };
  }

  /** Stops trusting the remembered draw calls, as when another game has taken over the RAM that they point to. */
  forgetCalls(): void {
    this.tracker.forgetAll();
    this.chooser.reset();
  }

  /** `ticks` have run since the last call. Returns whether the panel now shows the machine's picture. */
  show(machine: Machine, ticks: FrameTicks = 1): boolean {
    const { display, spare } = this;
    if (!this.isConnected && !display.connect()) return false;
    display.beginFrame();
    if (display.isFast) this.showWhole(machine);
    else {
      const isWhole = this.chooser.choosesWhole(ticks) && this.room() > 0;
      this.isFresh = !this.isConnected || spare.isSpoilt || isWhole !== this.isWhole;
      spare.isSpoilt = false;
      if (isWhole) this.showWhole(machine);
      else this.showChanges(machine);
    }
    this.isConnected = display.endFrame(this.screen.inverted);
    return this.isConnected;
  }

  /** In pages. */
  private room(): Int<0, 128> {
    return (this.spare.bytes.length - this.spare.claimed) >> 7;
  }

  private showWhole(machine: Machine): void {
    const { display, spare, raster, pages } = this;
    if (this.isFresh) this.strip.fill(0xff);
    for (let page: Page = 0; page < pages; ) {
      const count: Page = Math.min(this.room(), pages - page);
      // On a slow display, only a heap that grows in this very frame leaves no room. The next frame is then not whole.
      const isInStrip = count === 0 && (display.isFast || spare.claimed > 0);
      const end: Page = page + (isInStrip ? 1 : count);
      this.isWhole = true;
      if (display.isFast && (spare.isSpoilt || this.hasLostBand)) this.clearSpare();
      this.hasLostBand = false;
      raster.pixels = isInStrip ? this.strip : spare.bytes;
      this.paint(machine, isInStrip ? SCREEN_WIDTH : spare.bytes.length, page, end, 0, SCREEN_WIDTH);
      if (this.hasLostBand) continue;
      for (; page < end; page++) {
        if (display.isFast || isInStrip) this.send(page, 0, SCREEN_WIDTH);
        else this.sendLit(page);
      }
    }
  }

  /** A fast display leaves what it has sent dark, so only the heap or a run that was not sent leaves anything to clear. */
  private clearSpare(): void {
    this.spare.bytes.fill(0, this.spare.claimed);
    this.strip.fill(0);
    this.spare.isSpoilt = false;
  }

  private showChanges(machine: Machine): void {
    const tracker = this.tracker;
    this.isWhole = false;
    this.raster.pixels = this.strip;
    if (this.isFresh) tracker.forgetAll();
    tracker.beginSurvey();
    this.run(machine, 0, this.pages, 0, SCREEN_WIDTH, true);
    tracker.endSurvey();
    let pageBit: u8 = 1;
    const changed: u8 = tracker.wholePages | tracker.dirtyPages;
    for (let page: Page = 0; page < this.pages; page++, pageBit = (pageBit << 1) & 0xff) {
      if ((changed & pageBit) === 0) continue;
      this.sentUpTo = NO_COLUMN;
      if ((tracker.wholePages & pageBit) !== 0) this.showPart(machine, page, 0, SCREEN_WIDTH);
      else this.showPage(machine, page, pageBit);
    }
  }

  /** Repaints each row of neighbouring stripes that may have changed. */
  private showPage(machine: Machine, page: Page, pageBit: u8): void {
    const tracker = this.tracker;
    const stripes = tracker.dirtyStripes;
    const end = stripesUpTo(tracker.dirtyRight);
    for (let stripe: Int<0, 33> = stripeOf(tracker.dirtyLeft); stripe < end; stripe++) {
      if ((stripes[stripe] & pageBit) === 0) continue;
      const left: Column = Math.max(stripe * STRIPE_WIDTH, tracker.dirtyLeft);
      while (stripe < end && (stripes[stripe] & pageBit) !== 0) stripe++;
      const right: Column = Math.min(stripe * STRIPE_WIDTH, tracker.dirtyRight);
      // The first column nearly always differs, and the commands that lead there go out while it is painted.
      this.send(page, left, left);
      this.sentUpTo = left;
      this.showPart(machine, page, left, right);
    }
  }

  private showPart(machine: Machine, page: Page, left: Column, right: Column): void {
    this.paint(machine, SCREEN_WIDTH, page, page + 1, left, right);
    this.sendDifferences(page, left, right);
  }

  /** Paints part of the screen afresh, in the pages that the raster's pixels have before `limit`. */
  private paint(machine: Machine, limit: Int<0, 16384>, first: Page, end: Page, left: Column, right: Column): void {
    this.raster.origin = limit - end * SCREEN_WIDTH;
    if (!this.display.isFast) this.clear(this.raster.indexOf(first, left & ~3), limit - SCREEN_WIDTH + right);
    this.run(machine, first, end, left, right, false);
  }

  /** Four bytes at a time, as a loop's own steps cost an AVR five times as much as a store. */
  private clear(start: u16, stop: u16): void {
    const pixels = this.raster.pixels;
    for (let index: u16 = start; index < stop; index += 4) {
      pixels[index] = 0;
      pixels[index + 1] = 0;
      pixels[index + 2] = 0;
      pixels[index + 3] = 0;
    }
  }

  private run(machine: Machine, first: Page, end: Page, left: Column, right: Column, isSurvey: boolean): void {
    this.screen.begin(first, end, left, right, isSurvey);
    machine.draw(this.screen);
  }

  /** Sends the bytes of the strip that differ from the copy. */
  private sendDifferences(page: Page, left: Column, right: Column): void {
    const { strip, isFresh } = this;
    const copy = this.spare.bytes;
    // Drawing may have given more of the RAM to the heap.
    const start = this.spare.bytes.length - (this.pages - page) * SCREEN_WIDTH;
    const hasCopy = start >= this.spare.claimed;
    if (isFresh || !hasCopy) this.send(page, left, right);
    if (!hasCopy) return;
    let index: u16 = start + left;
    for (let column: Column = left; column < right; column++, index++) {
      const byte = strip[column];
      if (byte === copy[index]) continue;
      copy[index] = byte;
      if (!isFresh) this.sendColumn(page, column);
    }
  }

  /** Sends the bytes of a painted page that are lit or were. */
  private sendLit(page: Page): void {
    const wasLit = this.strip;
    const pixels = this.spare.bytes;
    const pageBit = BIT[page];
    this.sentUpTo = NO_COLUMN;
    let index: u16 = this.raster.indexOf(page, 0);
    for (let column: Column = 0; column < SCREEN_WIDTH; column++, index++) {
      const pages = wasLit[column];
      if (pixels[index] !== 0) wasLit[column] = pages | pageBit;
      else if ((pages & pageBit) !== 0) wasLit[column] = pages ^ pageBit;
      else continue;
      this.sendColumn(page, column);
    }
  }

  /** Each byte goes as soon as it is found, so that the search for the next takes place while it is on the wire. */
  private sendColumn(page: Page, column: Column): void {
    const gap: u8 = (column - this.sentUpTo) & 0xff;
    const left: Column = gap > LONGEST_GAP ? column : this.sentUpTo;
    this.sentUpTo = column + 1;
    this.send(page, left, column + 1);
  }

  private send(page: Page, left: Column, right: Column): void {
    this.display.write(page, left, right, this.raster.pixels, this.raster.indexOf(page, 0));
  }
}
