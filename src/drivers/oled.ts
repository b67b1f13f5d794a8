// The SSD1306, SSD1309 and SH1106 on I2C. Page addressing serves all; they differ in start-up and in a column offset.
import type { Int, u8, u16 } from '../kit/numbers.ts';
import type { Column, Page } from '../kit/raster.ts';
import type { Display } from './display.ts';
import type { Hardware } from './hardware.ts';

export const DISPLAY_CHIPS = ['ssd1306', 'sh1106', 'ssd1309'] as const;
export type DisplayChip = (typeof DISPLAY_CHIPS)[number];

export interface OledSettings {
  readonly chip: DisplayChip;
  readonly rows: number;
  /** Whether the picture is turned by 180 degrees. */
  readonly rotated: boolean;
  /** The RAM column at the left edge of the glass. The default is 2 for an SH1106, and otherwise 0. */
  readonly columnOffset?: number;
  /** The argument of the command that sets the panel's own clock, where the module's maker gives one. */
  readonly clock?: number;
}

const ADDRESS_SA0_LOW = 0x3c;
const CONTROL_COMMANDS = 0x00;
const CONTROL_ONE_COMMAND = 0x80;
const CONTROL_DATA = 0x40;
export const SET_LOW_COLUMN = 0x00;
export const SET_HIGH_COLUMN = 0x10;
export const SET_PAGE = 0xb0;
export const NORMAL_DISPLAY = 0xa6;
export const INVERSE_DISPLAY = 0xa7;
export const DISPLAY_ON = 0xaf;
const STATUS_DISPLAY_OFF = 0x40;

const UNKNOWN = 0xff;
/** With three commands and a control byte before it, a run of this many bytes fills the smallest buffer of any board. */
const LONGEST_SHARED_RUN = 25;

/** Cheap modules want 100 ms of power before their first command. */
export const FRAMES_TO_SETTLE = 7;
const FRAMES_BETWEEN_CHECKS = 64;

/** An SSD1309's module brings the panel's supply itself, and drives larger glass. */
const ANALOGUE = {
  ssd1306: { supply: [0x8d, 0x14], clock: 0x80, contrast: 0xcf, precharge: 0xf1, vcomh: 0x40 },
  sh1106: { supply: [0xad, 0x8b], clock: 0x80, contrast: 0xcf, precharge: 0xf1, vcomh: 0x40 },
  ssd1309: { supply: [], clock: 0xa0, contrast: 0x6f, precharge: 0xd3, vcomh: 0x20 },
};

export function columnOffsetOf({ chip, columnOffset }: OledSettings): number {
  return columnOffset ?? (chip === 'sh1106' ? 2 : 0);
}

export function startUpCommands({ chip, rows, rotated, clock }: OledSettings): Uint8Array {
  const analogue = ANALOGUE[chip];
  const isTall = rows === 64;
  const commands = {
    displayOff: [0xae],
    clockDivide: [0xd5, clock ?? analogue.clock],
    multiplexRatio: [0xa8, rows - 1],
    displayOffset: [0xd3, 0x00],
    startLine: [0x40],
    supply: analogue.supply,
    // Another program may have left an SSD1306 scrolling or in another mode. An SH1106 has neither.
    pageAddressingAndNoScroll: chip === 'sh1106' ? [] : [0x20, 0x02, 0x2e],
    segmentRemapAndComScan: rotated ? [0xa0, 0xc0] : [0xa1, 0xc8],
    comPins: [0xda, isTall ? 0x12 : 0x02],
    contrast: [0x81, isTall ? analogue.contrast : 0x8f],
    precharge: [0xd9, analogue.precharge],
    vcomh: [0xdb, analogue.vcomh],
    showRam: [0xa4],
  };
  return Uint8Array.from(Object.values(commands).flat());
}

export class Oled implements Display {
  readonly isFast = false;
  private readonly startUp: Uint8Array;
  private readonly columnOffset: Int<0, 4>;
  private address: u8 = ADDRESS_SA0_LOW;
  private settledFrames: u8 = 0;
  private isHealthy = false;
  /** Whether the frame's open transfer has had only the address. */
  private isEmpty = false;
  /** The last of the normal and inverse commands that the panel got, or 0 while it is still switched off. */
  private polarity: u8 = 0;
  private framesToCheck: u8 = 0;
  /** Not every clone has a status to read, so it is believed only once it has said that the panel is on. */
  private wasSeenOn = false;
  // Where the panel stands, so that a run near the last one needs fewer commands.
  private page: u8 = UNKNOWN;
  private column: Column = 0;
  private highColumn: u8 = UNKNOWN;
  private bytesInRun: u8 = 0;

