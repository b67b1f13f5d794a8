// The body of one procedure as C.
import { isScalar } from '../low/data-types.ts';
import type { Label, Local, Place, Procedure, Scalar, Statement, StatementOf, SwitchCase } from '../low/ir.ts';
import { nodesIn } from '../low/nodes.ts';
import { atom, type Code, call, cast, indented } from './code.ts';
import { Expressions } from './expressions.ts';
import { copier, reader } from './helpers.ts';
import { Names, smallName } from './names.ts';
import type { Unit } from './unit.ts';
import { mentions, rootOf, settledTail, spaceOf } from './uses.ts';

const WIDEST_LINE = 116;

/** A loop or a switch that C's own `break` would leave. */
interface Enclosing {
  readonly label: Label;
  readonly kind: 'loop' | 'switch';
  /** Whether C's own `continue` would run the step. */
  readonly mayContinue: boolean;
}

export class BodyPrinter {
  private readonly expressions: Expressions;
  private readonly locals = new Map<Local, string>();
  private readonly read = new Set<Local>();
  private readonly volatile = new Set<Local>();
  private readonly enclosing: Enclosing[] = [];
  private readonly labelNames = new Names();
  private readonly labels = { break: new Map<Label, string>(), continue: new Map<Label, string>() };
  private scope: Names;

  constructor(
    private readonly unit: Unit,
    private readonly procedure: Procedure,
  ) {
    this.scope = new Names(unit.names);
    this.expressions = new Expressions(unit, (local) => this.nameOf(local));
    for (const node of nodesIn(procedure.body ?? [])) {
      const root = node.kind === 'load' || node.kind === 'addressOf' ? rootOf(node.place) : undefined;
      if (root?.kind === 'local') this.read.add(root.local);
      if (node.kind === 'attempt') for (const local of changedFromOutside(node.body)) this.volatile.add(local);
    }
  }

  /** The declarations of the parameters, and the lines between the braces. */
  print(): { parameters: string[]; lines: string[] } {
    const { parameters, body = [], result } = this.procedure;
    const declared = parameters.map((parameter) => this.declarator(parameter).join(''));
    const ending = result && mayEnd(body) ? ['__builtin_unreachable();'] : [];
    return { parameters: declared, lines: [...this.list(body), ...ending] };
  }

  private nameOf(local: Local): string {
    const name = this.locals.get(local);
    if (!name) throw new Error(`${this.procedure.name} uses the local ${local.name} before it is declared.`);
    return name;
  }

  private declarator(local: Local): string[] {
    const name = this.scope.fresh(smallName(local.name));
    this.locals.set(local, name);
    const lines = this.unit.types.declare(local.type, name, { qualifier: this.volatile.has(local) ? 'volatile' : '' });
    return this.read.has(local) ? lines : withEnd(lines, ' UNUSED');
  }

  private scoped<Result>(print: () => Result): Result {
    const outer = this.scope;
    this.scope = new Names(outer);
    const result = print();
    this.scope = outer;
    return result;
  }

  private inner(statements: readonly Statement[]): string[] {
    return this.scoped(() => this.list(statements));
  }

  /** With braces only if it needs a scope. */
  private block(statements: readonly Statement[]): string[] {
    const lines = this.inner(statements);
    return declares(statements) ? ['{', ...indented(lines), '}'] : lines;
  }

  private list(statements: readonly Statement[]): string[] {
    const lines: string[] = [];
    for (let index = 0; index < statements.length; index++) {
      const [statement, next] = [statements[index], statements[index + 1]];
      if (
        statement.kind === 'declare' &&
        next?.kind === 'loop' &&
        isCounter(statement, next, statements.slice(index + 2))
      ) {
        lines.push(...this.scoped(() => this.loop(next, this.declare(statement)[0])));
        index++;
      } else lines.push(...this.statement(statement));
    }
    return lines;
  }

  private statement(statement: Statement): string[] {
    switch (statement.kind) {
      case 'declare':
        return this.declare(statement);
      case 'assign':
      case 'evaluate':
      case 'clear':
      case 'copy':
        return [`${this.simple(statement)};`];
      case 'if':
        return this.choice(statement);
      case 'loop':
        return this.loop(statement);
      case 'switch':
        return this.switch(statement);
      case 'block':
        return [...this.block(statement.body), ...this.landing('break', statement.label)];
      case 'break':
      case 'continue':
        return [this.jump(statement.kind, statement.label)];
      case 'return': {
        const { result } = this.procedure;
        return [
          statement.value && result ? `return ${this.expressions.stored(statement.value, result).text};` : 'return;',
        ];
      }
      case 'attempt':
        this.unit.used.add('attempts');
        return [
          'if (setjmp(attempt_start) == 0) {',
          ...indented(this.inner(statement.body)),
          '} else {',
          ...indented(this.inner(statement.handler)),
          '}',
        ];
      case 'abandon':
        this.unit.used.add('attempts');
        return ['longjmp(attempt_start, 1);'];
      case 'unreachable':
        return ['__builtin_unreachable();'];
    }
  }

