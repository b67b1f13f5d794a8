// From an argument to its parameter, and whether that is the kit's.

import ts from 'typescript';
import { dirname, resolve } from '#path';
import { KIT_INDEX } from '../program.ts';

export function isKitSource({ fileName }: ts.SourceFile): boolean {
  return dirname(resolve(fileName)) === dirname(KIT_INDEX);
}

/** There is none for an expression that is no argument, or whose place in the call a spread hides. */
export function parameterOf(checker: ts.TypeChecker, argument: ts.Expression): ts.ParameterDeclaration | undefined {
  const call = argument.parent;
  if (!ts.isCallExpression(call) && !ts.isNewExpression(call)) return undefined;
  const index = call.arguments?.indexOf(argument) ?? -1;
  if (index < 0 || call.arguments?.slice(0, index + 1).some(ts.isSpreadElement)) return undefined;
  const declaration = checker.getResolvedSignature(call)?.parameters[index]?.valueDeclaration;
  return declaration && ts.isParameter(declaration) && !declaration.dotDotDotToken ? declaration : undefined;
}

export function kitParameterOf(checker: ts.TypeChecker, argument: ts.Expression): ts.ParameterDeclaration | undefined {
  const parameter = parameterOf(checker, argument);
  return parameter && isKitSource(parameter.getSourceFile()) ? parameter : undefined;
}
