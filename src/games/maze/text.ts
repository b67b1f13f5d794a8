import type { Language } from '../../kit/index.ts';

const ENGLISH = {
  levelNumber: 'Level ',
  /** Leaves room for three digits or four in large text. */
  shortLevelNumber: 'Level ',
  credit: 'Levels by iarduino',
  ownLevels: 'Custom levels',
  classic: 'Classic',
  marble: 'Marble',
  cleared: 'Cleared!',
  time: 'Time',
  crashes: 'Crashes',
  best: 'Best',
  newBest: 'New best!',
  victory: 'You win!',
  levelsWon: 'Levels won',
};

export const TEXT: Readonly<Record<Language, Readonly<typeof ENGLISH>>> = {
  en: ENGLISH,
  ru: {
    levelNumber: 'Уровень ',
    shortLevelNumber: 'Ур. ',
    credit: 'Уровни от iarduino',
    ownLevels: 'Свои уровни',
    classic: 'Классика',
    marble: 'Инерция',
    cleared: 'Пройден!',
    time: 'Время',
    crashes: 'Аварии',
    best: 'Рекорд',
    newBest: 'Новый рекорд!',
    victory: 'Победа!',
    levelsWon: 'Уровней',
  },
};
