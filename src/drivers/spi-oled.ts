// The same panels as oled.ts, on four-wire SPI. Nothing comes back on it, so a panel that is missing goes unnoticed.
import type { Int, u8, u16 } from '../kit/numbers.ts';
import type { Column, Page } from '../kit/raster.ts';
import type { Display } from './display.ts';
import {
  columnOffsetOf,
  DISPLAY_ON,
  FRAMES_TO_SETTLE,
  INVERSE_DISPLAY,
  NORMAL_DISPLAY,
  type OledSettings,
  SET_HIGH_COLUMN,
  SET_LOW_COLUMN,
  SET_PAGE,
  startUpCommands,
} from './oled.ts';

/** SPI with a data/command line. A call may return while its last byte is on the wire. */
export interface SpiPort {
  command(value: u8): void;
  /** Sends at least one byte, and leaves 0 in the place of each. */
  data(bytes: Uint8Array, start: u16, count: u8): void;
  /** Waits until the wire is idle. */
  finish(): void;
}

export class SpiOled implements Display {
  readonly isFast = true;
  private readonly startUp: Uint8Array;
  private readonly columnOffset: Int<0, 4>;
  private settledFrames: u8 = 0;
  /** The last of the normal and inverse commands that the panel got, or 0 while it is still switched off. */
  private polarity: u8 = 0;

  constructor(
    private readonly port: SpiPort,
    settings: OledSettings,
  ) {
    this.startUp = startUpCommands(settings);
    this.columnOffset = columnOffsetOf(settings);
  }

  connect(): boolean {
    this.settledFrames++;
    if (this.settledFrames < FRAMES_TO_SETTLE) return false;
    for (const command of this.startUp) this.port.command(command);
    return true;
  }

  beginFrame(): void {}

  write(page: Page, left: Column, right: Column, pixels: Uint8Array, start: u16): void {
    const column = left + this.columnOffset;
    this.port.command(SET_PAGE + page);
    this.port.command(SET_LOW_COLUMN + (column & 15));
    this.port.command(SET_HIGH_COLUMN + (column >> 4));
    this.port.data(pixels, start + left, right - left);
  }

  endFrame(isInverted: boolean): boolean {
    const polarity = isInverted ? INVERSE_DISPLAY : NORMAL_DISPLAY;
    if (polarity !== this.polarity) {
      this.polarity = polarity;
      this.port.command(polarity);
      // Switched on only now, the panel never shows the noise that its RAM began with.
      this.port.command(DISPLAY_ON);
    }
    this.port.finish();
    return true;
  }
}
