// Chooses the copy of a routine that serves a call. Any choice gives the right results. More copies keep values
// apart, and so narrower, at the price of flash.
import ts from 'typescript';
import type { Code, Routine } from '../ir.ts';
import type { Frame } from './frame.ts';
import type { HeapObject } from './objects.ts';
import { FRACTION, has, isConstant, NUMBER, type Value } from './values.ts';

/** A function of up to this many characters is worth a copy that has no floats. */
const SMALL_FUNCTION = 200;
/** A generic function may get copies inside its copies, as for a list of lists of lists. */
const MOST_NESTED = 3;

/** `values` are for the environment, `self` and each parameter. */
export function keyFor(routine: Routine, isOwn: boolean, values: readonly Value[], caller: Frame | undefined): string {
  const { code } = routine;
  const [environment, self, ...operands] = values;
  const maker = environment.objects[0]?.site?.frame.id ?? '';
  if (isGeneric(code)) {
    const callbacks = operands.map(({ objects: [first] }) => (first?.kind === 'function' ? first.code?.pos : ''));
    const start = `${maker}|${callbacks}|`;
    // One that leads to itself with the same callbacks would otherwise get copies without end.
    const nested: Frame[] = [];
    for (let above = caller; above; above = above.parent)
      if (above.routine === routine && above.key.startsWith(start)) nested.push(above);
    if (nested.length >= MOST_NESTED) return nested[0].key;
    return [start, firstOf(self), ...operands.map((value, index) => genericKey(value, isOwn && index > 0))].join(' ');
  }
  if (isOwn) return `${maker}|${isReplaceable(self) ? firstOf(self) : ''}`;
  const isSmall = !ts.isClassLike(code) && code.getWidth() <= SMALL_FUNCTION;
  return [`${maker}|`, ...operands.map((value) => kindOf(value, isSmall))].join(' ');
}

function isGeneric(code: Code): boolean {
  const owner = ts.isClassElement(code) ? (code.parent as ts.Node as ts.ClassLikeDeclaration) : undefined;
  return (code.typeParameters ?? owner?.typeParameters) !== undefined;
}

/** A font gives way to a trimmed one half-way through the analysis, and what was known of the first must not stick. */
function isReplaceable({ objects: [object] }: Value): boolean {
  return typeof object?.source === 'object' && 'trimmedTo' in (object.source as object);
}

/** The library has a copy for each list and each callback. What else it is given is told apart only by kind. */
function genericKey(value: Value, isByKind: boolean): string {
  const [first] = value.objects;
  return isByKind && first?.kind !== 'function' ? kindOf(value, true) : `${firstOf(value)}${kindOf(value, true)}`;
}

/** Later objects join a value, so its first seldom changes. */
function firstOf({ objects }: Value): HeapObject['id'] | '' {
  return objects[0]?.id ?? '';
}

function kindOf(value: Value, withFractions: boolean): string {
  if (value.objects.length > 0) return 'object';
  if (!has(value, NUMBER)) return withFractions && !isConstant(value) ? 'other' : 'object';
  return withFractions && has(value, FRACTION) ? 'fraction' : 'number';
}