  /** A scalar with no value is zeroed, as compilers cannot always see that it is set in time. */
  private declare({ local, value }: StatementOf<'declare'>): string[] {
    if (!isScalar(local.type)) return withEnd(this.declarator(local), ';');
    const first = value ? this.expressions.stored(value, local.type).text : '0';
    return withEnd(this.declarator(local), ` = ${first};`);
  }

  private simple(statement: Simple): string {
    const { expressions, unit } = this;
    const { places } = expressions;
    switch (statement.kind) {
      case 'assign': {
        const { place, value } = statement;
        const hasCall = nodesIn([place]).some(({ kind }) => kind === 'call');
        return expressions.assignment(places.place(place), place.type as Scalar, value, !hasCall);
      }
      case 'evaluate': {
        const { value } = statement;
        return (value.kind === 'call' ? expressions.call(value, 'u8') : cast('void', expressions.value(value))).text;
      }
      case 'clear': {
        const { place } = statement;
        if (isScalar(place.type)) return `${places.place(place).text} = 0`;
        return call('__builtin_memset', [places.addressOf(place), atom('0'), this.sizeOf(place)]).text;
      }
      case 'copy': {
        const space = spaceOf(statement.from);
        if (space === 'either') unit.helper(reader('uint8_t'));
        const ends = [places.addressOf(statement.place), places.addressOf(statement.from)];
        return call(unit.helper(copier(space)), [...ends, this.sizeOf(statement.from)]).text;
      }
    }
  }

  private sizeOf(place: Place): Code {
    const { type } = place;
    const isWhole =
      place.kind !== 'target' && !settledTail(type) && !nodesIn([place]).some(({ kind }) => kind === 'call');
    const isOpen = !isScalar(type) && type.kind === 'array' && type.length === undefined;
    if (isOpen) return atom('0');
    return isWhole ? call('sizeof', [this.expressions.places.place(place)]) : this.expressions.sizeOf(type);
  }

  /** `start` is the `if (…)` or the like. One short statement stays on its line. */
  private controlled(start: string, statements: readonly Statement[], lines: readonly string[]): string[] {
    const isShort = lines.length === 1 && statements.length === 1 && ONE_LINERS.includes(statements[0].kind);
    if (isShort && start.length + lines[0].length < WIDEST_LINE) return [`${start} ${lines[0]}`];
    return [`${start} {`, ...indented(lines), '}'];
  }

  private choice(statement: StatementOf<'if'>): string[] {
    const arms: { start: string; statements: readonly Statement[]; lines: string[] }[] = [];
    let rest: readonly Statement[] = [statement];
    for (let [first] = rest; rest.length === 1 && first.kind === 'if'; [first] = rest) {
      const start = `${arms.length > 0 ? 'else ' : ''}if (${this.expressions.test(first.test).text})`;
      arms.push({ start, statements: first.yes, lines: this.inner(first.yes) });
      rest = first.no;
    }
    if (rest.length > 0) arms.push({ start: 'else', statements: rest, lines: this.inner(rest) });
    const short = arms.map(({ start, statements, lines }) => this.controlled(start, statements, lines));
    if (short.every((lines) => lines.length === 1)) return short.flat();
    return [
      ...arms.flatMap(({ start, lines }, index) => [`${index > 0 ? '} ' : ''}${start} {`, ...indented(lines)]),
      '}',
    ];
  }

