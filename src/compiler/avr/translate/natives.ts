// The natives that the back end supplies itself, in line. src/boards/avr/chip.ts says what each does.
import type { LowProgram, Procedure } from '../../low/ir.ts';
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

/** An export such as `board_led` supplies the native `hardware_led`. */
export function suppliersIn({ natives, exports }: LowProgram): Map<Procedure, Procedure> {
  return new Map(
    natives.flatMap((native) =>
      exports
        .filter(({ name }) => name === native.name.replace(/^hardware_/, 'board_'))
        .map((supplier) => [native, supplier] as const),
    ),
  );
}

export function expandNative({ name }: Procedure, operands: readonly Value[], emit: Emitter): Value | undefined {
  const expand = NATIVES.get(name);
  if (!expand) throw new Error(`The built-in compiler cannot call ${name}, which nothing in the program supplies.`);
  return expand(emit, operands);
}
