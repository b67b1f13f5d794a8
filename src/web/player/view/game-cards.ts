// The cards that tell of the open game: how to play it, and its options.
import type { GameDefinition } from '../../../kit/game.ts';
import type { Button } from '../../../kit/input.ts';
import type { Option, OptionValue } from '../../../kit/options.ts';
import { inLanguage, type Language } from '../../../kit/words.ts';
import { KEYS } from '../../../runtime/keys.ts';
import type { ChosenOptions } from '../../../runtime/options.ts';
import { card, element, field, hint, selectField, switchField } from '../../dom.ts';
import { PLAYER_WORDS } from '../words.ts';

const KEY_CAPS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
};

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
  const [key] = KEYS[button];
  const onKeyboard = key === ' ' ? words.space : (KEY_CAPS[key] ?? key.toUpperCase());
  if (key.startsWith('Arrow')) return element('kbd', { role: 'img', 'aria-label': words[button] }, onKeyboard);
  return element(
    'kbd',
    {},
    element('span', { class: 'for-keys' }, onKeyboard),
    element('span', { class: 'for-touch' }, words[button]),
  );
}

export function optionsCard(
  definition: GameDefinition,
  values: ChosenOptions,
  language: Language,
  onChange: (options: ChosenOptions) => void,
): HTMLElement | undefined {
  const words = PLAYER_WORDS[language];
  const chosen = { ...values };
  const fields = Object.entries(definition.options ?? {})
    .filter(([, option]) => offersChoice(option))
    .map(([name, option]) =>
      optionField(option, values[name], language, (value) => {
        chosen[name] = value;
        onChange({ ...chosen });
      }),
    );
  return fields.length > 0 ? card(words.options, ...fields, hint(words.optionsHint)) : undefined;
}

/** The first level of a pack of one is no choice. */
function offersChoice(option: Option): boolean {
  return !('min' in option) || option.min < option.max;
}

function optionField(
  option: Option,
  value: OptionValue,
  language: Language,
  onChange: (value: OptionValue) => void,
): HTMLElement {
  const label = inLanguage(option.label, language);
  if ('choices' in option) {
    const choices = Object.entries(option.choices).map(([name, words]) => [name, inLanguage(words, language)]);
    return selectField(label, Object.fromEntries(choices), String(value), onChange);
  }
  if (!('min' in option)) return switchField(label, value === true, (box) => onChange(box.checked));
  const input = element('input', { type: 'number', required: true, min: option.min, max: option.max, value });
  input.addEventListener('change', () => {
    if (input.reportValidity()) onChange(input.valueAsNumber);
  });
  return field(label, input);
}
