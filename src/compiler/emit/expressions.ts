// Writes the expressions of one function. Whatever the analysis found to be constant is written as that constant.
import { Refusal } from '../analysis/heap.ts';
import { isConstant, type NumberValue, objectsOf, type Value } from '../analysis/values.ts';
import { ANY_32_BITS, fits, U32, wrap } from '../intervals.ts';
import { type Expression, type ExpressionOf, partsOf, type Variable } from '../ir.ts';
import { wholeRange, writeElement, writeField, writeReferenceComparison, writeStore } from './access.ts';
import { fits16Bits, unwrapped, writeNumberComparison, writeOperation } from './arithmetic.ts';
import { writeCall } from './calls.ts';
import {
  assignment,
  atom,
  binary,
  type Code,
  cast,
  conditional,
  declaration,
  integerType,
  isIntLike,
  literal,
  NOTHING,
  prefix,
  sequence,
  WRAPPED_32,
} from './code.ts';
import type { Names } from './names.ts';
import type { Bits, Unit, Uses, Writer } from './writer.ts';

export class ExpressionWriter implements Writer {
  /** Declarations for the top of the function, by name. */
  readonly temporaries = new Map<string, string>();
  private readonly names: Names;
  private readonly hoisted = new Map<Expression, Code>();

  constructor(readonly unit: Unit) {
    this.names = unit.layout.localNames();
  }

  valueOf(expression: Expression): Value {
    return this.unit.analysis.valueOf(expression);
  }

  variable(variable: Variable): Code {
    const type = this.unit.layout.typeOf(this.unit.analysis.cellOf(variable).value);
    return variable.isTemporary
      ? this.temporary(variable, variable.name, type)
      : atom(this.names.of(variable, variable.name), type);
  }

  /** Stores into a variable, or only runs the effects when nothing reads it. */
  store(variable: Variable, value: Expression): Code {
    if (!this.unit.layout.isKept(variable)) return this.effectsOf(value);
    return assignment(this.variable(variable), this.forPlace(value, this.unit.analysis.cellOf(variable).value));
  }

  write(expression: Expression, bits: Bits = 32): Code {
    const hoisted = this.hoisted.get(expression);
    if (hoisted) return hoisted;
    const value = this.valueOf(expression);
    if (value.kind === 'none' || isConstant(value))
      return sequence(this.effectsOf(expression), this.constant(expression, value));
    try {
      return this.compute(expression, bits);
    } catch (error) {
      throw error instanceof Refusal && !error.node ? new Refusal(error.reason, expression.node) : error;
    }
  }

  exact(expression: Expression, range: NumberValue): Code {
    return unwrapped(this.write(expression, fits16Bits(range) ? 16 : 32), range);
  }

  forPlace(expression: Expression, place: Value): Code {
    const { layout } = this.unit;
    const value = this.valueOf(expression);
    layout.typeOf(place);
    if (place.kind === 'number') {
      const code = this.write(expression, fits16Bits(place) ? 16 : 32);
      const isOutside = code.literal !== undefined && !fits({ low: code.literal, high: code.literal }, place);
      return isOutside ? cast(integerType(place), code) : code;
    }
    if (place.kind !== 'identity' || value.kind !== 'reference') return this.write(expression);
    if (isConstant(value)) return sequence(this.effectsOf(expression), layout.constant(value, place));
    const objects = objectsOf(value);
    if (objects[0].kind === 'text') layout.readItems(objects);
    layout.typeOf(value);
    const identity = (): Code => layout.identity(this.write(expression), objects[0]);
    const empty = objects.find(({ source }) => source === '');
    if (!empty) return identity();
    const isEmpty = (): Code => binary(this.write(expression), '==', layout.address(empty), 'bool');
    return this.inOrder([expression], () => conditional(isEmpty(), literal(0), identity(), 'Identity'), {
      repeated: [expression],
    });
  }

  effectsOf(expression: Expression): Code {
    const { analysis, effects } = this.unit;
    if (this.hoisted.has(expression) || !effects.hasEffect(expression)) return NOTHING;
    const targets = analysis.targets.get(expression);
    const isOptional = targets?.some(({ kind }) => kind === 'absent');
    if (targets && (isOptional || effects.callHasEffect(expression)))
      return writeCall(this, expression, targets, false);
    if (expression.kind === 'assign' && effects.isStoreNeeded(expression)) {
      const { target, value } = expression;
      return target.kind === 'variable' ? this.store(target.variable, value) : writeStore(this, expression, target);
    }
    if (expression.kind === 'conditional') return this.either(expression.test, expression.yes, expression.no);
    if (expression.kind !== 'logical') return sequence(...partsOf(expression).map((part) => this.effectsOf(part)));
    const { left, right } = expression;
    return expression.operator === '&&' ? this.either(left, right, undefined) : this.either(left, undefined, right);
  }

  inOrder(
    operands: readonly Expression[],
    build: () => Code,
    { repeated = [], unwanted = [], isHeld }: Uses = {},
  ): Code {
    const { effects } = this.unit;
    const mine = operands.filter((operand, index) => {
      if (this.hoisted.has(operand)) return false;
      const isNeededOnce = !unwanted.includes(operand) && !repeated.includes(operand);
      if (isHeld || (effects.hasEffect(operand) && !isNeededOnce)) return true;
      return !unwanted.includes(operand) && operands.slice(index + 1).some((later) => effects.clash(operand, later));
    });
    const steps = mine.map((operand) => this.hoist(operand, unwanted.includes(operand)));
    const code = sequence(...steps, build());
    for (const operand of mine) this.hoisted.delete(operand);
    return code;
  }

