import { GAMES } from '../games/index.ts';
import * as gamePage from './game-page.ts';
import type { Page } from './page.ts';

/** In the order of the links at the top. */
export const PAGES: readonly Page[] = [
  { name: '', title: { en: 'Arcade', ru: 'Аркада' }, load: async () => gamePage },
  ...GAMES.map(({ id, title }) => ({ name: id, title, load: async () => gamePage })),
  {
    name: 'daily',
    title: { en: 'Daily', ru: 'Сегодня' },
    load: async () => ({ openPage: (await import('./pack-pages.ts')).openDaily }),
  },
  { name: 'editor', title: { en: 'Editor', ru: 'Редактор' }, load: () => import('./editor/page.ts') },
  {
    name: 'shared',
    title: { en: 'Shared levels', ru: 'Уровни по ссылке' },
    isUnlisted: true,
    load: async () => ({ openPage: (await import('./pack-pages.ts')).openShared }),
  },
];
