import { type Button, defineGame } from '../../kit/index.ts';
import { RISE_TICKS } from './arcade.ts';
import { DINO_LEAPING } from './art.ts';
import { dinoBot } from './bot.ts';
import { Dino, SAVE } from './scenes.ts';
import { WORDS } from './words.ts';

/** Long enough for the slowest pterosaur to pass, with a quarter of a second to spare. */
const DUCK_TAP_TICKS = 48;
/** A tap that comes this little before landing still jumps. */
const EARLY_TAP_TICKS = 6;

function tapTicks(game: Dino, button: Button): number {
  if (game.scene !== 'play') return 1;
  if (!game.isArcade) return EARLY_TAP_TICKS;
  if (button === 'down') return DUCK_TAP_TICKS;
  if (button !== 'up' && button !== 'a') return EARLY_TAP_TICKS;
  // The extra ticks keep an early tap's jump at its full height.
  return RISE_TICKS + EARLY_TAP_TICKS;
}

function announce(game: Dino): string {
  const words = WORDS[game.language];
  const mode = game.isArcade ? words.arcade : words.classic;
  const best = words.best + game.best;
  if (game.scene === 'title') return `${mode}. ${best}. ${game.hasArcade ? words.rightStarts : words.anyKeyStarts}.`;
  if (game.scene === 'play') return `${mode}.`;
  return `${words.gameOver}. ${words.total}${game.score}. ${game.isNewBest ? words.newBest : `${best}.`}`;
}

export default defineGame({
  id: 'dino',
  title: { en: 'Dino', ru: 'Дино' },
  summary: {
    en: 'Jump over cacti and rocks, mind the pterosaurs, and run as far as you can.',
    ru: 'Прыгайте через кактусы и камни, берегитесь птерозавров и бегите как можно дальше.',
  },
  icon: DINO_LEAPING,
  rows: [64, 32],
  options: {
    mode: {
      label: { en: 'Mode', ru: 'Режим' },
      choices: {
        arcade: { en: WORDS.en.arcade, ru: WORDS.ru.arcade },
        classic: { en: WORDS.en.classic, ru: WORDS.ru.classic },
      },
      rows: { arcade: [64] },
    },
  },
  controls: [
    {
      buttons: ['up', 'a'],
      when: 'held',
      does: { en: 'Jump; hold to go higher', ru: 'Прыжок; дольше — выше' },
    },
    { buttons: ['up', 'a'], when: 'tapped', does: { en: 'High jump', ru: 'Высокий прыжок' } },
    { buttons: ['right', 'b'], does: { en: 'Short jump (Arcade)', ru: 'Низкий прыжок (Аркада)' } },
    { buttons: ['down'], does: { en: 'Duck (Arcade)', ru: 'Пригнуться (Аркада)' } },
    { buttons: ['end'], does: { en: 'Leave', ru: 'Выйти' } },
  ],
  save: SAVE,
  shownRecords: ['bestArcade'],
  create: ({ language, rows, options }) => new Dino(language, rows, options.mode),
  bot: dinoBot,
  tapTicks,
  // The title names A, and a keyboard's own A is no button.
  waitsForAnyKey: ({ scene, isArcade }) => scene === 'title' || (scene !== 'play' && !isArcade),
  chosenOptions: ({ isArcade }) => ({ mode: isArcade ? 'arcade' : 'classic' }) as const,
  announce,
});