  private loop({ label, test, body, step }: StatementOf<'loop'>, first = ';'): string[] {
    const question = test ? this.expressions.test(test).text : '';
    const steps = step.every(isSimple) ? step.map((each) => this.simple(each)).join(', ') : undefined;
    this.enclosing.push({ label, kind: 'loop', mayContinue: steps !== undefined });
    const lines =
      steps === undefined
        ? [...this.block(body), ...this.landing('continue', label), ...this.inner(step)]
        : this.inner(body);
    this.enclosing.pop();
    // Only a `continue` from an inner loop leaves a label here.
    const late = steps === undefined ? [] : this.landing('continue', label);
    const all = late.length > 0 && declares(body) ? ['{', ...indented(lines), '}', ...late] : [...lines, ...late];
    const isWhile = first === ';' && !steps && question !== '';
    const start = isWhile
      ? `while (${question})`
      : `for (${first}${question && ` ${question}`};${steps ? ` ${steps}` : ''})`;
    return [...this.controlled(start, steps === undefined ? [] : body, all), ...this.landing('break', label)];
  }

  private switch({ label, subject, cases }: StatementOf<'switch'>): string[] {
    const { expressions, unit } = this;
    const type = typeof subject.type !== 'string' ? 'address' : subject.type === 'bool' ? 'u8' : subject.type;
    const start = `switch (${cast(unit.types.scalar(type), expressions.value(subject)).text}) {`;
    this.enclosing.push({ label, kind: 'switch', mayContinue: false });
    const lines = cases.flatMap((each, index) => this.case(each, type, index === cases.length - 1));
    this.enclosing.pop();
    return [start, ...indented(lines), '}', ...this.landing('break', label)];
  }

  private case({ value, body }: SwitchCase, type: Scalar, isLast: boolean): string[] {
    const start = value ? `case ${this.expressions.value({ ...value, type }).text}:` : 'default:';
    const lines = this.inner(body);
    const whole = declares(body) ? [`${start} {`, ...indented(lines), '}'] : [start, ...indented(lines)];
    if (isLast) return lines.length > 0 ? whole : [start, '  break;'];
    return body.length > 0 && mayEnd(body) ? [...whole, '  FALL_THROUGH;'] : whole;
  }

  private jump(kind: 'break' | 'continue', label: Label): string {
    const nearest = this.enclosing.findLast((each) => kind === 'break' || each.kind === 'loop');
    if (nearest?.label === label && (kind === 'break' || nearest.mayContinue)) return `${kind};`;
    const name = this.labels[kind].get(label) ?? this.labelNames.fresh(kind === 'break' ? 'done' : 'next');
    this.labels[kind].set(label, name);
    return `goto ${name};`;
  }

  /** The label that the jumps so far have asked for. */
  private landing(kind: 'break' | 'continue', label: Label): string[] {
    const name = this.labels[kind].get(label);
    this.labels[kind].delete(label);
    return name ? [`${name}:;`] : [];
  }
}

type Simple = StatementOf<'assign' | 'evaluate' | 'clear' | 'copy'>;

const SIMPLE: readonly Statement['kind'][] = ['assign', 'evaluate', 'clear', 'copy'];
const JUMPS: readonly Statement['kind'][] = ['break', 'continue', 'return', 'abandon', 'unreachable'];
const ONE_LINERS = [...SIMPLE, ...JUMPS];

function isSimple(statement: Statement): statement is Simple {
  return SIMPLE.includes(statement.kind);
}

function declares(statements: readonly Statement[]): boolean {
  return statements.some(({ kind }) => kind === 'declare');
}

export function withEnd(lines: readonly string[], end: string): string[] {
  return [...lines.slice(0, -1), `${lines.at(-1)}${end}`];
}

/** Whether a declaration belongs in the head of the loop that follows it. */
function isCounter({ local }: StatementOf<'declare'>, loop: StatementOf<'loop'>, later: readonly Statement[]): boolean {
  return isScalar(local.type) && mentions([loop.test, ...loop.step], local) && !mentions(later, local);
}

/** False only if the statements plainly never run to their end. */
function mayEnd(statements: readonly Statement[]): boolean {
  const last = statements.at(-1);
  if (last?.kind === 'if') return mayEnd(last.yes) || mayEnd(last.no);
  if (last?.kind !== 'loop' || last.test) return !last || !JUMPS.includes(last.kind);
  return nodesIn([last]).some((node) => node.kind === 'break' && node.label === last.label);
}

/** `longjmp` may undo a change to any of these, unless it is volatile. */
function changedFromOutside(body: readonly Statement[]): Local[] {
  const nodes = nodesIn(body);
  const own = new Set(nodes.map((node) => (node.kind === 'declare' ? node.local : undefined)));
  const places = nodes.flatMap((node) => (node.kind === 'assign' || node.kind === 'clear' ? [node.place] : []));
  return places.flatMap((place) =>
    place.kind === 'local' && isScalar(place.type) && !own.has(place.local) ? [place.local] : [],
  );
}
