// Bundles games, with their own files, their PNG sprites and this package's kit, for Node or for a page.
import { readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildFailure, type BuildOptions, type BuildResult, build, type Message, type Plugin } from 'esbuild';
import type { CheckedSources } from '../compiler/checked/index.ts';
import { CompileError, type Diagnostic } from '../compiler/diagnostics.ts';
import { PACKAGE_ROOT } from '../compiler/package-root.ts';
import { pngModule } from '../compiler/png-module.ts';
import { printable, UserError } from '../runtime/errors.ts';

export interface BundleRequest {
  /** The entry module's TypeScript. It names files by their absolute paths: see `ownFile` and `importLine`. */
  readonly entry: string;
  /** Makes every pixel game in the bundle a checked run. The `Session` that plays them must be in the bundle too. */
  readonly isChecked?: boolean;
}

/** The entry is never written to disk. */
const ENTRY_PATH = ownFile('authoring/bundle-entry.ts');

/** A game always gets the kit of the command that runs it, whichever version its project has installed. */
const OWN_MODULES = new Map([
  ['oledcade', ownFile('kit/index.ts')],
  ['oledcade/testing', ownFile('testing/index.ts')],
]);

/** The absolute path of a file under this package's `src`. */
export function ownFile(path: string): string {
  return join(PACKAGE_ROOT, 'src', path);
}

export function importLine(names: string, file: string): string {
  return `import ${names} from ${JSON.stringify(file)};`;
}

/** `options` are esbuild's, such as `platform` and `format`. Throws a CompileError for a fault in the author's files. */
export async function bundleGames(
  { entry, isChecked }: BundleRequest,
  options: BuildOptions,
): Promise<BuildResult<{ write: false; metafile: true }>> {
  const checked = isChecked ? await import('../compiler/checked/index.ts') : undefined;
  const sources = checked?.checkedSources(ENTRY_PATH, { [ENTRY_PATH]: entry });
  try {
    return await build({
      stdin: { contents: entry, resolveDir: dirname(ENTRY_PATH), loader: 'ts' },
      target: 'es2022',
      charset: 'utf8',
      logLevel: 'silent',
      // The compiler reads no tsconfig.json either.
      tsconfigRaw: {},
      ...options,
      plugins: [gameFiles(options.platform === 'node', sources), ...(options.plugins ?? [])],
      absWorkingDir: process.cwd(),
      bundle: true,
      write: false,
      metafile: true,
    });
  } catch (error) {
    // The columns of instrumented text are not the author's, so let the plain text fail in its place.
    if (isChecked) await bundleGames({ entry }, options);
    throw explain(error);
  }
}

function gameFiles(isForNode: boolean, checked: CheckedSources | undefined): Plugin {
  return {
    name: 'oledcade',
    setup(plugin) {
      plugin.onResolve({ filter: /^oledcade(\/testing)?$/ }, ({ path }) => ({ path: OWN_MODULES.get(path) }));
      plugin.onResolve({ filter: /^oledcade:checks$/ }, ({ path }) => ({ path, namespace: 'checks' }));
      plugin.onLoad({ filter: /./, namespace: 'checks' }, () => ({
        contents: checked?.checksModule,
        resolveDir: PACKAGE_ROOT,
      }));
      plugin.onLoad({ filter: /\.[pP][nN][gG]$/ }, ({ path }) => ({ contents: pngModule(path), loader: 'ts' }));
      plugin.onLoad({ filter: /\.m?ts$/ }, async ({ path }) => {
        const text = checked?.texts.get(path) ?? (await readFile(path, 'utf8'));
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
  return diagnostics.length > 0 ? new CompileError(diagnostics) : new UserError(printable(errors[0].text));
}

function toDiagnostic({ text, location }: Message): Diagnostic[] {
  if (!location || location.file === '<stdin>') return [];
  const { line, lineText } = location;
  // esbuild counts bytes.
  const characters = (bytes: number): number => Buffer.from(lineText).subarray(0, bytes).toString().length;
  const start = characters(location.column);
  const length = characters(location.column + location.length) - start;
  const fix = text.startsWith('Could not resolve') ? 'Check the path or, for a package, run `npm install`.' : '';
  return [{ file: resolve(location.file), line, column: start + 1, length, lineText, problem: `${text}.`, fix }];
}
