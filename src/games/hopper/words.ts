import type { Language } from '../../kit/index.ts';

const ENGLISH = {
  title: 'HOPPER',
  level: 'Level ',
  home: 'Home!',
  won: 'All the way!',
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
    home: 'Дома!',
    won: 'Весь путь пройден!',
    time: 'Время',
    best: 'Рекорд',
    newBest: 'Новый рекорд!',
    carrots: 'Морковки',
    choices: '< Меню      Дальше >',
  },
};
