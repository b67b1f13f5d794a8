// Writes a routine's statements as a C function.
import { basename } from 'node:path';
import { isConstant, join, NONE, type Value } from '../analysis/values.ts';
import type { Expression, Routine, Statement, StatementOf } from '../ir.ts';
import { wholeRange } from './access.ts';
import { incomingValue, passedVariables, resultType } from './calls.ts';
import { binary, type Code, conditional, declaration, indented, literal, sequence, single } from './code.ts';
import { ExpressionWriter } from './expressions.ts';
import type { Unit } from './writer.ts';

export interface WrittenFunction {
  readonly signature: string;
  readonly lines: readonly string[];
}

export function writeFunction(unit: Unit, routine: Routine, name: string, isExported: boolean): WrittenFunction {
  return new FunctionWriter(unit, routine).write(name, isExported);
}

function asStatements(code: Code): string[] {
  return (code.steps ?? [code]).map(({ text }) => `${text};`);
}

function isDeclaration(line: string): boolean {
  return /^(const|struct|bool|void|Word|Identity|u?int\d+_t) /.test(line);
}

/** Lines under a head such as `if (x)`, without braces where one short statement allows it. */
function under(head: string, body: readonly string[]): string[] {
  const isShort = body.length === 1 && !/^(if|for|while) /.test(body[0]) && !isDeclaration(body[0]);
  return isShort && head.length + body[0].length < 100 ? [`${head} ${body[0]}`] : [`${head} {`, ...indented(body), '}'];
}

class FunctionWriter {
  private readonly writer: ExpressionWriter;

  constructor(
    private readonly unit: Unit,
    private readonly routine: Routine,
  ) {
    this.writer = new ExpressionWriter(unit);
  }

  write(name: string, isExported: boolean): WrittenFunction {
    const { unit, routine, writer } = this;
    const all = routine.parameters.map(({ variable }) => variable);
    const passed = isExported ? all : passedVariables(unit, routine);
    const parameters = passed.map((variable) => {
      const { text, type } = writer.variable(variable);
      return declaration(isExported ? unit.layout.typeOf(incomingValue(unit.analysis, routine, variable)) : type, text);
    });
    // A parameter that always arrives as one constant and then changes is a plain variable.
    const preset = all
      .filter((variable) => !passed.includes(variable) && unit.layout.isKept(variable))
      .map((variable) => {
        const { text, type } = writer.variable(variable);
        const value = unit.layout.constant(
          incomingValue(unit.analysis, routine, variable),
          unit.analysis.cellOf(variable).value,
        );
        return `${declaration(type, text)} = ${value.text};`;
      });
    const body = [...preset, ...this.block(routine.body)];
    const type = resultType(unit, routine);
    if (type === 'void' && body.at(-1) === 'return;') body.pop();
    // TypeScript has made sure that every way through returns, as with a `switch` over all cases.
    if (type !== 'void' && !body.at(-1)?.startsWith('return ')) body.push('__builtin_unreachable();');

    const source = routine.node.getSourceFile();
    const line = source.getLineAndCharacterOfPosition(routine.node.getStart()).line + 1;
    const signature = declaration(type, `${name}(${parameters.join(', ') || 'void'})`);
    const place = `// ${basename(source.fileName).replace(/[^\p{L}\p{N}. -]/gu, '_')}:${line}`;
    const head = `${isExported ? '' : 'static '}${signature} {`;
    return { signature, lines: [place, head, ...indented([...writer.temporaries.values(), ...body]), '}'] };
  }

  private block(statements: readonly Statement[]): string[] {
    return statements.flatMap((statement) =>
      this.unit.analysis.reached.has(statement) ? this.statement(statement) : [],
    );
  }

  private statement(statement: Statement): string[] {
    switch (statement.kind) {
      case 'declare':
        return this.declare(statement);
      case 'evaluate':
        return this.effects(statement.value);
      case 'if':
        return this.choice(statement);
      case 'loop':
        return this.loop(statement);
      case 'switch':
        return this.switch(statement);
      case 'return':
        return this.return(statement);
      default:
        return [`${statement.kind};`];
    }
  }

  private effects(expression: Expression | undefined): string[] {
    return expression ? asStatements(this.writer.effectsOf(expression)) : [];
  }

  /** Lines that end in a value, with the steps that lead to it as statements of their own. */
  private endingIn(start: string, value: Code): string[] {
    const steps = value.steps ?? [value];
    return [...asStatements(sequence(...steps.slice(0, -1))), `${start}${single(steps[steps.length - 1])};`];
  }

  private declare({ variable, value }: StatementOf<'declare'>): string[] {
    const { analysis, layout } = this.unit;
    if (!layout.isKept(variable)) return this.effects(value);
    const { text, type } = this.writer.variable(variable);
    if (!value) return [`${declaration(type, text)} = 0;`];
    return this.endingIn(`${declaration(type, text)} = `, this.writer.forPlace(value, analysis.cellOf(variable).value));
  }

