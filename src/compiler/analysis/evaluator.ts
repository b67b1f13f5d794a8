// Follows expressions on abstract values, and leaves a term for each.
import ts from 'typescript';
import type { Expression, ExpressionOf, Operand, Variable } from '../ir.ts';
import { callMethod, construct, invoke } from './calls.ts';
import { both, byObjects, choose, negated, preceded, settled, testAmong, truthy, undecided } from './conditions.ts';
import { readField, withObjects, writeField } from './fields.ts';
import { localFor } from './frame.ts';
import { gather, iterable, withEarlyCopies } from './lists.ts';
import { stored } from './numbers.ts';
import { compare, operate, testInstance, typeOf } from './operators.ts';
import { deleteKey, type Field, makeClosure, makeLiteral, readIndexed, testKey, writeIndexed } from './records.ts';
import { constantTerm, inOrder, type Local, type Term } from './terms.ts';
import { joinTexts } from './texts.ts';
import { BOOLEAN, flagged, isEmpty, isOnly, MISSING, NOTHING, UNDEFINED } from './values.ts';
import { type Branch, Walk } from './walk.ts';

const TESTS: readonly Expression['kind'][] = ['compare', 'not', 'isMissing', 'instanceOf', 'has'];

export class Evaluator extends Walk {
  evaluate(expression: Expression): Term {
    if (!this.facts) return constantTerm(NOTHING, expression.node);
    const term = this.compute(expression);
    if (isEmpty(term.value)) this.facts = undefined;
    return term;
  }

  branch(test: Expression): Branch {
    if (!this.facts) return undecided(this, constantTerm(NOTHING, test.node));
    switch (test.kind) {
      case 'not':
        return negated(this.branch(test.operand));
      case 'logical':
        return both(this, test.operator, this.branch(test.left), () => this.branch(test.right));
      case 'isMissing':
        return testAmong(this, this.evaluate(test.operand), flagged(test.isStrict ? UNDEFINED : MISSING));
      case 'compare':
        return compare(this, test.operator, this.evaluate(test.left), this.evaluate(test.right), test.node);
      case 'instanceOf':
        return testInstance(this, this.evaluate(test.left), this.evaluate(test.right), test.node);
      case 'has':
        return testKey(this, this.evaluate(test.left), this.evaluate(test.right), test.node);
      default:
        return truthy(this, this.evaluate(test));
    }
  }

  invoke(callee: Term, self: Term | undefined, operands: readonly Operand<Term>[], node: ts.Node): Term {
    return invoke(this, callee, { self, operands, node });
  }

  callMethod(object: Term, name: string, operands: readonly Operand<Term>[], node: ts.Node): Term {
    return callMethod(this, object, name, { operands, node });
  }

  construct(callee: Term, operands: readonly Operand<Term>[], node: ts.Node): Term {
    return construct(this, callee, { operands, node });
  }

  localOf(variable: Variable): Local {
    const { locals, calls } = this.scope;
    const local = locals.get(variable) ?? localFor(variable, calls.length > 0);
    locals.set(variable, local);
    return local;
  }

  private all(expressions: readonly Expression[]): Term[] {
    return expressions.map((expression) => this.evaluate(expression));
  }

  private operands(operands: readonly Operand[]): Operand<Term>[] {
    const terms = operands.map(({ part, isSpread }) => ({ part: this.evaluate(part), isSpread }));
    return withEarlyCopies(this, terms);
  }

  private compute(expression: Expression): Term {
    const { node } = expression;
    switch (expression.kind) {
      case 'constant':
        return this.snapshotValue(expression);
      case 'variable':
        return this.variable(expression.variable, node);
      case 'field':
        return readField(this, this.evaluate(expression.object), expression.name, node);
      case 'element':
        return readIndexed(this, this.evaluate(expression.object), this.evaluate(expression.index), node, expression);
      case 'operation':
        return this.operation(expression);
      case 'logical':
        return this.logical(expression);
      case 'conditional':
        return choose(
          this,
          this.branch(expression.test),
          () => this.evaluate(expression.yes),
          () => this.evaluate(expression.no),
        );
      case 'assign':
        return this.assign(expression);
      case 'let':
        return this.holding([this.evaluate(expression.operand)], ([held]) => {
          this.scope.named.set(expression.variable, held);
          return this.evaluate(expression.body);
        });
      case 'sequence':
        return inOrder(this.all(expression.steps), node);
      case 'call': {
        const [callee, self] = this.all([expression.callee, ...(expression.self ? [expression.self] : [])]);
        return this.invoke(callee, self, this.operands(expression.operands), node);
      }
      case 'method':
        return this.callMethod(
          this.evaluate(expression.object),
          expression.name,
          this.operands(expression.operands),
          node,
        );
      case 'new':
        return this.construct(this.evaluate(expression.callee), this.operands(expression.operands), node);
      default:
        return TESTS.includes(expression.kind) ? settled(this, this.branch(expression)) : this.other(expression);
    }
  }

