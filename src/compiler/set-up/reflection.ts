// Reads what JavaScript hides in the snapshot, through the hooks that marks.ts leaves in each module.
import ts from 'typescript';
import { BOXED, type Code, capturedField } from '../ir.ts';
import type { Binding, Captures } from './captures.ts';
import { type Accessor, type Accessors, type ClassParts, type Hooks, isVariable, type Marks } from './marks.ts';

/** A variable of set-up that functions share. */
export class Box {
  readonly [BOXED]: unknown;

  constructor(value: unknown) {
    this[BOXED] = value;
  }
}

/** Lets a function that is only being probed take its parameters apart, however it does that. */
const ANYTHING: object = new Proxy(() => {}, {
  get: (_, key) => (key === Symbol.iterator ? () => Array(64).fill(ANYTHING).values() : ANYTHING),
});

export class Reflection {
  private readonly classes = new Map<unknown, ClassParts & { readonly code: ts.ClassLikeDeclaration }>();
  private readonly codes = new Map<unknown, Code | undefined>();
  /** A #private method is out of reach without an object, so a blank function stands for it. */
  private readonly standIns = new Map<unknown, Accessors>();
  private readonly privateMethods = new Map<unknown, Map<string, PropertyDescriptor>>();
  private readonly boxes = new Map<Binding, { readonly accessor: Accessor; readonly box: Box }[]>();
  readonly hooks: Omit<Hooks, 'noteTopLevel' | 'bindable'> = {
    noteClass: (value, mark, parts) => this.noteClass(value, this.marks.codeAt(mark) as ts.ClassLikeDeclaration, parts),
  };

  constructor(
    private readonly marks: Marks,
    private readonly captures: Captures,
  ) {}

  /** The source of a function or a class. A built-in or a package's function has none. */
  codeOf(value: unknown): Code | undefined {
    if (typeof value !== 'function') return undefined;
    if (!this.codes.has(value)) this.codes.set(value, this.marks.codeOf(Function.prototype.toString.call(value)));
    return this.codes.get(value);
  }

  /** Every class that set-up made from one declaration. */
  classesOf(code: Code): object[] {
    return [...this.classes].flatMap(([value, parts]) => (parts.code === code ? [value as object] : []));
  }

  /** Like `Object.getOwnPropertyDescriptor`, but also for #private names and captured variables. */
  ownProperty(object: object, name: string): PropertyDescriptor | undefined {
    if (/^#.* \d+$/.test(name)) return this.privateMethods.get(object)?.get(name) ?? this.privateField(object, name);
    const code = this.codeOf(object);
    const binding = code && this.captures.of(code).find((each) => capturedField(each.name.text) === name);
    if (binding) return { value: this.captured(binding, this.accessorsOf(object)[binding.name.text]) };
    if (code && name === capturedField('this')) return { value: this.accessorsOf(object).this() };
    return Object.getOwnPropertyDescriptor(object, name);
  }

  private privateField(object: object, name: string): PropertyDescriptor | undefined {
    for (const { privateFields } of this.classes.values()) {
      const [isThere, value] = privateFields[name]?.(object) ?? [];
      if (isThere) return { value };
    }
    return undefined;
  }

  private noteClass(value: object, code: ts.ClassLikeDeclaration, parts: ClassParts): void {
    this.classes.set(value, { ...parts, code });
    this.codes.set(value, code);
    for (const member of code.members) {
      if (!member.name || !ts.isPrivateIdentifier(member.name) || ts.isPropertyDeclaration(member)) continue;
      const standIn = (): void => {};
      this.codes.set(standIn, member as Code);
      this.standIns.set(standIn, parts.captured);
      const isStatic = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static;
      const owner = isStatic ? value : Reflect.get(value, 'prototype');
      const methods = this.privateMethods.get(owner) ?? new Map<string, PropertyDescriptor>();
      const name = this.marks.privateName(member.name);
      const role = ts.isGetAccessor(member) ? 'get' : ts.isSetAccessor(member) ? 'set' : 'value';
      this.privateMethods.set(owner, methods.set(name, { ...methods.get(name), [role]: standIn }));
    }
  }

  private accessorsOf(value: object): Accessors {
    let found = this.classes.get(value)?.captured ?? this.standIns.get(value);
    if (found) return found;
    this.hooks.probe = (accessors): void => {
      found = accessors;
    };
    try {
      Reflect.apply(value as () => void, ANYTHING, Array(32).fill(ANYTHING));
    } finally {
      this.hooks.probe = undefined;
    }
    return found ?? {};
  }

  private captured(binding: Binding, accessor: Accessor): unknown {
    const value = accessor();
    if (!this.captures.isBoxed(binding)) return value;
    if (!isVariable(binding)) return new Box(value);
    // Two functions share a variable if what one sets, the other sees.
    const known = this.boxes.get(binding) ?? [];
    accessor(ANYTHING);
    const shared = known.find((other) => other.accessor() === ANYTHING);
    accessor(value as object);
    if (shared) return shared.box;
    const box = new Box(value);
    this.boxes.set(binding, [...known, { accessor, box }]);
    return box;
  }
}
