// Keeps only the glyphs of the strings that reach the screen, and refuses a string that the font cannot show.
import { join } from 'node:path';
import ts from 'typescript';
import type { FONT } from '../kit/font.ts';
import type { Analysis } from './analysis/analysis.ts';
import { objectsOf } from './analysis/values.ts';
import { type Diagnostic, diagnosticAt, type Message } from './diagnostics.ts';
import { MESSAGES } from './messages.ts';
import { isOwnSource, KIT_INDEX, type Program } from './program.ts';

const LONGEST_TEXT = 255;

/** Changes the snapshot, so the analysis must run again afterwards. */
export function trimFont(program: Program, analysis: Analysis): Diagnostic[] {
  const [fontFile, screenFile] = ['font.ts', 'screen.ts'].map((name) => program.source(join(KIT_INDEX, '..', name)));
  const font = fontFile && (analysis.routines.setUp.valueOf(fontFile, 'FONT') as typeof FONT | undefined);
  if (!font) return [];
  const texts = [...analysis.values.keys()]
    .filter((expression) => expression.node.getSourceFile() === screenFile)
    .flatMap((expression) => (expression.kind === 'charCode' ? objectsOf(analysis.valueOf(expression.object)) : []))
    .map(({ source }) => String(source));
  const diagnostics = texts.flatMap((text) => {
    const missing = [...text.normalize()].find((character) => !font.has(character));
    if (missing !== undefined) return [locate(program, analysis, text, missing, MESSAGES.missingGlyph(missing))];
    return text.length > LONGEST_TEXT
      ? [locate(program, analysis, text, text[0], MESSAGES.longText(LONGEST_TEXT))]
      : [];
  });
  font.keepOnly(texts.join(''));
  return diagnostics;
}

/** The literal that a string came from or, for one that set-up put together, a place where the author uses it. */
function locate(program: Program, analysis: Analysis, text: string, character: string, message: Message): Diagnostic {
  const literals: ts.LiteralLikeNode[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) literals.push(node);
    ts.forEachChild(node, visit);
  };
  const isAuthors = (node: ts.Node): boolean => !isOwnSource(node.getSourceFile().fileName);
  program.sources.filter(isAuthors).forEach(visit);
  const uses = [...analysis.values].flatMap(([{ node }, value]) =>
    objectsOf(value).some(({ source }) => source === text) ? [node] : [],
  );
  const literal = literals.find((each) => each.text.includes(character) && text.includes(each.text));
  return diagnosticAt(literal ?? uses.find(isAuthors) ?? uses[0], message);
}