  constructor(
    private readonly hardware: Hardware,
    settings: OledSettings,
  ) {
    this.startUp = startUpCommands(settings);
    this.columnOffset = columnOffsetOf(settings);
  }

  connect(): boolean {
    this.isHealthy = true;
    this.beginFrame();
    this.end();
    if (!this.isHealthy) {
      this.address ^= 1;
      return false;
    }
    this.settledFrames++;
    if (this.settledFrames < FRAMES_TO_SETTLE) return false;
    this.beginFrame();
    this.hardware.i2cWrite(CONTROL_COMMANDS);
    for (const command of this.startUp) this.hardware.i2cWrite(command);
    this.end();
    this.polarity = 0;
    this.framesToCheck = 0;
    this.wasSeenOn = false;
    this.page = UNKNOWN;
    this.highColumn = UNKNOWN;
    return this.isHealthy;
  }

  /** Even a still picture sends the address, or a panel that was unplugged meanwhile would come back dark for good. */
  beginFrame(): void {
    this.isEmpty = true;
    this.hardware.i2cBegin(this.address);
  }

  /** It leaves its transfer open, for a run that goes on from this one, and returns before the last byte is on the wire. */
  write(page: Page, left: Column, right: Column, pixels: Uint8Array, start: u16): void {
    // After a failure the panel's position is unknown, and a dead bus costs a time-out for every transfer.
    if (!this.isHealthy) return;
    if (this.isEmpty || page !== this.page || left !== this.column) this.moveTo(page, left);
    this.column = right;
    // A chip may take the nibble that is left out from the column last set or from the one reached, so both must agree.
    if ((right + this.columnOffset) >> 4 !== this.highColumn) this.highColumn = UNKNOWN;
    for (let index: Column = left; index < right; index++) {
      if (this.bytesInRun === LONGEST_SHARED_RUN) {
        this.begin();
        this.hardware.i2cWrite(CONTROL_DATA);
      }
      this.bytesInRun++;
      this.hardware.i2cWrite(pixels[start + index]);
    }
  }

  endFrame(isInverted: boolean): boolean {
    const polarity = isInverted ? INVERSE_DISPLAY : NORMAL_DISPLAY;
    if (polarity !== this.polarity && this.isHealthy) {
      this.begin();
      this.polarity = polarity;
      this.command(polarity);
      // Switched on only now, the panel never shows the noise that its RAM began with.
      this.command(DISPLAY_ON);
    }
    this.end();
    if (this.isHealthy && this.framesToCheck === 0) this.checkPower();
    this.framesToCheck = (this.framesToCheck - 1) & (FRAMES_BETWEEN_CHECKS - 1);
    return this.isHealthy;
  }

  /** A dip in its power between two frames resets a panel, which then acknowledges everything and stays dark. */
  private checkPower(): void {
    const hardware = this.hardware;
    hardware.i2cBegin(this.address);
    hardware.i2cWrite(CONTROL_COMMANDS);
    hardware.i2cEnd();
    hardware.i2cRequest(this.address, 1);
    const isOn = (hardware.i2cRead() & STATUS_DISPLAY_OFF) === 0;
    if (!hardware.i2cEnd()) return;
    if (isOn) this.wasSeenOn = true;
    else if (this.wasSeenOn) this.fail();
  }

  private moveTo(page: Page, left: Column): void {
    const column: u8 = left + this.columnOffset;
    this.begin();
    if (page !== this.page) this.command(SET_PAGE + page);
    this.command(SET_LOW_COLUMN + (column & 15));
    if (column >> 4 !== this.highColumn) this.command(SET_HIGH_COLUMN + (column >> 4));
    this.page = page;
    this.highColumn = column >> 4;
    this.bytesInRun = 0;
    this.hardware.i2cWrite(CONTROL_DATA);
  }

  /** Gets to the start of a transfer. */
  private begin(): void {
    if (!this.isEmpty) {
      this.end();
      this.beginFrame();
    }
    this.isEmpty = false;
  }

  /** Commands sent like this can be followed by pixels in the same transfer. */
  private command(command: u8): void {
    this.hardware.i2cWrite(CONTROL_ONE_COMMAND);
    this.hardware.i2cWrite(command);
  }

  private end(): void {
    if (!this.hardware.i2cEnd()) this.fail();
  }

  private fail(): void {
    this.isHealthy = false;
    this.settledFrames = 0;
  }
}
