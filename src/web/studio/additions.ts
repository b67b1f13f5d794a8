// The tools of the workspace. A new one is a folder beside these, and a line here.
import type { Extension } from '@codemirror/state';
import { artInCode } from './art/code-buttons.ts';
import { galleryButton } from './art/gallery.ts';
import type { Desk } from './desk.ts';
import { guideButton } from './guide/guide.ts';
import { boardButton, firmwareButton } from './views/board-buttons.ts';
import { referenceButton } from './views/reference.ts';
import { shareButton } from './views/share-dialog.ts';

type MakeButton = (desk: Desk) => HTMLElement;

/** The buttons in the header, from left to right. They are about the game as a whole. */
export const BUTTONS: readonly MakeButton[] = [guideButton, shareButton, firmwareButton, boardButton];

/** The buttons over the code, which help to write it. */
export const CODE_BUTTONS: readonly MakeButton[] = [galleryButton, referenceButton];

/** What each file's editor has beside CodeMirror's own. `desk.editor` and `desk.runner` are made just after the call. */
export const EXTENSIONS: readonly ((desk: Desk) => Extension)[] = [artInCode];
