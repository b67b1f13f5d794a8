import type { u16 } from '../kit/numbers.ts';
import type { Column, Page } from '../kit/raster.ts';

/** A panel that takes runs of bytes within a page. A failure shows in `endFrame`. */
export interface Display {
  /** Whether sending a byte costs about as little as finding out that it need not be sent, as on SPI. */
  readonly isFast: boolean;
  /** Asked once a frame until it says yes: whether the panel is there and has been set up. Its picture is then unknown. */
  connect(): boolean;
  /** Sends `pixels[start + left]` up to `pixels[start + right]` to those columns of a page. */
  write(page: Page, left: Column, right: Column, pixels: Uint8Array, start: u16): void;
  /** Returns false when the panel has missed something since `connect`. */
  endFrame(isInverted: boolean): boolean;
}
