// The card with the pack's levels: choose, rename, reorder, duplicate and delete.
import { cleanName, type Level, MAX_NAME_LENGTH } from '../../games/maze/formats/level.ts';
import { button, card, element, field, setText, setUsable } from '../dom.ts';
import type { Editor } from './editor.ts';
import { isWinnable, thumbnail } from './scene.ts';
import type { EditorWords } from './words.ts';
import type { Work } from './work.ts';

const ARROW_STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function levelsCard({ work, words, attempt, notify }: Editor): HTMLElement {
  const list = new LevelList(work, words);
  const name = element('input', { type: 'text', maxlength: MAX_NAME_LENGTH, autocomplete: 'off' });
  name.addEventListener('input', () => work.rename(name.value));
  const mover = (arrow: string, title: string, step: -1 | 1): HTMLElement =>
    button(arrow, () => work.moveBy(step), { 'aria-label': title, title, 'data-repeats': true });
  const [earlier, later] = [mover('←', words.earlier, -1), mover('→', words.later, 1)];
  const deleting = (remove: () => void) => (): void => {
    const before = work.draft;
    remove();
    if (work.draft !== before) notify(words.deleted);
  };
  const actions = [
    earlier,
    later,
    button(words.duplicate, () => attempt(() => work.duplicate())),
    button(
      words.remove,
      deleting(() => work.remove()),
    ),
    button(
      words.removeAll,
      deleting(() => work.removeAll()),
    ),
  ];
  const show = (): void => {
    list.show();
    // The field keeps a space that has just been typed at the end.
    if (cleanName(name.value) !== work.level.name) name.value = work.level.name;
    name.placeholder = `${words.level} ${work.selected + 1}`;
    setUsable(earlier, work.selected > 0);
    setUsable(later, work.selected < work.pack.length - 1);
  };
  work.onChange(show);
  show();
  // The list can scroll to the chosen level only once it is in the page.
  requestAnimationFrame(show);
  const made = card(
    words.levels,
    list.element,
    field(words.name, name),
    element('div', { class: 'buttons' }, ...actions),
  );
  made.classList.add('levels');
  return made;
}

/** A thumbnail is drawn and solved only once it is in sight, so a pack of thousands opens at once. */
class LevelList {
  readonly element: HTMLElement;
  private readonly items: HTMLElement[] = [];
  private readonly shown: Level[] = [];
  private readonly drawn = new WeakSet<Element>();
  private chosen: HTMLElement | undefined;
  private readonly inSight = new Set<Element>();
  private readonly watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) this.inSight[isIntersecting ? 'add' : 'delete'](target);
    this.drawThoseInSight();
  });

  constructor(
    private readonly work: Work,
    private readonly words: EditorWords,
  ) {
    this.element = element('div', { class: 'level-list', role: 'listbox', 'aria-label': words.levels });
    this.element.addEventListener('keydown', (event) => {
      const step = ARROW_STEPS[event.key];
      if (!step || event.altKey) return;
      event.preventDefault();
      work.select(work.selected + step);
      this.items[work.selected].focus();
    });
  }

  show(): void {
    const { items, work } = this;
    for (const item of items.splice(work.pack.length)) {
      this.watcher.unobserve(item);
      this.inSight.delete(item);
      item.remove();
    }
    this.shown.splice(work.pack.length);
    while (items.length < work.pack.length) this.addItem(items.length);
    if (this.chosen) mark(this.chosen, false);
    this.chosen = items[work.selected];
    mark(this.chosen, true);
    this.drawThoseInSight();
    this.revealSelected();
  }

  /** Scrolls the list alone, since the page must stay still under a finger that draws. */
  private revealSelected(): void {
    const list = this.element.getBoundingClientRect();
    const item = this.items[this.work.selected].getBoundingClientRect();
    const overhang = (before: number, after: number): number => Math.min(before, 0) + Math.max(after, 0);
    this.element.scrollBy(
      overhang(item.left - list.left, item.right - list.right),
      overhang(item.top - list.top, item.bottom - list.bottom),
    );
  }

  private addItem(index: number): void {
    const item = button('', () => this.work.select(index), { role: 'option', 'data-repeats': true });
    mark(item, false);
    this.items.push(item);
    this.element.append(item);
    this.watcher.observe(item);
  }

  private drawThoseInSight(): void {
    for (const [index, item] of this.items.entries()) {
      const level = this.work.pack[index];
      const isInSight = this.inSight.has(item);
      if (this.shown[index] === level && (this.drawn.has(item) || !isInSight)) continue;
      this.shown[index] = level;
      if (!isInSight) {
        this.drawn.delete(item);
        setText(item, captionOf(index, level));
        continue;
      }
      this.drawn.add(item);
      const warning = !isWinnable(level) && element('b', { role: 'img', 'aria-label': this.words.unwinnable }, '!');
      item.replaceChildren(thumbnail(level), element('span', {}, captionOf(index, level)), warning || '');
    }
  }
}

function mark(item: HTMLElement, isChosen: boolean): void {
  item.ariaSelected = String(isChosen);
  item.tabIndex = isChosen ? 0 : -1;
}

function captionOf(index: number, { name }: Level): string {
  return `${index + 1} ${name}`.trim();
}
