// Goes once through a frame, from its end, keeping what is wanted and noting what that wants in turn.
import type { Frame } from '../analysis/frame.ts';
import { listsIn } from '../analysis/lists.ts';
import { isSingleCharacter, type RecordObject, type Slot } from '../analysis/objects.ts';
import {
  constantTerm,
  isCalm,
  narrowed,
  partsOf,
  type Step,
  type StepOf,
  type Term,
  type TermOf,
} from '../analysis/terms.ts';
import {
  FALSE,
  has,
  isConstant,
  isEmpty,
  isOnly,
  joinAll,
  NO_RESULT,
  referenceTo,
  TRUE,
  UNDEFINED,
  withoutFlags,
} from '../analysis/values.ts';
import { Demand, type Demands } from './demands.ts';

export function prune(demands: Demands, frame: Frame): Step[] {
  return new Pruner(demands, frame).block(frame.body);
}

export function slotsOf({ object, name }: TermOf<'field'>): Slot[] {
  return object.value.objects.map((record) => (record as RecordObject).slots.get(name) as Slot);
}

/** Whether it asks for the code of a string of one character, which is how such a string is kept anyway. */
export function isCodeOfCharacter({ object, mayMiss, asCharacter }: TermOf<'element'>): boolean {
  return !mayMiss && !asCharacter && object.value.objects.every(isSingleCharacter);
}

function after(steps: readonly Term[], last: Term): Term {
  return steps.length === 0 ? last : { kind: 'sequence', steps: [...steps, last], value: last.value, node: last.node };
}

/** Runs some steps and gives nothing. */
function only(steps: readonly Term[], { node }: Term): Term {
  return after(steps, constantTerm(NO_RESULT, node));
}

function evaluating(terms: readonly Term[]): Step[] {
  return terms.length === 0 ? [] : [{ kind: 'evaluate', part: terms.length === 1 ? terms[0] : only(terms, terms[0]) }];
}

class Pruner {
  constructor(
    private readonly demands: Demands,
    private readonly frame: Frame,
  ) {}

  block(steps: readonly Step[]): Step[] {
    const pruned = steps.toReversed().map((step) => this.step(step));
    return pruned.reverse().flat();
  }

  private demandOn(holder: object): Demand {
    return this.demands.of(holder, this.frame);
  }

  private step(step: Step): Step[] {
    switch (step.kind) {
      case 'evaluate':
        return evaluating(this.effects(step.part));
      case 'return':
        return this.leave(step.part);
      case 'if':
        return this.choice(step);
      case 'loop':
        return this.loop(step);
      case 'switch':
        return this.switch(step);
      case 'block': {
        const body = this.block(step.body);
        return this.isNeeded(step, body.length > 0) ? [{ ...step, body }] : [];
      }
      default:
        return this.demandOn(step.label) ? [step] : [];
    }
  }

  /** Jumps inside a statement count only once something else there does. */
  private isNeeded({ label }: { label: object }, hasContents: boolean): boolean {
    if (hasContents) this.demands.raise(label, Demand.Used);
    return hasContents;
  }

  private leave(part: Term): Step[] {
    if (this.demandOn(this.frame.result)) return [{ kind: 'return', part: this.into(this.frame.result, part) }];
    const steps = evaluating(this.effects(part));
    return this.demands.isCalled(this.frame) ? [...steps, { kind: 'return', part: only([], part) }] : steps;
  }

  private choice({ test, ...sides }: StepOf<'if'>): Step[] {
    const [no, yes] = [this.block(sides.no), this.block(sides.yes)];
    if (isDecided(test) || yes.length + no.length === 0) return [...evaluating(this.effects(test)), ...yes, ...no];
    return [{ kind: 'if', test: this.use(test, Demand.Used), yes, no }];
  }

  private loop(loop: StepOf<'loop'>): Step[] {
    if (!has(loop.test.value, TRUE)) return evaluating(this.effects(loop.test));
    const [step, body] = [this.block(loop.step), this.block(loop.body)];
    if (!this.isNeeded(loop, step.length + body.length + this.effects(loop.test).length > 0)) return [];
    return [{ ...loop, test: this.use(loop.test, Demand.Used), body, step }];
  }

