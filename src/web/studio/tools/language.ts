// TypeScript's language service on a game's files: completion, help, errors, and the game as modules to play.
import ts from 'typescript';
import { HOST } from '#host';
import { inSourceOrder } from '../../../compiler/diagnostics.ts';
import { DEFAULT_TYPES, KIT_INDEX, OPTIONS } from '../../../compiler/program.ts';
import { explainTypeError } from '../../../compiler/type-errors.ts';
import { type Problem, toProblem } from '../../dev/protocol.ts';
import { type Files, FOLDER, MAIN_FILE } from '../project/project.ts';
import type { GameBuild } from '../sandbox/protocol.ts';
import { buildModules } from './modules.ts';

/** A place in a game's files as they are now. */
export interface Cursor {
  readonly files: Files;
  readonly file: string;
  readonly position: number;
}

export interface Suggestion {
  readonly name: string;
  readonly kind: string;
  readonly rank: string;
  /** The module that it must first be imported from. */
  readonly source?: string;
  readonly data?: ts.CompletionEntryData;
}

export interface Edit {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

export interface Help {
  readonly signature: string;
  readonly text: string;
  /** The stretch of the signature that is being written. */
  readonly active?: readonly [from: number, to: number];
  /** What adds the import of a suggestion. */
  readonly edits?: readonly Edit[];
}

/** There is a build when there are no problems. */
export interface Built {
  readonly problems: readonly Problem[];
  readonly build?: GameBuild;
}

const SETTINGS: ts.CompilerOptions = { ...OPTIONS, paths: { oledcade: [KIT_INDEX] } };
const PREFERENCES: ts.UserPreferences = {
  includeCompletionsForModuleExports: true,
  importModuleSpecifierEnding: 'js',
  quotePreference: 'single',
};
const FORMAT: ts.FormatCodeSettings = { ...ts.getDefaultFormatCodeSettings('\n'), indentSize: 2, tabSize: 2 };

const NO_PACKAGES = 'Check the path. Here a game imports only `oledcade` and its own `.ts` and `.json` files.';

export class Language {
  private readonly service: ts.LanguageService;
  private files: Files = {};

  constructor() {
    this.service = ts.createLanguageService({
      getCompilationSettings: () => SETTINGS,
      getScriptFileNames: () => [KIT_INDEX, ...Object.keys(this.files).map((name) => FOLDER + name)],
      // A text is its own version.
      getScriptVersion: (path) => (path.startsWith(FOLDER) ? (this.read(path) ?? '') : ''),
      getScriptSnapshot: (path) => {
        const text = this.read(path);
        return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
      },
      getCurrentDirectory: () => FOLDER,
      getDefaultLibFileName: () => DEFAULT_TYPES,
      useCaseSensitiveFileNames: () => true,
      fileExists: (path) => this.read(path) !== undefined,
      readFile: (path) => this.read(path),
    });
  }

  /** A checked build is for the stage, and a plain one for a page of its own. */
  build(files: Files, isChecked = true): Built {
    this.files = files;
    try {
      const program = this.service.getProgram() as ts.Program;
      const problems = problemsIn(program);
      return problems.length > 0
        ? { problems }
        : { problems, build: buildModules(files, isChecked ? program : undefined) };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return {
        problems: [{ problem: `${MAIN_FILE} or a file beside it nests too deeply.`, fix: 'Split it into steps.' }],
      };
    }
  }

  suggest(cursor: Cursor): Suggestion[] {
    const found = this.service.getCompletionsAtPosition(this.pathAt(cursor), cursor.position, PREFERENCES, FORMAT);
    return (found?.entries ?? [])
      .filter(({ kind, source, data }) => kind !== 'warning' && (!source || isImportable(data)))
      .map(({ name, kind, sortText, source, data }) => ({ name, kind, rank: sortText, source, data }));
  }

  explain(cursor: Cursor, { name, source, data }: Suggestion): Help | undefined {
    const path = this.pathAt(cursor);
    const found = this.service.getCompletionEntryDetails(
      path,
      cursor.position,
      name,
      FORMAT,
      source,
      PREFERENCES,
      data,
    );
    const changes = found?.codeActions?.[0]?.changes.flatMap(({ textChanges }) => textChanges) ?? [];
    const edits = changes.map(({ span, newText }) => ({ from: span.start, to: ts.textSpanEnd(span), insert: newText }));
    return found && { ...helpOf(found), edits };
  }

  hover(cursor: Cursor): Help | undefined {
    const found = this.service.getQuickInfoAtPosition(this.pathAt(cursor), cursor.position);
    return found && helpOf(found);
  }

  /** The parameters of the call that the cursor is in. */
  signature(cursor: Cursor): Help | undefined {
    const found = this.service.getSignatureHelpItems(this.pathAt(cursor), cursor.position, undefined);
    if (!found) return undefined;
    const { prefixDisplayParts, parameters, suffixDisplayParts, documentation } = found.items[found.selectedItemIndex];
    const prefix = ts.displayPartsToString(prefixDisplayParts);
    const texts = parameters.map(({ displayParts }) => ts.displayPartsToString(displayParts));
    const from = prefix.length + [...texts.slice(0, found.argumentIndex), ''].join(', ').length;
    return {
      signature: prefix + texts.join(', ') + ts.displayPartsToString(suffixDisplayParts),
      text: ts.displayPartsToString(documentation),
      active: [from, from + (texts[found.argumentIndex]?.length ?? 0)],
    };
  }

  private pathAt({ files, file }: Cursor): string {
    this.files = files;
    return FOLDER + file;
  }

  private read(path: string): string | undefined {
    const name = path.slice(FOLDER.length);
    return path.startsWith(FOLDER) && Object.hasOwn(this.files, name) ? this.files[name] : HOST.readFile(path);
  }
}

/** The kit's inner modules export more than a game may import. */
function isImportable(data: ts.CompletionEntryData | undefined): boolean {
  return data?.moduleSpecifier === 'oledcade' || data?.fileName?.startsWith(FOLDER) === true;
}

function helpOf(found: Pick<ts.QuickInfo, 'displayParts' | 'documentation'>): Help {
  return { signature: ts.displayPartsToString(found.displayParts), text: ts.displayPartsToString(found.documentation) };
}

function problemsIn(program: ts.Program): Problem[] {
  const sources = program.getSourceFiles().filter(({ fileName }) => fileName.startsWith(FOLDER));
  return inSourceOrder(typeErrors(program, sources)).map((error) =>
    toProblem(error.fix.includes('npm install') ? { ...error, fix: NO_PACKAGES } : error),
  );
}

function typeErrors(program: ts.Program, sources: readonly ts.SourceFile[]): ReturnType<typeof explainTypeError> {
  const syntax = sources.flatMap((source) => program.getSyntacticDiagnostics(source).slice(0, 1));
  const found = syntax.length > 0 ? syntax : sources.flatMap((source) => program.getSemanticDiagnostics(source));
  return found.flatMap((error) => explainTypeError(error, program.getTypeChecker(), program.getSourceFile(KIT_INDEX)));
}