  private other(expression: Expression): Term {
    const { node } = expression;
    switch (expression.kind) {
      case 'typeOf':
        return typeOf(this, this.evaluate(expression.operand), node);
      case 'iterable':
        return iterable(this, this.evaluate(expression.operand), node);
      case 'delete':
        return deleteKey(this, this.evaluate(expression.object), this.evaluate(expression.key), node);
      case 'record': {
        const parts = expression.properties.map(({ key, part }) => ({
          key: key && this.evaluate(key),
          part: this.evaluate(part),
        }));
        return makeLiteral(this, parts, expression.omitted ?? [], node);
      }
      case 'list':
        return gather(this, this.operands(expression.operands), node);
      case 'template':
        return joinTexts(this, this.all(expression.operands), node);
      case 'closure':
        return makeClosure(
          this,
          expression.code,
          expression.fields.map(([name, part]): Field => [name, this.evaluate(part)]),
          node,
        );
      case 'failure':
        return this.failure(this.evaluate(expression.operand), node);
      case 'refused':
        return this.refuse(node, expression.message, this.all(expression.operands ?? []));
      default:
        throw new Error(`The analysis cannot follow a '${expression.kind}'.`);
    }
  }

  private snapshotValue({ value, name, isHex, node }: ExpressionOf<'constant'>): Term {
    const term = this.constant(this.analysis.fonts.inPlaceOf(value, this.frame), node, name);
    const [object] = term.value.objects;
    if (object && this.analysis.named.get(object) !== 'kit') this.analysis.named.set(object, this.scope.role);
    return isHex ? { kind: 'constant', value: term.value, isHex, node } : term;
  }

  private variable(variable: Variable, node: ts.Node): Term {
    const named = this.scope.named.get(variable);
    if (named) return this.again(named);
    const local = this.localOf(variable);
    return { kind: 'variable', local, value: this.facts?.get(local) ?? local.value, node };
  }

  /** `'a' + b + c` builds one string, not two. */
  private operation(expression: ExpressionOf<'operation'>): Term {
    const chain = [expression];
    for (
      let [left] = expression.operands;
      expression.operator === '+' && left.kind === 'operation' && left.operator === '+';
      [left] = left.operands
    )
      chain.unshift(left);
    let first = this.evaluate(chain[0].operands[0]);
    for (const [index, { operator, operands, node }] of chain.entries()) {
      const terms = [first, ...this.all(operands.slice(1))];
      const joins = operator === '+' && terms.some(({ value }) => value.flags === 0 && value.objects.length > 0);
      if (joins)
        return joinTexts(
          this,
          [...terms, ...chain.slice(index + 1).map((link) => this.evaluate(link.operands[1]))],
          expression.node,
        );
      first = operate(this, operator, terms, node);
      if (isEmpty(first.value)) break;
    }
    return first;
  }

  /** `a && b` is `a` itself when that is false in any way. */
  private logical({ operator, left, right, node }: ExpressionOf<'logical'>): Term {
    const isAnd = operator === '&&';
    const follow = (branch: Branch, kept: () => Term): Term => {
      const [yes, no] = isAnd ? [() => this.evaluate(right), kept] : [kept, () => this.evaluate(right)];
      return choose(this, branch, yes, no);
    };
    const decided = (): Term => this.constant(!isAnd, node);
    if (isTest(left)) return follow(this.branch(left), decided);
    const term = this.evaluate(left);
    if (isOnly(term.value, BOOLEAN)) return follow(truthy(this, term), decided);
    const [[held], steps] = this.holdAll([term]);
    return follow(preceded(steps, truthy(this, held)), () => this.again(held));
  }

  private assign({ target, operand, limit, isFirst = false, node }: ExpressionOf<'assign'>): Term {
    if (target.kind === 'variable') {
      const { variable } = target;
      return this.setLocal(this.localOf(variable), stored(this, this.evaluate(operand), variable.limit), isFirst, node);
    }
    const object = this.evaluate(target.object);
    if (target.kind === 'field')
      return writeField(this, object, target.name, this.evaluate(operand), limit, node, { isFirst });
    const appends = ts.isPropertyAccessExpression(target.index.node) && target.index.node.name.text === 'length';
    return writeIndexed(this, [object, this.evaluate(target.index), this.evaluate(operand)], limit, node, { appends });
  }

  /** Nothing can catch what is thrown, so only its message matters. */
  private failure(thrown: Term, node: ts.Node): Term {
    const messageOf = (subject: Term, isText: boolean): Term =>
      isText ? subject : readField(this, subject, 'message', node);
    const cases = (): ReturnType<typeof byObjects> => byObjects(thrown.value, ({ kind }) => kind === 'text', messageOf);
    const given = thrown.value.objects.length > 0 ? withObjects(this, [thrown], node, cases) : thrown;
    return this.library('native.fail', [joinTexts(this, [given], node)], node);
  }
}

function isTest(expression: Expression): boolean {
  return (
    TESTS.includes(expression.kind) ||
    (expression.kind === 'logical' && isTest(expression.left) && isTest(expression.right))
  );
}
