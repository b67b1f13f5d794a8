// One visit to a frame: where it has got to, what is known there, and the ways into the files that follow each kind of
// expression.
import type ts from 'typescript';
import { FAULTS } from '../checked/faults.ts';
import { diagnosticAt, type Message } from '../diagnostics.ts';
import type { Expression, Operand, Variable } from '../ir.ts';
import type { Role } from '../program.ts';
import type { Analysis } from './analysis.ts';
import type { Cell } from './cells.ts';
import { ANY_FIELD, type Facts, forget, keyOf } from './facts.ts';
import type { Frame } from './frame.ts';
import type { Birth, HeapObject } from './objects.ts';
import { constantTerm, inOrder, isCalm, type Local, narrowed, type Term, type TermOf } from './terms.ts';
import { flagged, has, isEmpty, join, meet, NO_RESULT, NOTHING, UNKNOWN, type Value } from './values.ts';

/** A condition, and what is known when it is true and when it is false. */
export interface Branch {
  readonly test: Term;
  readonly yes: Facts;
  readonly no: Facts;
}

/** The body that is being followed: the frame's own, or that of a library function which is written out in place. */
export interface Scope {
  readonly role: Role;
  readonly locals: Map<Variable, Local>;
  /** Variables that stand for a term. */
  readonly named: Map<Variable, Term>;
  /** The calls that are being written out, the outermost first. */
  readonly calls: readonly ts.Node[];
  /** Tells apart several things that one piece of source stands for. */
  readonly part: string;
}

export abstract class Walk {
  facts: Facts = new Map();
  scope: Scope;

  constructor(
    readonly analysis: Analysis,
    readonly frame: Frame,
  ) {
    this.scope = { role: frame.role, locals: frame.locals, named: new Map(), calls: [], part: '' };
  }

  abstract evaluate(expression: Expression): Term;
  abstract branch(expression: Expression): Branch;
  abstract invoke(callee: Term, self: Term | undefined, operands: readonly Operand<Term>[], node: ts.Node): Term;
  abstract callMethod(object: Term, name: string, operands: readonly Operand<Term>[], node: ts.Node): Term;
  abstract construct(callee: Term, operands: readonly Operand<Term>[], node: ts.Node): Term;

  /** Calls a function of the library, such as `lists.map`. */
  library(name: string, parts: readonly Term[], node: ts.Node): Term {
    return this.invoke(this.constant(this.analysis.setUp.library(name), node), undefined, plainly(parts), node);
  }

  constant(source: unknown, node: ts.Node, name?: string): Term {
    const label = name ?? 'table';
    return {
      kind: 'constant',
      value: this.analysis.snapshot.valueOf(source, { name: label, label, node }),
      name,
      node,
    };
  }

  nothing(node: ts.Node): Term {
    return constantTerm(NO_RESULT, node);
  }

  read(cell: Cell): Value {
    return cell.readBy(this.frame);
  }

  /** A term that is read again, with all that has been learnt since. */
  again(term: Term): Term {
    const key = keyOf(term);
    const known = key && this.facts?.get(key);
    return known && !has(term.value, UNKNOWN) ? narrowed(term, meet(term.value, known)) : term;
  }

  setLocal(local: Local, operand: Term, isFirst: boolean, node: ts.Node): Term {
    local.value = join(local.value, operand.value);
    forget(this.facts, ({ base }) => base === local);
    this.facts?.set(local, operand.value);
    const target: Term = { kind: 'variable', local, value: local.value, node };
    return { kind: 'assign', target, operand, isFirst, value: isEmpty(operand.value) ? NOTHING : NO_RESULT, node };
  }

  /** Keeps a value in a temporary. */
  hold(term: Term, name = 'held'): [held: Term, step: Term] {
    const local: Local = { name, isTemporary: true, value: NOTHING };
    const { value, node } = term;
    return [{ kind: 'variable', local, value, node }, this.setLocal(local, term, true, node)];
  }

  /** Runs some terms, and lets `use` read each any number of times until it changes a variable or a field. */
  holding(terms: readonly Term[], use: (held: Term[]) => Term): Term {
    const [held, steps] = this.holdAll(terms);
    const result = use(held);
    return inOrder([...steps, result], result.node);
  }

