// What `for-of`, the array methods and `text[index]` share: going through items, and a string's characters as items.
import type ts from 'typescript';
import { I32 } from '../intervals.ts';
import type { Expression, Statement, Variable } from '../ir.ts';
import { operation } from './operators.ts';
import { constant, read } from './scope.ts';

/** `for (let index = 0; index < items.length; index++) body` */
export function eachItem(items: Variable, index: Variable, body: Statement[], node: ts.Node): Statement {
  const length: Expression = { kind: 'field', object: read(items, node), name: 'length', node };
  const next = operation('+', [read(index, node), constant(1, node)], node);
  return {
    kind: 'loop',
    start: [{ kind: 'declare', variable: index, value: constant(0, node) }],
    test: { kind: 'compare', operator: '<', left: read(index, node), right: length, node },
    step: { kind: 'assign', target: read(index, node), value: next, limit: I32, node },
    body,
  };
}

/** A record that has every string as a key. The analysis asks it only for the strings that can occur. */
function splitTexts(split: (text: string) => string[]): object {
  return new Proxy({}, { has: () => true, get: (_, key) => (typeof key === 'string' ? split(key) : undefined) });
}

const TABLES = { units: splitTexts((text) => text.split('')), points: splitTexts((text) => [...text]) };

/** A string as a table of one-character strings: UTF-16 units as `[…]` gives them, or code points as `for-of` does. */
export function charactersOf(text: Expression, kind: keyof typeof TABLES): Expression {
  const { node } = text;
  return {
    kind: 'element',
    object: { kind: 'constant', value: TABLES[kind], name: 'characters', node },
    index: text,
    node,
  };
}
