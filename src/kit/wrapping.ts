// Measures text and breaks it into lines, where it lies: a board makes no new strings for that.
import { FONT, GLYPH_ADVANCE } from './font.ts';
import type { Int, u8, u16 } from './numbers.ts';
import type { Font } from './own-font.ts';

export const MAX_TEXT_WIDTH = 7800;
/** With the gap after the last character. */
export type TextWidth = Int<0, 7800>;

const NEW_LINE = 10;
const SPACE = 32;

export function widthOfPart(font: Font, text: string, from: u16, to: u16): TextWidth {
  let width: TextWidth = 0;
  for (let index: u16 = from; index < to; index++)
    width = Math.min(width + advanceAt(font, text, index), MAX_TEXT_WIDTH);
  return width;
}

/** Where the line that begins at `from` ends. A word that is wider than `width` by itself is cut. */
export function endOfLine(font: Font, text: string, from: u16, width: TextWidth): u16 {
  let used: u16 = 0;
  let endOfWord: u16 = from;
  for (let index: u16 = from; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === NEW_LINE) return index;
    if (code === SPACE && index > from && text.charCodeAt(index - 1) !== SPACE) endOfWord = index;
    const advance = advanceAt(font, text, index);
    used += advance;
    if (used > width + 1 && advance > 0 && index > from) return endOfWord > from ? endOfWord : index;
  }
  return text.length;
}

/** Passes over the spaces at which a line was broken, and over a `\n` there. */
export function startOfNextLine(text: string, end: u16): u16 {
  while (end < text.length && text.charCodeAt(end) === SPACE) end++;
  return end < text.length && text.charCodeAt(end) === NEW_LINE ? end + 1 : end;
}

/** An accent that joins the letter before it takes no room. */
function advanceAt(font: Font, text: string, index: u16): u8 {
  if (index > 0 && FONT.joinedAt(text, index - 1) !== 0) return 0;
  if (font.height === 0) return GLYPH_ADVANCE;
  const joined = FONT.joinedAt(text, index);
  return font.widthOf(joined === 0 ? text.charCodeAt(index) : joined) + 1;
}
