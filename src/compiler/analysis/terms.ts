// What the analysis leaves of a function: terms that know every value they may have. Nothing about them is open any
// more. Each call has one callee, a field is plain data, and an operation is either on whole numbers or on floats.
import type ts from 'typescript';
import type { Diagnostic } from '../diagnostics.ts';
import type { Interval, Operator } from '../intervals.ts';
import type { Comparison, StatementWith } from '../ir.ts';
import type { Frame } from './frame.ts';
import type { ListObject, RecordObject } from './objects.ts';
import { isEmpty, NO_RESULT, NOTHING, type Value } from './values.ts';

/** A variable of one frame. */
export interface Local {
  readonly name: string;
  readonly isTemporary?: boolean;
  /** What its type promises. */
  readonly limit?: Interval;
  /** Covers all that it is ever given. */
  value: Value;
}

/** A function that a board, or the compiler itself, supplies. */
export interface Native {
  readonly prefix: string;
  readonly name: string;
  /** One without a value takes the bytes of a `Uint8Array`. */
  readonly parameters: readonly { readonly name: string; readonly value: Value }[];
  readonly result: Value;
}

/** `plus` only turns its operand into a float or, cutting towards zero, into a whole number. `wrap` keeps the low bits. */
export type TermOperator = Exclude<Operator, 'floor'> | 'plus' | 'wrap' | 'bitsOf' | 'floatFrom';

export type TermShape =
  | { readonly kind: 'constant'; readonly name?: string; readonly isHex?: boolean }
  | { readonly kind: 'variable'; readonly local: Local }
  | { readonly kind: 'field'; readonly object: Term; readonly name: string }
  /** It gives `undefined` outside the list if it `mayMiss`. A string gives codes, unless it is read `asCharacter`. */
  | {
      readonly kind: 'element';
      readonly object: Term;
      readonly index: Term;
      readonly mayMiss?: boolean;
      readonly asCharacter?: boolean;
    }
  | { readonly kind: 'length' | 'identity' | 'restore'; readonly object: Term }
  /** `range` is what it gives before any promise of a type narrows that. */
  | {
      readonly kind: 'operation';
      readonly operator: TermOperator;
      readonly operands: readonly Term[];
      readonly isFloat: boolean;
      readonly range: Interval;
    }
  /** Strings are equal here only if they are one object. */
  | { readonly kind: 'compare'; readonly operator: Comparison; readonly left: Term; readonly right: Term }
  /** Whether it is one of some values. Of its numbers, those are all, none or a single one. */
  | { readonly kind: 'is'; readonly operand: Term; readonly among: Value }
  | { readonly kind: 'not'; readonly operand: Term }
  /** Runs its operand, and gives whether that ended without an `abandon`. */
  | { readonly kind: 'attempt'; readonly operand: Term }
  | { readonly kind: 'logical'; readonly operator: '&&' | '||'; readonly left: Term; readonly right: Term }
  | { readonly kind: 'conditional'; readonly test: Term; readonly yes: Term; readonly no: Term }
  | { readonly kind: 'sequence'; readonly steps: readonly Term[] }
  /** `isFirst` declares a variable. */
  | { readonly kind: 'assign'; readonly target: Target; readonly operand: Term; readonly isFirst?: boolean }
  /** Operands past the frame's parameters are only run. */
  | { readonly kind: 'call'; readonly frame: Frame; readonly operands: readonly Term[] }
  | { readonly kind: 'native'; readonly native: Native; readonly operands: readonly Term[] }
  | {
      readonly kind: 'record';
      readonly made: RecordObject;
      readonly names: readonly string[];
      readonly operands: readonly Term[];
    }
  /** The operands are its first items. Those of a typed array start as zero. */
  | { readonly kind: 'list'; readonly made: ListObject; readonly length: Term; readonly operands: readonly Term[] }
  /** Only a list that nothing else has seen yet is `shorten`ed, which costs it no room to grow in. */
  | { readonly kind: 'resize'; readonly object: Term; readonly length: Term; readonly how: 'grow' | 'cut' | 'shorten' }
  | { readonly kind: 'abandon' }
  | { readonly kind: 'refused'; readonly diagnostic: Diagnostic };

