// Fonts other than the standard one. Their glyphs are sprites of one height and any width.
import type { Int, u8, u16 } from './numbers.ts';
import type { Raster, Span } from './raster.ts';
import { artPixel, type Sprite, spriteFrom } from './sprite.ts';

const MAX_GLYPH_SIZE = 64;
const MAX_GLYPHS = 1000;
const MAX_BYTES = 32767;
/** What `Screen.number` draws, so no string in a program need mention them. */
const DIGITS = '-0123456789';

type Glyphs = ReadonlyMap<string, Sprite>;
type GlyphIndex = Int<0, 4095>;
type GlyphSize = Int<0, 64>;

/** Letters for `Screen.font`. Make one with `font`. */
export class Font {
  /** Of each character, in pixels. Lines are one pixel further apart. */
  readonly height: GlyphSize;
  /** @internal */
  readonly digitWidth: GlyphSize;
  /** Character codes in rising order. The next two lists have one item more, for every character that the font lacks. */
  private readonly codes: Uint16Array;
  private readonly widths: Uint8Array;
  private readonly starts: Uint16Array;
  private readonly bits: Uint8Array;

  /** @internal */
  constructor(
    private readonly glyphs: Glyphs,
    private readonly missing?: Sprite,
    /** The digits that it lacks. They have a glyph all the same, of a digit's width. */
    private readonly lackedDigits = '',
  ) {
    const characters = [...glyphs.keys()].sort();
    const pictures = [...characters.map((character) => glyphs.get(character) as Sprite), ...(missing ? [missing] : [])];
    const bytes: number[] = [];
    const starts = new Map([...new Set(pictures)].map((each) => [each, bytes.push(...each.lit) - each.lit.length]));
    if (bytes.length > MAX_BYTES) throw new Error(`A font takes at most ${MAX_BYTES} bytes, not ${bytes.length}.`);
    this.height = missing?.height ?? 0;
    this.digitWidth = glyphs.get('0')?.width ?? 0;
    this.codes = Uint16Array.from(characters, (character) => character.charCodeAt(0));
    this.widths = Uint8Array.from(pictures, ({ width }) => width);
    this.starts = Uint16Array.from(pictures, (picture) => starts.get(picture) ?? 0);
    this.bits = Uint8Array.from(bytes);
  }

  /** @internal */
  has(character: string): boolean {
    return this.glyphs.has(character) && !this.lackedDigits.includes(character);
  }

  /** @internal A copy for a board, with only the glyphs that a program may draw. */
  trimmedTo(texts: readonly string[], looseCharacters: string): Font {
    const drawn = DIGITS + texts.join('') + looseCharacters;
    const kept = new Set(drawn + drawn.normalize());
    // A text that is built in play may put an accent after any of its letters.
    const isKept = (character: string): boolean =>
      kept.has(character) || [...character.normalize('NFD')].every((part) => kept.has(part));
    return new Font(new Map([...this.glyphs].filter(([character]) => isKept(character))), this.missing);
  }

  /** @internal */
  widthOf(code: u16): GlyphSize {
    return this.widths[this.indexOf(code)];
  }

  /** @internal Returns the character's width before any doubling. */
  paint(raster: Raster, code: u16, x: Span, y: Span): GlyphSize {
    const index = this.indexOf(code);
    const width: GlyphSize = this.widths[index];
    const scale: u8 = raster.doubled ? 2 : 1;
    if (raster.cut(x, y, width * scale, this.height * scale)) raster.blit(this.bits, this.starts[index], width, x, y);
    return width;
  }

  private indexOf(code: u16): GlyphIndex {
    let low: GlyphIndex = 0;
    let end: GlyphIndex = this.codes.length;
    while (low < end) {
      const middle: GlyphIndex = (low + end) >> 1;
      if (this.codes[middle] === code) return middle;
      if (this.codes[middle] < code) low = middle + 1;
      else end = middle;
    }
    return this.codes.length;
  }
}

/** Stands for the standard font. */
export const NO_FONT = new Font(new Map());

/**
 * Makes a font at set-up from a sprite for each character, all of one height. A letter that it has in only one case
 * serves for both. A character that it lacks stops a checked run, and otherwise shows as its `?` or as a space.
 */
export function font(characters: string, pictures: readonly Sprite[]): Font {
  const names = [...characters.normalize()];
  checkFont(names, pictures);
  const glyphs = new Map(names.map((name, index) => [name, pictures[index]]));
  for (const [name, picture] of [...glyphs]) {
    for (const other of [name.toLowerCase(), name.toUpperCase()]) {
      if (other.length === 1 && !glyphs.has(other)) glyphs.set(other, picture);
    }
  }
  const space = glyphs.get(' ') ?? spriteFrom(Math.ceil(pictures[0].width / 2), pictures[0].height, () => '.');
  const missing = glyphs.get('?') ?? space;
  glyphs.set(' ', space);
  const lackedDigits = [...DIGITS].filter((digit) => !glyphs.has(digit)).join('');
  // Digits of one width keep a score from jumping about.
  const digits = [...DIGITS].map((digit) => glyphs.get(digit) ?? missing);
  const width = Math.max(...digits.map((digit) => digit.width));
  digits.forEach((digit, index) => {
    const left = (width - digit.width) >> 1;
    glyphs.set(
      DIGITS[index],
      spriteFrom(width, digit.height, (x, y) => artPixel(digit, x - left, y)),
    );
  });
  return new Font(glyphs, missing, lackedDigits);
}

function checkFont(names: readonly string[], pictures: readonly Sprite[]): void {
  if (!Array.isArray(pictures)) throw new Error('A font takes a list of sprites. Cut a sheet up with frames(sheet).');
  if (names.length !== pictures.length || names.length === 0 || names.length > MAX_GLYPHS) {
    throw new Error(
      `A font has 1 to ${MAX_GLYPHS} characters and a sprite for each, but this one has ${names.length} characters and ${pictures.length} sprites.`,
    );
  }
  names.forEach((name, index) => {
    const { width, height } = pictures[index];
    if (name.length > 1)
      throw new Error(`A font cannot have "${name}", which is beyond U+FFFF. Let another sign stand for it.`);
    if (names.indexOf(name) < index) throw new Error(`This font has "${name}" twice.`);
    if (width > MAX_GLYPH_SIZE || height > MAX_GLYPH_SIZE) {
      throw new Error(`A character is at most ${MAX_GLYPH_SIZE} pixels each way, but "${name}" is ${width}x${height}.`);
    }
    if (height !== pictures[0].height) {
      throw new Error(
        `In this font "${name}" is ${height} pixels high and "${names[0]}" is ${pictures[0].height}. Pad with dots.`,
      );
    }
  });
}
