// Bundles games, with their own files, their PNG sprites and this package's kit, for Node or for a page.
import { readFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { dirname, join, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  type BuildFailure,
  type BuildOptions,
  type BuildResult,
  build,
  type Message,
  type OutputFile,
  type Plugin,
} from 'esbuild';
import { assetModule } from '../compiler/asset-module.ts';
import { CompileError, type Diagnostic } from '../compiler/diagnostics.ts';
import { PACKAGE_ROOT } from '../compiler/package-root.ts';
import type { Program } from '../compiler/program.ts';
import { printable, SAVE_AS_UTF8, UserError } from '../runtime/errors.ts';

export interface BundleRequest {
  /** The entry module's TypeScript. It names files by their absolute paths: see `ownFile` and `importLine`. */
  readonly entry: string;
  /** The games' files among the entry's imports. Each gives only its default export, and begins anew at each launch. */
  readonly games?: readonly string[];
  /** The test that the entry runs, if it runs one. A test is no set-up code. */
  readonly testFile?: string;
  /** Makes every pixel game in the bundle a checked run. The `Session` that plays them must be in the bundle too. */
  readonly isChecked?: boolean;
  /** Makes every pixel game round to float32, as those with `float32: true` always do. */
  readonly roundsAll?: boolean;
  /** Readies the kit for games that are linked to the bundle later, and may ask to round. */
  readonly mayRound?: boolean;
  /** The entry as `programOf` gives it, where the caller has needed that already. */
  readonly program?: Program;
}

type Bundle = BuildResult<{ write: false; metafile: true }>;
/** From a TypeScript file's absolute path and its text to what is bundled in its place. */
type Rewrite = (path: string, text: string) => string;

const unchanged: Rewrite = (_, text) => text;

/** The entry is never written to disk. */
const ENTRY_PATH = ownFile('authoring/bundle-entry.ts');

/** A game always gets the kit of the command that runs it, whichever version its project has installed. */
const OWN_MODULES = new Map([
  ['oledcade', ownFile('kit/index.ts')],
  ['oledcade/testing', ownFile('testing/index.ts')],
  ['oledcade:float32', ownFile('compiler/float32/runtime.ts')],
]);

export const WITHOUT_NODE =
  'Set-up code runs in the page too. Put what it needs in a `.ts`, `.json` or `.png` file, and import that.';

/** The absolute path of a file under this package's `src`. */
export function ownFile(path: string): string {
  return join(PACKAGE_ROOT, 'src', path);
}

export function importLine(names: string, file: string): string {
  return `import ${names} from ${JSON.stringify(file)};`;
}

export async function programOf(entry: string): Promise<Program> {
  const { Program } = await import('../compiler/program.ts');
  return new Program(ENTRY_PATH, { [ENTRY_PATH]: entry });
}

/** `options` are esbuild's, such as `platform` and `format`. Throws a CompileError for a fault in the author's files. */
export async function bundleGames(request: BundleRequest, options: BuildOptions): Promise<Bundle> {
  try {
    return await (request.isChecked ? bundleChecked(request, options) : bundlePlain(request, options));
  } catch (error) {
    // The columns of instrumented text are not the author's, so let the plain text fail in its place.
    if (request.isChecked) await bundleGames({ entry: request.entry }, options);
    throw explain(error);
  }
}

async function bundleChecked(request: BundleRequest, options: BuildOptions): Promise<Bundle> {
  const { entry, roundsAll, mayRound, program } = request;
  const { instrumentProgram } = await import('../compiler/checked/index.ts');
  const { texts, checksModule } = instrumentProgram(program ?? (await programOf(entry)));
  const rounds = roundsAll || mayRound || [...texts].some(([path, text]) => mayAskForFloat32(path, text));
  const round = rounds ? await rounding(roundsAll) : unchanged;
  return bundleToPlay(request, options, (path, text) => round(path, texts.get(path) ?? text), checksModule);
}

/** The first bundle, of the files as they are, finds their faults at the author's own columns, and whether any rounds. */
async function bundlePlain(request: BundleRequest, options: BuildOptions): Promise<Bundle> {
  let rounds = request.roundsAll || request.mayRound;
  let hasAuthorsFiles = false;
  const look: Rewrite = (path, text) => {
    rounds ||= mayAskForFloat32(path, text);
    hasAuthorsFiles ||= isAuthors(path);
    return text;
  };
  const plain = await bundle(request.entry, withGameFiles(options, look));
  if (!rounds && !hasAuthorsFiles) return plain;
  return bundleToPlay(request, options, rounds ? await rounding(request.roundsAll) : unchanged);
}

/** Adds what makes set-up, and each launch, go as they do on a board. */
async function bundleToPlay(
  { entry, games = [], testFile }: BundleRequest,
  options: BuildOptions,
  rewrite: Rewrite,
  checksModule?: string,
): Promise<Bundle> {
  const { SET_UP_HOOKS, withSetUpHooks, withTopLevelNoted } = await import('./set-up-hooks.ts');
  const { launchModules } = await import('./launch-module.ts');
  const hooked: Rewrite = (path, plain) => {
    const text = rewrite(path, plain);
    if (!isAuthors(path) || path === testFile || path.endsWith('.test.ts')) return text;
    return withSetUpHooks(testFile ? withTopLevelNoted(text) : text);
  };
  const inner = withGameFiles(options, hooked, checksModule);
  const plugins = [SET_UP_HOOKS, ...inner.plugins];
  return bundle(entry, {
    ...inner,
    plugins: [launchModules(games.filter(isAuthors), { ...inner, plugins }), ...plugins],
  });
}

/** A file that only speaks of it is rewritten for nothing: the definition decides whether its game rounds. */
function mayAskForFloat32(path: string, text: string): boolean {
  return isAuthors(path) && /\bfloat32\b/.test(text);
}

async function rounding(roundsAll = false): Promise<Rewrite> {
  const { roundDefinedGames, roundToFloat32 } = await import('../compiler/float32/rewrite.ts');
  return (path, text) => {
    if (path === ownFile('kit/game.ts')) return roundDefinedGames(text, roundsAll ? 'all' : 'asking');
    return isAuthors(path) || path === ownFile('kit/box.ts') ? roundToFloat32(text) : text;
  };
}

function isAuthors(path: string): boolean {
  return !path.startsWith(ownFile('') + sep);
}

function withGameFiles(
  options: BuildOptions,
  rewrite: Rewrite,
  checksModule?: string,
): BuildOptions & { plugins: Plugin[] } {
  return {
    target: 'es2022',
    charset: 'utf8',
    logLevel: 'silent',
    // The compiler reads no tsconfig.json either.
    tsconfigRaw: {},
    ...options,
    plugins: [gameFiles(options.platform === 'node', rewrite, checksModule), ...(options.plugins ?? [])],
    absWorkingDir: process.cwd(),
    bundle: true,
  };
}

function bundle(entry: string, options: BuildOptions): Promise<Bundle> {
  const stdin = { contents: entry, resolveDir: dirname(ENTRY_PATH), loader: 'ts' } as const;
  return build({ ...options, stdin, write: false, metafile: true });
}

/** The text of the bundle's file with this extension, such as ".css". It is empty when there is none. */
export function outputText(files: readonly OutputFile[], extension: string): string {
  return files.find(({ path }) => path.endsWith(extension))?.text ?? '';
}

function gameFiles(isForNode: boolean, rewrite: Rewrite, checksModule: string | undefined): Plugin {
  return {
    name: 'oledcade',
    setup(plugin) {
      plugin.onResolve({ filter: /^oledcade(\/testing|:float32)?$/ }, ({ path }) => ({ path: OWN_MODULES.get(path) }));
      plugin.onResolve({ filter: /^oledcade:checks$/ }, ({ path }) => ({ path, namespace: 'checks' }));
      plugin.onLoad({ filter: /./, namespace: 'checks' }, () => ({
        contents: checksModule,
        resolveDir: PACKAGE_ROOT,
      }));
      plugin.onLoad({ filter: /\.([pP][nN][gG]|[tT][mM][jJ])$/ }, ({ path }) => ({
        contents: assetModule(path),
        loader: 'ts',
      }));
      plugin.onLoad({ filter: /\.[mM]?[tT][sS]$/, namespace: 'file' }, async ({ path }) => {
        const text = rewrite(path, await readFile(path, 'utf8'));
        return { contents: isForNode ? withOwnPlace(text, path) : text, loader: 'ts' };
      });
    },
  };
}

/** Set-up code may read files that lie beside it. */
function withOwnPlace(text: string, file: string): string {
  const places: Record<string, string> = { url: pathToFileURL(file).href, dirname: dirname(file) };
  return text.replace(/\bimport\.meta\.(url|dirname)\b/g, (_, name) => JSON.stringify(places[name]));
}

function explain(error: unknown): unknown {
  const { errors } = error as Partial<BuildFailure>;
  if (!errors) return error;
  const thrown = errors.find(({ detail }) => detail instanceof UserError);
  if (thrown) return thrown.detail;
  const diagnostics = errors.flatMap(toDiagnostic);
  const misread = diagnostics.find(({ lineText, column }) => /[\0\ufffd]/.test(lineText.charAt(column - 1)));
  if (misread) return new UserError(`${printable(misread.file)}: this file is not UTF-8 text. ${SAVE_AS_UTF8}`);
  return diagnostics.length > 0 ? new CompileError(diagnostics) : new UserError(printable(errors[0].text));
}

function toDiagnostic({ text, location }: Message): Diagnostic[] {
  if (!location || location.file === '<stdin>') return [];
  const { line, lineText } = location;
  // esbuild counts bytes.
  const characters = (bytes: number): number => Buffer.from(lineText).subarray(0, bytes).toString().length;
  const start = characters(location.column);
  const length = characters(location.column + location.length) - start;
  return [{ file: resolve(location.file), line, column: start + 1, length, lineText, ...inOurWords(text) }];
}

function inOurWords(text: string): Pick<Diagnostic, 'problem' | 'fix'> {
  const missing = /^Could not resolve "(.*)"/.exec(text)?.[1];
  if (missing === undefined) return { problem: `${text}.`, fix: '' };
  if (!isBuiltin(missing)) return { problem: `${text}.`, fix: 'Check the path or, for a package, run `npm install`.' };
  return { problem: `\`${missing}\` is a part of Node, and a web page has no Node.`, fix: WITHOUT_NODE };
}
