// Says where numbers and objects meet in one place, and where each came from.

import type ts from 'typescript';
import { basename } from '#path';
import { type HeapObject, isList } from '../analysis/objects.ts';
import { FRACTION, has, type Value } from '../analysis/values.ts';
import { type Diagnostic, diagnosticAt } from '../diagnostics.ts';
import type { Limits } from '../limits.ts';
import { MESSAGES } from '../messages.ts';
import { isOwnSource } from '../program.ts';
import { groupedBy } from './groups.ts';

/** A mixed value flows on to many places, so each pair of origins is told once, at the first of the author's. */
export function conflictIn(conflicts: readonly (readonly [Value, ts.Node])[], limits: Limits): Diagnostic[] {
  const culpritOf = ({ objects }: Value): HeapObject => objects.find(({ site }) => site) ?? objects[0];
  return [...groupedBy(conflicts, ([value]) => culpritOf(value))].map(([object, all]) => {
    const places = all
      .filter(([, node]) => !isOwnSource(node.getSourceFile().fileName))
      .sort(([, a], [, b]) => a.pos - b.pos);
    const [value, node] = places[0] ?? [all[0][0], object.origin.node];
    const number = `${has(value, FRACTION) ? 'a fraction' : 'a number'}${from(value.origin && (limits.declarationOf(value.origin) ?? value.origin), node)}`;
    return diagnosticAt(node, MESSAGES.mixedKinds(number, `${kindOf(object)}${from(object.origin.node, node)}`));
  });
}

function kindOf(object: HeapObject): string {
  if (isList(object)) return object.kind === 'text' ? 'a string' : 'a list';
  return object.kind === 'function' ? 'a function' : object.className ? `a ${object.className}` : 'an object';
}

function from(origin: ts.Node | undefined, place: ts.Node): string {
  if (!origin) return '';
  const source = origin.getSourceFile();
  const line = source.getLineAndCharacterOfPosition(origin.getStart()).line + 1;
  return source === place.getSourceFile() ? ` from line ${line}` : ` from ${basename(source.fileName)}:${line}`;
}
