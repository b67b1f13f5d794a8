// The functions that a board supplies, as their TypeScript interface describes them.
import ts from 'typescript';
import { I32 } from '../intervals.ts';
import type { Limits } from '../limits.ts';
import type { Analysis } from './analysis.ts';
import type { RecordObject } from './objects.ts';
import type { Native } from './terms.ts';
import { booleanValue, NO_RESULT, NOTHING, rangeValue, type Value } from './values.ts';

/** The first call notes every method of the interface that it goes through, since a board defines them all. */
export function nativeOf({ natives, limits }: Analysis, owner: RecordObject, name: string, call: ts.Node): Native {
  const prefix: string = Reflect.get(owner.source as object, Symbol.for('oledcade.native'));
  if (!natives.has(`${prefix}_${name}`)) {
    const method = limits.declarationOf((call as ts.CallExpression).expression);
    const members = method && ts.isInterfaceDeclaration(method.parent) ? [...method.parent.members] : [];
    for (const member of members.filter(ts.isMethodSignature)) {
      const parameters = member.parameters.map((each) => ({
        name: each.name.getText(),
        value: anyValueOf(each, limits),
      }));
      const native = { prefix, name: member.name.getText(), parameters, result: anyValueOf(member, limits) };
      natives.set(`${prefix}_${native.name}`, native);
    }
  }
  return natives.get(`${prefix}_${name}`) as Native;
}

/** All that a declared type allows, where that is a whole number or a boolean. */
export function anyValueOf(declaration: ts.ParameterDeclaration | ts.MethodSignature, limits: Limits): Value {
  const type = declaration.type?.getText();
  if (type === 'boolean') return booleanValue(true, true);
  if (type === 'void') return NO_RESULT;
  if (type === 'Uint8Array') return NOTHING;
  const limit = limits.ofDeclaration(declaration);
  return rangeValue(typeof limit === 'object' ? limit : I32);
}
