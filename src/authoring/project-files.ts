// What a project is called and what it depends on. It uses no Node API, since the studio exports projects too.
import packageJson from '../../package.json' with { type: 'json' };
import { LIBRARY } from '../games/index.ts';

/** The template is a working project under this id and this title. */
export const TEMPLATE = { id: 'my-game', title: 'My game' };
const LONGEST_ID = 37;

/** A built-in game's id would share that game's saves, and oledcade's own name could not depend on oledcade. */
export function idFrom(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .slice(0, LONGEST_ID)
    .match(/[a-z0-9]+/g);
  const id = words?.join('-') ?? TEMPLATE.id;
  return id === packageJson.name || LIBRARY.games.some((game) => game.id === id) ? `my-${id}` : id;
}

/** `source` is what npm should install as oledcade. */
export function manifest(id: string, source?: string): string {
  const project = {
    name: id,
    private: true,
    type: 'module',
    scripts: { test: 'oledcade test' },
    devDependencies: { '@types/node': packageJson.devDependencies['@types/node'], oledcade: source },
  };
  return `${JSON.stringify(project, undefined, 2)}\n`;
}
