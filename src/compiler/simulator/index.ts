// Runs a program of the low IR with an AVR's layout, by turning it into JavaScript once. It throws a `Trap` wherever the
// IR is undefined. So it can count a board's heap with no board, and it is the oracle for every back end's tests.
import { isScalar } from '../low/data-types.ts';
import {
  type Asker,
  type Call,
  type DataType,
  type Expression,
  FLASH_MARK,
  type Global,
  type Initial,
  type LowProgram,
  type Procedure,
  type Settings,
  type Space,
} from '../low/ir.ts';
import { checksFor, Trap } from './checks.ts';
import { ExpressionTranslator, scalar, type Unit, wrapped } from './expressions.ts';
import { accessorOf, type Data, Memory, startOf } from './memory.ts';
import { ProcedureTranslator } from './procedures.ts';

export { Trap } from './checks.ts';
export { type Data, TooLargeToSimulate } from './memory.ts';

/** Its operands are numbers, pointers too. Its result is wrapped into its type. */
export type Native = (...operands: number[]) => unknown;
/** It must call `run`, which makes the call and gives its result. `run` throws if the call abandons. */
export type Watcher = (operands: readonly number[], run: () => number) => void;

export interface SimulatorOptions {
  readonly settings: Settings;
  /** By the names of the program's natives. One that is left out traps when it is called. */
  readonly natives?: Readonly<Record<string, Native>>;
  /** Whether to trap also on a value outside its expression's `range`, and on a local that is read before it is set. */
  readonly checksRanges?: boolean;
  /** How many rounds all loops together may make in one `call`. */
  readonly mostRounds?: number;
  /** Stands round each call that has `allocatesFor`. */
  readonly onAllocation?: (line: Asker, ...call: Parameters<Watcher>) => void;
  /** Each stands round every call of the procedure with its name, such as the collector. */
  readonly watchers?: Readonly<Record<string, Watcher>>;
}

type Runner = (...operands: number[]) => number;

const MOST_ROUNDS = 100_000_000;
/** Stands for the globals' initial values in a trap. */
const START: Procedure = { name: 'the initial values', parameters: [] };

export class Simulator {
  readonly ram: Uint8Array;
  readonly flash: Uint8Array;
  private readonly memory: Memory;
  private readonly runners: ReadonlyMap<string, readonly [Procedure, Runner]>;

  constructor(program: LowProgram, options: SimulatorOptions) {
    this.memory = new Memory(program.globals, options.settings);
    this.ram = this.memory.bytes.subarray(0, FLASH_MARK);
    this.flash = this.memory.bytes.subarray(FLASH_MARK);
    const runners = start(program, options, this.memory);
    this.runners = new Map(program.exports.map((procedure, index) => [procedure.name, [procedure, runners[index]]]));
  }

  /** Runs one of the program's exports. One with no result gives 0. */
  call(name: string, ...operands: number[]): number {
    const [procedure, run] = this.runners.get(name) ?? [];
    if (!procedure || !run) throw new Error(`The program does not export ${name}.`);
    try {
      return run(...operands) ?? 0;
    } catch (error) {
      const isOverflow = error instanceof RangeError && /call stack/.test(error.message);
      throw isOverflow ? new Trap('Calls are nested too deeply', procedure) : error;
    }
  }

  /** A pointer to the global's own space. */
  addressOf(global: Global): number {
    return this.memory.addressOf(global) - startOf(global.space);
  }

  readGlobal(global: Global): Data {
    return this.memory.read(global.type, this.memory.addressOf(global));
  }

  /** What a pointer points at. */
  read(type: DataType, pointer: number, space: Space = 'ram'): Data {
    return this.memory.read(type, pointer + startOf(space));
  }

  /** The bytes themselves, not a copy, from a pointer to the end of its object. */
  bytesAt(pointer: number, space: Space = 'ram'): Uint8Array {
    const address = pointer + startOf(space);
    return this.memory.bytes.subarray(address, this.memory.ends[address]);
  }
}

