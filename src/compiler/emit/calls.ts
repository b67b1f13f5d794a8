// Writes calls. An argument that is the same at every call is not passed, so a method of a lone object has no `self`.
import type { Analysis, Target } from '../analysis/analysis.ts';
import { type HeapObject, Refusal } from '../analysis/heap.ts';
import { isConstant, NONE, objectsOf, type Value } from '../analysis/values.ts';
import { type Expression, type ExpressionOf, partsOf, type Routine, type Variable } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { nativeMethods } from '../natives.ts';
import { atom, binary, type Code, call, cast, conditional, literal, NOTHING } from './code.ts';
import { RUNNING_GAME } from './names.ts';
import type { Unit, Writer } from './writer.ts';

type RoutineTarget = Extract<Target, { kind: 'routine' }>;

export function incomingValue(analysis: Analysis, routine: Routine, variable: Variable): Value {
  return analysis.frameOf(routine).incoming.get(variable)?.value ?? NONE;
}

/** The parameters that C passes. */
export function passedVariables({ analysis, layout }: Unit, routine: Routine): Variable[] {
  return [routine.self, ...routine.parameters.map(({ variable }) => variable)].filter(
    (variable) => layout.isKept(variable) && !isConstant(incomingValue(analysis, routine, variable)),
  );
}

export function resultType({ analysis, layout }: Unit, routine: Routine): string {
  return layout.isKept(routine) ? layout.typeOf(analysis.frameOf(routine).result.value) : 'void';
}

/** With several targets it is `object == &a ? A_method() : B_method()`, as there are no function pointers. */
export function writeCall(
  writer: Writer,
  expression: Expression,
  targets: readonly Target[],
  isValueUsed: boolean,
): Code {
  const { unit } = writer;
  const operands = partsOf(expression);
  const isChoice = targets.length > 1;
  if (
    isChoice &&
    targets.some(({ kind }) => kind === 'absent') &&
    operands.slice(1).some((each) => unit.effects.hasEffect(each))
  ) {
    const message = MESSAGES.unsupported(
      'A change inside the arguments of `?.(…)`',
      'Make the change on a line before it.',
    );
    throw new Refusal(message, expression.node);
  }
  const wanted = new Set(targets.flatMap((target) => wantedOperands(unit, expression, target)));
  const build = (): Code => {
    if (!isChoice) return writeTarget(writer, expression, targets[0], isValueUsed);
    const type = isValueUsed ? unit.layout.typeOf(writer.valueOf(expression)) : 'void';
    // The target with the most objects goes last, where it needs no test.
    const sorted = [...targets].sort((a, b) => a.objects.length - b.objects.length);
    return sorted
      .map((target) => cast(type, writeTarget(writer, expression, target, isValueUsed)))
      .reduceRight((rest, code, index) =>
        conditional(isOneOf(writer, operands[0], sorted[index].objects), code, rest, type),
      );
  };
  const unwanted = operands.filter((operand, index) => !wanted.has(operand) && !(isChoice && index === 0));
  return writer.inOrder(operands, build, { unwanted, repeated: isChoice ? operands.slice(0, 1) : [] });
}

function isOneOf(writer: Writer, object: Expression, objects: readonly HeapObject[]): Code {
  const { layout } = writer.unit;
  layout.typeOf(writer.valueOf(object));
  // Objects of different games can have one address.
  const games = new Set(objectsOf(writer.valueOf(object)).flatMap((each) => layout.gameOf(each) ?? []));
  const tests = objects.map((each) => {
    const isAt = binary(writer.write(object), '==', layout.address(each), 'bool');
    const game = games.size > 1 && layout.gameOf(each);
    if (!game) return isAt;
    layout.keep(RUNNING_GAME);
    const isRunning = binary(
      atom(RUNNING_GAME, 'uint8_t'),
      '==',
      literal(layout.ownership.games.indexOf(game)),
      'bool',
    );
    return binary(isRunning, '&&', isAt, 'bool');
  });
  return tests.reduce((any, test) => binary(any, '||', test, 'bool'));
}

function wantedOperands(unit: Unit, expression: Expression, target: Target): readonly Expression[] {
  if (target.kind === 'native') return partsOf(expression).slice(1);
  return target.kind === 'routine'
    ? passedVariables(unit, target.routine).map((each) => operandFor(expression, target, each))
    : [];
}

function operandFor(expression: Expression, { routine, takesObject }: RoutineTarget, variable: Variable): Expression {
  const operands = partsOf(expression);
  if (variable === routine.self) return operands[0];
  const index = routine.parameters.findIndex((parameter) => parameter.variable === variable);
  return operands[expression.kind === 'call' || takesObject ? index : index + 1] ?? routine.parameters[index].fallback;
}

function writeTarget(writer: Writer, expression: Expression, target: Target, isValueUsed: boolean): Code {
  const { unit } = writer;
  if (target.kind === 'native') return writeNative(writer, expression as ExpressionOf<'method'>, target.prefix);
  if (target.kind === 'restore') return call(restoreName(unit, target.objects[0].source as object), [], 'void');
  if (target.kind !== 'routine') return NOTHING;
  const { routine } = target;
  if (isValueUsed) unit.layout.keep(routine);
  const operands = passedVariables(unit, routine).map((variable) => {
    return writer.forPlace(operandFor(expression, target, variable), unit.analysis.cellOf(variable).value);
  });
  return call(unit.require(routine), operands, resultType(unit, routine));
}

export function restoreName({ layout }: Unit, game: object): string {
  const name = `restore_${layout.gameName(game)}`;
  layout.keep(name);
  return layout.globalName(name, name);
}

function writeNative(writer: Writer, { name, node, operands }: ExpressionOf<'method'>, prefix: string): Code {
  const { analysis, layout, natives } = writer.unit;
  for (const method of nativeMethods(node, analysis.routines.limits)) natives.set(`${prefix}_${method.name}`, method);
  const { parameters = [], result } = natives.get(`${prefix}_${name}`) ?? {};
  const codes = parameters.map(({ value }, index) => {
    if (value.kind !== 'none') return writer.forPlace(operands[index], value);
    const arrays = objectsOf(writer.valueOf(operands[index]));
    layout.readItems(arrays);
    layout.write(arrays);
    return layout.itemsOf(writer.write(operands[index]), arrays[0]);
  });
  const type = result && result.kind !== 'none' ? layout.typeOf(result) : 'void';
  return call(layout.globalName(`native ${prefix}_${name}`, `${prefix}_${name}`), codes, type);
}
