import { defineTextGame } from '../../kit/index.ts';
import { snakeBot } from '../snake/bot.ts';
import { ConsoleSnake, SAVE, STANDARD } from './state.ts';
import { draw, layout, resultLines, startLines } from './view.ts';
import { wordsFor } from './words.ts';

function announce(game: ConsoleSnake): string {
  if (game.phase === 'playing') return `${game.words.fruit}: ${game.snake.score}`;
  const lines = game.phase === 'title' ? startLines(game) : resultLines(game);
  return lines.flatMap(([text]) => text.replace(/\.$/, '') || []).join(', ');
}

export default defineTextGame({
  id: 'console-snake',
  title: { en: 'Console Snake', ru: 'Консольная змейка' },
  summary: {
    en: 'Eat all the fruit. Each one makes the snake longer and faster.',
    ru: 'Съешьте все фрукты. С каждым змейка длиннее и быстрее.',
  },
  controls: [
    { buttons: ['up', 'down', 'left', 'right'], does: { en: 'Steer', ru: 'Повернуть' } },
    { buttons: ['a', 'right'], does: { en: 'Start', ru: 'Начать' } },
    { buttons: ['pause'], does: { en: 'Pause', ru: 'Пауза' } },
    { buttons: ['end'], does: { en: 'Leave', ru: 'Выйти' } },
  ],
  options: {
    width: { label: { en: 'Field width', ru: 'Ширина поля' }, min: 5, max: 120, default: STANDARD.width },
    height: { label: { en: 'Field height', ru: 'Высота поля' }, min: 5, max: 60, default: STANDARD.height },
    fruit: { label: { en: 'Fruit to win', ru: 'Фруктов до победы' }, min: 1, max: 9999, default: STANDARD.fruit },
    wrap: { label: { en: 'Wrap round the edges', ru: 'Сквозные края' }, default: false },
    start: {
      label: { en: 'Start', ru: 'Старт' },
      choices: { fixed: { en: 'Fixed', ru: 'Постоянный' }, random: { en: 'Random', ru: 'Случайный' } },
    },
  },
  save: SAVE,
  create: ({ language, options, isTouch }) => new ConsoleSnake(wordsFor(language, isTouch), options),
  layout,
  draw,
  bot: (game) => snakeBot(game.snake, () => (game.phase === 'playing' ? 'steer' : 'a')),
  tapTicks: () => 1,
  waitsForAnyKey: ({ phase }) => phase !== 'title' && phase !== 'playing',
  announce,
});
