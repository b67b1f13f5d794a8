// Finds the code behind a method call or a getter, by looking the name up in each object that the receiver may be.
import ts from 'typescript';
import type { ExpressionOf } from '../ir.ts';
import type { Routines } from '../lower/routines.ts';
import { MESSAGES } from '../messages.ts';
import type { FunctionNode } from '../set-up.ts';
import type { Target } from './analysis.ts';
import { type HeapObject, Refusal } from './heap.ts';

export function methodTargets(
  routines: Routines,
  call: ExpressionOf<'method'>,
  objects: readonly HeapObject[],
): Target[] {
  return grouped(objects, (object) => {
    if (object.kind !== 'record') {
      const routine = routines.libraryRoutine(call.name, call.node);
      if (!routine) throw new Refusal(MESSAGES.arrayMethod(call.name));
      return { kind: 'routine', routine, objects: [], takesObject: true };
    }
    if (Array.isArray(object.source)) throw new Refusal(MESSAGES.mixedKinds());
    if (object.nativePrefix) return { kind: 'native', prefix: object.nativePrefix, objects: [] };
    const method = Reflect.get(object.source, call.name);
    if (method === undefined && call.isOptional) return { kind: 'absent', objects: [] };
    if (method === undefined) throw new Refusal(MESSAGES.absent(call.name));
    const source = routines.setUp.sourceOf(method);
    if (!source) throw new Refusal(MESSAGES.foreignCode(call.name));
    // An arrow function that was handed to another object keeps the `this` of the one that made it.
    const owner = ts.isArrowFunction(source) && ts.isPropertyDeclaration(source.parent) && source.parent;
    if (owner && (owner.name.getText() !== call.name || !object.className)) throw new Refusal(MESSAGES.closure());
    return { kind: 'routine', routine: routines.routineOf(source), objects: [] };
  });
}

export function getterOf(routines: Routines, name: string, object: HeapObject): FunctionNode | undefined {
  return object.kind === 'record' ? routines.setUp.sourceOf(object.accessors(name)?.get) : undefined;
}

/** Undefined when the property is plain data in every object. */
export function getterTargets(
  routines: Routines,
  field: ExpressionOf<'field'>,
  objects: readonly HeapObject[],
): Target[] | undefined {
  if (!objects.some((object) => getterOf(routines, field.name, object))) return undefined;
  return grouped(objects, (object) => {
    const source = getterOf(routines, field.name, object);
    return { kind: 'routine', routine: source ? routines.routineOf(source) : routines.readerOf(field), objects: [] };
  });
}

function grouped(objects: readonly HeapObject[], targetOf: (object: HeapObject) => Target): Target[] {
  const targets = new Map<unknown, Target>();
  for (const object of objects) {
    const found = targetOf(object);
    const key = found.kind === 'routine' ? found.routine : found.kind === 'native' ? found.prefix : undefined;
    const target = targets.get(key) ?? found;
    target.objects.push(object);
    targets.set(key, target);
  }
  return [...targets.values()];
}
