// For writing the low IR by hand. Wherever an expression is wanted, a place, a local or a global stands for its load, and
// a plain number takes the type that its surroundings ask for.
//
//   const total = global('total', 'u16');
//   const add = procedure('add', { amount: 'u8' }, 'u16', ({ amount }) => [
//     assign(total, binary(total, '+', convert('u16', amount))),
//     give(total),
//   ]);
//   new Simulator(program([add]), { settings: SETTINGS }).call('add', 3);
import type { Expression, LowProgram, Place, Statement } from '../../src/compiler/low/ir.ts';

export const SETTINGS = { spareBytes: 40, recursionLimit: 9, rootCount: 5 };

// Types and variables

export const pointer = (space = 'ram', to?) => ({ kind: 'pointer', space, to });
export const array = (item, length?) => ({ kind: 'array', item, length });

/** `members` maps names to types. */
export function struct(name, members, more = {}) {
  return { kind: 'struct', name, members: Object.entries(members).map(([name, type]) => ({ name, type })), ...more };
}

export const local = (name, type) => ({ name, type });

export function global(name, type, initial?, space = 'ram') {
  return { name, type, space, initial: initial === undefined ? undefined : initialOf(initial, type) };
}

export const constant = (name, type, initial) => global(name, type, initial, 'flash');

/** A string stands for its characters. */
function initialOf(initial, type) {
  if (typeof initial === 'string') {
    return [...initial].map((letter) => ({ ...number(type.item, letter.charCodeAt(0)), style: 'character' }));
  }
  if (!Array.isArray(initial)) return value(initial, type);
  return initial.map((part, index) => initialOf(part, type.item ?? type.members[index].type));
}

// Places

export function place(thing): Place {
  if (thing.kind) return thing;
  return thing.space
    ? { kind: 'global', type: thing.type, global: thing }
    : { kind: 'local', type: thing.type, local: thing };
}

export function member(of, name): Place {
  const found = of.type.members.find((each) => each.name === name);
  return { kind: 'member', type: found.type, of: place(of), member: found };
}

export const element = (of, index): Place => ({
  kind: 'element',
  type: of.type.item,
  of: place(of),
  index: value(index, 'u16'),
});
export const target = (through, type = through.type.to): Place => ({ kind: 'target', type, pointer: value(through) });

export function spaceOf(at: Place) {
  if (at.kind === 'member' || at.kind === 'element') return spaceOf(at.of);
  return at.kind === 'target' ? at.pointer.type.space : (at.global?.space ?? 'ram');
}

// Expressions

const PLACE_KINDS = [undefined, 'local', 'global', 'member', 'element', 'target'];

export const number = (type, value): Expression => ({
  kind: 'number',
  type,
  value: type === 'f32' ? Math.fround(value) : value,
});

export function value(thing, type?): Expression {
  if (typeof thing === 'number') return number(type, thing);
  return PLACE_KINDS.includes(thing.kind) ? { kind: 'load', type: thing.type, place: place(thing) } : thing;
}

export const ranged = (thing, low, high): Expression => ({ ...value(thing), range: { low, high } });
export const addressOf = (thing): Expression => ({
  kind: 'addressOf',
  type: pointer(spaceOf(place(thing)), thing.type),
  place: place(thing),
});
export const convert = (type, operand): Expression => ({ kind: 'convert', type, operand: value(operand) });
export const sizeOf = (of): Expression => ({ kind: 'sizeOf', type: 'u16', of });
export const setting = (setting): Expression => ({ kind: 'setting', type: 'u16', setting });

export function unary(
  operator,
  operand,
  type = { '!': 'bool', toBits: 'u32', fromBits: 'f32' }[operator] ?? operand.type,
): Expression {
  return { kind: 'unary', type, operator, operand: value(operand) };
}