  private return({ value }: StatementOf<'return'>): string[] {
    if (!this.unit.layout.isKept(this.routine)) return [...this.effects(value), 'return;'];
    const result = this.unit.analysis.frameOf(this.routine).result.value;
    return value ? this.endingIn('return ', this.writer.forPlace(value, result)) : ['return 0;'];
  }

  private isOpen(test: Expression): boolean {
    const value = this.writer.valueOf(test);
    return value.kind === 'number' && !isConstant(value);
  }

  private choice({ test, yes, no }: StatementOf<'if'>): string[] {
    const whenTrue = this.block(yes);
    const whenFalse = this.block(no);
    if (!this.isOpen(test) || whenTrue.length + whenFalse.length === 0)
      return [...this.effects(test), ...whenTrue, ...whenFalse];
    const head = `if (${this.writer.write(test).text})`;
    if (whenFalse.length === 0) return under(head, whenTrue);
    const isChain =
      no.length === 1 &&
      whenFalse[0].startsWith('if (') &&
      whenFalse.filter((line) => /^[^ }]/.test(line)).length === 1;
    const rest = isChain
      ? [`} else ${whenFalse[0]}`, ...whenFalse.slice(1)]
      : ['} else {', ...indented(whenFalse), '}'];
    return [`${head} {`, ...indented(whenTrue), ...rest];
  }

  private loop(loop: StatementOf<'loop'>): string[] {
    const start = this.block(loop.start);
    const body = this.block(loop.body);
    const isEntered = loop.body.length === 0 || this.unit.analysis.reached.has(loop.body[0]);
    if (!isEntered) return [...start, ...this.effects(loop.test)];
    const test = loop.test ? this.writer.write(loop.test).text : 'true';
    if (loop.testsLast) return ['do {', ...indented(body), `} while (${test});`];
    const step = loop.step && this.writer.effectsOf(loop.step);
    if (!step || step.steps?.length === 0) return [...start, ...under(`while (${test})`, body)];
    const first = start.length === 1 ? start.pop() : ';';
    return [...start, ...under(`for (${first} ${test}; ${step.text})`, body)];
  }

  private switch(statement: StatementOf<'switch'>): string[] {
    const { subject, labels } = this.selector(statement);
    const lines = statement.cases.flatMap(({ test, body }, index) => {
      const label = test ? labels[index] && `case ${labels[index]}:` : 'default:';
      return [...(label ? [label] : []), ...indented(this.block(body))];
    });
    // C wants a statement after a label, and a declaration is none.
    const isBare = (line: string, next?: string): boolean =>
      line.endsWith(':') && (!next || isDeclaration(next.trim()));
    const labelled = lines.map((line, index) => (isBare(line, lines[index + 1]) ? `${line};` : line));
    return [`switch (${subject.text}) {`, ...indented(labelled), '}'];
  }

  /** C switches only on numbers with constant cases. Any other switch first finds the place of its case. */
  private selector({ subject, cases }: StatementOf<'switch'>): { subject: Code; labels: (string | undefined)[] } {
    const { writer } = this;
    const value = writer.valueOf(subject);
    const tests = cases.flatMap(({ test }) => test ?? []);
    const all = tests.reduce<Value>((sum, test) => join(sum, writer.valueOf(test)), join(NONE, value));
    const type = this.unit.layout.typeOf(all);
    const isPlain = (all.kind === 'number' || type === 'Word') && type !== 'bool';
    if (isPlain && tests.every((test) => isConstant(writer.valueOf(test)) && !this.unit.effects.hasEffect(test))) {
      const seen = new Set<unknown>();
      const labels = cases.map(({ test }) => {
        const code = test && writer.write(test);
        const key = code?.literal ?? code?.text;
        const isPossible =
          code && !seen.has(key) && !(value.kind === 'number' && outside(code.literal ?? 0, wholeRange(value)));
        seen.add(key);
        return isPossible ? code.text : undefined;
      });
      return {
        subject: value.kind === 'number' ? writer.exact(subject, wholeRange(value)) : writer.write(subject),
        labels,
      };
    }
    const held = (expression: Expression): Code =>
      all.kind === 'number' ? writer.exact(expression, wholeRange(all)) : writer.forPlace(expression, all);
    const place = (): Code =>
      cases.reduceRight(
        (rest, { test }, index) =>
          test ? conditional(binary(held(subject), '==', held(test), 'bool'), literal(index), rest, 'int') : rest,
        literal(-1),
      );
    const mayChange = tests.some((test) => this.unit.effects.clash(subject, test));
    return {
      subject: writer.inOrder([subject], place, { repeated: [subject], isHeld: mayChange }),
      labels: cases.map((_, index) => String(index)),
    };
  }
}

function outside(value: number, { low, high }: { low: number; high: number }): boolean {
  return value < low || value > high;
}
