// From a PNG file to a sprite or its frames, with a look at the result first.
import { checkSpriteSize, frames, sprite } from '../../../kit/sprite.ts';
import { UserError } from '../../../kit/user-error.ts';
import { isPng } from '../../../png/header.ts';
import { artOf, pixelsOf as artPixelsOf, type Pixels } from '../../../png/sprite-module.ts';
import { button, element, hint, messageOf, setText, switchField } from '../../dom.ts';
import { openDialog, refusalLine } from '../views/dialog.ts';
import { pixelsOf } from '../views/png-pixels.ts';
import type { Visit } from '../visit.ts';
import { group, NumberField } from './editors/controls.ts';
import type { Grid } from './grid.ts';
import { canvasOf } from './pictures.ts';
import { shrunk, usualShrinking } from './shrink.ts';
import { gridOfSprite } from './source/sheet.ts';
import { ART_WORDS, type ArtWords } from './words.ts';

interface Options {
  /** What the button that takes the result says. */
  readonly action: string;
  readonly takesFrames: boolean;
}

/** It may throw a UserError, which the dialog shows. `name` is the file's, without its extension. */
type Take = (grids: readonly Grid[], name: string) => void;

const MOST_MEGABYTES = 8;
const LONGEST_SIDE = 4096;
const MOST_SHOWN = 48;

export function choosePng(visit: Visit, options: Options, take: Take): void {
  const words = ART_WORDS[visit.language];
  const input = element('input', { type: 'file', accept: 'image/png,.png', hidden: true });
  for (const type of ['change', 'cancel']) input.addEventListener(type, () => input.remove());
  input.addEventListener('change', async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    try {
      const picture = await pictureIn(file, words);
      showChoices(visit, options, picture, (grids) => take(grids, file.name.replace(/\.\w+$/, '')));
    } catch (error) {
      openDialog(
        visit,
        words.importPng,
        element('p', { class: 'refusal', role: 'alert' }, `${file.name}: ${messageOf(error)}`),
      );
    }
  });
  visit.main.append(input);
  input.click();
}

async function pictureIn(file: File, words: ArtWords): Promise<Pixels> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new UserError(words.pngTooLarge(MOST_MEGABYTES));
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!isPng(bytes)) throw new UserError(words.notPng);
  return pixelsOf(bytes, (width, height) => {
    if (Math.max(width, height) > LONGEST_SIDE) throw new UserError(words.pngTooWide(LONGEST_SIDE));
  });
}

interface Choice {
  readonly times: number;
  /** The file's picture, so many times smaller. */
  readonly picture: Pixels;
  /** Of a frame. */
  readonly width: number;
  readonly height: number;
  readonly isSwapped: boolean;
}

function gridsOf({ picture, width, height, isSwapped }: Choice, words: ArtWords): Grid[] {
  checkSpriteSize(picture.width, picture.height);
  if (picture.width % width !== 0 || picture.height % height !== 0)
    throw new UserError(words.uneven(picture.width, picture.height));
  const pixels = isSwapped ? swapped(picture) : picture;
  if (!artPixelsOf(pixels).includes('#')) throw new UserError(words.allDark);
  return frames(sprite(artOf(pixels)), width, height).map(gridOfSprite);
}

function showChoices(
  visit: Visit,
  { action, takesFrames }: Options,
  original: Pixels,
  take: (grids: readonly Grid[]) => void,
): void {
  const words = ART_WORDS[visit.language];
  const shrunkBy = (times: number): Omit<Choice, 'isSwapped'> => {
    const picture = shrunk(original, times);
    // A row of squares is taken for frames.
    const isStrip = takesFrames && picture.width % picture.height === 0 && picture.height <= 32;
    return { times, picture, width: isStrip ? picture.height : picture.width, height: picture.height };
  };
  const usual = shrunkBy(usualShrinking(original));
  const isDrawnInBlack = looksDrawnInBlack(usual.picture);
  const choice: Choice = { ...usual, isSwapped: isDrawnInBlack };
  const [result, size, refusal] = [element('div', { class: 'art-imported' }), hint(''), refusalLine()];
  let grids: Grid[] = [];
  const show = (change: Partial<Choice>): void => {
    const { times, width, height } = Object.assign(choice, change);
    try {
      grids = gridsOf(choice, words);
      setText(refusal, '');
    } catch (error) {
      grids = [];
      setText(refusal, messageOf(error));
    }
    const over = width > 128 || height > 64 ? words.overScreen : '';
    result.replaceChildren(...grids.slice(0, MOST_SHOWN).map(canvasOf));
    setText(size, grids.length > 0 ? `${words.pngResult(grids.length, width, height)}. ${over}` : '');
    shrinking.show(times);
    fields[0].show(width);
    fields[1].show(height);
    accept.disabled = grids.length === 0;
  };
  const mostTimes = Math.max(original.width, original.height);
  const shrinking = new NumberField(words.shrink, { min: 1, max: mostTimes }, (times) => show(shrunkBy(times)));
  const fields = [
    new NumberField(words.frameWidth, { min: 1, max: original.width }, (width) => show({ width })),
    new NumberField(words.frameHeight, { min: 1, max: original.height }, (height) => show({ height })),
  ];
  const finish = (): void => {
    try {
      take(grids);
      dialog.close();
    } catch (error) {
      setText(refusal, messageOf(error));
    }
  };
  const accept = button(action, finish, { class: 'primary', autofocus: true });
  const swap = switchField(words.invert, isDrawnInBlack, ({ checked }) => show({ isSwapped: checked }));
  const sizes = takesFrames ? fields.map((each) => each.element) : [];
  show({});
  const choices = group(
    'art-png',
    undefined,
    swap,
    isDrawnInBlack && hint(words.blackOnWhite),
    shrinking.element,
    ...sizes,
  );
  const dialog = openDialog(visit, words.importPng, result, size, choices, refusal, accept);
}

/** Whether nothing is light, or most of the edge is, which is then the paper. */
function looksDrawnInBlack(picture: Pixels): boolean {
  const { width, height } = picture;
  const pixels = artPixelsOf(picture);
  const edge = pixels.filter((_, index) => index < width || index >= width * (height - 1) || (index + 1) % width < 2);
  const isPaper = edge.filter((pixel) => pixel === '#').length > edge.length / 2;
  return pixels.includes('o') && (isPaper || !pixels.includes('#'));
}

function swapped({ width, height, data }: Pixels): Pixels {
  return { width, height, data: data.map((value, index) => (index % 4 === 3 ? value : 255 - value)) };
}
