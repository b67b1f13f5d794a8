// Joins a game's modules to the kit. It is bundled with the checked kit for the stage, and with the plain one for a page.
import { requireGame } from '../../../authoring/require-game.ts';
import * as float32 from '../../../compiler/float32/runtime.ts';
import type { GameDefinition } from '../../../kit/game.ts';
import * as kit from '../../../kit/index.ts';
import { relaunchable } from '../../../runtime/relaunch.ts';
import * as setUp from '../../../runtime/set-up.ts';
import { MAIN_FILE } from '../project/project.ts';
import { type GameModule, SET_UP_MODULE } from './protocol.ts';

interface Module {
  exports: { default?: GameDefinition };
}

export interface LinkedModule extends Pick<GameModule, 'imports'> {
  run(exports: object, require: (specifier: string) => unknown, module: Module): void;
}

/** `others` are shared modules beside the usual ones. */
export function linkGame(modules: Readonly<Record<string, LinkedModule>>, others: object = {}): GameDefinition {
  const shared = new Map<string, unknown>(
    Object.entries({ oledcade: kit, 'oledcade:float32': float32, [SET_UP_MODULE]: setUp, ...others }),
  );
  const launch = (): GameDefinition | undefined => {
    const loaded = new Map<string, Module>();
    const load = (name: string): Module['exports'] => {
      const known = loaded.get(name);
      if (known) return known.exports;
      const module = { exports: {} };
      const { imports, run } = modules[name];
      loaded.set(name, module);
      run(module.exports, (specifier) => require(imports[specifier] ?? specifier), module);
      return module.exports;
    };
    const require = (name: string): unknown => {
      if (name === 'oledcade:set-up') return setUp.beginSetUp();
      if (Object.hasOwn(modules, name)) return load(name);
      if (shared.has(name)) return shared.get(name);
      throw new Error(`There is no \`${name}\` here. A game imports only \`oledcade\` and its own files.`);
    };
    return load(MAIN_FILE).default;
  };
  return requireGame(relaunchable(launch), MAIN_FILE);
}
