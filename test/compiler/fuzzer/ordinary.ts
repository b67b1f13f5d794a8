// Random programs in ordinary TypeScript, from the grammar in forms.ts. Each has some variables that last from call to
// call, some functions that may recur, and an entry that sums up what it can see.
import { BASIC_TYPES, STATEMENTS, THEMES, THINGS, TYPES } from './forms.ts';
import { Chooser, type Family, part, type Sample } from './sample.ts';

interface Variable {
  readonly name: string;
  readonly type: string;
  readonly isFixed?: boolean;
}

interface Helper {
  readonly name: string;
  readonly parameters: readonly string[];
  readonly result: string;
}

/** What code may use where it stands. */
interface Scope {
  readonly variables: Variable[];
  readonly depth: number;
  /** The type that `return` takes, if it may be used. */
  readonly result?: string;
  readonly isInLoop?: boolean;
  /** The function that it is in, if that may call itself. */
  readonly within?: Helper;
}

const HOLE = /<([=.]?[a-z]+(?: [a-z\d:]+)*|[^<> ][^<>]*\|[^<>]*)>/g;
const SIGNS = { lt: '< +', le: '<=', gt: '>', ge: '>=' };
const CALLS = 6;

/** Type arguments look like holes, and are none. */
const isHole = (word: string) => word !== 'number';

const typesIn = (form: string) =>
  [...form.matchAll(HOLE)]
    .flatMap(([, hole]) => (hole.includes('|') ? [] : hole.split(/[ :=.]/)))
    .filter((word) => word in TYPES);

class Maker extends Chooser {
  private readonly types = [...new Set([...BASIC_TYPES, ...this.times(1, 3, () => this.pick(THEMES)).flat()])];
  private readonly storedTypes = this.types.filter((type) => !['small', 'key'].includes(type));
  private readonly helpers: Helper[] = [];
  private readonly usable = new Map<readonly string[], string[]>();
  private names = 0;

  sample(): Sample {
    const globals: Variable[] = [];
    const things = this.types.includes('thing') ? this.fill(THINGS, { variables: [], depth: 0 }) : '';
    const state = this.times(0, 3, () => this.global(globals));
    const helpers = this.times(0, 2, () => this.helper(globals));
    const variables = [...globals, { name: 'a', type: 'int' }, { name: 'b', type: 'int' }];
    const scope = { variables, depth: 3, result: 'int' };
    const body = [...this.times(1, 2, () => this.declaration(scope)), ...this.times(2, 4, () => this.statement(scope))];
    const digests = variables.filter(() => !this.random.oneIn(4)).map((variable) => this.digest(variable));
    const entry = `export function run§(p: i8, q: i8): number { let r = 0, a: number = p, b: number = q; ${[...body, ...digests].join(' ')} return r; }`;
    const argument = () => this.pick([0, 1, -1, 2, 3, this.random.between(-128, 127), this.random.between(-9, 9)]);
    return {
      text: [things, ...state, ...helpers, entry].join(' '),
      calls: this.times(CALLS, CALLS, () => [argument(), argument()]),
    };
  }

  private name(stem: string): string {
    return `${stem}${this.names++}`;
  }

  /** A top-level `let`, a constant, or the field of an object. */
  private global(globals: Variable[]): string {
    const type = this.pick(this.storedTypes);
    const name = `${this.name('g')}§`;
    // Set-up computes with doubles, so it gets only leaves.
    const value = this.expression(type, { variables: globals, depth: 0 });
    const { written } = TYPES[type];
    const form = this.pick(['let', 'let', 'const', 'field']);
    globals.push({ name: form === 'field' ? `${name}.held` : name, type, isFixed: form === 'const' });
    const text =
      form === 'field'
        ? `const ${name}: { held: ${written} } = { held: ${value} };`
        : `${form} ${name}: ${written} = ${value};`;
    return part('', text);
  }

  private helper(globals: readonly Variable[]): string {
    const parameters = this.times(1, 2, () => ({ name: this.name('p'), type: this.pick(this.storedTypes) }));
    const result = this.pick(this.storedTypes);
    const helper = { name: `${this.name('f')}§`, parameters: parameters.map(({ type }) => type), result };
    const scope = { variables: [...globals, ...parameters], depth: 2, result };
    const inner = this.random.oneIn(2) ? { ...scope, within: helper } : scope;
    const ending = inner.within ? `if (depth <= 0) return ${this.expression(result, { ...scope, depth: 1 })};` : '';
    const body = this.times(0, 2, () => this.statement(inner));
    const last = this.expression(result, inner);
    this.helpers.push(helper);
    const written = parameters.map(({ name, type }) => `${name}: ${TYPES[type].written}`);
    const head = `function ${helper.name}(depth: number, ${written.join(', ')}): ${TYPES[result].written}`;
    return part('', `${head} { let r = 0; ${ending} ${body.join(' ')} return ${last}; }`);
  }

  private digest({ name, type }: Variable): string {
    return part('', `r = (r * 31 + ${this.pick(TYPES[type].digests).replaceAll('@', name)}) & 0xffff;`);
  }

  private declaration(scope: Scope): string {
    const type = this.pick(this.storedTypes);
    const variable = { name: this.name('v'), type, isFixed: this.random.oneIn(3) };
    const value = this.expression(type, { ...scope, depth: Math.min(scope.depth, 2) });
    scope.variables.push(variable);
    return part('', `${variable.isFixed ? 'const' : 'let'} ${variable.name}: ${TYPES[type].written} = ${value};`);
  }

