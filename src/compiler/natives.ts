// The C functions that a board supplies, as their TypeScript interface describes them.
import ts from 'typescript';
import { booleanValue, NONE, numberValue, type Value } from './analysis/values.ts';
import { I32 } from './intervals.ts';
import type { Limits } from './limits.ts';

export interface NativeMethod {
  readonly name: string;
  /** A parameter without a value takes the bytes of a `Uint8Array`. */
  readonly parameters: readonly { readonly name: string; readonly value: Value }[];
  readonly result: Value;
}

/** Every method of the interface that a call such as `hardware.led(on)` goes through. */
export function nativeMethods(call: ts.Node, limits: Limits): NativeMethod[] {
  const method = limits.declarationOf((call as ts.CallExpression).expression);
  const members = method && ts.isInterfaceDeclaration(method.parent) ? [...method.parent.members] : [];
  return members.filter(ts.isMethodSignature).map((member) => ({
    name: member.name.getText(),
    parameters: member.parameters.map((parameter) => ({
      name: parameter.name.getText(),
      value: anyValueOf(parameter, limits),
    })),
    result: anyValueOf(member, limits),
  }));
}

/** All that a declared type allows, where that is a number or a boolean. */
export function anyValueOf(declaration: ts.ParameterDeclaration | ts.MethodSignature, limits: Limits): Value {
  const type = declaration.type?.getText();
  if (type === 'boolean') return booleanValue(true, true);
  if (type === 'void' || type === 'Uint8Array') return NONE;
  const limit = limits.ofDeclaration(declaration);
  return numberValue(typeof limit === 'object' ? limit : I32);
}
