import { button, element } from '../dom.ts';
import type { Place, Problem } from './protocol.ts';

const MOST_SHOWN = 20;

/** A card of problems under a heading. All that it quotes stays text. With `goTo`, each place is a button. */
export function problemsCard(
  heading: string,
  problems: readonly Problem[],
  folder: string,
  goTo?: (place: Place) => void,
): HTMLElement[] {
  if (problems.length === 0) return [];
  const more = problems.length - MOST_SHOWN;
  const card = element(
    'section',
    { class: 'card' },
    element('h2', {}, heading),
    ...problems.slice(0, MOST_SHOWN).map((problem) => problemView(problem, folder, goTo)),
    more > 0 && element('p', { class: 'hint' }, `…and ${more} more.`),
  );
  return [card];
}

function problemView({ place, problem, fix }: Problem, folder: string, goTo?: (place: Place) => void): HTMLElement {
  return element(
    'article',
    { class: 'problem' },
    element('p', {}, place && placeView(place, folder, goTo), element('span', { class: 'what' }, ...withCode(problem))),
    place && sourceLine(place),
    fix !== '' && element('p', { class: 'fix' }, ...withCode(fix)),
  );
}

function placeView(place: Place, folder: string, goTo?: (place: Place) => void): HTMLElement {
  const text = `${shortPath(place.file, folder)}:${place.line}:${place.column}`;
  return goTo ? button(text, () => goTo(place), { class: 'place' }) : element('span', { class: 'place' }, text);
}

export function shortPath(file: string, folder: string): string {
  const [path, start] = [file, folder].map((each) => each.replaceAll('\\', '/'));
  return path.startsWith(start) ? path.slice(start.length) : file;
}

function sourceLine({ lineText, column, length }: Place): HTMLElement {
  const start = column - 1;
  const marked = element('mark', {}, lineText.slice(start, start + length) || ' ');
  return element('pre', {}, lineText.slice(0, start).trimStart(), marked, lineText.slice(start + length));
}

/** Messages put code between backticks. */
export function withCode(text: string): (string | HTMLElement)[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 0 ? part : element('code', {}, part)));
}
