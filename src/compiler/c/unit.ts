// What the parts of one C file share: its names, its types, and the helpers that its code turns out to need.
import type { Global, LowProgram, Procedure, Setting } from '../low/ir.ts';
import type { Helper } from './helpers.ts';
import { capitalName, Names } from './names.ts';
import { Types } from './types.ts';
import { dependsOnSettings, globalsIn } from './uses.ts';

export class Unit {
  readonly names = new Names('file');
  readonly types: Types;
  readonly symbols = new Map<Global | Procedure, string>();
  /** Each comes after those that it points at, but for the `external` ones. */
  readonly globals: Global[] = [];
  /** The globals that are declared ahead: those in a circle, and those that the settings' file defines or mentions. */
  readonly external = new Set<Global>();
  /** What the C so far has mentioned. */
  readonly used = new Set<Global | Procedure | Setting | 'floats' | 'attempts'>();
  readonly helpers = new Map<string, string>();
  /** From a wanted name and a text, to the macro's name and that text. */
  readonly macros = new Map<string, readonly [name: string, text: string]>();

  constructor(readonly program: LowProgram) {
    for (const known of [...program.exports, ...program.natives]) this.symbols.set(known, this.names.keep(known.name));
    this.orderGlobals();
    for (const global of program.globals) {
      this.symbols.set(global, this.names.fresh(this.external.has(global) ? `game_${global.name}` : global.name));
    }
    for (const procedure of program.procedures) {
      if (!this.symbols.has(procedure)) this.symbols.set(procedure, this.names.fresh(procedure.name));
    }
    this.types = new Types(this.names, program.structs);
  }

  nameOf(thing: Global | Procedure): string {
    const name = this.symbols.get(thing);
    if (!name) throw new Error(`The program does not list ${thing.name}.`);
    return name;
  }

  use(thing: Global | Procedure): string {
    this.used.add(thing);
    return this.nameOf(thing);
  }

  helper({ name, text }: Helper): string {
    this.helpers.set(name, text);
    return name;
  }

  macro(wanted: string, text: string): string {
    const key = `${wanted} ${text}`;
    const macro = this.macros.get(key) ?? [this.names.fresh(capitalName(wanted)), text];
    this.macros.set(key, macro);
    return macro[0];
  }

  private orderGlobals(): void {
    const states = new Map<Global, 'begun' | 'placed'>();
    const place = (global: Global): void => {
      if (states.get(global) === 'begun') this.external.add(global);
      if (states.has(global)) return;
      states.set(global, 'begun');
      const others = globalsIn(global.initial).filter((other) => other !== global);
      if (dependsOnSettings(global)) for (const each of [global, ...others]) this.external.add(each);
      others.forEach(place);
      states.set(global, 'placed');
      this.globals.push(global);
    };
    this.program.globals.forEach(place);
  }
}
