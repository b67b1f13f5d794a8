import type { Language } from '../../kit/index.ts';

export interface SnakeWords {
  readonly play: string;
  /** From slow to fast. */
  readonly speeds: readonly string[];
  readonly walls: string;
  readonly wrap: string;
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
    speeds: ['Speed: slow', 'Speed: normal', 'Speed: fast'],
    walls: 'Edges: walls',
    wrap: 'Edges: wrap',
    score: 'Score ',
    best: 'Best ',
    newBest: 'New best!',
    won: 'YOU WIN!',
    lost: 'GAME OVER',
    choices: '< Menu      Again >',
  },
  ru: {
    play: 'Играть',
    speeds: ['Скорость: низкая', 'Скорость: средняя', 'Скорость: высокая'],
    walls: 'Края: стены',
    wrap: 'Края: сквозные',
    score: 'Счёт ',
    best: 'Рекорд ',
    newBest: 'Новый рекорд!',
    won: 'ПОБЕДА!',
    lost: 'КОНЕЦ ИГРЫ',
    choices: '< Меню    Ещё раз >',
  },
};
