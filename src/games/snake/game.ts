import { type Bot, defineGame } from '../../kit/index.ts';
import { ICON } from './art.ts';
import { snakeBot } from './bot.ts';
import { coursesBot } from './courses/bot.ts';
import { CoursesGame } from './courses/scenes.ts';
import { CoursesView } from './courses/view.ts';
import { PLAY_ITEM, SAVE, SnakeGame, SPEEDS } from './scenes.ts';
import { SnakeView } from './view.ts';

function announce({ phase, menu, view: { words }, snake, speed, best, hasWon, isNewBest }: SnakeGame): string {
  if (phase === 'title') return [words.play, words.speeds[speed], snake.wraps ? words.wrap : words.walls][menu.index];
  const score = `${words.score}${snake.score}`;
  if (phase === 'playing') return score;
  return [hasWon ? words.won : words.lost, score, isNewBest ? words.newBest : `${words.best}${best}`].join(', ');
}

function announceCourses(game: CoursesGame): string {
  const { words } = game.view;
  if (game.phase === 'title') return game.menu.index === PLAY_ITEM ? words.play : words.speeds[game.speed];
  const score = `${words.score}${game.score}`;
  if (game.phase !== 'result') return `${words.course}${game.course + 1}, ${score}`;
  return [
    game.hasWon ? words.won : words.lost,
    score,
    game.isNewBest ? words.newBest : `${words.best}${game.best}`,
  ].join(', ');
}

function classicBot(game: SnakeGame): Bot {
  return snakeBot(game.snake, () => {
    if (game.phase === 'playing') return 'steer';
    if (game.phase === 'title') return game.menu.index === PLAY_ITEM ? 'a' : 'up';
    return 'a';
  });
}

export default defineGame({
  id: 'snake',
  title: { en: 'Snake', ru: 'Змейка' },
  summary: {
    en: 'Eat and grow until the field is full, and keep off the wall and your own tail.',
    ru: 'Ешьте и растите, пока не заполните поле, и не врезайтесь в стену и в свой хвост.',
  },
  controls: [
    { buttons: ['up', 'down', 'left', 'right'], does: { en: 'Steer', ru: 'Повернуть' } },
    { buttons: ['a', 'right'], does: { en: 'Start, choose', ru: 'Начать, выбрать' } },
    { buttons: ['pause'], does: { en: 'Pause', ru: 'Пауза' } },
    { buttons: ['end'], does: { en: 'End the game', ru: 'Закончить игру' } },
  ],
  options: {
    mode: {
      label: { en: 'Mode', ru: 'Режим' },
      choices: { classic: { en: 'Classic', ru: 'Классика' }, courses: { en: 'Courses', ru: 'Трассы' } },
    },
    speed: {
      label: { en: 'Speed', ru: 'Скорость' },
      choices: {
        normal: { en: 'Normal', ru: 'Средняя' },
        slow: { en: 'Slow', ru: 'Низкая' },
        fast: { en: 'Fast', ru: 'Высокая' },
      },
    },
    wrap: { label: { en: 'Wrap round the edges', ru: 'Сквозные края' }, default: false },
  },
  save: SAVE,
  icon: ICON,
  create: ({ language, options }): SnakeGame | CoursesGame => {
    const speed = SPEEDS.indexOf(options.speed);
    if (options.mode === 'courses') return new CoursesGame(new CoursesView(language), speed);
    return new SnakeGame(new SnakeView(language), speed, options.wrap);
  },
  bot: (game) => (game instanceof CoursesGame ? coursesBot(game) : classicBot(game)),
  tapTicks: () => 1,
  chosenOptions: (game) => ({
    speed: SPEEDS[game.speed],
    ...(game instanceof SnakeGame && { wrap: game.snake.wraps }),
  }),
  announce: (game) => (game instanceof CoursesGame ? announceCourses(game) : announce(game)),
});
