import { AVREEPROM, type AVREEPROMConfig, type CPU, EEPROMMemoryBackend } from 'avr8js';
import { ERASED } from './intel-hex.ts';

export const EEPROM_BYTES = 1024;
/** An erase and a write take 3.4 ms together. */
const HALF_WRITE_CYCLES = 27_200;

/** The EEPROM of an ATmega328P or 32U4, which counts its writes and can lose power in the middle of one. */
export class Eeprom extends EEPROMMemoryBackend {
  writes = 0;
  private cut: { readonly write: number; readonly leftover: number } | undefined;

  constructor(
    contents: Uint8Array | undefined,
    private readonly onPowerCut: () => void,
  ) {
    super(EEPROM_BYTES);
    if (contents) this.memory.set(contents);
  }

  /** Lets that many more bytes be written whole. The power fails during the next, which is left holding `leftover`. */
  cutPowerAtWrite(wholeWrites: number, leftover = ERASED): void {
    this.cut = { write: this.writes + wholeWrites, leftover };
  }

  attach(cpu: CPU, config: AVREEPROMConfig): void {
    new AVREEPROM(cpu, this, { ...config, eraseCycles: HALF_WRITE_CYCLES, writeCycles: HALF_WRITE_CYCLES });
  }

  override readMemory(address: number): number {
    return super.readMemory(address % EEPROM_BYTES);
  }

  override eraseMemory(address: number): void {
    super.eraseMemory(address % EEPROM_BYTES);
  }

  override writeMemory(address: number, value: number): void {
    const cut = this.cut?.write === this.writes ? this.cut : undefined;
    this.writes++;
    super.writeMemory(address % EEPROM_BYTES, cut?.leftover ?? value);
    if (cut) this.onPowerCut();
  }
}
