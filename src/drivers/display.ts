import type { u16 } from '../kit/numbers.ts';
import type { Column, Page } from '../kit/raster.ts';

/** A panel that takes runs of bytes within a page. A failure shows in `endFrame`. */
export interface Display {
  /**
   * Whether sending a byte costs about as little as finding out that it need not be sent, as on SPI. Such a display sets
   * each of `pixels` to 0 as it sends it, which takes no time while the byte before is on the wire.
   */
  readonly isFast: boolean;
  /** Asked once a frame until it says yes: whether the panel is there and has been set up. Its picture is then unknown. */
  connect(): boolean;
  /** Comes before a frame is drawn, so that a bus can get ready meanwhile. */
  beginFrame(): void;
  /** Sends `pixels[start + left]` up to `pixels[start + right]` to those columns of a page. With none, it moves there. */
  write(page: Page, left: Column, right: Column, pixels: Uint8Array, start: u16): void;
  /** Returns false when the panel has missed something since `connect`. */
  endFrame(isInverted: boolean): boolean;
}
