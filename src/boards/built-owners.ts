// The owners of the code in an image on a disk, whichever compiler made it.
import { basename } from 'node:path';
import type { BuiltFirmware } from './build.ts';
import { type CodeOwners, ownersInMap } from './code-owners.ts';
import { runTool } from './toolchain.ts';

/** Windows takes a command of about 32,000 characters. */
const ADDRESSES_A_COMMAND = 4000;

/** The build's files must still be there when it is asked. */
export function ownersOf(built: BuiltFirmware): CodeOwners {
  const { codeMap, compilation, c, files } = built;
  if (codeMap) return ownersInMap(codeMap, built);
  const bySymbol = new Map([...c.symbols].map(([thing, symbol]) => [symbol, compilation.owners.get(thing)]));
  return {
    async at(addresses) {
      // A sketch's image has none.
      const elf = files.find((file) => basename(file) === 'firmware.elf');
      const symbols = elf ? await symbolsAt(elf, addresses) : [];
      return new Map(
        [...symbols].map(([address, names]) => [address, names.flatMap((name) => bySymbol.get(name) ?? [])]),
      );
    },
  };
}

/** The function at each address, and then those into which the C compiler has merged it. */
async function symbolsAt(elf: string, addresses: readonly number[]): Promise<Map<number, string[]>> {
  const symbols = new Map<number, string[]>();
  for (let start = 0; start < addresses.length; start += ADDRESSES_A_COMMAND) {
    const asked = addresses.slice(start, start + ADDRESSES_A_COMMAND).map((address) => address.toString(16));
    const answer = await runTool('avr-addr2line', ['--addresses', '--functions', '--inlines', '-e', elf, ...asked]);
    // An address is followed by pairs of lines: a function, and its place in the C.
    for (const entry of answer.split(/^0x/m).slice(1)) {
      const [address, ...lines] = entry.trim().split(/\r?\n/);
      const names = lines.filter((_, index) => index % 2 === 0).map((name) => name.split('.')[0]);
      symbols.set(Number.parseInt(address, 16), names);
    }
  }
  return symbols;
}
