// Follows the statements of one routine once. A loop is not repeated here: what its body leaves behind is kept in cells,
// which the next pass of the whole analysis starts from.
import { contains, type Routine, type Statement, type StatementOf } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import type { Analysis, Frame } from './analysis.ts';
import { Evaluator, type Locals, merge } from './evaluator.ts';
import { satisfying, stored } from './numbers.ts';
import { forget } from './paths.ts';
import { join, NONE } from './values.ts';

/** What arrives at the end of a loop or a switch, and at a loop's next round. */
interface Jumps {
  break: Locals;
  continue: Locals;
}

export function followRoutine(analysis: Analysis, routine: Routine): void {
  new Flow(analysis, routine).run();
}

class Flow {
  private readonly frame: Frame;
  private readonly evaluator: Evaluator;
  private jumps: Jumps = { break: undefined, continue: undefined };

  constructor(
    private readonly analysis: Analysis,
    private readonly routine: Routine,
  ) {
    this.frame = analysis.frameOf(routine);
    this.evaluator = new Evaluator(analysis, routine);
  }

  run(): void {
    for (const [variable, { value }] of this.frame.incoming) {
      if (value.kind === 'conflict') this.analysis.refuse(this.routine.node, MESSAGES.mixedKinds());
      else this.evaluator.setVariable(variable, value);
    }
    this.block(this.routine.body);
  }

  private block(statements: readonly Statement[]): void {
    for (const statement of statements) {
      if (!this.evaluator.locals) return;
      this.analysis.reached.add(statement);
      this.statement(statement);
    }
  }

  private statement(statement: Statement): void {
    const { analysis, evaluator } = this;
    if (statement.kind === 'evaluate') {
      evaluator.evaluate(statement.value);
    } else if (statement.kind === 'declare') {
      const { variable, value } = statement;
      if (!value) evaluator.setVariable(variable, NONE);
      else
        analysis.at(value.node, () =>
          evaluator.setVariable(variable, stored(evaluator.evaluate(value), variable.limit)),
        );
    } else if (statement.kind === 'if') {
      this.choice(statement);
    } else if (statement.kind === 'loop') {
      this.loop(statement);
    } else if (statement.kind === 'switch') {
      this.switch(statement);
    } else {
      this.leave(statement);
    }
  }

  private leave(statement: StatementOf<'return' | 'break' | 'continue'>): void {
    const { analysis, evaluator } = this;
    if (statement.kind !== 'return') {
      this.jumps[statement.kind] = merge(this.jumps[statement.kind], evaluator.locals);
    } else if (statement.value) {
      const { value } = statement;
      const result = analysis.at(value.node, () => stored(evaluator.evaluate(value), this.routine.result));
      analysis.note(this.frame.result.add(result));
    }
    evaluator.locals = undefined;
  }

  private choice({ test, yes, no }: StatementOf<'if'>): void {
    const { evaluator } = this;
    const [whenTrue, whenFalse] = evaluator.branch(test);
    evaluator.locals = whenTrue;
    this.block(yes);
    const afterYes = evaluator.locals;
    evaluator.locals = whenFalse;
    this.block(no);
    evaluator.locals = merge(afterYes, evaluator.locals);
  }

  private loop(loop: StatementOf<'loop'>): void {
    const { analysis, evaluator } = this;
    this.block(loop.start);
    const head = new Map(evaluator.locals);
    forget(head, () => true);
    for (const [variable, value] of head) head.set(variable, join(value, analysis.cellOf(variable, loop).value));
    evaluator.locals &&= new Map(head);

    const outer = this.jumps;
    const jumps: Jumps = { break: undefined, continue: undefined };
    const test = (): void => {
      if (!loop.test) return;
      const [yes, no] = evaluator.branch(loop.test);
      evaluator.locals = yes;
      jumps.break = merge(jumps.break, no);
    };
    this.jumps = jumps;
    if (!loop.testsLast) test();
    this.block(loop.body);
    evaluator.locals = merge(evaluator.locals, jumps.continue);
    if (loop.step) evaluator.evaluate(loop.step);
    if (loop.testsLast) test();
    this.jumps = outer;

    for (const [variable, before] of head) {
      const after = evaluator.locals?.get(variable) ?? NONE;
      if (join(before, after) !== before)
        analysis.note(analysis.cellOf(variable, loop).addInCycle(after, variable.limit));
    }
    evaluator.locals = jumps.break;
  }

  private switch({ subject, cases }: StatementOf<'switch'>): void {
    const { analysis, evaluator } = this;
    let unmatched = evaluator.evaluate(subject);
    // A case tells what the subject is, unless a test may have changed that.
    const known = cases.some(({ test }) => test && contains(test, 'assign')) ? undefined : subject;
    const entries = cases.map(({ test }): Locals => {
      if (!test) return undefined;
      const wanted = evaluator.evaluate(test);
      const before = unmatched;
      unmatched = analysis.at(test.node, () => satisfying(before, '!=', wanted));
      const matched = analysis.at(test.node, () => satisfying(wanted, '==', before));
      return evaluator.assuming(known ?? test, matched);
    });
    const otherwise = known
      ? evaluator.assuming(known, unmatched)
      : unmatched.kind === 'none'
        ? undefined
        : evaluator.locals;

    const outer = this.jumps;
    this.jumps = { break: cases.every(({ test }) => test) ? otherwise : undefined, continue: outer.continue };
    evaluator.locals = undefined;
    cases.forEach(({ test, body }, index) => {
      evaluator.locals = merge(evaluator.locals, test ? entries[index] : otherwise);
      this.block(body);
    });
    evaluator.locals = merge(evaluator.locals, this.jumps.break);
    outer.continue = this.jumps.continue;
    this.jumps = outer;
  }
}
