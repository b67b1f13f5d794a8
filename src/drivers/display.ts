import type { Column, Page } from '../kit/raster.ts';

/** A panel that takes runs of bytes within a page. A failure shows in `endFrame`. */
export interface Display {
  /** Asked once a frame until it says yes: whether the panel is there and has been set up. Its picture is then unknown. */
  connect(): boolean;
  /** Sends `pixels[left]` up to `pixels[right]` to those columns of a page. */
  write(page: Page, left: Column, right: Column, pixels: Uint8Array): void;
  /** Returns false when the panel has missed something since `connect`. */
  endFrame(isInverted: boolean): boolean;
}
