// The studio's scripts beside its page: the sandbox's, the tools', and the player of a page that it writes.
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { bundleGames, importLine, outputText, ownFile } from '../../src/authoring/bundle.ts';
import type { PageCode } from '../../src/authoring/page-html.ts';
import { BROWSER_ROOT } from '../../src/compiler/browser-folders.ts';
import { PACKAGE_ROOT } from '../../src/compiler/package-root.ts';
import { browserLibrary } from '../browser-library.ts';

export const FOR_BROWSER = {
  bundle: true,
  minify: true,
  platform: 'browser',
  target: 'es2022',
  charset: 'utf8',
  logLevel: 'warning',
  write: false,
} as const satisfies BuildOptions;

export function studioFile(path: string): string {
  return ownFile(`web/studio/${path}`);
}

/** Supplies one of the modules that built.d.ts declares. */
export function builtModule(name: string, values: object): Plugin {
  const lines = Object.entries(values).map(([key, value]) => `export const ${key} = ${JSON.stringify(value)};`);
  return {
    name,
    setup(plugin) {
      plugin.onResolve({ filter: new RegExp(`^${name}$`) }, ({ path }) => ({ path, namespace: name }));
      plugin.onLoad({ filter: /./, namespace: name }, () => ({ contents: lines.join('\n') }));
    },
  };
}

/** Rewritten code names the package's files by their absolute paths, which are no business of a web page. */
export function withoutOwnFolder(text: string): string {
  return text.replaceAll(PACKAGE_ROOT, BROWSER_ROOT);
}

/** The body of a function that returns a `CheckedKit`. */
export async function checkedKit(): Promise<string> {
  const entry = [
    importLine('{ checkedKit }', studioFile('sandbox/checked-kit.ts')),
    "import { checks } from 'oledcade:checks';",
    'export const kit = checkedKit(checks);',
  ].join('\n');
  const { outputFiles } = await bundleGames(
    { entry, isChecked: true, mayRound: true },
    { platform: 'browser', format: 'iife', globalName: 'bundle', minify: true, outfile: 'kit.js' },
  );
  return `"use strict";${withoutOwnFolder(outputText(outputFiles, '.js'))}return bundle.kit;`;
}

export async function stageScript(kit: string): Promise<string> {
  const style = await build({ ...FOR_BROWSER, entryPoints: [studioFile('sandbox/stage.css')] });
  const { outputFiles } = await build({
    ...FOR_BROWSER,
    entryPoints: [studioFile('sandbox/stage-main.ts')],
    loader: { '.css': 'empty' },
    banner: { js: '"use strict";' },
    plugins: [builtModule('studio:stage', { STYLE: style.outputFiles[0].text, CHECKED_KIT: kit })],
  });
  return outputFiles[0].text;
}

export async function standalonePlayer(): Promise<PageCode> {
  const { outputFiles } = await bundleGames(
    { entry: `export * from ${JSON.stringify(studioFile('sandbox/standalone.ts'))};`, mayRound: true },
    { platform: 'browser', format: 'iife', globalName: 'page', minify: true, outfile: 'page.js' },
  );
  return { script: outputText(outputFiles, '.js'), style: outputText(outputFiles, '.css') };
}

export async function toolsScript(): Promise<string> {
  const { outputFiles } = await build({
    ...FOR_BROWSER,
    entryPoints: [studioFile('tools/worker.ts')],
    absWorkingDir: PACKAGE_ROOT,
    plugins: [builtModule('oledcade:library', { LIBRARY: browserLibrary() })],
  });
  return outputFiles[0].text;
}
