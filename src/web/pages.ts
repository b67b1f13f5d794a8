import { CATALOGUE } from 'virtual:catalogue';
import * as gamePage from './game-page.ts';
import { loadGame } from './games.ts';
import type { Page } from './page.ts';

const DAILY_PAGE: Page = {
  name: 'daily',
  title: { en: 'Daily', ru: 'Сегодня' },
  load: async () => ({ openPage: (await import('./pack-pages.ts')).openDaily }),
};

/** In the order of the links at the top. */
const PAGES: readonly Page[] = [
  { name: '', title: { en: 'Arcade', ru: 'Аркада' }, load: async () => gamePage },
  ...CATALOGUE.map(({ id, title, menu }) => ({
    name: id,
    title,
    shortTitle: menu?.title,
    isUnlisted: !menu,
    load: () => loadGame(id).then(() => gamePage),
  })),
  DAILY_PAGE,
  { name: 'editor', title: { en: 'Editor', ru: 'Редактор' }, load: () => import('./editor/page.ts') },
  {
    name: 'shared',
    title: { en: 'Shared levels', ru: 'Уровни по ссылке' },
    isUnlisted: true,
    load: async () => ({ openPage: (await import('./pack-pages.ts')).openShared }),
  },
];

export const LISTED_PAGES = PAGES.filter(({ isUnlisted }) => !isUnlisted);

export function pageNamed(name: string): Page | undefined {
  return PAGES.find((page) => page.name === name);
}
