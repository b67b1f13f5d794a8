// What evaluating an expression can disturb or be disturbed by. C leaves the order of operands open, so those that
// clash must be hoisted, and what has no effect can be dropped when its value is known or unwanted.
import type { Analysis } from '../analysis/analysis.ts';
import { isConstant, objectsOf } from '../analysis/values.ts';
import { type Expression, type ExpressionOf, partsOf, type Routine, type Statement } from '../ir.ts';
import type { Layout } from './layout.ts';

const READS_STATE = 1;
const READS_LOCAL = 2;
const WRITES_STATE = 4;
const WRITES_LOCAL = 8;
const WRITES = WRITES_STATE | WRITES_LOCAL;

/** Good for one pass, as it depends on what is known to be read. */
export class Effects {
  private readonly known = new Map<Expression | Routine, number>();

  constructor(
    private readonly analysis: Analysis,
    private readonly layout: Layout,
  ) {}

  hasEffect(expression: Expression): boolean {
    return (this.of(expression) & WRITES) !== 0;
  }

  /** Whether the order of two expressions matters. */
  clash(a: Expression, b: Expression): boolean {
    const disturbs = (writer: number, other: number): boolean => ((writer >> 2) & (other | (other >> 2))) !== 0;
    return disturbs(this.of(a), this.of(b)) || disturbs(this.of(b), this.of(a));
  }

  /** Whether a call does anything but give a value. */
  callHasEffect(call: Expression): boolean {
    return (this.ofCall(call) & WRITES) !== 0;
  }

  /** Whether anything reads what an assignment stores. */
  isStoreNeeded({ target }: ExpressionOf<'assign'>): boolean {
    if (target.kind === 'variable') return this.layout.isKept(target.variable);
    const objects = objectsOf(this.analysis.valueOf(target.object));
    return this.layout.isRead(objects, target.kind === 'field' ? target.name : undefined);
  }

  private of(expression: Expression): number {
    if (!this.analysis.values.has(expression)) return 0;
    return this.remember(expression, () => {
      const effects = partsOf(expression).reduce((sum, part) => sum | this.of(part), this.ownEffects(expression));
      return isConstant(this.analysis.valueOf(expression)) ? effects & WRITES : effects;
    });
  }

  private ownEffects(expression: Expression): number {
    if (this.analysis.targets.has(expression)) return this.ofCall(expression);
    if (expression.kind === 'variable') return READS_LOCAL;
    if (expression.kind === 'assign' && this.isStoreNeeded(expression)) {
      return expression.target.kind === 'variable' ? WRITES_LOCAL : WRITES_STATE;
    }
    if (expression.kind !== 'field' && expression.kind !== 'element') return 0;
    return objectsOf(this.analysis.valueOf(expression.object)).some((object) => this.layout.isInRam(object))
      ? READS_STATE
      : 0;
  }

  private ofCall(call: Expression): number {
    return (this.analysis.targets.get(call) ?? []).reduce((sum, target) => {
      if (target.kind !== 'routine') return target.kind === 'absent' ? sum : sum | WRITES_STATE;
      return (
        sum | this.remember(target.routine, () => this.ofBlock(target.routine.body) & (READS_STATE | WRITES_STATE))
      );
    }, 0);
  }

  private ofBlock(statements: readonly Statement[]): number {
    return statements.reduce(
      (sum, statement) => (this.analysis.reached.has(statement) ? sum | this.ofStatement(statement) : sum),
      0,
    );
  }

  private ofStatement(statement: Statement): number {
    const of = (expression?: Expression): number => (expression ? this.of(expression) : 0);
    switch (statement.kind) {
      case 'if':
        return of(statement.test) | this.ofBlock(statement.yes) | this.ofBlock(statement.no);
      case 'loop':
        return this.ofBlock(statement.start) | of(statement.test) | of(statement.step) | this.ofBlock(statement.body);
      case 'switch':
        return statement.cases.reduce(
          (sum, { test, body }) => sum | of(test) | this.ofBlock(body),
          of(statement.subject),
        );
      case 'break':
      case 'continue':
        return 0;
      default:
        return of(statement.value);
    }
  }

  private remember(key: Expression | Routine, work: () => number): number {
    const effects = this.known.get(key) ?? work();
    this.known.set(key, effects);
    return effects;
  }
}