/** Translates the program and sets its globals. Gives a function for each export. */
function start(program: LowProgram, options: SimulatorOptions, memory: Memory): Runner[] {
  const sites = [...program.procedures, ...program.natives, START];
  const allocations: Call[] = [];
  const unit: Unit = {
    memory,
    checksRanges: options.checksRanges ?? false,
    allocations: options.onAllocation && allocations,
    nameOf: namer(sites),
  };
  const given = {
    ...checksFor(memory, sites),
    bytes: memory.bytes,
    view: memory.view,
    natives: options.natives ?? {},
    watch: (name: string, run: Runner): Runner => watched(run, options.watchers?.[name]),
    allocate: (index: number, run: Runner, operands: number[]): number => {
      const line = allocations[index].allocatesFor as Asker;
      return watched(run, (...call) => options.onAllocation?.(line, ...call))(...operands);
    },
  };
  const translator = new ExpressionTranslator(unit, sites.indexOf(START));
  const text = [
    `'use strict'; const { ${Object.keys(given).join(', ')} } = given;`,
    'const ABANDONED = {}; let attempts = 0; let rounds = 0;',
    ...program.procedures.map((procedure, site) => new ProcedureTranslator(unit, site).procedure(procedure)),
    ...program.natives.map((native) => nativeText(native, unit.nameOf(native), sites.indexOf(native))),
    ...sites
      .filter(({ name }) => Object.hasOwn(options.watchers ?? {}, name))
      .map((each) => `${unit.nameOf(each)} = watch(${JSON.stringify(each.name)}, ${unit.nameOf(each)});`),
    ...program.globals.flatMap((global) =>
      initialise(memory, translator, global.type, memory.addressOf(global), global.initial),
    ),
    `return [${program.exports.map((each) => exportText(each, unit.nameOf(each), options.mostRounds ?? MOST_ROUNDS))}];`,
  ];
  return new Function('given', text.join('\n'))(given);
}

/** A procedure keeps its name, so that a trap's stack shows the callers. */
function namer(procedures: readonly Procedure[]): Unit['nameOf'] {
  const names = new Map(procedures.map((each, index) => [each, `$${each.name.replace(/\W/g, '_')}_${index}`]));
  return (procedure) => {
    const name = names.get(procedure);
    if (!name) throw new Error(`The program does not list the procedure ${procedure.name}.`);
    return name;
  };
}

function watched(run: Runner, watcher: Watcher | undefined): Runner {
  return (...operands) => {
    let result = 0;
    watcher?.(operands, () => {
      result = run(...operands) ?? 0;
      return result;
    });
    return result;
  };
}

function nativeText({ name, parameters, result }: Procedure, ownName: string, site: number): string {
  const operands = parameters.map((_, index) => `operand${index}`).join(', ');
  const native = `natives[${JSON.stringify(name)}]`;
  const call = `${native}(${operands})`;
  return `function ${ownName}(${operands}) {
if (!${native}) trap(${site}, 'Nothing supplies this native');
${result ? `return ${wrapped(call, result)}` : call}; }`;
}

function exportText({ parameters }: Procedure, name: string, mostRounds: number): string {
  const operands = parameters.map(({ type }, index) => wrapped(`operands[${index}]`, scalar(type)));
  return `(...operands) => { rounds = ${mostRounds}; return ${name}(${operands.join(', ')}); }`;
}

/** Writes plain numbers at once, and gives code for the rest. */
function initialise(
  memory: Memory,
  translator: ExpressionTranslator,
  type: DataType,
  address: number,
  initial?: Initial,
): string[] {
  if (!initial) return [];
  const { sizes } = memory;
  if (isScalar(type)) {
    const value = initial as Expression;
    if (value.kind !== 'number') return [`view.set${accessorOf(type)}(${address}, ${translator.value(value)}, true);`];
    memory.write(type, address, value.value);
    return [];
  }
  return (initial as readonly Initial[]).flatMap((part, index) => {
    if (type.kind === 'array')
      return initialise(memory, translator, type.item, address + index * sizes.of(type.item), part);
    const member = type.members[index];
    return initialise(memory, translator, member.type, address + sizes.offsetOf(type, member), part);
  });
}
