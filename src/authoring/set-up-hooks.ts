// Makes the body of each of an author's modules run as set-up code does on every target: see runtime/set-up.ts.

import type { Plugin } from 'esbuild';
import { join } from '#path';
import { OWN_SOURCE } from '../compiler/program.ts';
import { guardLoops } from '../compiler/rewriting/loops.ts';
import { topLevelNames } from '../compiler/rewriting/top-level-names.ts';

export const SET_UP_RUNTIME = join(OWN_SOURCE, 'runtime', 'set-up.ts');
const RUNTIME = JSON.stringify(SET_UP_RUNTIME);
const BEGIN_MODULE = 'oledcade:set-up';

/** A module's last import runs just before its body, so all of this can stand at the end, and no line moves. */
export function withSetUpHooks(typeScript: string): string {
  return [
    guardLoops(typeScript, '$loopGuard'),
    `import { endSetUp as $endSetUp, loopGuard as $loopGuard } from ${RUNTIME};`,
    `import '${BEGIN_MODULE}';`,
    '$endSetUp();',
  ].join('\n');
}

/** A module runs only once, so each importer gets one of its own. */
export const SET_UP_HOOKS: Plugin = {
  name: 'set-up-hooks',
  setup(plugin) {
    plugin.onResolve({ filter: new RegExp(`^${BEGIN_MODULE}$`) }, ({ importer }) => ({
      path: importer,
      namespace: 'set-up',
    }));
    plugin.onLoad({ filter: /./, namespace: 'set-up' }, () => ({
      contents: `import { beginSetUp } from ${RUNTIME}; beginSetUp();`,
      resolveDir: OWN_SOURCE,
    }));
  },
};

/** Lets `oledcade/testing` reach a module's top level. */
export function withTopLevelNoted(typeScript: string): string {
  const variables = topLevelNames(typeScript).map(({ name, isConstant }) =>
    isConstant ? `[() => ${name}]` : `[() => ${name}, ($value) => { ${name} = $value; }]`,
  );
  const module = JSON.stringify(join(OWN_SOURCE, 'testing', 'top-level.ts'));
  return `${typeScript}\nimport { noteTopLevel as $noteTopLevel } from ${module};\n$noteTopLevel(${variables});`;
}
