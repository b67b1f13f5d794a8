// Keeps only the glyphs of the strings that reach the screen, and refuses a string that the font cannot show. The
// analysis starts with a font of digits alone, and goes on with the trimmed one once it knows what is drawn.
import ts from 'typescript';
import type { Font } from '../../kit/font.ts';
import { type Diagnostic, diagnosticAt } from '../diagnostics.ts';
import { MESSAGES } from '../messages.ts';
import { isOwnSource, type Program } from '../program.ts';
import { Cell } from './cells.ts';
import type { Frame } from './frame.ts';
import type { ListObject } from './objects.ts';
import { tinyFontFaults } from './tiny-texts.ts';
import { exactly } from './values.ts';

const LONGEST_TEXT = 255;
const LONGEST_PARAGRAPH = 1300;

export class Fonts {
  private readonly drawn = new Set<ListObject>();
  /** Those that are broken into lines, and so may have line breaks. */
  private readonly wrapped = new Set<ListObject>();
  private readonly current = new Map<Font, Font>();
  /** Counts the times that the fonts were replaced. */
  private readonly trims = new Cell(exactly(0));
  private kept = '';

  /** What the program gets where it names a value of the snapshot. */
  inPlaceOf(value: unknown, frame: Frame): unknown {
    if (!(value instanceof Object) || !('trimmedTo' in value)) return value;
    const font = value as Font;
    this.trims.readBy(frame);
    if (!this.current.has(font)) this.current.set(font, font.trimmedTo([], ''));
    return this.current.get(font);
  }

  /** Whatever the kit's screen reads the codes of is drawn. What it only measures needs its glyphs too. */
  noteRead(frame: Frame, texts: readonly ListObject[]): void {
    const { code } = frame.routine;
    if (frame.role !== 'kit' || !/\/(screen|wrapping)\.ts$/.test(code.getSourceFile().fileName)) return;
    for (const text of texts) this.drawn.add(text);
    if (ts.isFunctionDeclaration(code) && code.name?.text === 'endOfLine')
      for (const text of texts) this.wrapped.add(text);
  }

  /** Returns whether there was more to keep than before. */
  trim(): boolean {
    const loose = [...this.drawn]
      .flatMap(({ characters }) => characters.value.objects.map(({ source }) => source))
      .join('');
    const kept = JSON.stringify([this.written, [...new Set(loose)], this.current.size]);
    if (kept === this.kept) return false;
    this.kept = kept;
    for (const font of this.current.keys()) this.current.set(font, font.trimmedTo(this.written, loose));
    return this.trims.add(exactly(this.trims.value.high + 1));
  }

  diagnostics(program: Program): Diagnostic[] {
    const faults = this.faultsInAnyFont(program);
    return faults.length > 0 ? faults : tinyFontFaults(program, this.written);
  }

  private faultsInAnyFont(program: Program): Diagnostic[] {
    const fonts = [...this.current.keys()];
    return [...this.drawn].flatMap((drawn) => {
      const { source, characters, origin } = drawn;
      const isWrapped = this.wrapped.has(drawn);
      const isKnown = (character: string): boolean =>
        fonts.some((font) => font.has(character)) || fonts.length === 0 || (isWrapped && character === '\n');
      const text = typeof source === 'string' ? source : characters.value.objects.map((each) => each.source).join('');
      const missing = [...text.normalize()].filter((character) => !isKnown(character));
      // A character that is picked from a string, or that a built one may have, need never be drawn.
      const isCertain = typeof source === 'string' && text.length > 1;
      const literal = literalWith(program, isCertain ? text : undefined, missing);
      if (missing.length > 0 && (literal || isCertain))
        return [
          diagnosticAt(
            literal ?? origin.node,
            MESSAGES.missingGlyph(missing.find((each) => literal?.text.includes(each)) ?? missing[0]),
          ),
        ];
      const limit = isWrapped ? LONGEST_PARAGRAPH : LONGEST_TEXT;
      const isLong = isCertain && text.length > limit;
      return isLong
        ? [diagnosticAt(literalWith(program, text, [text[0]]) ?? origin.node, MESSAGES.longText(limit))]
        : [];
    });
  }

  private get written(): string[] {
    return [...this.drawn].flatMap(({ source }) => (typeof source === 'string' ? [source] : []));
  }
}

/** The author's literal that a text came from or, without a text, one that is drawn as it stands or in a template. */
function literalWith(
  program: Program,
  text: string | undefined,
  characters: readonly string[],
): ts.LiteralLikeNode | undefined {
  const isCause = (node: ts.LiteralLikeNode): boolean =>
    characters.some((each) => node.text.includes(each)) &&
    (text === undefined
      ? (ts.isTemplateLiteralToken(node) && !node.text.includes('\n')) ||
        ([...node.text].length === 1 && node.text !== '\n')
      : text.includes(node.text));
  const search = (node: ts.Node): ts.LiteralLikeNode | undefined =>
    (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) && isCause(node)
      ? node
      : ts.forEachChild(node, search);
  const sources = characters.length > 0 ? program.sources.filter(({ fileName }) => !isOwnSource(fileName)) : [];
  return sources.map(search).find(Boolean);
}
