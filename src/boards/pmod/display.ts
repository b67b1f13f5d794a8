// The PmodOLED as a Display. Digilent's driver owns the SPI bus and a frame buffer, and always sends all of it.
import type { Display } from '../../drivers/display.ts';
import { nativeObject } from '../../drivers/native.ts';
import type { u8, u16 } from '../../kit/numbers.ts';
import { type Column, type Page, SCREEN_WIDTH } from '../../kit/raster.ts';

const FRAME_BYTES = 4 * SCREEN_WIDTH;

/**
 * In C, each method is a function named `pmod_<method>`.
 * @native
 */
export interface FrameBuffer {
  read(index: u16): u8;
  write(index: u16, value: u8): void;
  /** Sends the buffer to the panel. */
  update(): void;
}

export class PmodDisplay implements Display {
  readonly isFast = true;
  /** The driver can invert the panel only at start-up, so the buffer holds an inverted picture instead. */
  private inversion: u8 = 0;

  constructor(private readonly buffer: FrameBuffer) {}

  /** Nothing comes back over SPI, so a missing panel cannot be noticed. */
  connect(): boolean {
    return true;
  }

  beginFrame(): void {}

  write(page: Page, left: Column, right: Column, pixels: Uint8Array, start: u16): void {
    for (let column: Column = left; column < right; column++) {
      this.buffer.write(page * SCREEN_WIDTH + column, pixels[start + column] ^ this.inversion);
      pixels[start + column] = 0;
    }
  }

  endFrame(isInverted: boolean): boolean {
    const inversion: u8 = isInverted ? 0xff : 0;
    if (inversion !== this.inversion) {
      this.inversion = inversion;
      for (let index: u16 = 0; index < FRAME_BYTES; index++) this.buffer.write(index, this.buffer.read(index) ^ 0xff);
    }
    // Even a still picture is sent: a MicroBlaze without a timer counts on every frame taking the same time.
    this.buffer.update();
    return true;
  }
}

export const pmodDisplay = new PmodDisplay(nativeObject<FrameBuffer>('pmod'));