  private switch(step: StepOf<'switch'>): Step[] {
    const bodies = step.cases.map(({ body }) => this.block(body));
    const hasContents = step.cases.some(
      ({ test }, index) => bodies[index].length > 0 || (test && this.effects(test).length > 0),
    );
    if (!this.isNeeded(step, hasContents)) return evaluating(this.effects(step.subject));
    const cases = step.cases.map(({ test }, index) => ({
      test: test && this.use(test, Demand.Used),
      body: bodies[index],
    }));
    return [{ ...step, subject: only(this.effects(step.subject), step.subject), cases }];
  }

  /** What must still run of a term whose value is not wanted. */
  private effects(term: Term): Term[] {
    switch (term.kind) {
      case 'assign':
        return this.store(term);
      case 'call':
        return this.demands.hasEffects(term.frame, this.frame)
          ? [this.acting(this.call(term))]
          : this.effectsOfParts(term);
      case 'resize':
        return this.resize(term);
      case 'conditional':
        return this.effectsOfChoice(term, term.test, this.effects(term.yes), this.effects(term.no));
      case 'logical': {
        const right = this.effects(term.right);
        return this.effectsOfChoice(
          term,
          term.left,
          term.operator === '&&' ? right : [],
          term.operator === '&&' ? [] : right,
        );
      }
      case 'native':
        return [this.acting({ ...term, operands: term.operands.map((operand) => this.nativeOperand(operand)) })];
      case 'attempt':
        return [this.acting({ ...term, operand: only(this.effects(term.operand), term) })];
      case 'restore':
      case 'abandon':
      case 'refused':
        return [this.acting(term)];
      default:
        return this.effectsOfParts(term);
    }
  }

  private effectsOfParts(term: Term): Term[] {
    const pruned = partsOf(term)
      .toReversed()
      .map((part) => this.effects(part));
    return pruned.reverse().flat();
  }

  private effectsOfChoice(term: Term, test: Term, yes: Term[], no: Term[]): Term[] {
    if (isDecided(test) || yes.length + no.length === 0) return [...this.effects(test), ...yes, ...no];
    const [kept, node] = [this.use(test, Demand.Used), term.node];
    return [{ kind: 'conditional', test: kept, yes: only(yes, term), no: only(no, term), value: NO_RESULT, node }];
  }

  private acting(term: Term): Term {
    this.demands.noteEffect(this.frame);
    return term;
  }

  private nativeOperand(operand: Term): Term {
    for (const list of listsIn(operand.value)) this.demands.raise(list, Demand.Used);
    return this.use(operand, Demand.Used);
  }

  /** A term as it goes into some holders, one of which at least is wanted. */
  private into(holder: object | readonly object[], term: Term): Term {
    const holders: readonly object[] = Array.isArray(holder) ? holder : [holder];
    return this.use(
      term,
      holders.reduce<Demand>((most, each) => Math.max(most, this.demandOn(each)), Demand.Kept),
    );
  }

  /** The same, but for a holder that may not be wanted. */
  private offered(holder: object, term: Term): Term {
    return this.demandOn(holder) ? this.into(holder, term) : only(this.effects(term), term);
  }

  /** One store serves all the objects that may be there, so if one has the place, they all must. */
  private isStoredInto(holders: readonly object[]): boolean {
    const isWanted = holders.filter((holder) => this.demandOn(holder)).length > 0;
    if (isWanted) for (const holder of holders) this.demands.raise(holder, Demand.Used);
    return isWanted;
  }

  private store(term: TermOf<'assign'>): Term[] {
    const { target } = term;
    const holders =
      target.kind === 'variable'
        ? [target.local]
        : target.kind === 'field'
          ? slotsOf(target)
          : listsIn(target.object.value);
    if (!this.isStoredInto(holders)) return this.effectsOfParts(term);
    const operand = this.into(holders, term.operand);
    if (target.kind === 'variable') return [{ ...term, operand }];
    const object = this.use(target.object, Demand.Used);
    const place =
      target.kind === 'field'
        ? { ...target, object }
        : { ...target, object, index: this.use(target.index, Demand.Used) };
    return [this.acting({ ...term, target: place, operand })];
  }

  private resize(term: TermOf<'resize'>): Term[] {
    const lists = listsIn(term.object.value);
    const needsRoom = term.how === 'grow' && lists.filter((list) => this.demandOn(list)).length > 0;
    if (needsRoom) for (const list of lists) this.demands.raise(list.length, Demand.Used);
    if (!this.isStoredInto(lists.map(({ length }) => length))) return this.effectsOfParts(term);
    return [
      this.acting({ ...term, length: this.use(term.length, Demand.Used), object: this.use(term.object, Demand.Used) }),
    ];
  }

