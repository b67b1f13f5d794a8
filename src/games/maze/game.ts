// Maze: roll a ball to the hole without touching a wall. The game is defined anew for each pack of levels.
import { defineGame, type PixelGameDefinition, saveFields } from '../../kit/index.ts';
import { MAX_SAVED_NUMBERS } from '../../kit/save.ts';
import { announce } from './announce.ts';
import { ICON } from './art.ts';
import { mazeBot } from './bot.ts';
import { BUILT_IN_LEVELS } from './built-in.ts';
import { courseOf } from './course.ts';
import { type Pack, packId } from './formats/level.ts';
import { readMaze } from './formats/maze-format.ts';
import { Maze } from './maze.ts';
import { TEXT } from './text.ts';
import { MazeView } from './view.ts';

/** Each mode saves the level reached and as many best times as there is room for. */
const MAX_BEST_TIMES = MAX_SAVED_NUMBERS / 2 - 1;
const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;

/** `text` is the pack as a .maze file, and empty for the built-in levels. */
function defineMaze(pack: Pack, text: string): PixelGameDefinition<Maze> {
  const isBuiltIn = text === '';
  const courses = pack.map(courseOf);
  const count = Math.min(pack.length, MAX_BEST_TIMES);
  const save = saveFields({
    classicReached: { keep: 'highest' },
    classicTimes: { keep: 'lowest', count },
    marbleReached: { keep: 'highest' },
    marbleTimes: { keep: 'lowest', count },
  });
  return defineGame({
    id: 'maze',
    title: { en: 'Maze', ru: 'Лабиринт' },
    summary: {
      en: 'Roll the ball to the hole without touching a wall.',
      ru: 'Закатите шарик в лунку, не задев стен.',
    },
    icon: ICON,
    prefersTilt: true,
    controls: [
      { buttons: DIRECTIONS, when: 'held', does: { en: 'Roll; hold to speed up', ru: 'Катить; дольше — быстрее' } },
      { buttons: DIRECTIONS, when: 'tapped', does: { en: 'One pixel; hold to roll', ru: 'Шаг; держать — катить' } },
      { buttons: ['pause'], does: { en: 'Pause', ru: 'Пауза' } },
      { buttons: ['end'], does: { en: 'Back to the title', ru: 'К заставке' } },
    ],
    options: {
      mode: {
        label: { en: 'Mode', ru: 'Режим' },
        choices: {
          classic: { en: TEXT.en.classic, ru: TEXT.ru.classic },
          marble: { en: TEXT.en.marble, ru: TEXT.ru.marble },
        },
      },
      level: { label: { en: 'First level', ru: 'Первый уровень' }, min: 1, max: pack.length, default: 1 },
    },
    save,
    levels: {
      id: isBuiltIn ? '' : packId(pack),
      text,
      load: (other) => defineMaze(other === '' ? BUILT_IN_LEVELS : readMaze(other), other),
    },
    create: ({ language, options: { mode, level } }) =>
      new Maze({
        courses,
        language,
        firstMode: mode,
        firstLevel: level - 1,
        records: {
          classic: { reached: save.classicReached, bestTimes: save.classicTimes },
          marble: { reached: save.marbleReached, bestTimes: save.marbleTimes },
        },
        view: new MazeView(language, pack, isBuiltIn),
      }),
    bot: mazeBot,
    // The ball moves on the press itself, so holding the key any longer would only overshoot.
    tapTicks: () => 1,
    // Past the title, the level is how far play has come and no choice.
    chosenOptions: ({ scene, level, roll: { mode } }) => (scene === 'title' ? { mode, level: level + 1 } : { mode }),
    announce,
  });
}

export default defineMaze(BUILT_IN_LEVELS, '');
