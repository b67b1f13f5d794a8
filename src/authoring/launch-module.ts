// Turns a game's file and all that it imports into one function, which `relaunchable` runs again for each launch:
//
//   export default relaunchable(() => { …the author's modules… return game.default; });
//   import { sprite } from 'oledcade';
//
// This package's own modules stay outside it, so all launches share one kit with their host.
import { isAbsolute, resolve } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import ts from 'typescript';
import { isOwnSource, OWN_SOURCE } from '../compiler/program.ts';

/** Where the function stands in for a game. It lies beside the game's file, so that paths in it mean the same. */
const SUFFIX = '.launch.js';

/** Makes the entry's imports of these files give their default export, relaunchable. `options` bundle the files. */
export function launchModules(files: readonly string[], options: BuildOptions): Plugin {
  return {
    name: 'launch-modules',
    setup(plugin) {
      // Each call is a trip from esbuild's process and back, so the kit's many relative imports are left out.
      plugin.onResolve({ filter: /^[^.]/ }, ({ path, importer }) =>
        importer === '<stdin>' && files.includes(path) ? { path: path + SUFFIX } : undefined,
      );
      plugin.onLoad({ filter: /\.launch\.js$/ }, async ({ path }) => {
        const file = path.slice(0, -SUFFIX.length);
        return files.includes(file) ? { contents: await launchModule(file, options) } : undefined;
      });
    },
  };
}

async function launchModule(file: string, options: BuildOptions): Promise<string> {
  const contents = `import * as game from ${JSON.stringify(file)}; $launched = game.default;`;
  const { outputFiles } = await build({
    ...options,
    stdin: { contents, resolveDir: OWN_SOURCE },
    plugins: [SHARED_MODULES, ...(options.plugins ?? [])],
    format: 'esm',
    minify: false,
    sourcemap: 'inline',
    banner: { js: '' },
    footer: { js: '' },
    outfile: file + SUFFIX,
    write: false,
  });
  return asFunction(outputFiles[0].text);
}

const SHARED_MODULES: Plugin = {
  name: 'shared-modules',
  setup(plugin) {
    plugin.onResolve({ filter: /./ }, ({ path, resolveDir }) => {
      if (/^oledcade($|[/:](?!set-up))/.test(path)) return { path, external: true };
      const file = path.startsWith('.') || isAbsolute(path) ? resolve(resolveDir, path) : '';
      return file && (isOwnSource(file) || file.endsWith('.css')) ? { path: file, external: true } : undefined;
    });
  },
};

/** The imports go to the end and no other line moves, so the source map still holds. */
function asFunction(bundle: string): string {
  const source = ts.createSourceFile('launch.js', bundle, ts.ScriptTarget.Latest);
  const imports: string[] = [];
  let body = '';
  let copied = 0;
  for (const statement of source.statements.filter(ts.isImportDeclaration)) {
    const text = statement.getText(source);
    imports.push(text);
    body += bundle.slice(copied, statement.getStart(source)) + text.replace(/[^\n]/g, '');
    copied = statement.end;
  }
  return [
    `export default $relaunchable(() => { let $launched; ${body}${bundle.slice(copied)}`,
    'return $launched; });',
    `import { relaunchable as $relaunchable } from ${JSON.stringify(resolve(OWN_SOURCE, 'runtime/relaunch.ts'))};`,
    ...imports,
  ].join('\n');
}
