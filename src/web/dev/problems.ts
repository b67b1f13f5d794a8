import { element } from '../dom.ts';
import type { Place, Problem } from './protocol.ts';

const MOST_SHOWN = 20;

/** A card of problems under a heading. All that it quotes stays text. */
export function problemsCard(heading: string, problems: readonly Problem[], folder: string): HTMLElement[] {
  if (problems.length === 0) return [];
  const more = problems.length - MOST_SHOWN;
  const card = element(
    'section',
    { class: 'card' },
    element('h2', {}, heading),
    ...problems.slice(0, MOST_SHOWN).map((problem) => problemView(problem, folder)),
    more > 0 && element('p', { class: 'hint' }, `…and ${more} more.`),
  );
  return [card];
}

function problemView({ place, problem, fix }: Problem, folder: string): HTMLElement {
  return element(
    'article',
    { class: 'problem' },
    element(
      'p',
      {},
      place && element('span', { class: 'place' }, `${shortPath(place.file, folder)}:${place.line}:${place.column}`),
      element('span', { class: 'what' }, ...withCode(problem)),
    ),
    place && sourceLine(place),
    fix !== '' && element('p', { class: 'fix' }, ...withCode(fix)),
  );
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
function withCode(text: string): (string | HTMLElement)[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 0 ? part : element('code', {}, part)));
}
