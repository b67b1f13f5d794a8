// From a PNG file to a sprite or its frames, with a look at the result first.
import { frames, sprite } from '../../../kit/sprite.ts';
import { UserError } from '../../../kit/user-error.ts';
import { artOf, pixelsOf as artPixelsOf, type Pixels } from '../../../png/sprite-module.ts';
import { button, element, hint, messageOf, setText, switchField } from '../../dom.ts';
import { openDialog, refusalLine } from '../views/dialog.ts';
import { pixelsOf } from '../views/png-pixels.ts';
import type { Visit } from '../visit.ts';
import { group, NumberField } from './editors/controls.ts';
import type { Grid } from './grid.ts';
import { canvasOf } from './pictures.ts';
import { gridOfSprite } from './source/sheet.ts';
import { ART_WORDS } from './words.ts';

interface Options {
  /** What the button that takes the result says. */
  readonly action: string;
  readonly takesFrames: boolean;
}

/** It may throw a UserError, which the dialog shows. `name` is the file's, without its extension. */
type Take = (grids: readonly Grid[], name: string) => void;

const MOST_MEGABYTES = 8;
const MOST_SHOWN = 48;

export function choosePng(visit: Visit, options: Options, take: Take): void {
  const words = ART_WORDS[visit.language];
  const input = element('input', { type: 'file', accept: 'image/png,.png', hidden: true });
  for (const type of ['change', 'cancel']) input.addEventListener(type, () => input.remove());
  input.addEventListener('change', async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    try {
      if (file.size > MOST_MEGABYTES * 2 ** 20) throw new UserError(words.pngTooLarge(MOST_MEGABYTES));
      const picture = await pixelsOf(new Uint8Array(await file.arrayBuffer()));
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

function showChoices(
  visit: Visit,
  { action, takesFrames }: Options,
  picture: Pixels,
  take: (grids: readonly Grid[]) => void,
): void {
  const words = ART_WORDS[visit.language];
  const isDrawnInBlack = looksDrawnInBlack(picture);
  // A row of squares is taken for frames.
  const isStrip = takesFrames && picture.width % picture.height === 0 && picture.height <= 32;
  const choice = { width: isStrip ? picture.height : picture.width, height: picture.height, isSwapped: isDrawnInBlack };
  const [result, size, refusal] = [element('div', { class: 'art-imported' }), hint(''), refusalLine()];
  let grids: Grid[] = [];
  const show = (change: Partial<typeof choice>): void => {
    const { width, height, isSwapped } = Object.assign(choice, change);
    const pixels = isSwapped ? swapped(picture) : picture;
    const isEven = picture.width % width === 0 && picture.height % height === 0;
    const trouble = !isEven
      ? words.uneven(picture.width, picture.height)
      : artPixelsOf(pixels).includes('#')
        ? ''
        : words.allDark;
    grids = trouble ? [] : frames(sprite(artOf(pixels)), width, height).map(gridOfSprite);
    result.replaceChildren(...grids.slice(0, MOST_SHOWN).map(canvasOf));
    setText(
      size,
      trouble
        ? ''
        : `${words.pngResult(grids.length, width, height)}. ${width > 128 || height > 64 ? words.overScreen : ''}`,
    );
    setText(refusal, trouble);
    fields[0].show(width);
    fields[1].show(height);
    accept.disabled = !!trouble;
  };
  const fields = [
    new NumberField(words.frameWidth, { min: 1, max: picture.width }, (width) => show({ width })),
    new NumberField(words.frameHeight, { min: 1, max: picture.height }, (height) => show({ height })),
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
  const choices = group('art-png', undefined, swap, isDrawnInBlack && hint(words.blackOnWhite), ...sizes);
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
