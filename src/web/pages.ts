import { GAMES } from '../games/index.ts';
import * as gamePage from './game-page.ts';
import type { Page } from './page.ts';

/** In the order of the links at the top. */
export const PAGES: readonly Page[] = [
  { name: '', title: { en: 'Arcade', ru: 'Аркада' }, load: async () => gamePage },
  ...GAMES.map(({ id, title }) => ({ name: id, title, load: async () => gamePage })),
];
