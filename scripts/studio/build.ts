// Builds the studio into dist/web/studio. It has its own service worker, so that a visit to the arcade fetches none of it.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { ownFile } from '../../src/authoring/bundle.ts';
import { PACKAGE_ROOT } from '../../src/compiler/package-root.ts';
import { BOOT_SCRIPT } from '../../src/web/studio/sandbox/boot.ts';
import { examples, reference, starterBuild, template } from './contents.ts';
import {
  builtModule,
  checkedKit,
  FOR_BROWSER,
  stageScript,
  standalonePlayer,
  studioFile,
  toolsScript,
} from './scripts.ts';

const FOLDER = join(PACKAGE_ROOT, 'dist', 'web', 'studio');
const SNAKE =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="2 2 13 12"><path d="M0 0h16v16H0" fill="#070a0f"/>' +
  '<path d="M8 4.5H4.5v4h7v3H4" fill="none" stroke="#60d0ff"/><path d="M10 5.5h3M11.5 4v3" stroke="#ffd840"/></svg>';

/** The parts that take seconds to make. */
export async function slowParts() {
  const [tools, kit, standalone, games] = await Promise.all([
    toolsScript(),
    checkedKit(),
    standalonePlayer(),
    examples(),
  ]);
  return { tools, kit, standalone, games, starter: starterBuild(games[0]) };
}

export async function buildStudio(parts?: Awaited<ReturnType<typeof slowParts>>): Promise<void> {
  const { tools, kit, standalone, games, starter } = parts ?? (await slowParts());
  const files = new Map<string, string>();
  const asset = (name: string, text: string): string => {
    const path = `assets/${name.replace('.', `-${digest(text, 'hex').slice(0, 10)}.`)}`;
    files.set(path, text);
    return path;
  };
  const ASSETS = {
    stage: asset('stage.js', await stageScript(kit)),
    tools: asset('tools.js', tools),
    standalone: asset('standalone.json', JSON.stringify(standalone)),
    reference: asset('reference.txt', reference()),
  };
  const { outputFiles, metafile } = await build({
    ...FOR_BROWSER,
    entryPoints: [studioFile('main.ts')],
    format: 'esm',
    splitting: true,
    metafile: true,
    absWorkingDir: PACKAGE_ROOT,
    outdir: join(FOLDER, 'assets'),
    entryNames: '[name]-[hash]',
    plugins: [builtModule('studio:page', { ASSETS, EXAMPLES: games, STARTER_BUILD: starter, TEMPLATE: template() })],
  });
  for (const { path, text } of outputFiles) files.set(addressOf(path), text);
  const [[script, { cssBundle = '' }]] = Object.entries(metafile.outputs).filter(([, { entryPoint }]) =>
    entryPoint?.endsWith('studio/main.ts'),
  );
  const page = readFileSync(studioFile('index.html'), 'utf8')
    .replace('%BOOT%', digest(BOOT_SCRIPT, 'base64'))
    .replace('%ICON%', `data:image/svg+xml,${encodeURIComponent(SNAKE)}`)
    .replace('%STYLE%', addressOf(cssBundle))
    .replace('%SCRIPT%', addressOf(script));
  // The arcade is built first and cannot know the tools' name, so it starts them through this.
  const compiler = `importScripts(${JSON.stringify(ASSETS.tools)});\n`;
  const kept = [
    ...[...files.keys()].map((url) => ({ url, revision: null })),
    { url: 'index.html', revision: digest(page, 'hex') },
    { url: 'compiler.js', revision: digest(compiler, 'hex') },
  ];
  files
    .set('index.html', page)
    .set('compiler.js', compiler)
    .set('sw.js', await serviceWorker(kept));

  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(join(FOLDER, 'assets'), { recursive: true });
  for (const [path, text] of files) writeFileSync(join(FOLDER, path), text);
}

async function serviceWorker(kept: readonly object[]): Promise<string> {
  const define = { 'self.__WB_MANIFEST': JSON.stringify(kept) };
  const { outputFiles } = await build({ ...FOR_BROWSER, entryPoints: [ownFile('web/sw.ts')], define });
  return outputFiles[0].text;
}

function addressOf(output: string): string {
  return `assets/${basename(output)}`;
}

function digest(text: string, encoding: 'hex' | 'base64'): string {
  return createHash('sha256').update(text).digest(encoding);
}
