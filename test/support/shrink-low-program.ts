// Cuts a program of the low IR down while it still shows a fault.
import { program } from './low-ir.ts';

const LISTS = ['body', 'step', 'yes', 'no', 'handler'];

/** Each change is a holder, one of its keys, and something smaller to put there. Larger parts come first. */
function* changesIn(root) {
  const seen = new Set([root]);
  for (const holder of seen) {
    for (const key of Object.keys(holder)) {
      if (LISTS.includes(key) && Array.isArray(holder[key])) yield* shorterLists(holder, key);
      else if (holder[key]?.kind && holder[key].type && !holder.space && !['place', 'of', 'from'].includes(key)) {
        yield* smallerExpressions(holder, key);
      }
      if (typeof holder[key] === 'object' && holder[key] && key !== 'type' && key !== 'global') seen.add(holder[key]);
    }
  }
}

function* shorterLists(holder, key) {
  for (let index = holder[key].length - 1; index >= 0; index--) {
    const statement = holder[key][index];
    for (const inner of [[], ...LISTS.map((list) => statement[list]).filter(Array.isArray)]) {
      if (holder[key][index] === statement) yield [holder, key, holder[key].toSpliced(index, 1, ...inner)];
    }
  }
}

function* smallerExpressions(holder, key) {
  const expression = holder[key];
  const { kind, type, left, right, operand, yes, no } = expression;
  if (kind === 'number') return;
  const numbers = typeof type === 'string' ? [0, 1].map((value) => ({ kind: 'number', type, value })) : [];
  for (const part of [...numbers, left, right, operand, yes, no]) {
    if (part?.type === type && holder[key] === expression) yield [holder, key, part];
  }
}

/** `isFaulty` must say no to a program that is not valid, such as one that lost a declaration. */
export function shrunk(lowProgram, isFaulty) {
  const { exports } = structuredClone(lowProgram);
  for (let hasShrunk = true; hasShrunk; ) {
    hasShrunk = false;
    for (const [holder, key, smaller] of changesIn(exports)) {
      const larger = holder[key];
      holder[key] = smaller;
      if (isFaulty(program(exports))) hasShrunk = true;
      else holder[key] = larger;
    }
  }
  return program(exports);
}
