// The guide's card over the code of a game that was begun with it.
import { withCode } from '../../dev/problems.ts';
import { button, element, setText } from '../../dom.ts';
import { addressOf } from '../address.ts';
import type { Desk } from '../desk.ts';
import { FOLDER, MAIN_FILE } from '../project/project.ts';
import { type Addition, gameAfter, hasAddition, lineAbove, STEPS, withAdditions } from './steps.ts';

/** Goes on with the guided game that is under way, or begins one. */
export function guideButton({ visit, project }: Desk): HTMLElement {
  const open = (): void => {
    const begun = visit.shelf.list().find(({ project }) => project?.guideStep !== undefined && !project.isDeleted);
    visit.go(begun ? addressOf('project', { id: begun.id }) : addressOf('guide'));
  };
  const isNewcomer = project.state.guideStep === undefined && visit.shelf.list().length === 0;
  const made = button(visit.words.guide, open, { class: isNewcomer && 'inviting' });
  const hideWhileGuided = (): void => {
    made.hidden = project.state.guideStep !== undefined;
  };
  project.listen(hideWhileGuided);
  hideWhileGuided();
  return made;
}

export class Guide {
  readonly element: HTMLElement;
  private readonly heading = element('h2');
  private readonly body = element('div', { class: 'lesson', tabindex: 0, 'aria-live': 'polite' });
  private readonly back: HTMLButtonElement;
  private readonly next: HTMLButtonElement;
  private readonly doIt: HTMLButtonElement;
  private shownStep: number | undefined;

  constructor(private readonly desk: Desk) {
    const { words } = desk.visit;
    this.back = button(words.back, () => this.turnTo(this.step - 1));
    this.next = button(words.next, () => this.turnTo(this.step + 1), { class: 'primary' });
    this.doIt = button(words.doItForMe, () => this.addLines());
    const buttons = element('div', { class: 'choices' }, this.doIt, this.back, this.next);
    const top = element('div', { class: 'top' }, this.heading, buttons);
    this.element = element('section', { class: 'card guide', 'aria-label': words.guide }, top, this.body);
    // The second half of a double click would skip a step unread.
    buttons.addEventListener('click', (event) => event.detail === 2 && event.stopPropagation(), true);
    desk.project.listen(() => this.show());
    this.show();
  }

  private get step(): number {
    return Math.min(this.desk.project.state.guideStep ?? 0, STEPS.length - 1);
  }

  private get text(): string {
    return this.desk.project.files[MAIN_FILE];
  }

  private turnTo(step: number): void {
    this.desk.project.change({ guideStep: step < STEPS.length ? step : undefined });
    if (this.element.hidden) this.desk.editor.view.focus();
    else if (this.back.disabled) this.next.focus();
  }

  /** Earlier steps that were skipped are added too. */
  private addLines(): void {
    const { editor, visit } = this.desk;
    const own = withAdditions(this.text, STEPS[this.step].additions);
    const all = STEPS.slice(0, this.step + 1).flatMap(({ additions }) => additions);
    const text = own ?? withAdditions(this.text, all);
    if (text === undefined && !confirm(visit.words.replaceWithGuide)) return;
    editor.open(MAIN_FILE);
    editor.replaceText(text ?? gameAfter(this.step));
    this.next.focus();
  }

  private goUnder(addition: Addition): void {
    const line = lineAbove(this.text, addition);
    if (line)
      this.desk.editor.goTo({
        file: FOLDER + MAIN_FILE,
        line,
        column: Number.POSITIVE_INFINITY,
        length: 0,
        lineText: '',
      });
  }

  private show(): void {
    const { step, body } = this;
    const { words, language } = this.desk.visit;
    const { title, text, additions } = STEPS[step];
    this.element.hidden = this.desk.project.state.guideStep === undefined;
    if (step !== this.shownStep) {
      setText(this.heading, `${step + 1}/${STEPS.length} ${title[language]}`);
      setText(this.next, step === STEPS.length - 1 ? words.finish : words.next);
      body.replaceChildren(
        element('p', {}, ...withCode(text[language])),
        ...additions.map((each) => this.viewOf(each)),
      );
      body.scrollTop = 0;
    }
    this.shownStep = step;
    const done = additions.map((addition) => hasAddition(this.text, addition));
    for (const [index, view] of [...body.querySelectorAll('figure')].entries()) {
      const line = lineAbove(this.text, additions[index]);
      const way = view.querySelector('button') as HTMLButtonElement;
      view.classList.toggle('done', done[index]);
      setText(way, words.under(line));
      way.disabled = !line;
    }
    this.back.disabled = step === 0;
    this.doIt.hidden = done.every(Boolean);
  }

  private viewOf(addition: Addition): HTMLElement {
    const { under, lines } = addition;
    const indent = /^ */.exec(lines)?.[0] ?? '';
    const caption = element(
      'figcaption',
      {},
      button('', () => this.goUnder(addition), { class: 'to-line' }),
      ' ',
      element('code', {}, under),
    );
    return element('figure', {}, caption, element('pre', {}, lines.replace(new RegExp(`^${indent}`, 'gm'), '')));
  }
}
