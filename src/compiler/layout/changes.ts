// The changes that a board could not make as JavaScript does.
import type { Analysis } from '../analysis/analysis.ts';
import type { Frame } from '../analysis/frame.ts';
import type { HeapObject } from '../analysis/objects.ts';
import { type Term, visitTerms } from '../analysis/terms.ts';
import { type Diagnostic, diagnosticAt } from '../diagnostics.ts';
import type { Liveness } from '../liveness/liveness.ts';
import { MESSAGES } from '../messages.ts';
import type { Reflection } from '../set-up/reflection.ts';
import type { Owners } from './owners.ts';

/** The frames that a game's method reaches. Those of the package come with the author's call that leads to them. */
type Paths = Map<Frame, Term['node'] | undefined>;

/** A board calls `draw` several times a frame, or not at all, so `draw` must change nothing that lasts. */
export function changesInDraw(liveness: Liveness, owners: Owners, reflection: Reflection): Diagnostic[] {
  return owners.games.flatMap((game) => {
    const pathsOf = (...names: string[]): Paths => {
      const codes = names.map((name) => reflection.codeOf(Reflect.get(game.source as object, name)));
      return pathsFrom(
        liveness,
        [...liveness.bodies.keys()].filter(({ routine }) => codes.includes(routine.code)),
      );
    };
    const drawing = pathsOf('draw');
    // `update` cannot reach the screen, so whatever of the kit's it changes is state. Chance begins anew for each `draw`,
    // and nothing goes on after a `throw`.
    const played = new Set(
      changesIn(liveness, pathsOf('start', 'update')).flatMap(({ objects, frame }) =>
        isChance(frame) || isThrow(frame) ? [] : objects,
      ),
    );
    const lasts = (object: HeapObject): boolean =>
      object.site ? !drawing.has(object.site.frame) : owners.of(object) !== 'kit' || played.has(object);
    return changesIn(liveness, drawing)
      .filter(({ objects }) => objects.every(lasts))
      .map(({ node }) => diagnosticAt(node, MESSAGES.changedInDraw()));
  });
}

/** Typed arrays that are views of the same bytes each get their own on a board. */
export function sharedBuffers(liveness: Liveness, { snapshot }: Analysis): Diagnostic[] {
  const views = [...snapshot.known].flatMap(({ source }) => (ArrayBuffer.isView(source) ? [source] : []));
  const overlap = (a: ArrayBufferView, b: ArrayBufferView): boolean =>
    a !== b &&
    a.buffer === b.buffer &&
    a.byteOffset < b.byteOffset + b.byteLength &&
    b.byteOffset < a.byteOffset + a.byteLength;
  const isShared = ({ source }: HeapObject): boolean =>
    ArrayBuffer.isView(source) && views.some((other) => overlap(source, other));
  // Such a store looks idle, as what it changes is read through the other array.
  const diagnostics: Diagnostic[] = [];
  for (const { body, entrance } of liveness.reached) {
    visitTerms(body, (term) => {
      if (term.kind === 'assign' && term.target.kind === 'element' && term.target.object.value.objects.some(isShared))
        diagnostics.push(diagnosticAt(entrance ?? term.node, MESSAGES.sharedBuffer()));
    });
  }
  return diagnostics;
}

function isChance({ routine }: Frame): boolean {
  return routine.code.getSourceFile().fileName.endsWith('/kit/chance.ts');
}

function isThrow({ routine, role }: Frame): boolean {
  return role === 'kit' && routine.name === 'fail';
}

function isAuthors({ role }: Frame): boolean {
  return role === 'author' || role === 'game';
}

function pathsFrom(liveness: Liveness, starts: readonly Frame[]): Paths {
  const paths: Paths = new Map(starts.map((frame) => [frame, undefined]));
  for (const [frame, way] of paths) {
    visitTerms(liveness.bodies.get(frame) ?? [], (term) => {
      if (term.kind !== 'call' || paths.has(term.frame)) return;
      paths.set(term.frame, isAuthors(term.frame) ? undefined : (way ?? term.node));
    });
  }
  return paths;
}

function changesIn(
  liveness: Liveness,
  paths: Paths,
): { frame: Frame; node: Term['node']; objects: readonly HeapObject[] }[] {
  const changes: ReturnType<typeof changesIn> = [];
  for (const [frame, way] of paths) {
    visitTerms(liveness.bodies.get(frame) ?? [], (term) => {
      const changed = term.kind === 'assign' ? term.target : term.kind === 'resize' ? term : undefined;
      if (changed && 'object' in changed)
        changes.push({ frame, node: way ?? term.node, objects: changed.object.value.objects });
    });
  }
  return changes;
}
