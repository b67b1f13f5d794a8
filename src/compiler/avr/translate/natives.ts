// The natives that the back end supplies itself, in line. src/boards/avr/chip.ts says what each does.
import type { Procedure } from '../../low/ir.ts';
import type { Emitter } from '../ssa/emitter.ts';
import type { Op, Value } from '../ssa/graph.ts';

type Expansion = (emit: Emitter, operands: readonly Value[]) => Value | undefined;

const effect =
  (op: Op, ...sizes: number[]): Expansion =>
  (emit, operands) =>
    emit.make(op, 0, ...sizes.map((size, index) => emit.resize(operands[index], size)));

const NATIVES = new Map<string, Expansion>([
  ['avr_read', (emit, [address]) => emit.load(emit.resize(address, 2), 1, { space: 'io' })],
  [
    'avr_write',
    (emit, [address, value]) => void emit.store(emit.resize(address, 2), emit.resize(value, 1), { space: 'io' }),
  ],
  ['avr_setBits', effect('setBits', 2, 1)],
  ['avr_clearBits', effect('clearBits', 2, 1)],
  ['avr_disableInterrupts', effect('disableInterrupts')],
  ['avr_enableInterrupts', effect('enableInterrupts')],
  ['avr_sleep', effect('sleep')],
  ['avr_pause', effect('pause', 1)],
]);

export function expandNative({ name }: Procedure, operands: readonly Value[], emit: Emitter): Value | undefined {
  const expand = NATIVES.get(name);
  if (!expand) throw new Error(`The built-in compiler cannot call ${name}, which is written in C.`);
  return expand(emit, operands);
}
