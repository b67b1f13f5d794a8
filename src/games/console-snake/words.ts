import type { Language } from '../../kit/index.ts';

const ENGLISH = {
  title: 'CONSOLE SNAKE',
  goal: (fruit: number): string => `Fruit to eat: ${fruit}.`,
  avoidWalls: 'Keep off the walls and your own tail.',
  avoidTail: 'Keep off your own tail. The edges wrap.',
  start: 'Press S, K or → to start',
  paused: 'PAUSE',
  resume: 'Press P to go on',
  won: 'YOU WIN!',
  lost: 'GAME OVER',
  wall: 'You hit the wall.',
  self: 'You bit yourself.',
  newBest: 'New best!',
  anyKey: 'Press a key',
  fruit: 'Fruit',
  length: 'Length',
  speed: 'Speed',
  perSecond: '/s',
  best: 'Best',
  keys: [
    ['Arrows', 'steer'],
    ['P', 'pause'],
    ['S, K', 'start'],
    ['Esc', 'leave'],
  ],
};

export type ConsoleWords = typeof ENGLISH;

const WORDS: Readonly<Record<Language, ConsoleWords>> = {
  en: ENGLISH,
  ru: {
    title: 'КОНСОЛЬНАЯ ЗМЕЙКА',
    goal: (fruit) => `Нужно фруктов: ${fruit}.`,
    avoidWalls: 'Не врезайтесь в стены и в свой хвост.',
    avoidTail: 'Берегите свой хвост. Края сквозные.',
    start: 'Нажмите S, K или →',
    paused: 'ПАУЗА',
    resume: 'P: продолжить',
    won: 'ПОБЕДА!',
    lost: 'КОНЕЦ ИГРЫ',
    wall: 'Вы врезались в стену.',
    self: 'Вы укусили себя.',
    newBest: 'Новый рекорд!',
    anyKey: 'Нажмите клавишу',
    fruit: 'Фрукты',
    length: 'Длина',
    speed: 'Скорость',
    perSecond: '/с',
    best: 'Рекорд',
    keys: [
      ['Стрелки', 'поворот'],
      ['P', 'пауза'],
      ['S, K', 'старт'],
      ['Esc', 'выход'],
    ],
  },
};

/** In place of the lines that name keys. */
const TOUCH_WORDS: Readonly<Record<Language, Partial<ConsoleWords>>> = {
  en: {
    start: 'Tap to start',
    resume: 'Tap to go on',
    anyKey: 'Tap to go on',
    keys: [
      ['Swipe', 'steer'],
      ['Tap', 'start'],
    ],
  },
  ru: {
    start: 'Коснитесь экрана',
    resume: 'Коснитесь экрана',
    anyKey: 'Коснитесь экрана',
    keys: [
      ['Свайп', 'поворот'],
      ['Касание', 'старт'],
    ],
  },
};

export function wordsFor(language: Language, isTouch = false): ConsoleWords {
  return { ...WORDS[language], ...(isTouch && TOUCH_WORDS[language]) };
}
