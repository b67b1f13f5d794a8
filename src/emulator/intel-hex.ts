import { UserError } from '../runtime/errors.ts';

export const UNO_FLASH_BYTES = 32_768;
export const ERASED = 0xff;

const DATA = 0;
const END_OF_FILE = 1;
const SEGMENT_ADDRESS = 2;
const LINEAR_ADDRESS = 4;
/** By record type, from END_OF_FILE on. Types 3 and 5 give a start address, which an AVR has no use for. */
const PAYLOAD_LENGTHS = [0, 2, 4, 2, 4];
/** The length, two of address, the type and the checksum. */
const FRAMING_BYTES = 5;

interface HexRecord {
  readonly type: number;
  readonly offset: number;
  readonly payload: Uint8Array;
}

/** The flash of an Uno from address 0 to the last byte that the file gives. Gaps are erased. */
export function readIntelHex(text: string, name = 'The firmware'): Uint8Array {
  const flash = new Uint8Array(UNO_FLASH_BYTES).fill(ERASED);
  const isGiven = new Uint8Array(UNO_FLASH_BYTES);
  let base = 0;
  let hasEnded = false;
  if (text.trim() === '') throw new UserError(`${name} is empty.`);
  for (const [index, line] of text.split(/\r\n|\r|\n/).entries()) {
    if (line.trim() === '') continue;
    const fail = (reason: string) => new UserError(`${name}, line ${index + 1}: ${reason}.`);
    if (hasEnded) throw fail('there is more after the end-of-file record');
    const { type, offset, payload } = readRecord(line.trim(), fail);
    if (type === END_OF_FILE) hasEnded = true;
    if (type === SEGMENT_ADDRESS) base = wordAt(payload, 0) * 0x10;
    if (type === LINEAR_ADDRESS) base = wordAt(payload, 0) * 0x10000;
    if (type !== DATA) continue;
    for (const [position, byte] of payload.entries()) {
      const address = base + offset + position;
      if (address >= UNO_FLASH_BYTES)
        throw fail(`address ${hex(address)} is past an Uno's 32 KB of flash, so this is for another chip`);
      if (isGiven[address] && flash[address] !== byte) throw fail(`address ${hex(address)} gets a second value`);
      flash[address] = byte;
      isGiven[address] = 1;
    }
  }
  if (!hasEnded) throw new UserError(`${name} is cut short: it has no end-of-file record.`);
  if (!isGiven.includes(1)) throw new UserError(`${name} holds no program.`);
  return flash.slice(0, isGiven.lastIndexOf(1) + 1);
}

function readRecord(line: string, fail: (reason: string) => Error): HexRecord {
  if (line.startsWith('\x7fELF')) throw fail('this is an ELF file; use the .hex file beside it');
  if (line.includes('\0')) throw fail('this is a binary or UTF-16 file, and Intel HEX is plain ASCII text');
  if (!line.startsWith(':')) throw fail('an Intel HEX record begins with a colon');
  if (/[^0-9a-f]/i.test(line.slice(1))) throw fail('a record has only hexadecimal digits after its colon');
  const bytes = Uint8Array.from(line.slice(1).match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  if (line.length % 2 === 0 || bytes.length !== bytes[0] + FRAMING_BYTES) throw fail('the record has the wrong length');
  if (bytes.reduce((sum, byte) => sum + byte) % 256 !== 0) throw fail('the checksum is wrong, so the file is damaged');
  const type = bytes[3];
  if (type > PAYLOAD_LENGTHS.length) throw fail(`there is no record type ${type}`);
  if (type !== DATA && bytes[0] !== PAYLOAD_LENGTHS[type - 1])
    throw fail('the record has the wrong length for its type');
  return { type, offset: wordAt(bytes, 1), payload: bytes.subarray(4, -1) };
}

function wordAt(bytes: Uint8Array, index: number): number {
  return (bytes[index] << 8) | bytes[index + 1];
}

function hex(address: number): string {
  return `0x${address.toString(16).toUpperCase()}`;
}
