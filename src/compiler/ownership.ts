// Which game each object belongs to, and the two rules that follow from it: a game's state lives in the game, and `draw`
// changes none of it. The entry module names the games by passing them to `overlay`.
import type ts from 'typescript';
import type { Analysis } from './analysis/analysis.ts';
import type { HeapObject } from './analysis/heap.ts';
import { type Diagnostic, diagnosticAt } from './diagnostics.ts';
import type { Routine } from './ir.ts';
import { MESSAGES } from './messages.ts';
import { isOwnSource } from './program.ts';
import type { SetUp } from './set-up.ts';

const OVERLAY = Symbol.for('oledcade.overlay');

export class Ownership {
  readonly games: readonly object[];
  /** Objects that a top-level name outside the entry leads to, with that name. */
  private readonly shared = new Map<unknown, string>();
  private readonly owners = new Map<unknown, object | undefined>();

  constructor(
    private readonly setUp: SetUp,
    entry: ts.SourceFile,
  ) {
    const inEntry = new Map<unknown, string>();
    for (const { source, name, value } of setUp.topLevel())
      visit(value, name, source === entry ? inEntry : this.shared);
    this.games = [...inEntry.keys()].filter((value): value is object => Object.hasOwn(value as object, OVERLAY));
    for (const game of this.games) {
      const parts = new Map<unknown, string>();
      visit(game, '', parts);
      for (const part of parts.keys()) {
        this.owners.set(part, this.shared.has(part) || this.owners.has(part) ? undefined : game);
      }
    }
  }

  ownerOf(object: HeapObject): object | undefined {
    return this.owners.get(object.source);
  }

  check(analysis: Analysis): Diagnostic[] {
    return this.games.flatMap((game) => {
      const playing = [...this.pathsFrom(analysis, game, 'start'), ...this.pathsFrom(analysis, game, 'update')];
      const drawing = this.pathsFrom(analysis, game, 'draw');
      // `update` cannot reach the screen, so whatever it changes is state.
      const state = new Set(playing.flatMap(([routine]) => [...analysis.frameOf(routine).writes.values()].flat()));
      const isState = (object: HeapObject): boolean => state.has(object) || this.ownerOf(object) !== undefined;
      return [
        ...writesIn(analysis, [...playing, ...drawing]).flatMap(({ node, object }) => {
          const name = this.shared.get(object.source);
          return name === undefined ? [] : [diagnosticAt(node, MESSAGES.moduleState(name))];
        }),
        ...writesIn(analysis, drawing)
          .filter(({ object }) => isState(object))
          .map(({ node }) => diagnosticAt(node, MESSAGES.changedInDraw())),
      ];
    });
  }

  /** The routines that a game's method reaches. Those of the kit come with the author's call that leads to them. */
  private pathsFrom(analysis: Analysis, game: object, method: string): Path[] {
    const source = this.setUp.sourceOf(Reflect.get(game, method));
    const paths = new Map<Routine, ts.Node | undefined>(source && [[analysis.routines.routineOf(source), undefined]]);
    for (const [routine, way] of paths) {
      for (const [callee, call] of analysis.frameOf(routine).callees) {
        const entersKit =
          isOwnSource(callee.node.getSourceFile().fileName) && !isOwnSource(call.getSourceFile().fileName);
        if (!paths.has(callee)) paths.set(callee, entersKit ? call : way);
      }
    }
    return [...paths];
  }
}

type Path = [routine: Routine, authorsCall: ts.Node | undefined];

function writesIn(analysis: Analysis, paths: readonly Path[]): { node: ts.Node; object: HeapObject }[] {
  return paths.flatMap(([routine, call]) =>
    [...analysis.frameOf(routine).writes].flatMap(([{ node }, objects]) =>
      objects.map((object) => ({ node: call ?? node, object })),
    ),
  );
}

/** Notes every object that a value leads to. It leaves getters alone, as they could do anything. */
function visit(root: unknown, name: string, found: Map<unknown, string>): void {
  const pending = [root];
  while (pending.length > 0) {
    const value = pending.pop();
    if (!(value instanceof Object) || found.has(value)) continue;
    found.set(value, name);
    if (ArrayBuffer.isView(value)) continue;
    if (value instanceof Map || value instanceof Set) for (const item of value.values()) pending.push(item);
    for (const key of Object.keys(value)) pending.push(Object.getOwnPropertyDescriptor(value, key)?.value);
  }
}
