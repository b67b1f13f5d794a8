import type { Language } from '../../kit/index.ts';

const ENGLISH = {
  title: 'HOPPER',
  level: 'Level ',
  hint: 'Hop home. Press up to jump.',
  home: 'Well hopped!',
  won: 'Home at last!',
  time: 'Time',
  best: 'Best',
  newBest: 'New best!',
  carrots: 'Carrots',
  choices: '< Menu       Go on >',
};

export type HopperWords = Readonly<typeof ENGLISH>;

export const WORDS: Readonly<Record<Language, HopperWords>> = {
  en: ENGLISH,
  ru: {
    title: 'ПРЫГУН',
    level: 'Уровень ',
    hint: 'Скачи домой. Вверх - прыжок.',
    home: 'Вот и нора!',
    won: 'Наконец-то дома!',
    time: 'Время',
    best: 'Рекорд',
    newBest: 'Новый рекорд!',
    carrots: 'Морковки',
    choices: '< Меню      Дальше >',
  },
};
