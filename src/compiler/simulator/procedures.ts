// The low IR's statements as JavaScript. `rounds` counts down the rounds that loops may still make, `attempts` counts
// those that are running, and `ABANDONED` is what `abandon` throws.
import { isScalar } from '../low/data-types.ts';
import type { Label, Procedure, Statement, StatementOf } from '../low/ir.ts';
import { ExpressionTranslator, scalar } from './expressions.ts';
import { accessorOf } from './memory.ts';

export class ProcedureTranslator extends ExpressionTranslator {
  private readonly labels = new Map<Label, string>();

  procedure(procedure: Procedure): string {
    const parameters = procedure.parameters.map((parameter) => this.declare(parameter));
    const body = this.list(procedure.body ?? []);
    const end = procedure.result ? `trap(${this.site}, 'The end is reached with no result');` : '';
    return `function ${this.unit.nameOf(procedure)}(${parameters.join(', ')}) {\n${body}\n${end}}`;
  }

  /** A local on the stack is taken off however its list is left, so that a pointer which outlives it is caught. */
  private list(statements: readonly Statement[]): string {
    const lines: string[] = [];
    const endings: string[] = [];
    for (const statement of statements) {
      if (statement.kind === 'declare' && !isScalar(statement.local.type)) {
        const name = this.declare(statement.local);
        lines.push(`const ${name} = push(${this.site}, ${this.unit.memory.sizes.of(statement.local.type)}); try {`);
        endings.unshift(`} finally { pop(${name}); }`);
      } else lines.push(this.statement(statement));
    }
    return [...lines, ...endings].join('\n');
  }

  private statement(statement: Statement): string {
    const { sizes } = this.unit.memory;
    switch (statement.kind) {
      case 'declare': {
        const value = statement.value ? this.value(statement.value) : 'undefined';
        return `let ${this.declare(statement.local, statement.value !== undefined)} = ${value};`;
      }
      case 'assign':
        return this.assign(statement);
      case 'evaluate':
        return `${statement.value.kind === 'call' ? this.call(statement.value) : this.value(statement.value)};`;
      case 'clear': {
        const { place } = statement;
        if (place.kind === 'local' && isScalar(place.type)) return `${this.variable(place.local)} = 0;`;
        return `{ const to = ${this.address(place, 'write')}; bytes.fill(0, to, to + ${sizes.of(place.type)}); }`;
      }
      case 'copy': {
        const copy = `bytes.copyWithin(${this.address(statement.place, 'write')}, from, from + ${sizes.of(statement.from.type)})`;
        return `{ const from = ${this.address(statement.from)}; ${copy}; }`;
      }
      case 'if': {
        const start = `if (${this.test(statement.test)}) {\n${this.list(statement.yes)}\n}`;
        return statement.no.length > 0 ? `${start} else {\n${this.list(statement.no)}\n}` : start;
      }
      case 'loop':
        return this.loop(statement);
      case 'switch': {
        const start = `${this.label(statement.label)}: switch (${this.value(statement.subject)})`;
        const cases = statement.cases.map(
          ({ value, body }) => `${value ? `case ${value.value}` : 'default'}: {\n${this.list(body)}\n}`,
        );
        return `${start} {\n${cases.join('\n')}\n}`;
      }
      case 'block':
        return `${this.label(statement.label)}: {\n${this.list(statement.body)}\n}`;
      case 'break':
        return `break ${this.label(statement.label)};`;
      case 'continue':
        return `break ${this.label(statement.label)}Body;`;
      case 'return':
        return statement.value ? `return ${this.value(statement.value)};` : 'return;';
      case 'attempt':
        return this.attempt(statement);
      case 'abandon':
        return `if (attempts === 0) trap(${this.site}, 'There is no attempt to abandon'); throw ABANDONED;`;
      case 'unreachable':
        return `trap(${this.site}, 'Unreachable code is reached');`;
    }
  }

  private assign({ place, value }: StatementOf<'assign'>): string {
    if (place.kind === 'local') return `${this.variable(place.local)} = ${this.value(value)};`;
    return `view.set${accessorOf(scalar(place.type))}(${this.address(place, 'write')}, ${this.value(value)}, true);`;
  }

  private loop({ label, test, body, step }: StatementOf<'loop'>): string {
    const name = this.label(label);
    return `${name}: while (${test ? this.test(test) : 'true'}) {
if (--rounds < 0) trap(${this.site}, 'A loop does not end');
${name}Body: {\n${this.list(body)}\n}
${this.list(step)}\n}`;
  }

  private attempt({ body, handler }: StatementOf<'attempt'>): string {
    return `if (attempts > 0) trap(${this.site}, 'An attempt starts inside another');
try { attempts++; try {\n${this.list(body)}\n} finally { attempts--; } }
catch (error) { if (error !== ABANDONED) throw error;\n${this.list(handler)}\n}`;
  }

  private label(label: Label): string {
    const name = this.labels.get(label) ?? `label${this.labels.size}`;
    this.labels.set(label, name);
    return name;
  }
}
