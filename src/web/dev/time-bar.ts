import { TICKS_PER_SECOND } from '../../runtime/tick-clock.ts';
import { button, element, setText, switchField } from '../dom.ts';
import type { InstrumentWords } from './words.ts';
import type { Workbench } from './workbench.ts';

/** Pause, step and rewind. */
export class TimeBar {
  readonly element: HTMLElement;
  private readonly slider = element('input', { type: 'range', min: 0 });
  private readonly count = element('span', { class: 'tick' });
  private readonly pause: HTMLButtonElement;
  private readonly step: HTMLButtonElement;
  /** By `KeyboardEvent.code`, so that they are the same keys in every layout. */
  private readonly shortcuts = new Map<string, () => void>();

  constructor(
    private readonly bench: Workbench,
    private readonly words: InstrumentWords,
  ) {
    this.slider.ariaLabel = words.slider;
    this.pause = this.control(words.freeze, 'F', 'KeyF', () => bench.togglePause());
    this.step = this.control(words.step, '.', 'Period', () => bench.step());
    const keepPlace = switchField(words.keepPlace, bench.keepsPlace, (box) => {
      bench.keepsPlace = box.checked;
    });
    const buttons = element(
      'div',
      { class: 'time-buttons' },
      this.pause,
      this.control(words.backSecond, 'M', 'KeyM', () => bench.seek(bench.tick - TICKS_PER_SECOND)),
      this.control(words.back, ',', 'Comma', () => bench.seek(bench.tick - 1)),
      this.step,
      this.control(words.restart, 'R', 'KeyR', () => bench.restart()),
      keepPlace,
    );
    const line = element('div', { class: 'time-line' }, this.slider, this.count);
    this.element = element('section', { class: 'card time', 'aria-label': words.time }, buttons, line);
    this.slider.addEventListener('pointerdown', () => bench.player?.pause());
    this.slider.addEventListener('input', () => bench.seek(this.slider.valueAsNumber));
    // After a click the keys go back to the game. Keyboard users, whose clicks have no count, keep their place.
    this.element.addEventListener('click', ({ detail }) => detail > 0 && setTimeout(() => bench.player?.focus()));
    addEventListener('keydown', (event) => this.onKey(event));
  }

  refresh(): void {
    const { player, fault, tick, lastTick } = this.bench;
    this.element.hidden = !player;
    setText(this.pause.childNodes[0], player?.isPaused ? this.words.run : this.words.freeze);
    this.pause.disabled = this.step.disabled = fault !== undefined;
    this.slider.max = String(lastTick);
    this.slider.value = String(tick);
    setText(this.count, this.words.tick(tick, lastTick));
  }

  private control(label: string, key: string, code: string, act: () => void): HTMLButtonElement {
    const actAndShow = (): void => {
      act();
      this.refresh();
    };
    const made = button(label, actAndShow, { 'aria-keyshortcuts': key });
    made.append(element('kbd', { 'aria-hidden': 'true' }, key));
    this.shortcuts.set(code, actAndShow);
    return made;
  }

  private onKey({ code, ctrlKey, metaKey, altKey, target }: KeyboardEvent): void {
    const isTyping = target instanceof Element && target.closest('select, input[type=number]') !== null;
    if (!ctrlKey && !metaKey && !altKey && !isTyping) this.shortcuts.get(code)?.();
  }
}
