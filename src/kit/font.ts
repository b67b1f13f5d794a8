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

type GlyphIndex = Int<0, 1023>;

class Font {
  /** Character codes in rising order. */
  codes = new Uint16Array(0);
  bits = new Uint8Array(0);

  constructor() {
    this.load(GLYPHS.split('\n'));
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

  has(character: string): boolean {
    return this.codes.includes(character.codePointAt(0) ?? 0);
  }

  /** Drops the glyphs that a program never draws, before it is compiled. */
  keepOnly(characters: Iterable<string>): void {
    const kept = new Set([...ALWAYS_KEPT, ...characters]);
    this.load(GLYPHS.split('\n').filter((line) => kept.has(line[0])));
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

export const FONT = new Font();
