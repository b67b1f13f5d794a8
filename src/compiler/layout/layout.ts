// The fifth stage: decides where each object lives and how each value is kept. Once made, a layout only answers.

import { UserError } from '../../runtime/errors.ts';
import type { Analysis } from '../analysis/analysis.ts';
import type { HeapObject } from '../analysis/objects.ts';
import type { Value } from '../analysis/values.ts';
import type { Diagnostic } from '../diagnostics.ts';
import { FIRST_TAG, MARK } from '../library/heap.ts';
import type { Liveness } from '../liveness/liveness.ts';
import { conflictIn } from './conflicts.ts';
import type { Homes } from './homes.ts';
import { Representations } from './representations.ts';
import { Shapes } from './shapes.ts';
import type { Survey } from './survey.ts';
import { Tags } from './tags.ts';

const MOST_TAGS = 256;

export class Layout {
  readonly liveness: Liveness;
  readonly shapes: Shapes;
  readonly representations: Representations;
  readonly tags: Tags;
  /** Where values of different kinds meet. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(
    readonly analysis: Analysis,
    readonly survey: Survey,
    readonly homes: Homes,
  ) {
    this.liveness = survey.liveness;
    const objects = reachable([...survey.values.keys()], homes);
    const shapes = new Shapes(survey, homes, objects, analysis.checker);
    const values = new Map([
      ...shapes.values.map(([value, { origin }]) => [value, origin.node] as const),
      ...survey.values,
    ]);
    const representations = new Representations(values.keys(), survey, homes, (object) => shapes.of(object)?.type);
    const tests = survey.tests.filter(({ operand }) => representations.isPointer(operand.value));
    this.tags = new Tags(objects, tests, homes, shapes, FIRST_TAG);
    shapes.finish(representations, (object) => this.tags.has(object));
    this.shapes = shapes;
    this.representations = representations;
    this.diagnostics = conflictIn(
      [...values].filter(([value]) => representations.isConflict(value)),
      analysis.limits,
    );
    if (FIRST_TAG + this.tags.collected.length > MARK || this.tags.count > MOST_TAGS)
      throw new UserError(
        `This program makes over ${MARK - FIRST_TAG} kinds of object and function in play, and a board tells no more apart.`,
      );
  }

  /** Whether a value may point into the heap. */
  mayBeCollected(value: Value): boolean {
    return value.objects.some((object) => this.homes.isCollected(object));
  }
}

/** The objects in some values, and all that their live slots lead to, in order of their ids. */
function reachable(values: readonly Value[], { escapes }: Homes): HeapObject[] {
  const objects = new Set(values.flatMap(({ objects }) => objects));
  for (const object of objects)
    for (const value of escapes.contentsOf(object)) for (const held of value.objects) objects.add(held);
  return [...objects].sort((a, b) => a.id - b.id);
}
