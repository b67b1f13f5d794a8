// Maze with other levels: today's at "#/daily", and those of a share link at "#/shared?pack=CODE".
import { dailyLevel } from '../games/maze/design/generator.ts';
import { describeSolution, solve } from '../games/maze/design/solver.ts';
import type { Pack } from '../games/maze/formats/level.ts';
import { decodeLink, encodeLink } from '../games/maze/formats/link.ts';
import type { Language } from '../kit/words.ts';
import { element } from './dom.ts';
import { playGame } from './game-page.ts';
import { usableOptions } from './last-options.ts';
import { mazeWith } from './maze-pack.ts';
import type { OpenPage, PageContext } from './page.ts';
import { preferencesNow } from './preferences.ts';
import { linkTo, optionsOf } from './route.ts';

const WORDS = {
  en: {
    daily: 'Daily maze',
    levels: 'Levels:',
    level: 'Level',
    edit: 'Edit a copy',
    restPlays: 'You can play the rest.',
  },
  ru: {
    daily: 'Лабиринт дня',
    levels: 'Уровней:',
    level: 'Уровень',
    edit: 'В редактор',
    restPlays: 'В остальные можно играть.',
  },
};

export const openDaily: OpenPage = async (parent, context) => {
  const { language } = context;
  const today = new Date();
  const pack = [dailyLevel(today)];
  const date = today.toLocaleDateString(language, { day: 'numeric', month: 'short' });
  parent.append(packBar(`${WORDS[language].daily}: ${date}`, await encodeLink(pack), context));
  play(parent, pack, context, () => {
    if (new Date().toDateString() !== today.toDateString()) context.go(location.hash);
  });
};

export const openShared: OpenPage = async (parent, context) => {
  const { route, language } = context;
  const words = WORDS[language];
  const code = route.parameters.get('pack') ?? '';
  const pack = await decodeLink(code);
  const names = pack.flatMap(({ name }) => name || []).join(' · ');
  const title = pack.length === 1 && names ? names : `${words.levels} ${pack.length}${names && ` · ${names}`}`;
  parent.append(packBar(title, code, context));
  const { playable, reasons } = sift(pack, language);
  const lines = [...reasons, ...(playable.length > 0 ? [words.restPlays] : [])].map((line) => element('p', {}, line));
  if (reasons.length > 0) parent.append(element('div', { class: 'card left-out', role: 'alert' }, ...lines));
  if (playable.length > 0) play(parent, playable, context);
};

/** The levels that can be won, and a line about each of the others. */
function sift(pack: Pack, language: Language): { playable: Pack; reasons: string[] } {
  const reasons: string[] = [];
  const playable = pack.filter((level, index) => {
    const solution = solve(level);
    const title = `${WORDS[language].level} ${index + 1}${level.name && ` "${level.name}"`}`;
    if (!solution.isWinnable) reasons.push(`${title}: ${describeSolution(solution, language)}`);
    return solution.isWinnable;
  });
  return { playable, reasons };
}

function packBar(title: string, code: string, { language }: PageContext): HTMLElement {
  const href = linkTo('editor', { pack: code, ...preferencesNow() });
  return element('div', { class: 'pack-bar' }, element('h2', {}, title), element('a', { href }, WORDS[language].edit));
}

function play(parent: HTMLElement, pack: Pack, context: PageContext, onRestart?: () => void): void {
  if (context.signal.aborted) return;
  const definition = mazeWith(pack);
  // Whatever else a link has picked up on its way is no reason to refuse it.
  const options = usableOptions(definition, optionsOf(context.route));
  playGame(parent, context, { games: [{ definition, options }], onRestart });
}
