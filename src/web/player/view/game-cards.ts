// The cards that tell of the open game: how to play it, and its options.
import type { GameDefinition } from '../../../kit/game.ts';
import type { Button } from '../../../kit/input.ts';
import type { Option, OptionValue } from '../../../kit/options.ts';
import { inLanguage, type Language } from '../../../kit/words.ts';
import type { ChosenOptions } from '../../../runtime/options.ts';
import { card, element, field, hint, selectField, switchField } from '../../dom.ts';
import { PLAYER_WORDS } from '../words.ts';
import { keyCapOf } from './key-fields.ts';

export function controlsCard(definition: GameDefinition, language: Language, canPause: boolean): HTMLElement {
  const words = PLAYER_WORDS[language];
  const hints = (definition.controls ?? []).filter((line) => line.when !== 'tapped');
  const tellsOfPause = hints.some((line) => line.buttons.includes('pause'));
  if (canPause && !tellsOfPause) hints.push({ buttons: ['pause'], does: words.pause });
  const rows = hints.flatMap(({ buttons, does }) => [
    element('dt', {}, ...buttons.map((button) => keyCap(button, language))),
    element('dd', {}, inLanguage(does, language)),
  ]);
  return card(
    inLanguage(definition.title, language),
    definition.summary !== undefined && element('p', {}, inLanguage(definition.summary, language)),
    element('dl', { 'aria-label': words.controls }, ...rows),
    hint(definition.prefersTilt ? words.tiltHint : words.swipeHint, 'for-touch'),
  );
}

/** Names a button twice, and the style sheet shows the keyboard's name or the handheld's. */
function keyCap(button: Button, language: Language): HTMLElement {
  const words = PLAYER_WORDS[language];
  const onKeyboard = keyCapOf(button, words);
  if (/[↑↓←→]/.test(onKeyboard)) return element('kbd', { role: 'img', 'aria-label': words[button] }, onKeyboard);
  return element(
    'kbd',
    {},
    element('span', { class: 'for-keys' }, onKeyboard),
    element('span', { class: 'for-touch' }, words[button]),
  );
}

/** `onChange` gets one option's new value, which may be a text that the game will refuse. */
export function optionsCard(
  definition: GameDefinition,
  language: Language,
  onChange: (change: ChosenOptions) => void,
): HTMLElement | undefined {
  const words = PLAYER_WORDS[language];
  const fields = Object.entries(definition.options ?? {})
    .filter(([, option]) => offersChoice(option))
    .map(([name, option]) => {
      const made = optionField(option, language, (value) => onChange({ [name]: value }));
      made.lastElementChild?.setAttribute('name', name);
      return made;
    });
  return fields.length > 0 ? card(words.options, ...fields, hint(words.optionsHint)) : undefined;
}

/** Sets the fields in place, since making them anew would take the focus from one. */
export function showOptions(cards: HTMLElement, values: ChosenOptions): void {
  for (const control of cards.querySelectorAll<HTMLInputElement>('[name]')) {
    const value = values[control.name];
    if (typeof value === 'boolean') control.checked = value;
    else control.value = String(value);
  }
}

/** The first level of a pack of one is no choice. */
function offersChoice(option: Option): boolean {
  return !('min' in option) || option.min < option.max;
}

function optionField(option: Option, language: Language, onChange: (value: OptionValue) => void): HTMLElement {
  const label = inLanguage(option.label, language);
  if ('choices' in option) {
    const choices = Object.entries(option.choices).map(([name, words]) => [name, inLanguage(words, language)]);
    return selectField(label, Object.fromEntries(choices), '', onChange);
  }
  if (!('min' in option)) return switchField(label, false, (box) => onChange(box.checked));
  const input = element('input', { type: 'number', required: true, min: option.min, max: option.max });
  input.addEventListener('change', () => onChange(input.validity.valid ? input.valueAsNumber : input.value));
  return field(label, input);
}