  private call(term: TermOf<'call'>): TermOf<'call'> {
    const { frame } = term;
    this.demands.call(frame);
    if (this.demands.hasEffects(frame, this.frame)) this.demands.noteEffect(this.frame);
    const operands = term.operands.map((operand, index) => this.offered(frame.parameters[index] ?? term, operand));
    return { ...term, operands };
  }

  private use(term: Term, wanted: Demand): Term {
    const demand = has(term.value, UNDEFINED) ? wanted : Demand.Used;
    const value = demand === Demand.Noticed ? term.value : withoutFlags(term.value, UNDEFINED);
    if (!isConstant(value) && !isEmpty(value)) return narrowed(this.compute(term, demand), value);
    return term.kind === 'constant' ? narrowed(term, value) : after(this.effects(term), constantTerm(value, term.node));
  }

  private compute(term: Term, demand: Demand): Term {
    const used = (part: Term): Term => this.use(part, Demand.Used);
    switch (term.kind) {
      case 'variable':
        this.demands.raise(term.local, demand);
        return term;
      case 'field':
        return this.field(term, demand);
      case 'element':
        return this.element(term, demand);
      case 'length':
        for (const list of listsIn(term.object.value)) this.demands.raise(list.length, Demand.Used);
        return { ...term, object: used(term.object) };
      case 'identity':
        return { ...term, object: used(term.object) };
      case 'operation':
        return { ...term, operands: term.operands.map(used) };
      case 'compare':
        return { ...term, left: this.use(term.left, Demand.Noticed), right: this.use(term.right, Demand.Noticed) };
      case 'is':
        return { ...term, operand: this.use(term.operand, Demand.Noticed) };
      case 'not':
        return { ...term, operand: used(term.operand) };
      case 'logical':
        return { ...term, right: used(term.right), left: used(term.left) };
      case 'conditional':
        return this.conditional(term, demand);
      case 'sequence':
        return this.sequence(term, demand);
      case 'call':
        this.demands.raise(term.frame.result, Math.max(demand, Demand.Kept));
        return this.call(term);
      case 'record':
        return {
          ...term,
          operands: term.operands.map((part, at) => this.offered(term.made.slots.get(term.names[at]) as Slot, part)),
        };
      case 'list':
        return {
          ...term,
          length: used(term.length),
          operands: term.operands.map((part) => this.offered(term.made, part)),
        };
      default:
        return this.effects(term)[0] ?? term;
    }
  }

  private sequence(term: TermOf<'sequence'>, demand: Demand): Term {
    const last = this.use(narrowed(term.steps[term.steps.length - 1], term.value), demand);
    return after(this.effects({ ...term, steps: term.steps.slice(0, -1) }), last);
  }

  private field(term: TermOf<'field'>, demand: Demand): Term {
    // Where `undefined` would be a fault, an object that lacks the field cannot be there.
    const slots = slotsOf(term).filter(({ value }) => demand !== Demand.Used || !isOnly(value, UNDEFINED));
    for (const slot of slots) this.demands.raise(slot, demand);
    const object = narrowed(term.object, referenceTo(slots.map(({ owner }) => owner)));
    return { ...term, object: this.use(object, Demand.Used) };
  }

  private element(given: TermOf<'element'>, demand: Demand): Term {
    const term = { ...given, mayMiss: given.mayMiss && demand !== Demand.Used };
    const lists = isCodeOfCharacter(term) ? [] : listsIn(term.object.value);
    const needsLength = term.mayMiss && !isConstant(joinAll(lists.map(({ length }) => length.value)));
    for (const list of lists) {
      this.demands.raise(list, demand);
      if (needsLength) this.demands.raise(list.length, Demand.Used);
    }
    return { ...term, index: this.use(term.index, Demand.Used), object: this.use(term.object, Demand.Used) };
  }

  private conditional(term: TermOf<'conditional'>, demand: Demand): Term {
    const sides = [term.yes, term.no];
    const isFault = (side: Term): boolean => demand === Demand.Used && isOnly(side.value, UNDEFINED) && isCalm(side);
    const possible = sides.filter((side) => !isFault(side));
    if (possible.length === 1) {
      const side = this.use(possible[0], demand);
      return after(this.effects(term.test), side);
    }
    const [yes, no] = sides.map((side) => this.use(side, demand));
    return { ...term, test: this.use(term.test, Demand.Used), yes, no };
  }
}

function isDecided({ value }: Term): boolean {
  return !has(value, TRUE) || !has(value, FALSE);
}
