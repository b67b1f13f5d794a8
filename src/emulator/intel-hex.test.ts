import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../runtime/errors.ts';
import { readIntelHex } from './intel-hex.ts';

function record(type, offset, payload) {
  const bytes = [payload.length, offset >> 8, offset & 255, type, ...payload];
  return `:${Buffer.from([...bytes, -bytes.reduce((sum, byte) => sum + byte)]).toString('hex')}`;
}

const END = ':00000001FF';
const CLEAN = [record(0, 0, [1, 2]), record(0, 3, [0xab]), END].join('\n');

test.each([
  ['as it is', CLEAN],
  ['upper case', CLEAN.toUpperCase()],
  ['CRLF and a byte order mark', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}\r\n`],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['blank lines and spaces', `\n ${CLEAN.replaceAll('\n', ' \t\n\n')}`],
  ['a start address and a repeated record', `${record(3, 0, [0, 0, 0, 0])}\n${record(0, 0, [1])}\n${CLEAN}`],
])('reads a file with %s', (_, text) => {
  expect([...readIntelHex(text)]).toEqual([1, 2, 0xff, 0xab]);
});

test('a segment record moves the addresses', () => {
  expect(readIntelHex([record(2, 0, [0, 2]), record(0, 1, [9]), END].join('\n')).indexOf(9)).toBe(33);
});

test.each([
  ['', 'is empty'],
  [END, 'holds no program'],
  [record(0, 0, [1]), 'cut short'],
  ['\x7fELF\x01', 'ELF file'],
  [':\x000\x001', 'UTF-16'],
  ['hello', 'line 1: an Intel HEX record begins with a colon'],
  [':01000000ZZ00', 'hexadecimal digits'],
  [':', 'wrong length'],
  [':0200000001FD', 'wrong length'],
  [record(4, 0, [1]), 'wrong length for its type'],
  ['\n:010000000100', 'line 2: the checksum is wrong'],
  [record(6, 0, []), 'no record type 6'],
  [record(0, 0x7fff, [1, 2]), "0x8000 is past an Uno's"],
  [`${record(4, 0, [8, 0])}\n${CLEAN}`, '0x8000000 is past'],
  [`${record(0, 1, [7])}\n${CLEAN}`, 'second value'],
  [`${CLEAN}\n${CLEAN}`, 'line 4: there is more'],
])('refuses %j', (text, message) => {
  expect(() => readIntelHex(text)).toThrow(message);
});

test('a damaged file is read as before or refused in one line', () => {
  const edit = fc.tuple(
    fc.nat(CLEAN.length),
    fc.nat(1),
    fc.oneof(fc.constantFrom(...'0af:\n', ''), fc.string({ unit: 'binary', maxLength: 1 })),
  );
  const check = ([at, removed, inserted]) => {
    let image: Uint8Array;
    try {
      image = readIntelHex(CLEAN.slice(0, at) + inserted + CLEAN.slice(at + removed));
    } catch (error) {
      return error instanceof UserError && !error.message.includes('\n');
    }
    return image.join() === '1,2,255,171';
  };
  fc.assert(fc.property(edit, check), { seed: 1, numRuns: 2000 });
});

test('records with good checksums and any fields raise only user errors', () => {
  const records = fc.array(fc.tuple(fc.nat(6), fc.nat(0xffff), fc.array(fc.nat(255), { maxLength: 4 })), {
    maxLength: 4,
  });
  const check = (fields) => {
    try {
      return readIntelHex([...fields.map((each) => record(...each)), END].join('\n')).length <= 32_768;
    } catch (error) {
      return error instanceof UserError;
    }
  };
  fc.assert(fc.property(records, check), { seed: 1, numRuns: 1000 });
});
