// Tells in which of the author's functions an address of an AVR's image lies, also where they have been inlined.
import { basename } from 'node:path';
import { proceduresOf } from '../compiler/avr/index.ts';
import { roleOf } from '../compiler/program.ts';
import type { MemoryOwner } from '../compiler/report.ts';
import type { BuiltFirmware } from './build.ts';
import { runTool } from './toolchain.ts';

/** Windows takes a command of about 32,000 characters. */
const ADDRESSES_A_COMMAND = 4000;

/** The innermost of the author's functions at each address that has one. The build's files must still be there. */
export async function authorsAt(built: BuiltFirmware, addresses: readonly number[]): Promise<Map<number, MemoryOwner>> {
  const owners = await ownersAt(built, addresses);
  return new Map(
    addresses.flatMap((address) => {
      const owner = owners(address).find((each) => each?.place && ['author', 'game'].includes(roleOf(each.place.file)));
      return owner ? [[address, owner] as const] : [];
    }),
  );
}

async function ownersAt(
  { codeMap, compilation: { owners }, c, files }: BuiltFirmware,
  addresses: readonly number[],
): Promise<(address: number) => (MemoryOwner | undefined)[]> {
  if (codeMap) return (address) => proceduresOf(codeMap.origins.get(address)).map((each) => owners.get(each));
  const elf = files.find((file) => basename(file) === 'firmware.elf');
  const symbols = elf ? await symbolsAt(elf, addresses) : new Map<number, string[]>();
  const bySymbol = new Map([...c.symbols].map(([thing, symbol]) => [symbol, owners.get(thing)]));
  return (address) => (symbols.get(address) ?? []).map((symbol) => bySymbol.get(symbol));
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
