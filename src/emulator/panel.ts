// An OLED module: an SSD1306, SSD1309 or SH1106 controller and the glass wired to it. Wrong settings give the wrong picture, as
// they would on a desk, and what a chip would not understand is listed in `faults`.
import type { PixelFrame } from '../runtime/frame.ts';
import type { I2cDevice } from './i2c-bus.ts';
import { argumentCount, type PanelChip } from './panel-commands.ts';

export type { PanelChip };

export interface PanelSettings {
  readonly chip?: PanelChip;
  readonly rows?: number;
  /** With `either`, it answers at both of its addresses, and keeps the first to which a byte is written. */
  readonly address?: number | 'either';
  /** Whether the module is mounted upside down. */
  readonly rotated?: boolean;
  /** The RAM column at the left edge of the glass: by default 0 on an SSD1306 and 2 on an SH1106. */
  readonly columnOffset?: number;
}

const ADDRESS_SA0_LOW = 0x3c;
const ADDRESS_SA0_HIGH = 0x3d;
const WIDTH = 128;
const PAGES = 8;
const CONTROL_ONE_BYTE = 0x80;
const CONTROL_DATA = 0x40;
const HORIZONTAL_MODE = 0;
const PAGE_MODE = 2;
const MAX_FAULTS = 20;

function registersAfterReset(chip: PanelChip) {
  return {
    isOn: false,
    hasSupply: chip !== 'ssd1306',
    isInverted: false,
    isAllOn: false,
    isScrolling: false,
    areColumnsMirrored: false,
    areRowsMirrored: false,
    multiplex: 64,
    startLine: 0,
    offset: 0,
    comPins: 0x12,
    mode: PAGE_MODE,
    column: 0,
    page: 0,
    firstColumn: 0,
    lastColumn: WIDTH - 1,
    firstPage: 0,
    lastPage: PAGES - 1,
  };
}

export class Panel implements I2cDevice {
  readonly chip: PanelChip;
  readonly rows: number;
  address: number;
  otherAddress: number | undefined;
  /** Called for each byte of pixels, with its place in RAM. */
  onPixels: ((page: number, column: number) => void) | undefined;
  dataBytes = 0;
  commandBytes = 0;
  /** The first few things that the chip was sent and would not understand. */
  readonly faults: string[] = [];
  private readonly isRotated: boolean;
  private readonly columns: number;
  private readonly columnOffset: number;
  /** By segment, since mirroring takes effect as bytes are written. */
  private readonly ram: Uint8Array;
  private registers: ReturnType<typeof registersAfterReset>;
  private pending: number[] = [];
  private calledAt: number;
  private control: number | undefined;
  private noise = 0x2545f491;

  constructor(settings: PanelSettings = {}) {
    const { chip = 'ssd1306', rows = 64, address = ADDRESS_SA0_LOW, rotated = false, columnOffset } = settings;
    this.chip = chip;
    this.rows = rows;
    this.address = this.calledAt = address === 'either' ? ADDRESS_SA0_LOW : address;
    this.otherAddress = address === 'either' ? ADDRESS_SA0_HIGH : undefined;
    this.isRotated = rotated;
    this.columns = chip === 'sh1106' ? 132 : WIDTH;
    this.columnOffset = Math.min(columnOffset ?? (this.columns - WIDTH) / 2, this.columns - WIDTH);
    this.ram = new Uint8Array(this.columns * PAGES);
    this.registers = registersAfterReset(chip);
    this.powerOn();
  }

  get isOn(): boolean {
    return this.registers.isOn;
  }

  /** The picture stands still all the same. */
  get isScrolling(): boolean {
    return this.registers.isScrolling;
  }

  get isLit(): boolean {
    return this.registers.isOn && this.registers.hasSupply;
  }

  powerOn(): void {
    this.registers = registersAfterReset(this.chip);
    this.pending = [];
    for (let index = 0; index < this.ram.length; index++) {
      this.noise = (Math.imul(this.noise, 1664525) + 1013904223) | 0;
      this.ram[index] = this.noise >>> 24;
    }
  }

  begin(_isRead?: boolean, address = this.address): void {
    this.calledAt = address;
    this.control = undefined;
  }

  write(value: number): boolean {
    this.address = this.calledAt;
    this.otherAddress = undefined;
    const control = this.control;
    if (control === undefined) {
      if ((value & ~(CONTROL_ONE_BYTE | CONTROL_DATA)) !== 0) this.fault(`${hex(value)} is not a control byte`);
      this.control = value;
      return true;
    }
    if (control & CONTROL_DATA) this.data(value);
    else this.command(value);
    if (control & CONTROL_ONE_BYTE) this.control = undefined;
    return true;
  }

  /** The status byte. */
  read(): number {
    return this.registers.isOn ? 0x00 : 0x40;
  }

  /** A byte of a command, without the I2C framing: what SPI sends with D/C low. */
  command(value: number): void {
    this.commandBytes++;
    this.pending.push(value);
    const [command, first, second] = this.pending;
    const count = argumentCount(this.chip, command);
    if (count !== undefined && this.pending.length <= count) return;
    this.pending = [];
    if (count === undefined) this.fault(`the ${this.chip} has no command ${hex(command)}`);
    else this.execute(command, first, second);
  }

