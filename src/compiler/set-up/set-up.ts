// Runs a program's modules. Whatever they build is the snapshot that later stages read.
import type ts from 'typescript';
import { HOST } from '#host';
import { UserError } from '../../runtime/errors.ts';
import { CompileError } from '../diagnostics.ts';
import { MESSAGES } from '../messages.ts';
import { isOwnSource, KIT_INDEX, LIBRARY_FILES, type Program } from '../program.ts';
import { guardLoops } from '../rewriting/loops.ts';
import { placeInStack } from '../stack-trace.ts';
import { type Binding, Captures } from './captures.ts';
import { STOPPED_CLOCKS } from './clocks.ts';
import { type Accessors, HOOKS, type Hooks, Marks } from './marks.ts';
import { Box, Reflection } from './reflection.ts';

type Runtime = typeof import('../../runtime/set-up.ts');
type Maps = typeof import('../library/maps.ts');

interface LoadedModule {
  exports: Record<string, unknown>;
  names: Accessors;
  readonly sourceMap: string;
}

export class SetUp {
  readonly captures: Captures;
  readonly marks: Marks;
  readonly reflection: Reflection;
  private readonly modules = new Map<ts.SourceFile, LoadedModule>();
  private readonly boxes = new Map<Binding, Box>();

  constructor(private readonly program: Program) {
    this.captures = new Captures(program.checker);
    this.marks = new Marks(this.captures);
    this.reflection = new Reflection(this.marks, this.captures);
  }

  /** Runs a module and all that it imports, and returns its exports. */
  run(source: ts.SourceFile): Record<string, unknown> {
    try {
      return this.load(source);
    } catch (error) {
      throw this.explain(error);
    }
  }

  declares(source: ts.SourceFile, name: string): boolean {
    return Object.hasOwn(this.modules.get(source)?.names ?? {}, name);
  }

  /** What a name means at the top level of a module. */
  valueOf(source: ts.SourceFile, name: string): unknown {
    return this.modules.get(source)?.names[name]();
  }

  /** Where a top-level `let` lives from now on. */
  boxOf(binding: Binding): Box | undefined {
    const [source, name] = [binding.getSourceFile(), binding.name.text];
    if (!this.boxes.has(binding) && this.declares(source, name))
      this.boxes.set(binding, new Box(this.valueOf(source, name)));
    return this.boxes.get(binding);
  }

  /** An export of one of `LIBRARY_FILES`, such as `lists.map`. */
  library(name: string): unknown {
    const [file, member] = name.split('.');
    const exports = this.libraryModule(file);
    return Object.hasOwn(exports, member) ? exports[member] : undefined;
  }

  /** An export of the kit, if the program has imported that. */
  kit(name: string): unknown {
    return this.modules.get(this.program.source(KIT_INDEX) as ts.SourceFile)?.exports[name];
  }

  isGame(source: unknown): boolean {
    return source instanceof Object && Object.hasOwn(source, Symbol.for('oledcade.overlay'));
  }

  isSpare(source: unknown): boolean {
    return source instanceof Object && Object.hasOwn(source, Symbol.for('oledcade.spare'));
  }

  /** What a board has in place of a `Map`, a `Set` or an object whose keys come and go. */
  portable(value: NonNullable<unknown>, isDictionary: boolean): NonNullable<unknown> {
    if (!isDictionary && !(value instanceof Map) && !(value instanceof Set)) return value;
    const maps = this.libraryModule('maps') as unknown as Maps;
    if (isDictionary) return maps.fromEntries(Object.entries(value));
    const collection = value instanceof Map ? new maps.OrderedMap() : new maps.OrderedSet();
    collection.addAll([...(value as Map<unknown, unknown>)]);
    return collection;
  }

  /** What an object must inherit from to be an instance of a class. */
  prototypesOf(type: unknown): unknown[] {
    const portable =
      type === Map ? this.library('maps.OrderedMap') : type === Set ? this.library('maps.OrderedSet') : type;
    return [Reflect.get(Object(portable), 'prototype')];
  }

  private readonly bindable: Hooks['bindable'] = (work) => {
    if (typeof work !== 'function' || work.bind !== Function.prototype.bind) return work;
    const bind = this.library('functions.bind') as (work: unknown, self: unknown) => unknown;
    return { bind: (self: unknown) => bind(work, self) };
  };

  private libraryModule(name: string): Record<string, unknown> {
    return this.run(this.program.source(LIBRARY_FILES[name]) as ts.SourceFile);
  }

  private load(source: ts.SourceFile): Record<string, unknown> {
    const loaded = this.modules.get(source);
    if (loaded) return loaded.exports;
    const file = source.fileName;
    if (file.endsWith('.json')) return JSON.parse(source.text);
    const runtime = isOwnSource(file) ? undefined : (this.libraryModule('set-up') as unknown as Runtime);
    const marked = this.marks.marked(source);
    const { code, map } = HOST.transpile(runtime ? guardLoops(marked, '$loopGuard') : marked, file);
    const module: LoadedModule = { exports: {}, names: {}, sourceMap: map };
    this.modules.set(source, module);
    const noteTopLevel: Hooks['noteTopLevel'] = (names) => {
      module.names = names;
    };
    const given = {
      module,
      exports: module.exports,
      require: (specifier: string): unknown => this.import(specifier, file),
      [HOOKS]: Object.create(this.reflection.hooks, {
        noteTopLevel: { value: noteTopLevel },
        bindable: { value: this.bindable },
      }),
      ...(runtime && { $loopGuard: runtime.loopGuard, ...STOPPED_CLOCKS }),
    };
    const run = (): unknown =>
      HOST.evaluate(`"use strict";{${code}\n}`, Object.keys(given), file)(...Object.values(given));
    if (runtime) runtime.atSetUp(run);
    else run();
    return module.exports;
  }

  private import(specifier: string, importer: string): unknown {
    const source = this.program.importedSource(specifier, importer);
    const exports = source ? this.load(source) : HOST.require(specifier, importer);
    // Imports come first, so chance begins anew just before the body of each of the author's modules.
    if (!isOwnSource(importer)) (this.library('chance.restartChance') as () => void)();
    return exports;
  }

  /** Points at the innermost line of the author's code in an error's stack. */
  private explain(error: unknown): unknown {
    if (error instanceof CompileError || error instanceof UserError) return error;
    if (!(error instanceof Error)) return new UserError(`The set-up code threw ${String(error)}.`);
    const place = placeInStack(error.stack ?? '', {
      mapOf: (script) => this.modules.get(this.program.source(script) as ts.SourceFile)?.sourceMap,
      authorsFile: (file) => {
        const source = this.program.source(file);
        return source && !isOwnSource(file) ? { file: source.fileName, text: source.text } : undefined;
      },
    });
    if (place && error.name === 'ClockAtSetUp') return new CompileError([{ ...place, ...MESSAGES.clockAtSetUp() }]);
    // The modules have their own copy of the class.
    if (error.name === 'UserError' && !place) return new UserError(error.message);
    return place ? new CompileError([{ ...place, ...MESSAGES.setUpFailed(error.message.split('\n')[0]) }]) : error;
  }
}
