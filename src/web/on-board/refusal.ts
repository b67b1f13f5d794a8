// Why there is no firmware, and what to do about it.
import { element } from '../dom.ts';
import { BOARDS } from './choice.ts';
import type { Order, Refusal } from './protocol.ts';
import type { BoardWords } from './words.ts';

const MOST_PROBLEMS = 3;
const MOST_PARTS = 5;

export function explain(refusal: Refusal, order: Order, words: BoardWords): HTMLElement[] {
  return linesOf(refusal, order, words).map((line) => element('p', {}, line));
}

function linesOf(refusal: Refusal, { board, content }: Order, words: BoardWords): string[] {
  const { name } = BOARDS[board];
  const isSeveral = 'games' in content && content.games.length > 1;
  switch (refusal.kind) {
    case 'textGame':
      return [words.textGame];
    case 'unsuited':
      return [`${refusal.reason} ${board === 'arduboy' ? words.otherBoard : words.otherDisplay}`];
    case 'tooManyLevels':
      return [words.tooManyLevels(name, refusal.levels, refusal.fitting), ...(isSeveral ? [words.orCutGames] : [])];
    case 'tooLarge': {
      const { memory, needed, limit, parts } = refusal;
      const figures = words.tooLarge(name, words[memory], words.bytes(needed), words.bytes(limit));
      if ('games' in content) return [`${figures} ${isSeveral ? words.cutGames : words.otherBoard}`];
      const biggest = parts.slice(0, MOST_PARTS).map((part) => `${part.name} (${words.bytes(part.bytes)})`);
      return [`${figures} ${words.cut[memory]}`, `${words.biggest} ${biggest.join(', ')}.`];
    }
    case 'refused': {
      const shown = refusal.problems.slice(0, MOST_PROBLEMS).map(({ problem, fix, place }) => {
        const where = place ? `${place.file.replace(/.*\//, '')}:${place.line}: ` : '';
        return `${where}${problem} ${fix}`;
      });
      const rest = refusal.problems.length - shown.length;
      return [words.refused, ...shown, ...(rest > 0 ? [words.andMore(rest)] : [])];
    }
  }
}
