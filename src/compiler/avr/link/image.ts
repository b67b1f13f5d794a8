// Puts the image together, once the settings are known: the vectors, the constants, the table that fills RAM, and the code.

import type { Settings } from '../../low/ir.ts';
import type { Chip } from '../chips.ts';
import { sum } from '../flow.ts';
import { encode, type Resolved } from '../machine/encoding.ts';
import type { Instruction, Label, Mnemonic } from '../machine/instructions.ts';
import type { Section } from '../machine/unit.ts';
import type { Origin } from '../origin.ts';
import type { DataSymbol, Immediate, Symbols } from '../symbols.ts';
import { InitialData } from '../translate/data.ts';
import { hexDigits, intelHex } from './hex.ts';
import { type Line, listingOf, type Placed, type SourceReader } from './listing.ts';
import type { Area } from './ram.ts';
import { LAST_WORD, relax } from './relax.ts';
import { ramTable, startUp } from './start-up.ts';

const BYTES_A_VECTOR = 4;

/** All that is settled before the settings are. */
export interface Unlinked {
  readonly chip: Chip;
  readonly symbols: Symbols;
  readonly ram: readonly Area[];
  readonly constants: readonly DataSymbol[];
  readonly sections: readonly Section[];
  readonly main: Label;
  /** By the number of the vector. */
  readonly handlers: ReadonlyMap<number, Label>;
}

/** For a profiler. Addresses are in bytes. */
export interface CodeMap {
  /** Code that several places share has none. */
  readonly origins: ReadonlyMap<number, Origin | undefined>;
  /** The jumps that stand for a call and a return. */
  readonly tailCalls: ReadonlySet<number>;
}

export interface MemoryUser {
  readonly name: string;
  readonly bytes: number;
}

const largestFirst = (users: Iterable<MemoryUser>): MemoryUser[] =>
  [...users]
    .filter(({ bytes }) => bytes > 0)
    .map(({ name, bytes }) => ({ name, bytes }))
    .sort((a, b) => b.bytes - a.bytes);

export class AvrImage {
  /** The flash from address 0. It may be more than the chip has. */
  readonly bytes: Uint8Array;
  readonly codeMap = { origins: new Map<number, Origin | undefined>(), tailCalls: new Set<number>() };
  private readonly data: InitialData;
  private readonly addresses = new Map<DataSymbol, number>();
  private readonly ramObjects: Placed[];
  private readonly constants: Placed[];
  private readonly lines: Line[] = [];
  private readonly codeBytes = new Map<string, number>();

  constructor(
    private readonly unlinked: Unlinked,
    private readonly settings: Settings,
  ) {
    const { chip, symbols, ram, constants, sections, main } = unlinked;
    this.data = new InitialData(symbols, settings);
    this.ramObjects = this.place(ram, chip.ramStart);
    const vectorBytes = chip.vectors.length * BYTES_A_VECTOR;
    this.constants = this.place(
      constants.map((symbol) => ({ name: symbol.name, symbols: [symbol] })),
      vectorBytes,
    );
    const tableAddress = vectorBytes + sum(this.constants, ({ bytes }) => bytes);
    const initialRam = new Uint8Array(this.ram);
    for (const area of ram) for (const symbol of area.symbols) this.fill(initialRam, symbol, chip.ramStart);
    const table = ramTable(initialRam);
    this.constants.push({ name: 'initial values', address: tableAddress, bytes: table.length });

    const end = this.placeCode(
      [startUp(chip, main, tableAddress), ...sections],
      Math.ceil((tableAddress + table.length) / 2),
    );
    this.bytes = new Uint8Array(end * 2);
    for (const symbol of constants) this.fill(this.bytes, symbol, 0);
    this.bytes.set(table, tableAddress);
    const view = new DataView(this.bytes.buffer);
    for (const { address, instruction } of this.lines) {
      for (const [index, word] of (instruction ? encode(instruction) : []).entries())
        view.setUint16(address + index * 2, word, true);
    }
  }

  get hex(): string {
    return intelHex(this.bytes);
  }

  /** Static data, without the stack. */
  get ram(): number {
    return sum(this.ramObjects, ({ bytes }) => bytes);
  }

  get ramUsers(): MemoryUser[] {
    return largestFirst(this.ramObjects);
  }

  /** Code counts towards the procedure that it was written in, wherever that was inlined. */
  get flashUsers(): MemoryUser[] {
    return largestFirst([...this.constants, ...[...this.codeBytes].map(([name, bytes]) => ({ name, bytes }))]);
  }

  listing(readSource: SourceReader = () => undefined): string {
    const { ramObjects, constants, lines } = this;
    return listingOf(
      { chipName: this.unlinked.chip.name, ram: ramObjects.filter(({ bytes }) => bytes > 0), constants, lines },
      readSource,
    );
  }

