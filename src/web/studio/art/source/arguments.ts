// The numbers that follow the text in a maker's call: a frame's size, and a tune's beat.
import { sharedNumber, unknownNumber } from './refusals.ts';
import { type Change, itemsOf, type Source } from './syntax.ts';
import { numberIn, type Use } from './values.ts';

export function numbersOf({ given }: Use): number[] {
  return given.slice(1).map((value) => {
    const number = numberIn(value);
    if (number === undefined) throw unknownNumber();
    return number;
  });
}

/** Changes the numbers that differ, and adds those that the call lacks. Only `source` can be changed. */
export function writeNumbers({ given, call }: Use, numbers: readonly number[], source: Source): Change[] {
  const changes = given.slice(1).flatMap((value, index) => {
    if (value?.kind !== 'number' || value.number === numbers[index]) return [];
    if (value.place?.source !== source) throw sharedNumber();
    return source.replace(value.place.node, String(numbers[index]));
  });
  const added = numbers.slice(given.length - 1);
  if (added.length === 0) return changes;
  const written = itemsOf(call.node.getChild('ArgList'));
  const isHandedOn = /\.(map|flatMap|forEach)$/.test(call.source.textOf(call.node.firstChild ?? call.node));
  if (call.source !== source || isHandedOn || written.length !== given.length) throw sharedNumber();
  const { to } = written[written.length - 1];
  return [...changes, { from: to, to, insert: added.map((number) => `, ${number}`).join('') }];
}