  holdAll(terms: readonly Term[]): [held: Term[], steps: Term[]] {
    const lastAction = terms.findLastIndex((term) => !isCalm(term));
    const steps: Term[] = [];
    const held = terms.map((term, index) => {
      if (term.kind === 'constant' || (index > lastAction && keyOf(term))) return term;
      const [variable, step] = this.hold(term);
      steps.push(step);
      return variable;
    });
    return [held, steps];
  }

  /** Goes on only if each term has a value to go on with. */
  given(terms: readonly Term[], node: ts.Node, use: () => Term): Term {
    if (terms.some(({ value }) => isEmpty(value))) return inOrder(terms, node);
    return terms.some(({ value }) => has(value, UNKNOWN)) ? this.unknown(terms, node) : use();
  }

  /** Functions that are handed to something refused are followed all the same, so that one refusal hides no other. */
  unknown(terms: readonly Term[], node: ts.Node): Term {
    const unknown = constantTerm(flagged(UNKNOWN), node);
    const facts = this.facts && new Map(this.facts);
    const calls = terms.flatMap(({ value }) => {
      const objects = value.objects.filter(
        (object) => object.kind === 'function' && object.site?.frame.role === 'author',
      );
      if (objects.length === 0) return [];
      const call = this.invoke(
        constantTerm({ ...NOTHING, objects }, node),
        undefined,
        plainly(Array(4).fill(unknown)),
        node,
      );
      return [narrowed(call, NO_RESULT)];
    });
    this.facts = facts;
    return inOrder([...terms, ...calls, unknown], node);
  }

  refuse(node: ts.Node, message: Message, terms: readonly Term[] = []): Term {
    const refusal = this.refusal(node, message);
    this.analysis.refusals.set(node, refusal.diagnostic);
    return this.unknown([...terms, refusal], node);
  }

  /** A step that only refuses. An author can mend nothing inside the package, so it points at the call that led there. */
  refusal(node: ts.Node, message: Message): TermOf<'refused'> {
    const blamed = this.blame(node);
    const isInKit = blamed !== node && this.frame.role === 'kit';
    const diagnostic = diagnosticAt(blamed, isInKit ? FAULTS.insideKit(message) : message);
    return { kind: 'refused', diagnostic, value: NO_RESULT, node };
  }

  blame(node: ts.Node): ts.Node {
    return this.frame.entrance ?? this.scope.calls[0] ?? node;
  }

  /** Tells one place in the frame from all others, also inside calls that are written out. */
  placeOf(node: ts.Node): string {
    return [...this.scope.calls, node].map((each) => this.analysis.idOf(each)).join() + this.scope.part;
  }

  /** What `work` makes is told from what the same source makes for other parts. */
  within(part: string, work: () => Term): Term {
    return this.inScope({ ...this.scope, part: `${this.scope.part} ${part}` }, work);
  }

  inScope(scope: Scope, work: () => Term): Term {
    const outer = this.scope;
    this.scope = scope;
    const result = work();
    this.scope = outer;
    return result;
  }

  /** The library sees the fields of a dictionary, where other code sees its entries. */
  isDictionary(object: HeapObject): boolean {
    return this.scope.role !== 'library' && this.analysis.isOfLibrary(object, 'Dictionary');
  }

  /** The object that stands for all that one place makes of one form. */
  make<Made extends HeapObject>(node: ts.Node, form: string, name: string, build: (birth: Birth) => Made): Made {
    const key = `${this.placeOf(node)} ${form}`;
    const known = this.frame.made.get(key);
    if (known) return known as Made;
    const origin = { name, label: name, node: this.blame(node) };
    const made = build({ id: this.analysis.snapshot.nextId(), origin, site: { frame: this.frame, node } });
    this.frame.made.set(key, made);
    return made;
  }

  /** Notes that fields of these names may change here. */
  storingInto(names: ReadonlySet<string>): void {
    const { storedNames, callers } = this.frame;
    const before = storedNames.size;
    for (const name of names) storedNames.add(name);
    if (storedNames.size > before) for (const caller of callers) caller.lookAgain();
    if (names.size > 0)
      forget(this.facts, (path) => names.has(ANY_FIELD) || path.names.some((name) => names.has(name)));
  }
}

export function plainly(parts: readonly Term[]): Operand<Term>[] {
  return parts.map((part) => ({ part }));
}