  private hoist(operand: Expression, isUnwanted: boolean): Code {
    const value = this.valueOf(operand);
    if (isUnwanted || value.kind === 'none' || isConstant(value)) {
      const step = this.effectsOf(operand);
      this.hoisted.set(operand, isUnwanted ? NOTHING : this.constant(operand, value));
      return step;
    }
    const isBeyondTypes = value.kind === 'number' && !fits(value, U32) && integerType(value) === 'uint32_t';
    const held = this.temporary(operand, 'held', isBeyondTypes ? 'uint32_t' : this.unit.layout.typeOf(value));
    const step = assignment(held, this.forPlace(operand, value));
    this.hoisted.set(operand, isBeyondTypes ? { ...held, type: WRAPPED_32 } : held);
    return step;
  }

  private temporary(key: unknown, wanted: string, type: string): Code {
    const name = this.names.of(key, wanted);
    this.temporaries.set(name, `${declaration(type, name)};`);
    return atom(name, type);
  }

  private either(test: Expression, yes: Expression | undefined, no: Expression | undefined): Code {
    const [whenTrue, whenFalse] = [yes, no].map((side) => (side ? this.effectsOf(side) : NOTHING));
    const value = this.valueOf(test);
    if (value.kind !== 'number' || isConstant(value) || whenTrue === whenFalse)
      return sequence(this.effectsOf(test), whenTrue, whenFalse);
    return conditional(this.write(test), cast('void', whenTrue), cast('void', whenFalse), 'void');
  }

  /** A number keeps its name where the author gave it one in capitals. */
  private constant(expression: Expression, value: Value): Code {
    const { layout, macros } = this.unit;
    if (value.kind !== 'number') return layout.constant(value, value);
    if (!fits(value, ANY_32_BITS)) return { ...cast('uint32_t', literal(wrap(value, U32).low)), type: WRAPPED_32 };
    if (value.isBoolean || expression.kind !== 'constant') return layout.constant(value, value);
    const code = literal(value.low, expression.isHex);
    if (!expression.name || !/^[A-Z]/.test(expression.name)) return code;
    const name = layout.macroName(`${expression.name} = ${value.low}`, expression.name);
    macros.set(name, value.low < 0 ? `(${code.text})` : code.text);
    return { ...atom(name, code.type), literal: value.low };
  }

  private compute(expression: Expression, bits: Bits): Code {
    const targets = this.unit.analysis.targets.get(expression);
    if (targets) return writeCall(this, expression, targets, true);
    switch (expression.kind) {
      case 'variable':
        this.unit.layout.keep(expression.variable);
        return this.variable(expression.variable);
      case 'field':
        return writeField(this, expression.object, expression.name);
      case 'element':
      case 'charCode':
        return writeElement(this, expression);
      case 'operation':
        return writeOperation(this, expression, bits);
      case 'compare': {
        const write =
          this.valueOf(expression.left).kind === 'number' ? writeNumberComparison : writeReferenceComparison;
        return this.inOrder(partsOf(expression), () => settled(write(this, expression)));
      }
      case 'not':
        return prefix('!', this.write(expression.operand), 'bool');
      case 'logical':
        return this.logical(expression);
      case 'conditional':
        return this.conditional(expression, bits);
      case 'sequence': {
        const before = expression.steps.slice(0, -1).map((step) => this.effectsOf(step));
        return sequence(...before, this.write(expression.steps[before.length], bits));
      }
      default:
        throw new Error(`An expression of kind ${expression.kind} has no value to write.`);
    }
  }

  /** The whole is not constant, so a side that is leaves the answer to the other. */
  private logical({ left, operator, right }: ExpressionOf<'logical'>): Code {
    if (isConstant(this.valueOf(left))) return sequence(this.effectsOf(left), this.write(right));
    if (isConstant(this.valueOf(right)) && !this.unit.effects.hasEffect(right)) return this.write(left);
    return binary(this.write(left), operator, this.write(right), 'bool');
  }

  private conditional(expression: ExpressionOf<'conditional'>, bits: Bits): Code {
    const { test, yes, no } = expression;
    const value = this.valueOf(expression);
    const decision = this.valueOf(test);
    const branch = (side: Expression): Code => {
      if (value.kind !== 'number') return this.forPlace(side, value);
      return this.valueOf(side).kind === 'number' ? this.exact(side, wholeRange(value)) : this.write(side, bits);
    };
    if (decision.kind === 'number' && isConstant(decision))
      return sequence(this.effectsOf(test), branch(decision.low ? yes : no));
    const type = this.unit.layout.typeOf(value);
    const sides = [branch(yes), branch(no)];
    if (value.kind === 'number' && sides.every((side) => isIntLike(side.type))) {
      return conditional(this.write(test), sides[0], sides[1], value.isBoolean ? 'bool' : 'int');
    }
    const needsCast = value.kind === 'number' || type.endsWith('void *');
    const [first, second] = sides.map((side) =>
      needsCast && !(isIntLike(side.type) && side.literal !== undefined && sides.some((other) => other.type === type))
        ? cast(type, side)
        : side,
    );
    return conditional(this.write(test), first, second, type);
  }
}

/** Two ways to one place can give the same text, and C compilers warn of `x == x`. */
function settled(comparison: Code): Code {
  const [left, operator = '', right] = comparison.parts ?? [];
  if (!left || left.text !== right?.text) return comparison;
  return sequence(cast('void', left), atom(String(['==', '<=', '>='].includes(operator)), 'bool'));
}
