// What is wrong with the game, under its code. Each place leads to its line.
import { problemsCard } from '../../dev/problems.ts';
import type { Place, Problem } from '../../dev/protocol.ts';
import { button, element, setText } from '../../dom.ts';
import type { Mark } from '../code/code-editor.ts';
import { FOLDER } from '../project/project.ts';
import type { Runner, RunState } from '../runner.ts';
import type { StudioWords } from '../words.ts';

export class ProblemList {
  readonly element: HTMLElement;
  private readonly status = element('p', { class: 'status', role: 'status' });
  private readonly first = element('span', { class: 'hint first', 'aria-hidden': 'true' });
  private readonly cards = element('div', { class: 'problems' });
  private readonly runAnyway: HTMLElement;
  private shown = '';

  constructor(
    private readonly words: StudioWords,
    runner: Runner,
    private readonly goTo?: (place: Place) => void,
  ) {
    this.runAnyway = button(words.runAnyway, () => runner.runAnyway(), { hidden: true });
    const keys = goTo && element('span', { class: 'hint for-keyboard' }, words.keys);
    const line = element('div', { class: 'status-line' }, this.status, this.first, this.runAnyway, keys);
    this.element = element('section', { class: 'findings', 'aria-label': words.problems }, line, this.cards);
  }

  show(state: RunState): void {
    const { words } = this;
    const groups = groupsOf(state, words).filter(([, problems]) => problems.length > 0);
    const count = groups.reduce((sum, [, problems]) => sum + problems.length, 0);
    const mood = state.isBusy ? 'busy' : count > 0 ? 'bad' : 'good';
    this.element.dataset.mood = this.status.dataset.mood = mood;
    setText(this.status, { busy: words.checking, bad: words.problemCount(count), good: words.noProblems }[mood]);
    setText(this.first, (this.goTo && groups[0]?.[1][0].problem) || '');
    this.runAnyway.hidden = !state.isHeld;
    const summary = JSON.stringify(groups);
    if (summary === this.shown) return;
    this.shown = summary;
    this.cards.replaceChildren(
      ...groups.flatMap(([heading, found]) => problemsCard(heading, found, FOLDER, this.goTo)),
    );
  }
}

function groupsOf({ blocking, stop, board, hasGame }: RunState, words: StudioWords): [string, readonly Problem[]][] {
  return [
    [hasGame ? words.stillLastGame : words.notRunning, blocking],
    [words.stoppedAt(stop?.tick), stop && blocking.length === 0 ? [stop.problem] : []],
    [words.notOnBoard, board && blocking.length === 0 ? board.problems : []],
  ];
}

export function marksOf({ files, blocking, stop, board }: RunState): Mark[] {
  const errors = blocking.length > 0 || !stop ? blocking : [stop.problem];
  const warnings = board?.files === files ? board.problems : [];
  return [
    ...errors.map((problem): Mark => ({ ...problem, severity: 'error' })),
    ...warnings.map((problem): Mark => ({ ...problem, severity: 'warning' })),
  ];
}