/** Also makes comparisons, `&&` and `||`. */
export function binary(left, operator, right): Expression {
  const type = left.type ?? right.type;
  const operands = {
    operator,
    left: value(left, type),
    right: value(right, ['<<', '>>'].includes(operator) ? 'u8' : type),
  };
  if (['&&', '||'].includes(operator)) return { kind: 'logical', type: 'bool', ...operands };
  return /^([<>]=?|[=!]=)$/.test(operator)
    ? { kind: 'compare', type: 'bool', ...operands }
    : { kind: 'binary', type, ...operands };
}

export function conditional(test, yes, no): Expression {
  const type = yes.type ?? no.type;
  return { kind: 'conditional', type, test: value(test), yes: value(yes, type), no: value(no, type) };
}

export function call(callee, ...operands): Expression {
  const typed = operands.map((operand, index) => value(operand, callee.parameters[index].type));
  return { kind: 'call', type: callee.result ?? 'u8', callee, operands: typed };
}

// Statements

export const declare = (local, first?): Statement => ({
  kind: 'declare',
  local,
  value: first === undefined ? undefined : value(first, local.type),
});
export const assign = (to, from): Statement => ({ kind: 'assign', place: place(to), value: value(from, to.type) });
/** `to = to + by`, or another operator. */
export const update = (to, operator, by): Statement => assign(to, binary(to, operator, by));
export const perform = (callee, ...operands): Statement => ({ kind: 'evaluate', value: call(callee, ...operands) });
export const clear = (what): Statement => ({ kind: 'clear', place: place(what) });
export const copy = (to, from): Statement => ({ kind: 'copy', place: place(to), from: place(from) });
export const when = (test, yes, no = []): Statement => ({ kind: 'if', test: value(test), yes, no });
export const give = (result?): Statement => ({
  kind: 'return',
  value: result === undefined ? undefined : value(result),
});
export const leave = (label): Statement => ({ kind: 'break', label });
export const again = (label): Statement => ({ kind: 'continue', label });
export const attempt = (body, handler): Statement => ({ kind: 'attempt', body, handler });
export const ABANDON: Statement = { kind: 'abandon' };
export const UNREACHABLE: Statement = { kind: 'unreachable' };

/** Here and below, `body` is a function that is given the label. */
export function loop(test, body, step = []): Statement {
  const label = {};
  return { kind: 'loop', label, test: test && value(test), body: body(label), step };
}

/** Declares a counter, and runs the body for each of 0 to `end - 1`. */
export function count(counter, end, body): Statement[] {
  return [declare(counter, 0), loop(binary(counter, '<', end), body, [update(counter, '+', 1)])];
}

export function block(body): Statement {
  const label = {};
  return { kind: 'block', label, body: body(label) };
}

/** `cases` gives pairs of a number, or undefined for the default, and statements. */
export function choose(subject, cases): Statement {
  const label = {};
  const made = cases(label).map(([match, body]) => ({
    value: match === undefined ? undefined : value(match, subject.type),
    body,
  }));
  return { kind: 'switch', label, subject: value(subject), cases: made };
}

// Programs

/** `parameters` maps names to types. `body` is given the parameters by name, and the procedure. A native has no body. */
export function procedure(name, parameters, result?, body?) {
  const made = {
    name,
    parameters: Object.entries(parameters).map(([name, type]) => local(name, type)),
    result,
    body: undefined,
  };
  made.body = body?.(Object.fromEntries(made.parameters.map((each) => [each.name, each])), made);
  return made;
}

/** The exports, and all that they reach. */
export function program(exports): LowProgram {
  const found = { structs: [], globals: [], procedures: [], natives: [] };
  const seen = new Set();
  const visit = (node) => {
    if (typeof node !== 'object' || node === null || seen.has(node)) return;
    seen.add(node);
    Object.values(node).forEach(visit);
    if (node.kind === 'struct' && node.name) found.structs.push(node);
    else if (node.parameters) found[node.body ? 'procedures' : 'natives'].push(node);
    else if (node.space && !node.kind) found.globals.push(node);
  };
  visit(exports);
  return { ...found, exports };
}
