// The studio's scripts beside its page: the sandbox's, the tools', and the player of a page that it writes.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { bundleGames, importLine, outputText, ownFile } from '../../src/authoring/bundle.ts';
import type { PageCode } from '../../src/authoring/page-html.ts';
import { PACKAGE_ROOT } from '../../src/compiler/package-root.ts';

/** Where the package seems to lie in a browser. */
const BROWSER_ROOT = '/oledcade';
const LIBRARIES = 'node_modules/typescript/lib';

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

/** The kit's sources, and those of TypeScript's declarations that ES2023 is made of. */
export function library(): Record<string, string> {
  const kit = readdirSync(ownFile('kit')).filter((name) => !name.endsWith('.test.ts'));
  const paths = new Set([...kit.map((name) => `src/kit/${name}`), `${LIBRARIES}/lib.es2023.d.ts`]);
  const texts: Record<string, string> = {};
  for (const path of paths) {
    texts[path] = readFileSync(join(PACKAGE_ROOT, path), 'utf8');
    for (const [, name] of texts[path].matchAll(/<reference lib="(.+?)"/g)) paths.add(`${LIBRARIES}/lib.${name}.d.ts`);
  }
  return texts;
}

/** The language service reads no disk, but shares modules with the compiler that could. */
const WITHOUT_DISK: Plugin = {
  name: 'without-disk',
  setup(plugin) {
    plugin.onLoad({ filter: /package-root\.ts$/ }, () => ({
      contents: `export const PACKAGE_ROOT = '${BROWSER_ROOT}';`,
    }));
    plugin.onLoad({ filter: /asset-module\.ts$/ }, () => ({ contents: 'export let assetModule, isAssetFile;' }));
  },
};

export async function toolsScript(): Promise<string> {
  const { outputFiles } = await build({
    ...FOR_BROWSER,
    entryPoints: [studioFile('tools/worker.ts')],
    absWorkingDir: PACKAGE_ROOT,
    alias: { 'node:path': 'pathe' },
    plugins: [WITHOUT_DISK, builtModule('studio:library', { LIBRARY: library() })],
  });
  return outputFiles[0].text;
}
