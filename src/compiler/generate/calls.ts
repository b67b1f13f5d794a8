// Writes calls. One during which the heap may be collected stands alone in its statement, so that no pointer is in a
// register only. One that recurs is counted, so that the stack has a limit.
import type { TermOf } from '../analysis/terms.ts';
import { isEmpty } from '../analysis/values.ts';
import {
  assign,
  binary,
  call,
  compare,
  evaluate,
  load,
  localPlace,
  number,
  pointer,
  read,
  when,
} from '../low/build.ts';
import type { Expression } from '../low/ir.ts';
import { roleOf } from '../program.ts';
import { isPackage, spanOf } from './unit.ts';
import type { Wanted, Writer } from './writer.ts';

/** Gives a number in place of a call that it has emitted and whose result is not wanted. */
export function callFrame(writer: Writer, term: TermOf<'call'>, isUsed: boolean): Expression {
  const { unit, layout } = writer;
  const { frame } = term;
  const taken = new Map(unit.parametersOf(frame));
  const wanted = term.operands.map((operand, index): Wanted => {
    const representation = taken.get(frame.parameters[index]);
    const ignore = (): Expression => {
      writer.run(operand);
      return number(0, 'u8');
    };
    return [operand, representation ? () => writer.as(operand, representation) : ignore];
  });
  const operands = writer.inOrder(...wanted).filter((_, index) => taken.has(frame.parameters[index]));
  const holdsHeap = layout.mayBeCollected(term.value);
  if (!layout.liveness.recursiveCalls.has(term)) {
    const collects = unit.effects.collecting.has(frame);
    const isEntrance = collects && isPackage(frame.role) && !isPackage(roleOf(term.node.getSourceFile().fileName));
    const asker = isEntrance ? { allocatesFor: { ...spanOf(term.node), role: 'entrance' as const } } : {};
    const result = { ...call(unit.procedureOf(frame), ...operands), ...asker };
    return isUsed && collects ? writer.keep(result, holdsHeap, 'result') : result;
  }
  const { depth } = unit;
  // A function's roots are found by the depth, so its arguments are worked out at its own.
  const request = call(unit.procedureOf(frame), ...operands.map((operand) => writer.repeatable(operand)));
  writer.emit(
    ...when(compare('>=', load(depth), { kind: 'setting', setting: 'recursionLimit', type: 'u16' }), [
      evaluate(unit.overflow()),
    ]),
  );
  writer.emit(assign(depth, binary('+', load(depth), 1)));
  const result = isUsed ? writer.keep(request, holdsHeap, 'result') : number(0, 'u8');
  if (!isUsed) writer.emit(evaluate(request));
  writer.emit(assign(depth, binary('-', load(depth), 1)));
  return result;
}

export function callNative(writer: Writer, { native, operands }: TermOf<'native'>): Expression {
  const { representations } = writer.layout;
  const wanted = operands.map((operand, index): Wanted => {
    const { value } = native.parameters[index];
    const bytes = { form: 'pointer' as const, type: pointer('ram', 'u8'), value: operand.value };
    return [operand, () => writer.as(operand, isEmpty(value) ? bytes : representations.of(value))];
  });
  return call(writer.unit.nativeOf(native), ...writer.inOrder(...wanted));
}

export function attempt(writer: Writer, { operand }: TermOf<'attempt'>): Expression {
  const { unit } = writer;
  const hasEnded = writer.newLocal('hasEnded', 'bool', false);
  const [body] = writer.apart(() => writer.run(operand));
  const unwound = writer.layout.liveness.recursiveCalls.size > 0 ? [assign(unit.depth, 0)] : [];
  const ending = (value: number): ReturnType<typeof assign> => assign(localPlace(hasEnded), value);
  writer.emit(
    { kind: 'declare', local: hasEnded },
    { kind: 'attempt', body: [...body, ending(1)], handler: [...unwound, ending(0)] },
  );
  return read(hasEnded);
}
