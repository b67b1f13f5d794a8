// Builds dist/. `npm run build -- cli` builds one part and leaves the others as they are.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildFailure, build, type Plugin } from 'esbuild';
import packageJson from '../package.json' with { type: 'json' };

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const DIST = join(ROOT, 'dist');
/** Loading them as files takes longer than Node takes to start. Zod is a hundred, and we use a small part of it. */
const BUNDLED = ['zod', '@jridgewell/trace-mapping'];

/**
 * esbuild makes a chunk for each set of commands that share some code, and Node takes a millisecond or two for every
 * file. When each lazy import also imports `play`, all that `play` needs is shared alike and falls into one chunk.
 * Only named exports pass through.
 */
const onePlayerChunk: Plugin = {
  name: 'one-player-chunk',
  setup(plugin) {
    plugin.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import' ? { path: relative(ROOT, join(resolveDir, path)), namespace: 'lazy' } : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `import './src/cli/play.ts'; export * from ${JSON.stringify(join(ROOT, path))};`,
      resolveDir: ROOT,
    }));
  },
};

/** Node scans all 9 MB of TypeScript twice for an `import`, to learn its format and its exports. This just runs it. */
const requiredTypeScript: Plugin = {
  name: 'required-typescript',
  setup(plugin) {
    plugin.onResolve({ filter: /^typescript$/ }, ({ path }) => ({ path, namespace: 'required' }));
    plugin.onLoad({ filter: /./, namespace: 'required' }, () => ({
      contents: `import { cachedRequire } from './src/compiler/cached-require.ts';
        export default cachedRequire('typescript', import.meta.url);`,
      resolveDir: ROOT,
    }));
  },
};

/** The command, the kit and the testing API. They share chunks, so that a game and its test have one kit. */
async function buildCli(): Promise<void> {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: {
      cli: 'src/cli/main.ts',
      'dev-worker': 'src/dev-server/worker.ts',
      index: 'src/kit/index.ts',
      testing: 'src/testing/index.ts',
    },
    outdir: DIST,
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    charset: 'utf8',
    external: Object.keys(packageJson.dependencies).filter((name) => !BUNDLED.includes(name)),
    plugins: [onePlayerChunk, requiredTypeScript],
    write: false,
  }).catch((error: BuildFailure) => {
    // esbuild has already printed what is wrong with the source.
    if (error.errors) process.exit(1);
    throw error;
  });
  const isChunk = (path: string): number => Number(dirname(path) !== DIST);
  // Chunks go first and each file appears whole, so a command that starts meanwhile finds a working build.
  for (const { path, contents } of outputFiles.toSorted((a, b) => isChunk(b.path) - isChunk(a.path))) {
    mkdirSync(dirname(path), { recursive: true });
    if (existsSync(path) && readFileSync(path).equals(contents)) continue;
    writeFileSync(`${path}.${process.pid}`, contents);
    renameSync(`${path}.${process.pid}`, path);
  }
  if (isWholeBuild) removeOtherChunks(outputFiles.map((file) => file.path));
}

function removeOtherChunks(current: readonly string[]): void {
  for (const name of readdirSync(join(DIST, 'chunks'))) {
    const path = join(DIST, 'chunks', name);
    if (!current.includes(path)) rmSync(path, { force: true });
  }
}

function runTool(script: string, ...words: string[]): void {
  const { status } = spawnSync(process.execPath, [join('node_modules', script), ...words], {
    cwd: ROOT,
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0) process.exit(status ?? 1);
}

const PARTS: Record<string, () => void | Promise<void>> = {
  cli: buildCli,
  types: () => runTool('typescript/bin/tsc', '--project', 'tsconfig.types.json'),
  web: () => runTool('vite/bin/vite.js', 'build', '--logLevel', 'warn'),
  // It lies inside the web app, whose build empties that folder.
  studio: async () => (await import('./studio/build.ts')).buildStudio(),
};

const chosen = process.argv.slice(2);
const isWholeBuild = chosen.length === 0;
const unknown = chosen.find((part) => !Object.hasOwn(PARTS, part));
if (unknown !== undefined) {
  console.error(`There is no part "${unknown}" to build. The parts: ${Object.keys(PARTS).join(', ')}.`);
  process.exit(1);
}
for (const part of isWholeBuild ? Object.keys(PARTS) : chosen) await PARTS[part]();
