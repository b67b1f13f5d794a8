import type { CPU } from 'avr8js';
import { ERASED } from './intel-hex.ts';

const SPMCSR = 0x57;
const OPERATION = 0x3f;
const FILL_BUFFER = 0x01;
const ERASE_PAGE = 0x03;
const WRITE_PAGE = 0x05;
const Z = 30;
const PAGE_BYTES = 128;
/** The largest boot section begins at this word, and SPM does nothing below it. */
const BOOT_SECTION = 0x3800;

/** The SPM instruction, with which a bootloader writes flash. avr8js ignores it. Here it takes no time. */
export class SelfProgramming {
  private readonly buffer = new Uint8Array(PAGE_BYTES).fill(ERASED);

  execute(cpu: CPU): void {
    const operation = cpu.pc < BOOT_SECTION ? 0 : cpu.data[SPMCSR] & OPERATION;
    const address = cpu.dataView.getUint16(Z, true) % cpu.progBytes.length;
    const page = address & -PAGE_BYTES;
    cpu.data[SPMCSR] &= ~OPERATION;
    if (operation === FILL_BUFFER) this.buffer.set(cpu.data.subarray(0, 2), (address - page) & ~1);
    if (operation === ERASE_PAGE) cpu.progBytes.fill(ERASED, page, page + PAGE_BYTES);
    if (operation !== WRITE_PAGE) return;
    for (const [index, byte] of this.buffer.entries()) cpu.progBytes[page + index] &= byte;
    this.buffer.fill(ERASED);
  }
}
