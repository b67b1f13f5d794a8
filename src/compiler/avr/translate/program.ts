// Translates the procedures that `main` and the interrupts reach into routines.
import type { LowProgram, Procedure } from '../../low/ir.ts';
import { nodesIn } from '../../low/nodes.ts';
import { type Chip, VECTOR_SUFFIX } from '../chips.ts';
import { cyclesFirstToLast } from '../flow.ts';
import { Routine } from '../ssa/graph.ts';
import type { Symbols } from '../symbols.ts';
import type { InitialData } from './data.ts';
import { symbolOfGlobal } from './expressions.ts';
import { suppliersIn } from './natives.ts';
import { sizeOfScalar } from './operators.ts';
import { isAggregate, Statements } from './statements.ts';

/** Returns `main`, and then the handlers of interrupts. */
export function translateProgram(program: LowProgram, chip: Chip, symbols: Symbols, data: InitialData): Routine[] {
  const main = program.exports.find(({ name }) => name === 'main');
  if (!main) throw new Error('A program for an AVR must export main.');
  const handlers = program.exports.filter(({ name }) => name.endsWith(VECTOR_SUFFIX));
  const suppliers = suppliersIn(program);
  const callees = new Map(program.procedures.map((procedure) => [procedure, calleesIn(procedure, suppliers)]));
  const calleesOf = (procedure: Procedure) => callees.get(procedure) ?? [];
  for (const handler of handlers) prepareHandler(handler, calleesOf, chip, symbols);
  // Working out the initial values shows which globals they point at.
  for (const global of program.globals) data.of(symbolOfGlobal(symbols, global));

  const groups = cyclesFirstToLast([main, ...handlers], calleesOf);
  const routines = new Map(groups.flat().map((procedure) => [procedure, newRoutine(procedure)]));
  for (const [native, supplier] of suppliers) {
    const routine = routines.get(supplier);
    if (routine) routines.set(native, routine);
  }
  const frameEnds = new Map<Procedure, number>();
  for (const group of groups) {
    const called = group.flatMap(calleesOf);
    const isRecursive = called.includes(group[0]);
    const base = Math.max(0, ...called.map((callee) => frameEnds.get(callee) ?? 0));
    for (const procedure of group) {
      const isOnStack = isRecursive && hasAggregates(procedure);
      const frame = { isOnStack, top: isOnStack ? 0 : base, highest: isOnStack ? 0 : base };
      const statements = new Statements(
        routines.get(procedure) as Routine,
        frame,
        { symbols, routines },
        data.readFlash,
      );
      statements.translate(procedure.parameters, procedure.body ?? []);
      frameEnds.set(procedure, isOnStack ? base : frame.highest);
    }
  }
  return [main, ...handlers].map((procedure) => {
    const routine = routines.get(procedure) as Routine;
    routine.role = procedure === main ? 'main' : 'interrupt';
    return routine;
  });
}

function calleesIn({ body = [] }: Procedure, suppliers: ReadonlyMap<Procedure, Procedure>): Procedure[] {
  const callees = nodesIn(body).flatMap((node) =>
    node.kind === 'call' ? [suppliers.get(node.callee) ?? node.callee] : [],
  );
  return [...new Set(callees)].filter((callee) => callee.body);
}

function newRoutine(procedure: Procedure): Routine {
  const routine = new Routine(procedure.name, { procedure }, procedure.result ? sizeOfScalar(procedure.result) : 0);
  if (procedure.result === 'bool') routine.resultBits = 1;
  return routine;
}

function hasAggregates({ body = [] }: Procedure): boolean {
  return nodesIn(body).some((node) => node.kind === 'declare' && isAggregate(node.local.type));
}

/** Checks a handler, and marks the globals that it shares with the code that it interrupts. */
function prepareHandler(
  handler: Procedure,
  calleesOf: (procedure: Procedure) => Procedure[],
  chip: Chip,
  symbols: Symbols,
): void {
  if (chip.vectors.indexOf(handler.name.slice(0, -VECTOR_SUFFIX.length)) < 1) {
    throw new Error(`The ${chip.name} has no interrupt for ${handler.name}.`);
  }
  for (const group of cyclesFirstToLast([handler], calleesOf)) {
    const [procedure] = group;
    const nodes = nodesIn(procedure.body ?? []);
    const isRecursive = group.length > 1 || calleesOf(procedure).includes(procedure);
    if (isRecursive || hasAggregates(procedure) || nodes.some(({ kind }) => kind === 'attempt' || kind === 'abandon')) {
      throw new Error(`${procedure.name} runs in an interrupt, so it may not recurse, make objects or throw.`);
    }
    for (const node of nodes) if (node.kind === 'global') symbolOfGlobal(symbols, node.global).isVolatile = true;
  }
}