  private place(areas: readonly Area[], start: number): Placed[] {
    let end = start;
    return areas.map(({ name, symbols, bytes = this.data.of(symbols[0]).bytes }) => {
      for (const symbol of symbols) this.addresses.set(symbol, end + (symbol.frameOffset ?? 0));
      end += bytes;
      return { name, address: end - bytes, bytes };
    });
  }

  private fill(memory: Uint8Array, symbol: DataSymbol, start: number): void {
    for (const [offset, cell] of this.data.of(symbol).cells) {
      if (cell.op !== 'constant') throw new Error(`The initial value of ${symbol.name} needs code.`);
      const value = this.resolve(cell.symbol ? { symbol: cell.symbol, offset: cell.number } : cell.number);
      const address = (this.addresses.get(symbol) as number) - start + offset;
      for (let byte = 0; byte < cell.size; byte++) memory[address + byte] = value >>> (byte * 8);
    }
  }

  private resolve(immediate: Immediate): number {
    if (typeof immediate === 'number') return immediate;
    const { symbol, offset, byte, isNegated } = immediate;
    const base = symbol.space === 'setting' ? this.settings[symbol.name as keyof Settings] : this.addresses.get(symbol);
    if (base === undefined) throw new Error(`${symbol.name} was given no address.`);
    const value = isNegated ? -(base + offset) : base + offset;
    return byte === undefined ? value & 0xffff : (value >> (byte * 8)) & 0xff;
  }

  /** Returns where the code ends. Both that and `start` count words. */
  private placeCode(sections: readonly Section[], start: number): number {
    const { chip, handlers } = this.unlinked;
    const code = sections.flatMap((section) => section.code);
    const owners = sections.flatMap(({ name, code }) => code.map(({ origin }) => origin?.procedure.name ?? name));
    const { addresses, labels, end, formOf } = relax(code, start);
    // An interrupt that has no handler starts the program again.
    for (const [index, note] of chip.vectors.entries()) {
      const instruction: Resolved = {
        op: 'jmp',
        k: (labels.get(handlers.get(index) ?? code[0].label) as number) & LAST_WORD,
      };
      this.lines.push({
        address: index * BYTES_A_VECTOR,
        label: index === 0 ? 'vectors' : undefined,
        instruction,
        note,
      });
    }
    this.codeBytes.set('vectors', chip.vectors.length * BYTES_A_VECTOR);
    for (const [index, instruction] of code.entries()) {
      const { op, label } = instruction;
      const origin = instruction.origin?.procedure;
      const address = addresses[index] * 2;
      this.codeBytes.set(
        owners[index],
        (this.codeBytes.get(owners[index]) ?? 0) + (addresses[index + 1] ?? end) * 2 - address,
      );
      if (op === 'label') this.lines.push({ address, label: label?.name });
      else if (label) {
        const forms = formOf(index);
        const note = label.name ?? hexDigits((labels.get(label) as number) * 2, 4);
        for (const [place, form] of forms.entries()) {
          this.lines.push({
            address: address + place * 2,
            instruction: form,
            origin,
            note: place === forms.length - 1 ? note : undefined,
          });
        }
      } else if (op !== 'stop')
        this.lines.push({ address, instruction: this.resolved(instruction), note: this.noteOn(instruction), origin });
    }
    this.mapCode(sections, addresses);
    return end;
  }

  private mapCode(sections: readonly Section[], addresses: ArrayLike<number>): void {
    let index = 0;
    for (const { code, isShared } of sections) {
      // Branches and saved registers have no origin of their own.
      let origin = code.find((instruction) => instruction.origin)?.origin;
      for (const instruction of code) {
        const address = addresses[index++] * 2;
        origin = instruction.origin ?? origin;
        this.codeMap.origins.set(address, isShared ? undefined : origin);
        if (instruction.op === 'goto' && instruction.label?.name) this.codeMap.tailCalls.add(address);
      }
    }
  }

  private resolved({ op, d, r, k, b }: Instruction): Resolved {
    return { op: op as Mnemonic, d, r, b, k: k === undefined ? k : this.resolve(k) };
  }

  private noteOn({ op, k }: Instruction): string | undefined {
    const named = (name: string, offset: number) => (offset === 0 ? name : `${name} + ${offset}`);
    if (typeof k === 'object') return named(k.symbol.name, k.offset);
    if (op !== 'lddY' && op !== 'stdY') return undefined;
    const address = this.unlinked.chip.ramStart + (k ?? 0);
    const object = this.ramObjects.find((each) => address < each.address + each.bytes);
    return object && named(object.name, address - object.address);
  }
}
