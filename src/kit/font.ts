import { GLYPHS } from './glyphs.ts';
import type { Int, u16 } from './numbers.ts';

export const GLYPH_WIDTH = 5;
export const GLYPH_HEIGHT = 10;
/** Digits and the minus sign have no tail. */
export const DIGIT_HEIGHT = 8;
/** From the left edge of one small character to the next. */
export const GLYPH_ADVANCE = 6;
/** A glyph is stored like a sprite: two strips of five columns. */
const GLYPH_BYTES = 10;

/** Drawn by `Screen.number`, so no string in a program need mention them. */
const ALWAYS_KEPT = '-0123456789';
const MISSING = '?';
/** The accents that join the letter before them. */
const FIRST_ACCENT = 0x300;
const LAST_ACCENT = 0x36f;

type GlyphIndex = Int<0, 1023>;

export class Font {
  /** Character codes in rising order. */
  codes = new Uint16Array(0);
  bits = new Uint8Array(0);
  /** In threes: a letter, an accent, and the character that they make. Some systems save й as и and a breve. */
  private spellings = new Uint16Array(0);

  /** `isUsed` is asked of each letter with an accent after it. */
  constructor(lines: string[], isUsed: (pair: string) => boolean) {
    this.load(lines);
    this.loadSpellings(isUsed);
  }

  /** Where a character's glyph starts in `bits`. */
  offsetOf(code: u16): u16 {
    let low: GlyphIndex = 0;
    let high: GlyphIndex = this.codes.length - 1;
    while (low < high) {
      const middle: GlyphIndex = (low + high) >> 1;
      if (this.codes[middle] < code) low = middle + 1;
      else high = middle;
    }
    // The glyph after the last one stands for every character that the font lacks.
    return (this.codes[low] === code ? low : this.codes.length) * GLYPH_BYTES;
  }

  /** The character that a letter makes with the accent after it, or 0. */
  joinedAt(text: string, index: u16): u16 {
    if (this.spellings.length === 0 || index + 1 >= text.length) return 0;
    const accent = text.charCodeAt(index + 1);
    if (accent < FIRST_ACCENT || accent > LAST_ACCENT) return 0;
    for (let at: u16 = 0; at < this.spellings.length; at += 3) {
      if (this.spellings[at] === text.charCodeAt(index) && this.spellings[at + 1] === accent)
        return this.spellings[at + 2];
    }
    return 0;
  }

  /** How many of a text's accents join a letter, and so take no place of their own. */
  accentsIn(text: string): u16 {
    if (this.spellings.length === 0) return 0;
    let count: u16 = 0;
    for (let index: u16 = 0; index + 1 < text.length; index++) if (this.joinedAt(text, index) !== 0) count++;
    return count;
  }

  has(character: string): boolean {
    return this.codes.includes(character.codePointAt(0) ?? 0);
  }

  /** The font that a board needs for some texts, and for others that may have the `loose` characters in any order. */
  trimmedTo(texts: readonly string[], loose: string): Font {
    const accents = [...loose].filter((each) => /\p{M}/u.test(each));
    const all = [...texts, loose, ...accents.flatMap((accent) => [...loose].map((letter) => letter + accent))].join(
      ' ',
    );
    const kept = new Set([ALWAYS_KEPT, ...texts, loose, all.normalize().replaceAll(' ', '')].join(''));
    return new Font(
      GLYPHS.split('\n').filter((line) => kept.has(line[0])),
      (pair) => all.includes(pair),
    );
  }

  private loadSpellings(isUsed: (pair: string) => boolean): void {
    const triples = Array.from(this.codes, (code) => String.fromCharCode(code))
      .map((character) => character.normalize('NFD') + character)
      .filter((triple) => triple.length === 3 && isUsed(triple.slice(0, 2)));
    this.spellings = Uint16Array.from(triples.join(''), (character) => character.charCodeAt(0));
  }

  private load(lines: string[]): void {
    const missing = GLYPHS.slice(GLYPHS.indexOf(`\n${MISSING}`) + 1);
    this.codes = Uint16Array.from(lines, (line) => line.charCodeAt(0));
    this.bits = new Uint8Array((lines.length + 1) * GLYPH_BYTES);
    [...lines, missing].forEach((line, glyph) => {
      for (let y = 0; y < GLYPH_HEIGHT; y++) {
        const row = Number.parseInt(line[y + 1], 32);
        const strip = glyph * GLYPH_BYTES + (y >> 3) * GLYPH_WIDTH;
        for (let x = 0; x < GLYPH_WIDTH; x++) this.bits[strip + x] |= ((row >> (GLYPH_WIDTH - 1 - x)) & 1) << (y & 7);
      }
    });
  }
}

export const FONT = new Font(GLYPHS.split('\n'), () => true);
