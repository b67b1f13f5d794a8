import type { Language } from '../../kit/index.ts';

export interface SnakeWords {
  readonly play: string;
  /** From slow to fast. */
  readonly speeds: readonly string[];
  readonly walls: string;
  readonly wrap: string;
  readonly course: string;
  readonly cleared: string;
  readonly score: string;
  readonly best: string;
  readonly newBest: string;
  readonly won: string;
  readonly lost: string;
  readonly choices: string;
}

export const WORDS: Readonly<Record<Language, SnakeWords>> = {
  en: {
    play: 'Play',
    speeds: ['Slow speed', 'Normal speed', 'Fast speed'],
    walls: 'Solid walls',
    wrap: 'Edges wrap',
    course: 'Course ',
    cleared: 'Cleared!',
    score: 'Score ',
    best: 'Best ',
    newBest: 'New best!',
    won: 'YOU WIN!',
    lost: 'GAME OVER',
    choices: '< Menu      Again >',
  },
  ru: {
    play: 'Играть',
    speeds: ['Скорость низкая', 'Скорость средняя', 'Скорость высокая'],
    walls: 'Глухие стены',
    wrap: 'Сквозные края',
    course: 'Трасса ',
    cleared: 'Пройдена!',
    score: 'Счёт ',
    best: 'Рекорд ',
    newBest: 'Новый рекорд!',
    won: 'ПОБЕДА!',
    lost: 'КОНЕЦ ИГРЫ',
    choices: '< Меню    Ещё раз >',
  },
};
