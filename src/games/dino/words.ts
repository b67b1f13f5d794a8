import type { Language } from '../../kit/index.ts';

const ENGLISH = {
  arcade: 'Arcade',
  classic: 'Classic',
  rightStarts: 'A/Right: start',
  anyKeyStarts: 'Press a key',
  record: 'HI ',
  gameOver: 'GAME OVER',
  total: 'Total score: ',
  best: 'Best: ',
  newBest: 'New best!',
  rightRetries: 'Right: run again',
  leftGoesBack: 'Left: menu',
  offer: 'Any key: retry * End: exit * ',
  keypadOffer: 'Any key: retry * End (C): exit * ',
};

export type DinoWords = Readonly<typeof ENGLISH>;

export const WORDS: Readonly<Record<Language, DinoWords>> = {
  en: ENGLISH,
  ru: {
    arcade: 'Аркада',
    classic: 'Классика',
    rightStarts: 'A/Вправо: пуск',
    anyKeyStarts: 'Нажми кнопку',
    record: 'РЕК ',
    gameOver: 'КОНЕЦ ИГРЫ',
    total: 'Всего очков: ',
    best: 'Рекорд: ',
    newBest: 'Новый рекорд!',
    rightRetries: 'Вправо: ещё раз',
    leftGoesBack: 'Влево: меню',
    offer: 'Любая кнопка: ещё раз * End: выход * ',
    keypadOffer: 'Любая кнопка: ещё раз * End (C): выход * ',
  },
};
