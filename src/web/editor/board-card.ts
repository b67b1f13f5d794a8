// The way from the drawn levels to a real board.
import { writeMaze } from '../../games/maze/formats/maze-format.ts';
import { UserError } from '../../runtime/errors.ts';
import { boardButton } from '../board-button.ts';
import { card, element, hint } from '../dom.ts';
import type { Content } from '../on-board/protocol.ts';
import type { Editor } from './editor.ts';
import { isWinnable } from './scene.ts';

export function boardCard(editor: Editor, parent: HTMLElement, signal: AbortSignal): HTMLElement {
  const { language, words, notify } = editor;
  const source = { prefersTilt: true, content: () => contentOf(editor), fileName: () => 'maze' };
  const load = async (): Promise<() => Promise<void>> => {
    const { offerOurGames } = await import('../on-board/our-games.ts');
    return () => offerOurGames({ parent, language, signal }, source);
  };
  const buttons = element('div', { class: 'buttons' }, boardButton(language, load, notify));
  return card(words.realBoard, buttons, hint(words.realBoardHint));
}

/** A player would be stuck for good at a level that cannot be won. */
function contentOf({ work: { pack }, words }: Editor): Content {
  const index = pack.findIndex((level) => !isWinnable(level));
  if (index >= 0) throw new UserError(`${words.level} ${index + 1}: ${words.unwinnable}. ${words.mendForBoard}`);
  return { games: [{ id: 'maze', levels: writeMaze(pack) }] };
}
