import type { LinkedModule } from './linker.ts';
import type { GameBuild } from './protocol.ts';

/** In a stack trace, a module is this and its name. */
export const SCRIPT_PREFIX = 'game:';

/** Turns the modules' code into functions. Only for use inside the sandbox. */
export function evaluated({ modules }: GameBuild): Record<string, LinkedModule> {
  const linked = Object.entries(modules).map(([name, { code, imports }]) => {
    const script = `(function(exports,require,module){${code}\n})\n//# sourceURL=${SCRIPT_PREFIX}${encodeURI(name)}`;
    // biome-ignore lint/security/noGlobalEval: running the game is what the sandbox is for, and `Function` would move its lines.
    return [name, { imports, run: globalThis.eval(script) }];
  });
  return Object.fromEntries(linked);
}
