import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { transformSync } from 'esbuild';
import type { Host } from './host.ts';

export const NODE_HOST: Host = {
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
