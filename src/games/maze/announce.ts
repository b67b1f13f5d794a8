import type { Maze } from './maze.ts';
import { TEXT } from './text.ts';

/** What a screen reader says. It changes with the scene and not as the ball rolls. */
export function announce(game: Maze): string {
  const level = game.level + 1;
  const seconds = (Math.trunc(game.time / 6) / 10).toFixed(1);
  const say = (en: string, ru: string): string => (game.setup.language === 'en' ? en : ru);
  switch (game.scene) {
    case 'title':
      return say(
        `Maze, ${TEXT.en[game.roll.mode]}, level ${level}. Up and down choose, right starts.`,
        `Лабиринт, ${TEXT.ru[game.roll.mode]}, уровень ${level}. Вверх и вниз: выбор, вправо: старт.`,
      );
    case 'intro':
    case 'play':
      return say(`Level ${level}.`, `Уровень ${level}.`);
    case 'crash':
      return say(`Crash ${game.crashes}.`, `Авария ${game.crashes}.`);
    case 'sunk':
    case 'result':
      return (
        say(
          `Level ${level} cleared in ${seconds} seconds. Crashes: ${game.crashes}.`,
          `Уровень ${level} пройден за ${seconds.replace('.', ',')} с. Аварий: ${game.crashes}.`,
        ) + (game.isNewBest ? say(' New best!', ' Новый рекорд!') : '')
      );
    case 'victory':
      return say(`You win! Levels won: ${game.levelsWon}.`, `Победа! Пройдено уровней: ${game.levelsWon}.`);
  }
}
