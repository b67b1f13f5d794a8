const BYTES_A_RECORD = 16;
const DATA = 0;
const END_OF_FILE = 1;

export const hexDigits = (number: number, count: number): string => number.toString(16).padStart(count, '0');

function record(type: number, address: number, payload: Iterable<number> & { length: number }): string {
  const bytes = [payload.length, (address >> 8) & 0xff, address & 0xff, type, ...payload];
  const checksum = -bytes.reduce((total, byte) => total + byte) & 0xff;
  return `:${[...bytes, checksum].map((byte) => hexDigits(byte, 2).toUpperCase()).join('')}\r\n`;
}

/** Intel HEX, for an image that starts at address 0. */
export function intelHex(image: Uint8Array): string {
  let text = '';
  for (let address = 0; address < image.length; address += BYTES_A_RECORD) {
    text += record(DATA, address, image.subarray(address, address + BYTES_A_RECORD));
  }
  return text + record(END_OF_FILE, 0, []);
}
