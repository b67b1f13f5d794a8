// Writes what a launch does: it puts a game's objects, and the top-level ones, back as set-up left them.
import type { HeapObject } from '../analysis/objects.ts';
import { assign, call, elementOf, evaluate, globalPlace, memberOf, number, sizeOf } from '../low/build.ts';
import type { Expression, Initial, Place, Statement, Struct } from '../low/ir.ts';
import { Sizes } from '../low/sizes.ts';
import type { GameMemory, Part } from './data.ts';
import type { Unit } from './unit.ts';

// Roughly what each takes of an AVR's flash.
const STORE_BYTES = 6;
const COPY_BYTES = 18;

export function restoring(unit: Unit, game: HeapObject): Statement[] {
  const { data, layout } = unit;
  const { state, image } = data.games.get(game) as GameMemory;
  const parts = data.parts.filter(
    ({ object, home }) => home !== 'flash' && [game, 'shared'].includes(layout.homes.owners.of(object)),
  );
  const hasImage = image.members.length > 0;
  const cleared = [
    ...(state.type.members.length > 0 ? [data.stateOf(game)] : []),
    ...(hasImage ? [data.imageOf(game)] : []),
    ...parts.flatMap(({ global, place }) => (global ? [place] : [])),
  ];
  const heap = layout.homes.usesHeap
    ? [
        ...unit.heap.noteLaunch(game),
        evaluate(call(unit.runtime('heap.reset'), hasImage ? sizeOf(image) : number(0, 'u16'))),
      ]
    : [];
  return [
    ...heap,
    ...cleared.map((place): Statement => ({ kind: 'clear', place })),
    ...parts.flatMap((part) => filling(unit, part)),
  ];
}

function filling(unit: Unit, { object, place, initial = [] }: Part): Statement[] {
  const stores = storesFor(place, initial);
  if (stores.length * STORE_BYTES <= new Sizes().of(place.type) + COPY_BYTES) return stores;
  return [
    {
      kind: 'copy',
      place,
      from: globalPlace(unit.data.global(`${object.origin.name}_at_launch`, place.type, 'flash', initial)),
    },
  ];
}

/** Zeros are there already. */
function storesFor(place: Place, initial: Initial): Statement[] {
  if (!Array.isArray(initial)) {
    const value = initial as Expression;
    return value.kind === 'number' && value.value === 0 ? [] : [assign(place, value)];
  }
  const { members } = place.type as Partial<Struct>;
  return initial.flatMap((part, index) =>
    storesFor(members ? memberOf(place, members[index]) : elementOf(place, index), part),
  );
}
