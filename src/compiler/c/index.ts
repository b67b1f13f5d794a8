// Prints the low IR as C. It decides nothing about the program. The C is GNU C99 with an `int` of 16 or 32 bits. The
// header is also C++. So is the source, but on an AVR, whose g++ has no `__flash`, or if a struct is only an open array.
//
//   const c = printC(program);                      // c.header is game.h, and c.source is game.c with no settings in it
//   const { apart, whole } = printSettings(c, settings);
//
// `apart` is a small file that defines whatever depends on the settings. Link it with `c.source`, which so need be
// compiled only once, however often the settings change. `whole` is a game.c that needs no other file but game.h.
// Exports and natives keep their names, and `c.symbols` has what the others became.
//
// A setting may be the length of a global array, or of the last member of a global struct that starts as zeros. It may
// also be in an initial value. An export takes and gives no pointers, and a native only reads through its own.
// The sign of a float's zero is sure only after `x + 0`.
import type { Global, LowProgram, Procedure, Scalar, Setting, Settings } from '../low/ir.ts';
import { indented } from './code.ts';
import { nativeType, settingMacro } from './expressions.ts';
import { GlobalPrinter } from './globals.ts';
import { ATTEMPTS, FLOATS, NOTICE, PRELUDE } from './helpers.ts';
import { comment, Names, smallName } from './names.ts';
import { BodyPrinter } from './statements.ts';
import { joined } from './types.ts';
import { Unit } from './unit.ts';
import { dependsOnSettings } from './uses.ts';

export interface PrintedC {
  readonly header: string;
  readonly source: string;
  readonly symbols: ReadonlyMap<Global | Procedure, string>;
  /** For `printSettings`: the start of the source, and the definitions that it leaves out. */
  readonly unsettled: { readonly declarations: string; readonly definitions: string };
}

const SETTINGS: readonly Setting[] = ['spareBytes', 'recursionLimit', 'rootCount'];

export function printC(program: LowProgram): PrintedC {
  const unit = new Unit(program);
  const globals = new GlobalPrinter(unit);
  const procedures = printProcedures(unit);
  const definitions = unit.globals.map((global) => ({
    isSettled: dependsOnSettings(global),
    lines: globals.definition(global),
  }));
  const defined = (isSettled: boolean): string[] =>
    definitions.flatMap((each) => (each.isSettled === isSettled ? each.lines() : []));
  const settings = SETTINGS.filter((setting) => unit.used.has(setting));
  const external = [
    ...settings.map((setting) => `extern const FLASH uint16_t game_${setting};`),
    ...[...unit.external].map((global) => globals.declaration(global)),
  ];
  const declarations = paragraphs([
    [NOTICE, '#include "game.h"', PRELUDE],
    unit.used.has('floats') ? [FLOATS] : [],
    [...unit.macros.values()].map(([name, text]) => `#define ${name} ${text}`),
    ...unit.types.paragraphs(),
    external,
  ]);
  const rest = [
    unit.used.has('attempts') ? [ATTEMPTS] : [],
    defined(false),
    [...unit.helpers.values()],
    ...procedures(),
  ];
  const values = settings.map((setting) => `const FLASH uint16_t game_${setting} = ${settingMacro(setting)};`);
  return {
    header: printHeader(unit),
    source: `${declarations}\n${paragraphs(rest)}`,
    symbols: unit.symbols,
    unsettled: { declarations, definitions: [...values, ...defined(true)].join('\n') },
  };
}

/** `elsewhere` are the settings for any processor but an AVR, where those differ. */
export function printSettings(
  { source, unsettled }: PrintedC,
  settings: Settings,
  elsewhere?: Settings,
): { apart: string; whole: string } {
  const { declarations, definitions } = unsettled;
  if (definitions === '') return { apart: declarations, whole: source };
  const define = (values: Settings): string[] =>
    SETTINGS.map((setting) => `#define ${settingMacro(setting)} ${values[setting]}`);
  const macros = elsewhere
    ? ['#ifdef __AVR__', ...define(settings), '#else', ...define(elsewhere), '#endif']
    : define(settings);
  const ending = paragraphs([['// These share out the RAM that is left.', ...macros, definitions]]);
  return { apart: `${declarations}\n${ending}`, whole: `${source}\n${ending}` };
}

/** Prints in two steps, as for globals. A procedure has a prototype only if an earlier one calls it. */
function printProcedures(unit: Unit): () => string[][] {
  const { procedures, exports } = unit.program;
  const printed = procedures.map((procedure) => {
    const isCalledEarly = unit.used.has(procedure);
    const { parameters, lines } = new BodyPrinter(unit, procedure).print();
    const result = procedure.result ? unit.types.scalar(procedure.result) : 'void';
    return { procedure, isCalledEarly, lines, signature: signatureOf(result, unit.nameOf(procedure), parameters) };
  });
  const startOf = (procedure: Procedure): string =>
    exports.includes(procedure) ? '' : `static ${unit.used.has(procedure) ? '' : 'UNUSED '}`;
  return () => [
    printed
      .filter(({ isCalledEarly, procedure }) => isCalledEarly && !exports.includes(procedure))
      .map(({ signature }) => `static ${signature};`),
    ...printed.map(({ procedure, signature, lines }) => [
      ...(procedure.source
        ? [comment(`${procedure.source.file.replace(/.*[/\\]/s, '')}:${procedure.source.line}`)]
        : []),
      `${startOf(procedure)}${signature} {`,
      ...indented(lines),
      '}',
    ]),
  ];
}

function printHeader(unit: Unit): string {
  const { exports, natives } = unit.program;
  const prototype = ({ name, parameters, result, body }: Procedure): string => {
    if (body && [result, ...parameters.map(({ type }) => type)].some((type) => typeof type === 'object')) {
      throw new Error(`The export ${name} takes or gives a pointer.`);
    }
    const names = new Names();
    const declared = parameters.map((each) =>
      joined(nativeType(unit, each.type as Scalar), names.fresh(smallName(each.name))),
    );
    return `${signatureOf(result ? nativeType(unit, result) : 'void', name, declared)};`;
  };
  return paragraphs([
    [NOTICE, '#pragma once', '#include <stdbool.h>', '#include <stdint.h>'],
    ['#ifdef __cplusplus', 'extern "C" {', '#endif'],
    exports.map(prototype),
    natives.length > 0 ? ['// The board supplies these.', ...natives.map(prototype)] : [],
    ['#ifdef __cplusplus', '}', '#endif'],
  ]);
}

function signatureOf(result: string, name: string, parameters: readonly string[]): string {
  return `${joined(result, name)}(${parameters.join(', ') || 'void'})`;
}

function paragraphs(groups: readonly (readonly string[])[]): string {
  const texts = groups.filter((lines) => lines.length > 0).map((lines) => lines.join('\n'));
  return `${texts.join('\n\n')}\n`;
}
