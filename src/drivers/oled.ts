// The SSD1306 and the SH1106 on I2C. Page addressing serves both; they differ in start-up and in a column offset.
import type { Int, u8 } from '../kit/numbers.ts';
import type { Column, Page } from '../kit/raster.ts';
import type { Display } from './display.ts';
import type { Hardware } from './hardware.ts';

export const DISPLAY_CHIPS = ['ssd1306', 'sh1106'] as const;
export type DisplayChip = (typeof DISPLAY_CHIPS)[number];

export interface OledSettings {
  readonly chip: DisplayChip;
  readonly rows: number;
  /** Whether the picture is turned by 180 degrees. */
  readonly rotated: boolean;
  /** The RAM column at the left edge of the glass. The default is 0 for an SSD1306 and 2 for an SH1106. */
  readonly columnOffset?: number;
}

const ADDRESS_SA0_LOW = 0x3c;
const CONTROL_COMMANDS = 0x00;
const CONTROL_DATA = 0x40;
const SET_LOW_COLUMN = 0x00;
const SET_HIGH_COLUMN = 0x10;
const SET_PAGE = 0xb0;
const NORMAL_DISPLAY = 0xa6;
const INVERSE_DISPLAY = 0xa7;
const DISPLAY_ON = 0xaf;

/** Cheap modules want 100 ms of power before their first command. */
const FRAMES_TO_SETTLE = 7;

function startUpCommands({ chip, rows, rotated }: OledSettings): Uint8Array {
  const isTall = rows === 64;
  const commands = {
    displayOff: [0xae],
    clockDivide: [0xd5, 0x80],
    multiplexRatio: [0xa8, rows - 1],
    displayOffset: [0xd3, 0x00],
    startLine: [0x40],
    supply: chip === 'sh1106' ? [0xad, 0x8b] : [0x8d, 0x14],
    // Another program may have left an SSD1306 scrolling or in another mode. An SH1106 has neither.
    pageAddressingAndNoScroll: chip === 'sh1106' ? [] : [0x20, 0x02, 0x2e],
    segmentRemapAndComScan: rotated ? [0xa0, 0xc0] : [0xa1, 0xc8],
    comPins: [0xda, isTall ? 0x12 : 0x02],
    contrast: [0x81, isTall ? 0xcf : 0x8f],
    precharge: [0xd9, 0xf1],
    vcomh: [0xdb, 0x40],
    showRam: [0xa4],
  };
  return Uint8Array.from(Object.values(commands).flat());
}

export class Oled implements Display {
  private readonly startUp: Uint8Array;
  private readonly columnOffset: Int<0, 4>;
  private address: u8 = ADDRESS_SA0_LOW;
  private settledFrames: u8 = 0;
  private isHealthy = false;
  private hasAnswered = false;
  /** The last of the normal and inverse commands that the panel got, or 0 while it is still switched off. */
  private polarity: u8 = 0;

  constructor(
    private readonly hardware: Hardware,
    settings: OledSettings,
  ) {
    this.startUp = startUpCommands(settings);
    this.columnOffset = settings.columnOffset ?? (settings.chip === 'sh1106' ? 2 : 0);
  }

  connect(): boolean {
    this.isHealthy = true;
    this.ping();
    if (!this.isHealthy) {
      this.address ^= 1;
      return false;
    }
    this.settledFrames++;
    if (this.settledFrames < FRAMES_TO_SETTLE) return false;
    this.begin(CONTROL_COMMANDS);
    for (const command of this.startUp) this.hardware.i2cWrite(command);
    this.end();
    this.polarity = 0;
    return this.isHealthy;
  }

  write(page: Page, left: Column, right: Column, pixels: Uint8Array): void {
    // After a failure the panel's position is unknown, and a dead bus costs a time-out for every transfer.
    if (!this.isHealthy) return;
    const hardware = this.hardware;
    const column = left + this.columnOffset;
    this.begin(CONTROL_COMMANDS);
    hardware.i2cWrite(SET_PAGE + page);
    hardware.i2cWrite(SET_LOW_COLUMN + (column & 15));
    hardware.i2cWrite(SET_HIGH_COLUMN + (column >> 4));
    this.end();
    this.begin(CONTROL_DATA);
    for (let index: Column = left; index < right; index++) hardware.i2cWrite(pixels[index]);
    this.end();
  }

  endFrame(isInverted: boolean): boolean {
    const polarity = isInverted ? INVERSE_DISPLAY : NORMAL_DISPLAY;
    if (this.isHealthy && polarity !== this.polarity) {
      this.polarity = polarity;
      this.begin(CONTROL_COMMANDS);
      this.hardware.i2cWrite(polarity);
      // Switched on only now, the panel never shows the noise that its RAM began with.
      this.hardware.i2cWrite(DISPLAY_ON);
      this.end();
    }
    // A still picture sends nothing, and a panel that was unplugged meanwhile would come back dark for good.
    if (!this.hasAnswered) this.ping();
    this.hasAnswered = false;
    return this.isHealthy;
  }

  private ping(): void {
    this.hardware.i2cBegin(this.address);
    this.end();
  }

  private begin(control: u8): void {
    this.hardware.i2cBegin(this.address);
    this.hardware.i2cWrite(control);
  }

  private end(): void {
    this.hasAnswered = true;
    if (this.hardware.i2cEnd()) return;
    this.isHealthy = false;
    this.settledFrames = 0;
  }
}
