/** Longer than the gap between the transfers of one picture, and shorter than the wait between two pictures. */
const PAUSE_MILLISECONDS = 4;
const ROW_BYTES = 128;

/**
 * Counts the frames of firmware that does not mark them, from the pixels that reach the panel. A frame begins when a
 * byte of the panel is written a second time, or after a pause.
 */
export class FrameCounter {
  frames = 0;
  private readonly written = new Set<number>();
  private lastTime = Number.NEGATIVE_INFINITY;
  private lastPage = 0;
  private bytesOnPage = 0;

  add(page: number, column: number, milliseconds: number): void {
    const place = (page << 8) | column;
    // A library that has RAM for one page stops to draw before each of them.
    const isNextPage = page === this.lastPage + 1 && this.bytesOnPage >= ROW_BYTES;
    const hasPaused = milliseconds - this.lastTime > PAUSE_MILLISECONDS && !isNextPage;
    const beginsFrame = hasPaused || this.written.has(place);
    if (beginsFrame) {
      this.frames++;
      this.written.clear();
    }
    this.bytesOnPage = beginsFrame || page !== this.lastPage ? 1 : this.bytesOnPage + 1;
    this.written.add(place);
    this.lastPage = page;
    this.lastTime = milliseconds;
  }
}
