// The AVR back end: from the low IR to an image, with no outside program and nothing from Node.
//
// translate/ makes routines of values that are assigned once, and ssa/ optimises them as a whole. select/ turns values
// into steps on single bytes, registers/ places those, and machine/ polishes the instructions. link/ does the rest.
import type { LowProgram, Settings } from '../low/ir.ts';
import { AVR, Sizes } from '../low/sizes.ts';
import { type Chip, VECTOR_SUFFIX } from './chips.ts';
import { sum } from './flow.ts';
import { AvrImage, type CodeMap } from './link/image.ts';
import { orderSections } from './link/order.ts';
import { areasOf, arrangeRam } from './link/ram.ts';
import { shareRuns } from './link/share.ts';
import { StackMeter, type StackUse } from './link/stack.ts';
import type { Label } from './machine/instructions.ts';

import { RoutineCompiler } from './routines.ts';
import { runtimeReachedFrom } from './runtime/calls.ts';
import { expandDivisions, prepareForSelection } from './ssa/expand.ts';

import { optimiseLoops } from './ssa/loops.ts';
import { groupsOf, Optimiser, symbolsOf } from './ssa/optimise.ts';
import { simplify } from './ssa/simplify.ts';
import { type DataSymbol, Symbols } from './symbols.ts';
import { InitialData } from './translate/data.ts';
import { translateProgram } from './translate/program.ts';

export { ATMEGA32U4, ATMEGA328P, type Chip } from './chips.ts';
export { proceduresOf } from './origin.ts';
export type { AvrImage, CodeMap, StackUse };

export interface AvrProgram {
  /** With the deepest interrupt on top. Interrupts are taken not to interrupt one another. */
  readonly stack: StackUse;
  /** The static data, without the stack. */
  ramFor(settings: Settings): number;
  link(settings: Settings): AvrImage;
}

/** The program exports `main`, and a procedure such as `TIMER2_COMPA_vect` for each interrupt that it handles. */
export function compileForAvr(program: LowProgram, chip: Chip): AvrProgram {
  const symbols = new Symbols();
  const data = new InitialData(symbols);
  const roots = translateProgram(program, chip, symbols, data);
  new Optimiser(roots, data).run();
  for (const routine of groupsOf(roots).flat()) {
    if (expandDivisions(routine)) simplify(routine, data.readFlash);
    optimiseLoops(routine);
    prepareForSelection(routine);
  }
  const groups = groupsOf(roots);

  const compiler = new RoutineCompiler(symbols.spills);
  const own = compiler.compile(groups);

  const used = [...symbolsOf(groups.flat(), data)];
  const inRam = [symbols.spills, ...used.filter(({ space }) => space === 'ram')];
  const bytesOf = (symbol: DataSymbol) => (symbol === symbols.spills ? compiler.slotCount : fixedBytesOf(symbol, data));
  const ram = arrangeRam(areasOf(inRam, bytesOf), own);
  const helpers = runtimeReachedFrom(own.flatMap(({ code }) => code.map(({ label }) => label)));
  const shared = shareRuns(own);
  const sections = orderSections([helpers, ...[...own, ...shared].map((section) => [section])]);

  const [main, ...entries] = roots.map((routine) => compiler.units.get(routine)?.label as Label);
  const handlers = new Map(
    entries.map((label) => [chip.vectors.indexOf(label.name?.slice(0, -VECTOR_SUFFIX.length) ?? ''), label]),
  );
  const meter = new StackMeter(sections.flatMap(({ code }) => code));
  const fixed = meter.ofCallTo(main) + Math.max(0, ...entries.map((label) => meter.ofCallTo(label)));
  const constants = used.filter(({ space }) => space === 'flash');
  return {
    stack: { fixed, perLevel: meter.perLevel },
    ramFor(settings) {
      const settled = new InitialData(symbols, settings);
      return sum(ram, (area) => area.bytes ?? settled.of(area.symbols[0]).bytes);
    },
    link: (settings) => new AvrImage({ chip, symbols, ram, constants, sections, main, handlers }, settings),
  };
}

function fixedBytesOf(symbol: DataSymbol, data: InitialData): number | undefined {
  const grown = new Sizes(AVR, { spareBytes: 1, recursionLimit: 1, rootCount: 1 });
  return symbol.global && grown.of(symbol.global.type) !== symbol.bytes ? undefined : data.of(symbol).bytes;
}
