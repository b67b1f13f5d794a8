// Short ways to write the nodes of the low IR.
import { wrap } from '../intervals.ts';
import { INTEGER_RANGES } from './integers.ts';
import type {
  ArrayType,
  BinaryOperator,
  Call,
  Comparison,
  DataType,
  Expression,
  ExpressionOf,
  Global,
  Local,
  Member,
  Place,
  Pointer,
  Procedure,
  Scalar,
  Space,
  Statement,
} from './ir.ts';

export function pointer(space: Space, to?: DataType): Pointer {
  return { kind: 'pointer', space, to };
}

/** An integer wraps round into its type. */
export function number(value: number, type: Scalar, name?: string): ExpressionOf<'number'> {
  if (typeof type === 'object' || type === 'address') return { kind: 'number', value, type, name };
  const kept = type === 'f32' ? Math.fround(value) : wrap({ low: value, high: value }, INTEGER_RANGES[type]).low;
  return { kind: 'number', value: kept, type, name: kept === value ? name : undefined };
}

export function isSameType(a: DataType, b: DataType): boolean {
  if (typeof a === 'string' || typeof b === 'string' || a.kind !== 'pointer' || b.kind !== 'pointer') return a === b;
  return a.space === b.space && a.to === b.to;
}

export function convert(operand: Expression, type: Scalar): Expression {
  if (isSameType(operand.type, type)) return operand;
  const isWhole = operand.kind === 'number' && Number.isInteger(operand.value);
  if (isWhole && typeof operand.type === 'string' && typeof type === 'string')
    return { ...operand, ...number(operand.value, type, operand.name) };
  return { kind: 'convert', operand, type };
}

export function binary(operator: BinaryOperator, left: Expression, right: Expression | number): Expression {
  const type = operator === '<<' || operator === '>>' ? 'u8' : left.type;
  return {
    kind: 'binary',
    operator,
    left,
    right: typeof right === 'number' ? number(right, type) : right,
    type: left.type,
  };
}

export function compare(operator: Comparison, left: Expression, right: Expression | number): Expression {
  return {
    kind: 'compare',
    operator,
    left,
    right: typeof right === 'number' ? number(right, left.type) : right,
    type: 'bool',
  };
}

const OPPOSITE = { '<': '>=', '<=': '>', '>': '<=', '>=': '<', '==': '!=', '!=': '==' } as const;

export function not(operand: Expression): Expression {
  if (operand.kind === 'number') return number(Number(operand.value === 0), 'bool');
  if (operand.kind === 'compare') return { ...operand, operator: OPPOSITE[operand.operator] };
  if (operand.kind === 'unary' && operand.operator === '!') return operand.operand;
  if (operand.kind !== 'logical' || operand.left.kind !== 'compare' || operand.right.kind !== 'compare')
    return { kind: 'unary', operator: '!', operand, type: 'bool' };
  return logical(operand.operator === '&&' ? '||' : '&&', not(operand.left), not(operand.right));
}

export function logical(operator: '&&' | '||', left: Expression, right: Expression): Expression {
  const idle = operator === '&&' ? 1 : 0;
  if (left.kind === 'number') return left.value === idle ? right : left;
  return right.kind === 'number' && right.value === idle
    ? left
    : { kind: 'logical', operator, left, right, type: 'bool' };
}

export function conditional(test: Expression, yes: Expression, no: Expression): Expression {
  if (test.kind === 'number') return test.value === 0 ? no : yes;
  if (yes.type === 'bool' && no.kind === 'number')
    return no.value === 0 ? logical('&&', test, yes) : logical('||', not(test), yes);
  if (yes.type === 'bool' && yes.kind === 'number')
    return yes.value === 0 ? logical('&&', not(test), no) : logical('||', test, no);
  return { kind: 'conditional', test, yes, no, type: yes.type };
}

export function call(callee: Procedure, ...operands: Expression[]): Expression & Call {
  const converted = operands.map((operand, index) => convert(operand, callee.parameters[index].type as Scalar));
  return { kind: 'call', callee, operands: converted, type: callee.result ?? 'u8' };
}

export function localPlace(local: Local): Place {
  return { kind: 'local', local, type: local.type };
}

export function globalPlace(global: Global): Place {
  return { kind: 'global', global, type: global.type };
}

export function memberOf(of: Place, member: Member): Place {
  return { kind: 'member', of, member, type: member.type };
}

export function elementOf(of: Place, index: Expression | number): Place {
  return {
    kind: 'element',
    of,
    index: typeof index === 'number' ? number(index, index > 255 ? 'u16' : 'u8') : index,
    type: (of.type as ArrayType).item,
  };
}

export function targetOf(address: Expression, type: DataType): Place {
  return { kind: 'target', pointer: address, type };
}

export function load(place: Place): Expression {
  return { kind: 'load', place, type: place.type as Scalar };
}

export function read(local: Local): Expression {
  return load(localPlace(local));
}

export function addressOf(place: Place, space: Space): Expression {
  return { kind: 'addressOf', place, type: pointer(space, place.type) };
}

export function sizeOf(of: DataType): Expression {
  return { kind: 'sizeOf', of, type: 'u16' };
}

export function assign(place: Place, value: Expression | number): Statement {
  return {
    kind: 'assign',
    place,
    value: typeof value === 'number' ? number(value, place.type as Scalar) : convert(value, place.type as Scalar),
  };
}

export function evaluate(value: Expression): Statement {
  return { kind: 'evaluate', value };
}

export function when(test: Expression, yes: readonly Statement[], no: readonly Statement[] = []): Statement[] {
  if (test.kind === 'number') return [...(test.value === 0 ? no : yes)];
  return [
    yes.length === 0 && no.length > 0
      ? { kind: 'if', test: not(test), yes: no, no: [] }
      : { kind: 'if', test, yes, no },
  ];
}

/** Counts from one index up to another, which it leaves out. */
export function counting(
  from: Expression | number,
  end: Expression,
  body: (index: Expression) => readonly Statement[],
): Statement[] {
  const index: Local = { name: 'index', type: end.type };
  const start = typeof from === 'number' ? number(from, end.type) : convert(from, end.type);
  const step = [assign(localPlace(index), binary('+', read(index), 1))];
  return [
    { kind: 'declare', local: index, value: start },
    { kind: 'loop', label: {}, test: compare('<', read(index), end), body: body(read(index)), step },
  ];
}