  private statement(scope: Scope): string {
    const type = this.pick(this.storedTypes);
    const shallow = { ...scope, depth: Math.max(1, Math.min(scope.depth, 2)) };
    const choice = this.random.below(scope.depth > 1 ? 10 : 5);
    if (choice === 0) return this.declaration(scope);
    if (choice === 1 && scope.variables.length > 0) return this.digest(this.pick(scope.variables));
    if (choice === 2) return part('', this.fill('r = (r * 31 + <int>) & 0xffff;', shallow));
    if (choice < 5) return part('', this.fill(`<=${type}> = <${type}>;`, shallow));
    return part('', this.fill(this.form(STATEMENTS), { ...scope, depth: scope.depth - 1 }));
  }

  private expression(type: string, scope: Scope): string {
    const { plain, leaves, forms } = TYPES[type];
    if (scope.depth <= 0 || this.random.oneIn(4)) {
      const variables = scope.variables.filter((variable) => variable.type === type);
      if (variables.length > 0 && !this.random.oneIn(5)) return part(plain, this.pick(variables).name);
      return part(plain, this.fill(this.form(leaves) ?? plain, { ...scope, depth: 0 }));
    }
    const inner = { ...scope, depth: scope.depth - 1 };
    const callees = [...this.helpers, ...(scope.within ? [scope.within, scope.within] : [])];
    const helpers = callees.filter(({ result }) => result === type);
    if (helpers.length > 0 && this.random.oneIn(3)) return part(plain, this.call(this.pick(helpers), inner));
    const other = this.pick(this.storedTypes);
    const general = [`(<bool> ? <${type}> : <${type}>)`, `(<=${other}> = <${other}>, <${type}>)`];
    if (this.storedTypes.includes(type)) general.push(`(<=${type}> = <${type}>)`);
    const form = this.random.oneIn(5) ? undefined : this.form(forms);
    return part(plain, this.fill(form ?? this.pick(general), inner));
  }

  private call(helper: Helper, scope: Scope): string {
    const depth = helper === scope.within ? 'depth - 1' : this.fill('<1|2> - (<.int> & 1)', scope);
    return `${helper.name}(${[depth, ...helper.parameters.map((type) => this.expression(type, scope))].join(', ')})`;
  }

  private place(type: string, scope: Scope): string {
    const variables = scope.variables.filter((variable) => variable.type === type && !variable.isFixed);
    const form = this.form(TYPES[type].places);
    if (form && (variables.length === 0 || this.random.oneIn(2)))
      return this.fill(form, { ...scope, depth: Math.min(scope.depth, this.random.below(2)) });
    if (variables.length > 0) return this.pick(variables).name;
    return `({ held: ${TYPES[type].plain} } as { held: ${TYPES[type].written} }).held`;
  }

  private form(forms: readonly string[] = []): string {
    if (!this.usable.has(forms))
      this.usable.set(
        forms,
        forms.filter((form) => typesIn(form).every((type) => this.types.includes(type))),
      );
    return this.pick(this.usable.get(forms));
  }

  /** The variables that a form brings get names of their own, so that none hides another. */
  private fill(form: string, scope: Scope): string {
    const suffix = this.names++;
    const named = form.replace(/(?<![\w.'])[xyi](?![\w'])|(?<=\.\.\.)[xy]\b/g, (name) => `${name}${suffix}`);
    return named.replace(HOLE, (all, hole) => (isHole(hole) ? this.hole(hole, scope, `x${suffix}`) : all));
  }

  private hole(hole: string, outer: Scope, argument: string): string {
    if (hole.includes('|')) {
      const choice = this.pick(hole.split('|'));
      return Object.hasOwn(SIGNS, choice) ? SIGNS[choice] : choice;
    }
    const [kind, ...words] = hole.split(' ');
    const added = words.filter((word) => word !== 'loop').map((word) => word.split(':'));
    const variables = [...outer.variables, ...added.map(([name, type]) => ({ name, type, isFixed: true }))];
    const scope = { ...outer, variables, isInLoop: outer.isInLoop || words.includes('loop') };
    const block = (within: Scope) => this.times(1, 2, () => this.statement(within)).join(' ');
    if (kind === 'block') return block(scope);
    if (kind === 'body') return block({ ...scope, isInLoop: false, result: undefined });
    if (kind === 'method') return this.method(argument);
    if (kind === 'leave') {
      if (scope.isInLoop) return this.pick(['break;', 'continue;']);
      return scope.result ? `return ${this.expression(scope.result, scope)};` : 'r++;';
    }
    if (kind.startsWith('=')) return this.place(kind.slice(1), scope);
    return kind.startsWith('.') ? this.expression(kind.slice(1), { ...scope, depth: 0 }) : this.expression(kind, scope);
  }

  private method(argument: string): string {
    const variables = [
      { name: 'this', type: 'thing', isFixed: true },
      { name: argument, type: 'int' },
      { name: 'this.n', type: 'int' },
    ];
    const scope = { variables, depth: 1, result: 'int' };
    return `let r = 0; ${this.times(0, 1, () => this.statement(scope)).join(' ')} return ${this.expression('int', scope)};`;
  }
}

export const ORDINARY: Family = {
  prelude: `function hash(text: string): number { let sum = text.length; for (let i = 0; i < text.length; i++) sum = (sum * 31 + text.charCodeAt(i)) & 0xfff; return sum; }
    function scaled(value: number): number { return Math.round(Math.max(-500, Math.min(value, 500)) * 64); }`,
  batchSize: 20,
  sample: (seed) => new Maker(seed).sample(),
};
