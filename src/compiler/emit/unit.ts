// The last stage: writes the whole C file and its header, again and again until the layout stops learning from it.
import type { Analysis } from '../analysis/analysis.ts';
import { Refusal } from '../analysis/heap.ts';
import { CompileError, type Diagnostic, diagnosticAt, inSourceOrder } from '../diagnostics.ts';
import type { Expression, Routine } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import type { NativeMethod } from '../natives.ts';
import type { Ownership } from '../ownership.ts';
import { helperSource } from './arithmetic.ts';
import { restoreName } from './calls.ts';
import { declaration, indented } from './code.ts';
import { type DataObject, DataWriter } from './data.ts';
import { Effects } from './effects.ts';
import { type WrittenFunction, writeFunction } from './functions.ts';
import { Layout } from './layout.ts';
import type { Unit } from './writer.ts';

export interface Compilation {
  /** For `game.c`. */
  readonly source: string;
  /** For `game.h`. */
  readonly header: string;
  /** Every object in flash or RAM. The games count as one, named `games`, as large as the largest. */
  readonly data: readonly DataObject[];
  /** The state of each game, in the order in which the entry makes them. */
  readonly games: readonly DataObject[];
  /** Where 32-bit arithmetic remains. */
  readonly notes: readonly Diagnostic[];
}

const NOTICE = '// Translated from TypeScript by oledcade. Change the TypeScript, not this file.';

const PRELUDE = `#include "game.h"

// Constants stay in flash, which on an AVR has addresses of its own.
#ifdef __AVR__
#define FLASH __flash
#else
#define FLASH
#endif`;

const IDENTITY = `// Tells objects apart, wherever they are.
typedef uintptr_t Identity;
#define IDENTITY_IN_FLASH(pointer) ((Identity)(pointer))
#ifdef __AVR__
#define IDENTITY_IN_RAM(pointer) ((Identity)(pointer) + 0x8000)
#else
#define IDENTITY_IN_RAM(pointer) ((Identity)(pointer))
#endif`;

export function emitUnit(analysis: Analysis, ownership: Ownership, roots: readonly Routine[]): Compilation {
  const layout = new Layout(ownership);
  for (const root of roots) {
    layout.globalName(root, root.name);
    if (analysis.frameOf(root).result.value.kind !== 'none') layout.keep(root);
  }
  for (;;) {
    layout.beginPass();
    const compilation = new Pass(analysis, layout, roots).write();
    if (!layout.hasChanged) return compilation;
  }
}

class Pass implements Unit {
  readonly effects: Effects;
  readonly macros = new Map<string, string>();
  readonly helpers = new Set<string>();
  readonly natives = new Map<string, NativeMethod>();
  readonly wideExpressions = new Set<Expression>();
  /** Each comes after those that it calls, so none needs a prototype. */
  private readonly functions = new Map<Routine, WrittenFunction>();

  constructor(
    readonly analysis: Analysis,
    readonly layout: Layout,
    private readonly roots: readonly Routine[],
  ) {
    this.effects = new Effects(analysis, layout);
  }

  require(routine: Routine): string {
    const name = this.layout.globalName(routine, routine.name);
    if (!this.functions.has(routine)) {
      this.functions.set(
        routine,
        blaming(routine, () => writeFunction(this, routine, name, this.roots.includes(routine))),
      );
    }
    return name;
  }

  write(): Compilation {
    for (const root of this.roots) this.require(root);
    const data = new DataWriter(this.layout);
    const code = [...this.functions.values()].map(({ lines }) => lines);
    const [definitions, restores, structs] = blaming(this.roots[0], () => [
      data.definitions(),
      this.restores(data),
      data.structs(),
    ]);
    const body = [structs, definitions, [...this.helpers].map(helperSource), restores, ...code];
    const usesIdentity = body.some((lines) => lines.some((line) => /Identity|IDENTITY_/.test(line)));
    const macros = [...this.macros].map(([name, text]) => `#define ${name} ${text}`);
    return {
      source: paragraphs([[NOTICE, PRELUDE], usesIdentity ? [IDENTITY] : [], macros, this.words(), ...body]),
      header: this.header(),
      data: data.objects,
      games: data.games,
      notes: inSourceOrder([...this.wideExpressions].map(({ node }) => diagnosticAt(node, MESSAGES.wideArithmetic()))),
    };
  }

  private restores(data: DataWriter): string[] {
    const restored = this.layout.ownership.games.filter((game) =>
      this.layout.isKept(`restore_${this.layout.gameName(game)}`),
    );
    return restored.flatMap((game) => data.restore(game, restoreName(this, game)));
  }

  private words(): string[] {
    const names = [...this.layout.words.values()];
    if (names.length === 0) return [];
    const type = `typedef ${names.length > 256 ? 'uint16_t' : 'uint8_t'} Word;`;
    return [
      '// Strings that are only compared are numbers.',
      type,
      'enum {',
      ...indented(names.map((name) => `${name},`)),
      '};',
    ];
  }

  private header(): string {
    const natives = [...this.natives].map(([name, { parameters, result }]) => {
      const list = parameters.map((each) =>
        declaration(each.value.kind === 'none' ? 'const uint8_t *' : this.layout.typeOf(each.value), each.name),
      );
      return `${result.kind === 'none' ? 'void' : this.layout.typeOf(result)} ${name}(${list.join(', ') || 'void'});`;
    });
    return paragraphs([
      [NOTICE, '#pragma once', '#include <stdbool.h>', '#include <stdint.h>'],
      ['#ifdef __cplusplus', 'extern "C" {', '#endif'],
      this.roots.map((root) => `${this.functions.get(root)?.signature};`),
      natives.length > 0 ? ['// The board supplies these.', ...natives] : [],
      ['#ifdef __cplusplus', '}', '#endif'],
    ]);
  }
}

function paragraphs(groups: readonly (readonly string[])[]): string {
  return `${groups
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}

/** Objects that share a struct can turn out to hold different kinds under one name. */
function blaming<Result>(routine: Routine, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? new CompileError([diagnosticAt(error.node ?? routine.node, error.reason)]) : error;
  }
}
