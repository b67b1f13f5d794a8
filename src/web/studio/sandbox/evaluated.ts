import { type Place, placeInStack } from '../../../compiler/stack-trace.ts';
import { type Files, FOLDER } from '../project/project.ts';
import type { LinkedModule } from './linker.ts';
import type { GameBuild } from './protocol.ts';

/** In a stack trace, a module is this and its name. */
const SCRIPT_PREFIX = 'game:';

/** Turns the modules' code into functions. Only for use inside the sandbox. */
export function evaluated({ modules }: GameBuild): Record<string, LinkedModule> {
  const linked = Object.entries(modules).map(([name, { code, imports }]) => {
    const script = `(function(exports,require,module){${code}\n})\n//# sourceURL=${SCRIPT_PREFIX}${encodeURI(name)}`;
    // biome-ignore lint/security/noGlobalEval: running the game is what the sandbox is for, and `Function` would move its lines.
    return [name, { imports, run: globalThis.eval(script) }];
  });
  return Object.fromEntries(linked);
}

/** The author's line at which those functions threw this. */
export function placeOfThrown(error: unknown, { modules }: GameBuild, files: Files): Place | undefined {
  const nameOf = (script: string): string => decodeURI(script.slice(SCRIPT_PREFIX.length));
  return placeInStack(String((error as Error | undefined)?.stack), {
    mapOf: (script) => (script.startsWith(SCRIPT_PREFIX) ? modules[nameOf(script)]?.map : undefined),
    authorsFile: (name) => (Object.hasOwn(files, name) ? { file: FOLDER + name, text: files[name] } : undefined),
  });
}
