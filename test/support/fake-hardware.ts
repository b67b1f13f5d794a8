// A board for the portable drivers to run on in Node: the emulator's devices, strict storage, and no time but ticks.
import type { Hardware } from '../../src/drivers/hardware.ts';
import { I2cBus, type I2cDevice } from '../../src/emulator/i2c-bus.ts';

export const BANK_BYTES = 512;
const LONGEST_TRANSFER = 130;
const SMALLEST_BUFFER = 32;
const CONTROL_DATA = 0x40;

export class PowerCut extends Error {}

export class FakeHardware implements Hardware {
  readonly bus: I2cBus;
  storage = new Uint8Array(2 * BANK_BYTES).fill(0xff);
  isFlash = false;
  /** Writes and erases so far. */
  storageSteps = 0;
  /** The step of storage that the power fails in. It leaves `tornByte` in the cells that were being changed. */
  cutAtStep = Number.POSITIVE_INFINITY;
  tornByte = 0xff;
  ticksDue = 1;
  heldButtons = 0;
  isLedOn = false;
  readonly tones: number[] = [];
  readonly marks: number[] = [];
  private isWell = false;
  private isOpen = false;
  private written = 0;
  private firstByte = 0;

  constructor(devices: readonly I2cDevice[] = []) {
    this.bus = new I2cBus(devices);
  }

  awaitTicks(): number {
    return this.ticksDue;
  }

  buttons(): number {
    return this.heldButtons;
  }

  tone(hertz: number): void {
    this.tones.push(hertz);
  }

  led(isOn: boolean): void {
    this.isLedOn = isOn;
  }

  mark(event: number): void {
    this.marks.push(event);
  }

  i2cBegin(address: number): void {
    this.open(address, false);
  }

  i2cWrite(value: number): void {
    if (!this.isOpen || ++this.written > LONGEST_TRANSFER || value !== (value & 0xff)) {
      throw new Error(`A board cannot send ${value} as byte ${this.written} of a transfer.`);
    }
    if (this.written === 1) this.firstByte = value;
    if (this.written > SMALLEST_BUFFER && this.firstByte !== CONTROL_DATA) throw new Error('This cannot be split.');
    this.isWell &&= this.bus.write(value);
  }

  i2cRequest(address: number): void {
    this.open(address, true);
  }

  private open(address: number, isRead: boolean): void {
    if (this.isOpen) throw new Error('A transfer began inside another.');
    this.isOpen = true;
    this.written = 0;
    this.isWell = this.bus.start(address, isRead);
  }

  i2cRead(): number {
    return this.isWell ? this.bus.read() : 0xff;
  }

  i2cEnd(): boolean {
    this.isOpen = false;
    this.bus.stop();
    return this.isWell;
  }

  storageRead(bank: number, offset: number): number {
    return this.storage[this.address(bank, offset)];
  }

  storageReady(): boolean {
    return true;
  }

  storageIsFlash(): boolean {
    return this.isFlash;
  }

  storageErase(bank: number): void {
    if (!this.isFlash) throw new Error('EEPROM was erased.');
    const cells = this.storage.subarray(bank * BANK_BYTES, (bank + 1) * BANK_BYTES);
    this.step(() => cells.set(cells.map((cell) => cell | this.tornByte)));
    cells.fill(0xff);
  }

  storageWrite(bank: number, offset: number, value: number): void {
    const address = this.address(bank, offset);
    if (this.isFlash && this.storage[address] !== 0xff) throw new Error('Flash was written without an erase.');
    this.step(() => this.storage.set([this.tornByte], address));
    this.storage[address] = value;
  }

  private step(tear: () => void): void {
    if (this.storageSteps++ !== this.cutAtStep) return;
    tear();
    throw new PowerCut();
  }

  private address(bank: number, offset: number): number {
    if (bank > 1 || offset >= BANK_BYTES) throw new Error(`There is no byte ${offset} in bank ${bank}.`);
    return bank * BANK_BYTES + offset;
  }
}
