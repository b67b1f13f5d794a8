// Gives each launch of a game its own run of the game's modules, so that what it keeps at their top level begins anew.
import type { GameDefinition, Rules, Setup } from '../kit/game.ts';
import { atSetUp } from './set-up.ts';

type Hooks = Record<string, (game: Rules, ...others: unknown[]) => unknown>;

/** `load` runs the modules and gives their default export. When that is no game, it is returned as it is. */
export function relaunchable(load: () => GameDefinition | undefined): GameDefinition | undefined {
  const first = atSetUp(load);
  if (typeof first?.create !== 'function') return first;
  const makers = new WeakMap<Rules, GameDefinition>();
  let isFirstUnused = true;

  const create = (setup: Setup): Rules => {
    const maker = isFirstUnused ? first : (atSetUp(load) as GameDefinition);
    isFirstUnused = false;
    const game = atSetUp(() => maker.create(setup));
    if (game) makers.set(game, maker);
    return game;
  };

  // Every other function of a definition, such as `bot`, takes the game first, and must see the top level that it sees.
  const hooks: Hooks = {};
  for (const [name, value] of Object.entries(first)) {
    if (typeof value !== 'function') continue;
    hooks[name] = (game, ...others) => ((makers.get(game) ?? first) as unknown as Hooks)[name](game, ...others);
  }
  return { ...first, ...hooks, create } as GameDefinition;
}
