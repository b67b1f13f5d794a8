import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { transformSync } from 'esbuild';
import ts from 'typescript';
import { assetModule } from './asset-module.ts';
import type { Host } from './host.ts';
import { PACKAGE_ROOT } from './package-root.ts';

export const HOST: Host = {
  packageRoot: PACKAGE_ROOT,
  typesFolder: dirname(ts.getDefaultLibFilePath({})),
  isCaseSensitive: ts.sys.useCaseSensitiveFileNames,
  fileExists: (file) => ts.sys.fileExists(file),
  readFile: (file) => ts.sys.readFile(file),
  realPath: (file) => ts.sys.realpath?.(file) ?? file,
  assetModule,
  transpile: (typeScript, file) =>
    transformSync(typeScript, {
      loader: 'ts',
      format: 'cjs',
      target: 'node20',
      sourcemap: true,
      sourcefile: file,
      define: {
        'import.meta.url': JSON.stringify(pathToFileURL(file).href),
        'import.meta.dirname': JSON.stringify(dirname(file)),
      },
    }),
  evaluate: (body, parameters, filename) => compileFunction(body, parameters, { filename }) as () => unknown,
  require: (specifier, importer) => createRequire(importer)(specifier),
};
