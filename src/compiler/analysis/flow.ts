// Follows the statements of one frame, going round each loop until its variables stop growing.
import type { Label, Statement } from '../ir.ts';
import { promisedRange } from '../limits.ts';
import type { Analysis } from './analysis.ts';
import { Cell } from './cells.ts';
import { Evaluator } from './evaluator.ts';
import { type Facts, isPath, keyOf, merge } from './facts.ts';
import type { Frame } from './frame.ts';
import { stored } from './numbers.ts';
import { compare, operandOfTypeOf } from './operators.ts';
import { inOrder, isCalm, type Local, type Step, type Term } from './terms.ts';
import { isEmpty, join, NOTHING } from './values.ts';

type Of<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

/** What arrives at the end of a loop, a switch or a block, and at a loop's step. */
interface Jumps {
  break?: Facts;
  continue?: Facts;
}

export function followFrame(analysis: Analysis, frame: Frame): void {
  frame.body = new Flow(new Evaluator(analysis, frame)).run();
}

class Flow {
  private readonly jumps = new Map<Label, Jumps>();

  constructor(private readonly walk: Evaluator) {}

  run(): Step[] {
    const { walk } = this;
    const { parameters, incoming, routine } = walk.frame;
    for (const [index, local] of parameters.entries()) {
      const value = walk.read(incoming[index]);
      local.value = join(local.value, value);
      walk.facts?.set(local, value);
    }
    const steps = this.block(routine.body);
    return walk.facts ? [...steps, this.leave(walk.nothing(routine.code))] : steps;
  }

  private block(statements: readonly Statement[]): Step[] {
    return statements.flatMap((statement) => (this.walk.facts ? this.statement(statement) : []));
  }

  private statement(statement: Statement): Step | Step[] {
    const { walk } = this;
    switch (statement.kind) {
      case 'evaluate':
        return { kind: 'evaluate', part: walk.evaluate(statement.part) };
      case 'return':
        return this.leave(walk.evaluate(statement.part));
      case 'if':
        return this.choice(statement);
      case 'loop':
        return this.loop(statement);
      case 'switch':
        return this.switch(statement);
      case 'block': {
        const jumps = this.open(statement.label);
        const body = this.block(statement.body);
        walk.facts = merge(walk.facts, jumps.break);
        return { ...statement, body };
      }
      default: {
        const jumps = this.jumps.get(statement.label) as Jumps;
        jumps[statement.kind] = merge(jumps[statement.kind], walk.facts);
        walk.facts = undefined;
        return statement;
      }
    }
  }

  private open(label: Label): Jumps {
    const jumps: Jumps = {};
    this.jumps.set(label, jumps);
    return jumps;
  }

  private leave(result: Term): Step {
    const { walk } = this;
    const { frame } = walk;
    const limit = frame.routine.result;
    const part = stored(walk, result, limit);
    frame.result.addFrom(result.node, part.value, promisedRange(limit), () => frame.isAbove(frame));
    walk.facts = undefined;
    return { kind: 'return', part };
  }

  private choice(statement: Of<'if'>): Step {
    const { walk } = this;
    const branch = walk.branch(statement.test);
    walk.facts = branch.yes;
    const yes = this.block(statement.yes);
    const afterYes = walk.facts;
    walk.facts = branch.no;
    const no = this.block(statement.no);
    walk.facts = merge(afterYes, walk.facts);
    return { kind: 'if', test: branch.test, yes, no };
  }

  private loop(loop: Of<'loop'>): Step {
    const { walk } = this;
    const rounds = walk.frame.rounds.get(loop) ?? new Map<Local, Cell>();
    walk.frame.rounds.set(loop, rounds);
    const entry = [...(walk.facts ?? [])].filter((fact): fact is [Local, (typeof fact)[1]] => !isPath(fact[0]));
    for (;;) {
      const head = entry.map(([local, value]) => [local, join(value, rounds.get(local)?.value ?? NOTHING)] as const);
      walk.facts = new Map(head);
      const jumps = this.open(loop.label);
      const { test, yes, no } = walk.branch(loop.test);
      walk.facts = yes;
      const body = this.block(loop.body);
      walk.facts = merge(walk.facts, jumps.continue);
      const step = this.block(loop.step);
      const grown = head.filter(([local, before]) => join(before, walk.facts?.get(local) ?? NOTHING) !== before);
      for (const [local, before] of grown) {
        const cell = rounds.get(local) ?? new Cell();
        cell.add(before);
        cell.addFrom(loop, walk.facts?.get(local) ?? NOTHING, local.limit);
        rounds.set(local, cell);
      }
      walk.facts = merge(no, jumps.break);
      if (grown.length === 0) return { kind: 'loop', label: loop.label, test, body, step };
    }
  }

  private switch({ label, cases, ...statement }: Of<'switch'>): Step {
    const { walk } = this;
    const given = walk.evaluate(statement.subject);
    if (isEmpty(given.value)) return { kind: 'evaluate', part: given };
    // A subject that is read again for each case lets the case tell of it.
    const isSteady =
      cases.every(({ test }) => !test || test.kind === 'constant') &&
      isCalm(given) &&
      keyOf(operandOfTypeOf(given) ?? given);
    const [subject, ...steps] = isSteady ? [given] : walk.hold(given, 'subject');
    const entries = cases.map(({ test }) => {
      if (!test || !walk.facts) return undefined;
      const branch = compare(walk, '==', walk.again(subject), walk.evaluate(test), test.node);
      walk.facts = branch.no;
      return branch;
    });
    const otherwise = walk.facts;
    const jumps = this.open(label);
    if (cases.every(({ test }) => test)) jumps.break = otherwise;
    walk.facts = undefined;
    const followed = cases.map(({ test, body }, index) => {
      walk.facts = merge(walk.facts, test ? entries[index]?.yes : otherwise);
      return { test: test && (entries[index]?.test ?? walk.constant(false, test.node)), body: this.block(body) };
    });
    walk.facts = merge(walk.facts, jumps.break);
    return {
      kind: 'switch',
      label,
      subject: inOrder([...steps, walk.nothing(given.node)], given.node),
      cases: followed,
    };
  }
}
