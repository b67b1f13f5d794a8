// The dialog that starts a new sprite, map or tune, and lists those that the game has.
import { button, element, hint, messageOf, setText } from '../../dom.ts';
import type { Desk } from '../desk.ts';
import { MAIN_FILE } from '../project/project.ts';
import { openDialog, refusalLine } from '../views/dialog.ts';
import { group, type IconName, iconOf, labelledButton, toolButton } from './editors/controls.ts';
import type { Grid } from './grid.ts';
import { thumbnailOf } from './pictures.ts';
import { choosePng } from './png-dialog.ts';
import { freeName, insertLiteral } from './source/insert.ts';
import { type Literal, literalsIn } from './source/literals.ts';
import { Source } from './source/syntax.ts';
import { MAKERS, type Maker } from './source/values.ts';
import { ART_WORDS } from './words.ts';
import { workshopOf } from './workshop.ts';

const NEW: Readonly<Record<Maker, { readonly icon: IconName; readonly name: string }>> = {
  sprite: { icon: 'pen', name: 'HERO' },
  frames: { icon: 'copy', name: 'WALK' },
  level: { icon: 'map', name: 'LEVEL' },
  tune: { icon: 'note', name: 'THEME' },
};

export function galleryButton(desk: Desk): HTMLElement {
  return toolButton('pen', ART_WORDS[desk.visit.language].gallery, () => openGallery(desk), {
    'aria-haspopup': 'dialog',
  });
}

export function openGallery(desk: Desk): void {
  const { visit, project, editor } = desk;
  const words = ART_WORDS[visit.language];
  const workshop = workshopOf(desk);
  const refusal = refusalLine();
  const name = element('input', {
    type: 'text',
    maxlength: 40,
    placeholder: words.newName,
    'aria-label': words.newName,
    spellcheck: 'false',
  });
  const create = (maker: Maker, usualName: string, grids?: readonly Grid[]): void => {
    const file = editor.file.endsWith('.ts') ? editor.file : MAIN_FILE;
    const source = new Source(file, project.files[file]);
    const insertion = insertLiteral(
      source,
      maker,
      freeName(source, name.value.trim() || usualName),
      file !== MAIN_FILE,
      grids,
    );
    workshop.openAt(file, insertion);
    dialog.close();
  };
  const makers = MAKERS.map((maker) =>
    labelledButton(NEW[maker].icon, words.create[maker], () => {
      try {
        create(maker, NEW[maker].name);
      } catch (error) {
        setText(refusal, messageOf(error));
      }
    }),
  );
  const importPng = labelledButton('picture', words.importPng, () =>
    choosePng(visit, { action: words.add, takesFrames: true }, (grids, file) =>
      create(grids.length > 1 ? 'frames' : 'sprite', file, grids),
    ),
  );
  const cardOf = (literal: Literal): HTMLElement => {
    const { source, from, maker, content } = literal;
    const line = source.text.slice(0, from).split('\n').length;
    const card = button('', () => {
      // Another tab may have changed the code since this list was made.
      if (project.files[source.name] === source.text) workshop.openAt(source.name, { changes: [], from });
      else openGallery(desk);
      dialog.close();
    });
    const place = `${source.name}:${line}`;
    card.append(
      thumbnailOf(content) ?? iconOf('unknown'),
      element('b', {}, literal.label || words.maker[maker]),
      element('small', {}, place),
    );
    return card;
  };
  const cards = literalsIn(project.files)
    .filter(({ isComputed }) => !isComputed)
    .map(cardOf);
  const dialog = openDialog(
    visit,
    words.galleryHeading,
    group('art-new', undefined, ...makers, importPng, name),
    refusal,
    element('h3', {}, words.inGame),
    cards.length > 0 ? group('art-gallery', words.inGame, ...cards) : hint(words.noneYet),
    hint(words.galleryHint, 'for-keyboard'),
  );
  // The dialog gives the focus back to its button first.
  dialog.addEventListener('close', () => workshop.focus());
}