export type Term = TermShape & { readonly value: Value; readonly node: ts.Node };
export type TermOf<Kind extends Term['kind']> = Extract<Term, { kind: Kind }>;
export type Target = TermOf<'variable' | 'field' | 'element'>;
export type Step = StatementWith<Term>;
export type StepOf<Kind extends Step['kind']> = Extract<Step, { kind: Kind }>;

export function constantTerm(value: Value, node: ts.Node): Term {
  return { kind: 'constant', value, node };
}

/** The same term, when more is known of its value. */
export function narrowed<Kind extends Term>(term: Kind, value: Value): Kind {
  return value === term.value ? term : { ...term, value };
}

/** Runs some terms, and has the value of the last. */
export function inOrder(terms: readonly Term[], node: ts.Node): Term {
  const steps = terms.filter((term, index) => index === terms.length - 1 || !isCalm(term));
  if (steps.length === 1 && !terms.some(({ value }) => isEmpty(value))) return steps[0];
  const value = terms.some((term) => isEmpty(term.value)) ? NOTHING : (terms.at(-1)?.value ?? NO_RESULT);
  return { kind: 'sequence', steps, value, node };
}

/** The terms directly inside one, in the order in which they are run. */
export function partsOf(term: Term): readonly Term[] {
  switch (term.kind) {
    case 'field':
    case 'length':
    case 'identity':
    case 'restore':
      return [term.object];
    case 'element':
      return [term.object, term.index];
    case 'operation':
    case 'call':
    case 'native':
    case 'record':
      return term.operands;
    case 'list':
      return [term.length, ...term.operands];
    case 'resize':
      return [term.object, term.length];
    case 'compare':
    case 'logical':
      return [term.left, term.right];
    case 'is':
    case 'not':
    case 'attempt':
      return [term.operand];
    case 'conditional':
      return [term.test, term.yes, term.no];
    case 'assign':
      return [...partsOf(term.target), term.operand];
    case 'sequence':
      return term.steps;
    default:
      return [];
  }
}

const ACTIONS: readonly Term['kind'][] = [
  'assign',
  'call',
  'native',
  'resize',
  'restore',
  'attempt',
  'abandon',
  'refused',
];

/** Whether running it is sure to change nothing. */
export function isCalm(term: Term): boolean {
  return !ACTIONS.includes(term.kind) && partsOf(term).every(isCalm);
}

/** The terms and the lists of steps directly inside a step. */
export function contentsOf(step: Step): [terms: readonly Term[], blocks: readonly (readonly Step[])[]] {
  switch (step.kind) {
    case 'evaluate':
    case 'return':
      return [[step.part], []];
    case 'if':
      return [[step.test], [step.yes, step.no]];
    case 'loop':
      return [[step.test], [step.body, step.step]];
    case 'switch':
      return [[step.subject, ...step.cases.flatMap(({ test }) => test ?? [])], step.cases.map(({ body }) => body)];
    case 'block':
      return [[], [step.body]];
    default:
      return [[], []];
  }
}

/** Visits every term, after those inside it. `loops` are the ones round it, the innermost last. */
export function visitTerms(
  steps: readonly Step[],
  visit: (term: Term, loops: readonly Step[]) => void,
  outer: readonly Step[] = [],
): void {
  for (const step of steps) {
    const loops = step.kind === 'loop' ? [...outer, step] : outer;
    const [terms, blocks] = contentsOf(step);
    const enter = (term: Term): void => {
      partsOf(term).forEach(enter);
      visit(term, loops);
    };
    terms.forEach(enter);
    for (const block of blocks) visitTerms(block, visit, loops);
  }
}
