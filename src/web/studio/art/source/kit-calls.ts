// What a call of the kit gives. Pictures are made by the kit itself, from text and numbers alone.
import {
  flipX,
  flipY,
  frames,
  invert,
  outline,
  rotate,
  rotateBy,
  type Sprite,
  sprite,
} from '../../../../kit/sprite.ts';
import type { Place } from './syntax.ts';
import { MAKERS, numberIn, type Picture, type Use, type Value } from './values.ts';

const CHANGERS = new Map<string, (source: Sprite, degrees: number) => Sprite>(
  Object.entries({ flipX, flipY, invert, outline, rotate, rotateBy }),
);
/** Larger art is no tile, and the editors read it for themselves. */
const LONGEST_TILE_ART = 70_000;

/** Adds the call to `uses` if it is a maker's. */
export function callKit(name: string, given: readonly Value[], call: Place, uses: Use[]): Value {
  const [first, second, third] = given;
  const changer = CHANGERS.get(name);
  if (changer && first?.kind === 'picture')
    return lazyPicture({}, () => first.sprite && changer(first.sprite, numberIn(second) ?? Number.NaN));
  if (name === 'font' && first?.kind === 'text' && second?.kind === 'list' && second.use)
    second.use.characters = first.text;
  const maker = MAKERS.find((each) => each === name);
  if (!maker) return undefined;
  const isOfSprite = maker === 'frames' && first?.kind === 'picture';
  const art = isOfSprite && first.use?.maker === 'sprite' ? first.use.given[0] : first;
  const use: Use = { maker, call, given: given.length > 0 ? given.with(0, art) : [], isOfSprite };
  // A sheet that is turned or inverted first is edited as the sprite that it is made from.
  if (art?.kind !== 'picture') uses.push(use);
  const text = first?.kind === 'text' && first.text.length <= LONGEST_TILE_ART ? first.text : undefined;
  if (maker === 'sprite') return lazyPicture({ use }, () => sprite(text ?? ''));
  if (maker !== 'frames') return undefined;
  const cut = unlessRefused(() => frames((isOfSprite ? first.sprite : text) ?? '', numberIn(second), numberIn(third)));
  return cut && { kind: 'list', use, items: cut.map((each, frame) => ({ kind: 'picture', sprite: each, use, frame })) };
}

/** Only a map's tiles are ever looked at. */
function lazyPicture(origin: Pick<Picture, 'use'>, make: () => Sprite | undefined): Picture {
  let made: Sprite | undefined;
  return {
    kind: 'picture',
    ...origin,
    get sprite(): Sprite | undefined {
      made ??= unlessRefused(make);
      return made;
    },
  };
}

/** The kit's refusal is shown at the art that it is about. */
function unlessRefused<Result>(make: () => Result): Result | undefined {
  try {
    return make();
  } catch {
    return undefined;
  }
}
