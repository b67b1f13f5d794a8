// Writes a switch. Where every case compares one thing with a constant, that is the subject. Otherwise the tests first
// work out the number of the case.
import { keyOf } from '../analysis/facts.ts';
import { constantTerm, type Step, type StepOf, type Term } from '../analysis/terms.ts';
import { exactly, FALSE, has, isConstant, NUMBER, numberValue, TRUE, type Value } from '../analysis/values.ts';
import { convert, number } from '../low/build.ts';
import type { Expression, ExpressionOf, Statement, SwitchCase } from '../low/ir.ts';
import type { Writer } from './writer.ts';

/** What leads to a case. Without a value it is the default, and without a label only the case before it does. */
type Label = { readonly value?: ExpressionOf<'number'> } | undefined;

export function writeSwitch(
  writer: Writer,
  { label, subject, cases }: StepOf<'switch'>,
  write: (body: readonly Step[]) => Statement[],
): void {
  writer.run(subject);
  const tests = cases.map(({ test }) => test);
  const [chosen, labels] = direct(writer, tests) ?? numbered(writer, tests);
  const written: { value?: SwitchCase['value']; body: Statement[] }[] = [];
  for (const [index, { body }] of cases.entries()) {
    if (labels[index]) written.push({ ...labels[index], body: [] });
    written.at(-1)?.body.push(...write(body));
  }
  writer.emit({ kind: 'switch', label, subject: chosen, cases: written });
}

/** The default or, if a case takes all that is left, that case. */
function lastResort(tests: readonly (Term | undefined)[]): number {
  const certain = tests.findIndex((test) => test && !has(test.value, FALSE));
  return certain >= 0 ? certain : tests.indexOf(undefined);
}

function comparedIn(test: Term): [subject: Term, constant: Value, name?: string] | undefined {
  if (test.kind === 'is') return isConstant(test.among) ? [test.operand, test.among] : undefined;
  const isPlain = test.kind === 'compare' && test.operator === '==' && test.right.kind === 'constant';
  return isPlain
    ? [test.left, test.right.value, test.right.kind === 'constant' ? test.right.name : undefined]
    : undefined;
}

function direct(writer: Writer, tests: readonly (Term | undefined)[]): [Expression, Label[]] | undefined {
  const open = tests.filter((test) => test && test.kind !== 'constant') as Term[];
  const [subject] = (open[0] && comparedIn(open[0])) ?? [];
  const key = subject && keyOf(subject);
  if (!subject || !key || !open.every((test) => keyOf(comparedIn(test)?.[0] ?? test) === key)) return undefined;
  const [steps, { expression, representation }] = writer.apart(() => writer.typed(subject));
  if (steps.length > 0 || !['integer', 'word', 'character', 'flag'].includes(representation.form)) return undefined;
  const last = lastResort(tests);
  const taken = new Set<number>();
  const labels = tests.map((test, index): Label => {
    const [, constant, name] = (test && comparedIn(test)) ?? [];
    if (index === last || !constant) return index === last ? {} : undefined;
    const value = writer.unit.data.constant(representation, constant, name) as ExpressionOf<'number'>;
    const isFirst = !taken.has(value.value) && (!has(constant, NUMBER) || value.value === constant.low);
    taken.add(value.value);
    return isFirst ? { value } : undefined;
  });
  return [expression, labels];
}

function numbered(writer: Writer, tests: readonly (Term | undefined)[]): [Expression, Label[]] {
  const last = lastResort(tests);
  const value = numberValue({ low: 0, high: tests.length });
  const [first] = tests.filter((test) => test !== undefined);
  if (!first) return [number(0, 'u8'), tests.map(() => ({}))];
  const { node } = first;
  const chain = tests.reduceRight<Term>(
    (no, test, index) =>
      test ? { kind: 'conditional', test, yes: constantTerm(exactly(index), node), no, value, node } : no,
    constantTerm(exactly(tests.length), node),
  );
  const type = tests.length > 255 ? 'u16' : 'u8';
  const labelOf = (test: Term | undefined, index: number): Label =>
    index === last ? {} : test && has(test.value, TRUE) ? { value: number(index, type) } : undefined;
  return [convert(writer.integer(chain, type), type), tests.map(labelOf)];
}
