import type { GameDefinition } from '../../../kit/game.ts';
import type { Button } from '../../../kit/input.ts';
import { element, setText } from '../../dom.ts';
import { settings } from '../../settings.ts';
import type { Controller } from '../input/controller.ts';
import { wireButton, wirePad, wireScreen, wireStick } from '../input/touch.ts';
import type { PlayerWords } from '../words.ts';
import { Display } from './display.ts';

/** The case, with its screen and its buttons. */
export class Handheld {
  readonly element: HTMLElement;
  readonly display: Display;
  private readonly screen: HTMLElement;
  private readonly badge = element('span', { class: 'badge' });
  private readonly keys = new Map<Button, HTMLElement>();

  constructor(
    private readonly words: PlayerWords,
    private readonly controller: Controller,
    signal: AbortSignal,
  ) {
    this.display = new Display(signal);
    // The role makes a screen reader pass the arrow keys on to the game.
    this.screen = element('div', { class: 'screen', role: 'application', tabindex: 0 }, this.display.element);
    wireScreen(this.screen, controller, () => this.element.dataset.steering === 'stick');
    const brand = element('span', { class: 'brand', 'aria-hidden': 'true' }, 'oledcade');
    this.element = element(
      'div',
      { class: 'handheld' },
      element('div', { class: 'bezel' }, this.screen, element('div', { class: 'strip' }, brand, this.badge)),
      this.makeSteering(),
      element('div', { class: 'actions' }, this.makeButton('b'), this.makeButton('a')),
      this.makeButton('end'),
      this.makeButton('pause'),
    );
    // Keys go on reaching the game after a click on the case.
    this.element.addEventListener('mousedown', (event) => {
      event.preventDefault();
      this.focus();
    });
  }

  focus(): void {
    this.screen.focus({ preventScroll: true, focusVisible: false });
  }

  showGame(definition: Pick<GameDefinition, 'kind' | 'prefersTilt'>, title: string): void {
    this.element.dataset.kind = definition.kind;
    this.element.dataset.steering = definition.prefersTilt && !settings().padOnly ? 'stick' : 'pad';
    this.screen.setAttribute('aria-label', `${this.words.screen}: ${title}`);
  }

  showHeld(buttons: ReadonlySet<Button>): void {
    for (const [button, key] of this.keys) key.classList.toggle('down', buttons.has(button));
  }

  showBadge(text: string): void {
    setText(this.badge, text);
  }

  private makeSteering(): HTMLElement {
    const arms = (['up', 'left', 'right', 'down'] as const).map((direction) => this.makeKey(direction, ''));
    const pad = element('div', { class: 'pad' }, ...arms);
    const stick = element('div', { class: 'stick', role: 'img', 'aria-label': this.words.stick });
    wirePad(pad, this.controller);
    wireStick(stick, this.controller);
    return element('div', { class: 'steering' }, pad, stick);
  }

  private makeButton(button: Button): HTMLElement {
    const key = this.makeKey(button, this.words[button]);
    wireButton(key, button, this.controller);
    return key;
  }

  /** Keys are no stops for Tab, since a keyboard has its own. */
  private makeKey(button: Button, text: string): HTMLElement {
    const attributes = { type: 'button', class: 'key', 'data-button': button, tabindex: -1 };
    const key = element('button', { ...attributes, 'aria-label': this.words[button] }, text);
    // Assistive technology clicks without any pointer going down.
    key.addEventListener('click', (event) => {
      if (event.detail === 0 && !event.pointerType) this.controller.tap(button);
    });
    this.keys.set(button, key);
    return key;
  }
}
