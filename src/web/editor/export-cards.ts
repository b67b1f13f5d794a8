// Ways out for the pack: a link and a file.
import { encodeLink } from '../../games/maze/formats/link.ts';
import type { Format } from '../../games/maze/formats/text-formats.ts';
import { button, card, element, hint } from '../dom.ts';
import { linkTo } from '../route.ts';
import type { Editor } from './editor.ts';
import { downloadPack, fileNameOf } from './files.ts';
import { isWinnable } from './scene.ts';

const FORMAT_NAMES: Readonly<Record<Format, string>> = { maze: '.maze', json: 'JSON', png: 'PNG', sketch: 'Arduino' };

export function shareCard(editor: Editor): HTMLElement {
  const { work, words, attempt } = editor;
  const link = element('input', { type: 'text', readonly: true, hidden: true, 'aria-label': words.link });
  link.addEventListener('focus', () => link.select());
  const share = async (): Promise<void> => {
    link.value = new URL(linkTo('shared', { pack: await encodeLink(work.pack) }), location.href).href;
    link.hidden = false;
    await copy(editor, link.value, () => link.focus());
    warnIfUnwinnable(editor);
  };
  // A link is of the pack as it was.
  work.onChange(() => {
    link.hidden = true;
  });
  const shareButton = button(words.copyLink, () => attempt(share, words.exportFailed));
  const formats = Object.entries(FORMAT_NAMES).map(([format, name]) => exportButton(editor, format as Format, name));
  return card(
    words.share,
    element('div', { class: 'buttons' }, shareButton),
    link,
    element('div', { class: 'buttons', role: 'group', 'aria-label': words.download }, ...formats),
    hint(words.shareHint),
  );
}

function exportButton(editor: Editor, format: Format, label: string): HTMLElement {
  const { work, words, attempt } = editor;
  const save = async (): Promise<void> => {
    await downloadPack(work.pack, format);
    warnIfUnwinnable(editor);
  };
  return button(label, () => attempt(save, words.exportFailed), { title: `${words.download} ${fileNameOf(format)}` });
}

/** Unfinished work may leave the editor, but the person should know that it will not play. */
function warnIfUnwinnable({ work, words, notify }: Editor): void {
  const index = work.pack.findIndex((level) => !isWinnable(level));
  if (index >= 0) notify(`${words.level} ${index + 1}: ${words.unwinnable}. ${words.willNotPlay}`);
}

/** The clipboard is closed to a page that came over plain HTTP, and the text is then selected instead. */
async function copy({ words, notify }: Editor, text: string, select: () => void): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(words.copied);
  } catch {
    select();
    notify(words.copyYourself);
  }
}