  /** Eight pixels, without the I2C framing: what SPI sends with D/C high. */
  data(value: number): void {
    this.dataBytes++;
    const { column, page, areColumnsMirrored } = this.registers;
    if (this.pending.length > 0) this.fault(`pixels came before the arguments of ${hex(this.pending[0])}`);
    if (column >= this.columns) {
      this.fault(`the ${this.chip} has no column ${column}`);
      return;
    }
    this.ram[page * this.columns + (areColumnsMirrored ? this.columns - 1 - column : column)] = value;
    this.onPixels?.(page, column);
    this.advance();
  }

  /** A new copy of what a viewer sees. It is blank while the panel is off. */
  frame(): PixelFrame {
    const pixels = new Uint8Array((WIDTH * this.rows) / 8);
    const { isAllOn, isInverted } = this.registers;
    if (this.isLit && isAllOn) pixels.fill(0xff);
    else if (this.isLit) this.scan(pixels);
    return { kind: 'pixels', width: WIDTH, height: this.rows, pixels, inverted: this.isLit && !isAllOn && isInverted };
  }

  private scan(pixels: Uint8Array): void {
    // The usual module reads upright when both columns and rows are mirrored.
    const step = this.isRotated ? 1 : -1;
    const firstSegment = this.isRotated ? this.columnOffset : this.columns - 1 - this.columnOffset;
    const undriven = this.registers.isInverted ? 1 : 0;
    const ram = this.ram;
    for (let y = 0; y < this.rows; y++) {
      const row = this.rowOnLine(this.isRotated ? y : this.rows - 1 - y);
      let from = (row >> 3) * this.columns + firstSegment;
      for (let to = (y >> 3) * WIDTH, end = to + WIDTH; to < end; to++, from += step) {
        pixels[to] |= (row < 0 ? undriven : (ram[from] >> (row & 7)) & 1) << (y & 7);
      }
    }
  }

  /** The RAM row that a line of the glass shows, or -1. Tall glass takes its lines from the chip's two sides in turn. */
  private rowOnLine(line: number): number {
    const { comPins, multiplex, areRowsMirrored, startLine, offset } = this.registers;
    const wiredPin = this.rows === 64 ? (line >> 1) + (line & 1) * 32 : line;
    const pin = wiredPin ^ (comPins & 0x20);
    const scanned = comPins & 0x10 ? (pin & 31) * 2 + (pin >> 5) : pin;
    if (scanned >= multiplex) return -1;
    return ((areRowsMirrored ? multiplex - 1 - scanned : scanned) + startLine + offset) & 63;
  }

  private execute(command: number, first: number, second: number): void {
    const registers = this.registers;
    if (command < 0x10) registers.column = (registers.column & 0xf0) | command;
    else if (command < 0x20) registers.column = (registers.column & 0x0f) | ((command & 15) << 4);
    else if (command === 0x20) registers.mode = first & 3;
    else if (command === 0x21) {
      registers.column = registers.firstColumn = first & 127;
      registers.lastColumn = second & 127;
    } else if (command === 0x22) {
      registers.page = registers.firstPage = first & 7;
      registers.lastPage = second & 7;
    } else if (command === 0x2e || command === 0x2f) registers.isScrolling = command === 0x2f;
    else if (command >= 0x40 && command < 0x80) registers.startLine = command & 63;
    else if (command === 0x8d) registers.hasSupply = (first & 4) !== 0;
    else if (command === 0xad) registers.hasSupply = (first & 1) !== 0;
    else if (command === 0xa0 || command === 0xa1) registers.areColumnsMirrored = command === 0xa1;
    else if (command === 0xa4 || command === 0xa5) registers.isAllOn = command === 0xa5;
    else if (command === 0xa6 || command === 0xa7) registers.isInverted = command === 0xa7;
    else if (command === 0xa8) registers.multiplex = (first & 63) + 1;
    else if (command === 0xae || command === 0xaf) registers.isOn = command === 0xaf;
    else if (command >> 4 === 0xb) registers.page = command & 7;
    else if (command >> 4 === 0xc) registers.areRowsMirrored = (command & 8) !== 0;
    else if (command === 0xd3) registers.offset = first & 63;
    else if (command === 0xda) registers.comPins = first;
  }

  private advance(): void {
    const registers = this.registers;
    if (this.chip === 'sh1106') registers.column++;
    else if (registers.mode === PAGE_MODE) registers.column = (registers.column + 1) % WIDTH;
    else if (registers.mode === HORIZONTAL_MODE) {
      if (this.nextColumn()) this.nextPage();
    } else if (this.nextPage()) this.nextColumn();
  }

  /** Returns whether it wrapped round the window. */
  private nextColumn(): boolean {
    const registers = this.registers;
    const wraps = registers.column === registers.lastColumn;
    registers.column = wraps ? registers.firstColumn : (registers.column + 1) % WIDTH;
    return wraps;
  }

  private nextPage(): boolean {
    const registers = this.registers;
    const wraps = registers.page === registers.lastPage;
    registers.page = wraps ? registers.firstPage : (registers.page + 1) % PAGES;
    return wraps;
  }

  /** Notes something that the chip would not understand. */
  fault(message: string): void {
    if (this.faults.length < MAX_FAULTS) this.faults.push(message);
  }
}

function hex(byte: number): string {
  return byte.toString(16).toUpperCase().padStart(2, '0');
}
