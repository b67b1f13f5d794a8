// The flash controller and the two pages for saves, which are all that firmware may change.
import type { Clocks } from './clocks.ts';
import type { Device } from './cortex-m3.ts';
import { demand, unknownRegister } from './rules.ts';

export const PAGE_BYTES = 1024;
/** Each begins a page on the chips with pages of 2 KB, too. */
export const PAGE_ADDRESSES = [0x0800f000, 0x0800f800];
export const SAVES_BYTES = 2 * PAGE_BYTES;

const FLASH = { ACR: 0x00, KEYR: 0x04, SR: 0x0c, CR: 0x10, AR: 0x14 };
const KEYS = [0x45670123, 0xcdef89ab];
const PG = 1;
const PER = 2;
const STRT = 0x40;
const LOCK = 0x80;
const BSY = 1;
/** The datasheet's worst cases. */
const ERASE_MICROSECONDS = 40_000;
const PROGRAM_MICROSECONDS = 70;
const READS_WHILE_BUSY = 2;

export class PowerCut extends Error {}

export class Flash implements Device {
  readonly bytes = new Uint8Array(SAVES_BYTES).fill(0xff);
  /** The page of each erase so far: 0 or 1. */
  readonly erasedPages: number[] = [];
  /** Erases and half-word writes so far. */
  operations = 0;
  /** That operation, counted from 0, is left half done, and the run throws a PowerCut. */
  cutPowerAt = Number.POSITIVE_INFINITY;
  onErase: (() => void) | undefined;
  private control = LOCK;
  private keysGiven = 0;
  private address = 0;
  private busyReads = 0;

  readonly pages: Device[] = [0, PAGE_BYTES].map((start) => ({
    read: (offset, bytes) => Buffer.from(this.bytes.buffer).readUIntLE(start + offset, bytes),
    write: (offset, value, bytes) => this.program(start + offset, value, bytes),
  }));

  constructor(private readonly clocks: Clocks) {}

  get isLocked(): boolean {
    return (this.control & LOCK) !== 0;
  }

  read(offset: number): number {
    if (offset === FLASH.CR) return this.control;
    if (offset !== FLASH.SR) unknownRegister('FLASH', offset);
    if (this.busyReads === 0) return 0;
    this.busyReads--;
    return BSY;
  }

  write(offset: number, value: number): void {
    demand(this.busyReads === 0, 'flash is left alone while it is busy');
    if (offset === FLASH.ACR) this.clocks.flashLatency = value & 7;
    else if (offset === FLASH.KEYR) this.takeKey(value);
    else if (offset === FLASH.AR) this.address = value;
    else if (offset === FLASH.CR) this.writeControl(value);
    else if (offset !== FLASH.SR) unknownRegister('FLASH', offset);
  }

  private takeKey(key: number): void {
    demand(this.isLocked && key === KEYS[this.keysGiven], 'locked flash takes its two keys in order');
    this.keysGiven ^= 1;
    if (this.keysGiven === 0) this.control = 0;
  }

  private writeControl(value: number): void {
    demand(!this.isLocked, 'flash must be unlocked first');
    demand([0, LOCK, PG, PER, PER | STRT].includes(value), 'flash does one kind of operation at a time');
    if (value & STRT) this.erase();
    this.control = value & ~STRT;
  }

  private erase(): void {
    demand(this.control === PER, 'PER is set before STRT');
    const page = PAGE_ADDRESSES.indexOf(this.address - (this.address % PAGE_BYTES));
    demand(page >= 0, 'only the pages for saves may be erased');
    this.onErase?.();
    const cells = this.bytes.subarray(page * PAGE_BYTES, (page + 1) * PAGE_BYTES);
    this.operate(ERASE_MICROSECONDS, () => cells.set(cells.map((byte, index) => (index % 7 === 5 ? 0xff : byte))));
    cells.fill(0xff);
    this.erasedPages.push(page);
  }

  private program(offset: number, value: number, bytes: number): void {
    demand(this.control === PG && this.busyReads === 0, 'a write to flash needs PG, and the last one to be over');
    demand(bytes === 2 && offset % 2 === 0, 'flash is written in aligned half-words');
    demand(this.bytes[offset] === 0xff && this.bytes[offset + 1] === 0xff, 'a cell is erased before it is written');
    this.operate(PROGRAM_MICROSECONDS, () => this.bytes.set([value | 0x55, (value >> 8) | 0x55], offset));
    this.bytes.set([value, value >> 8], offset);
  }

  private operate(microseconds: number, doHalf: () => void): void {
    if (this.operations++ === this.cutPowerAt) {
      doHalf();
      throw new PowerCut();
    }
    this.clocks.advance(microseconds * this.clocks.megahertz);
    this.busyReads = READS_WHILE_BUSY;
  }
}
