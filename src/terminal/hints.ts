import type { ControlHint, GameDefinition } from '../kit/game.ts';
import type { Button } from '../kit/input.ts';
import { inLanguage, type Language, type Words } from '../kit/words.ts';
import { KEYS } from '../runtime/keys.ts';

const KEY_LABELS: Readonly<Record<string, Words>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  ' ': { en: 'Space', ru: 'Пробел' },
  Escape: 'Esc',
};

export const PAUSE: ControlHint = { buttons: ['pause'], does: { en: 'pause', ru: 'пауза' } };
const QUIT: Words = { en: 'Q quit', ru: 'Q выход' };

export function hint(buttons: readonly Button[], does: Words, language: Language): string {
  const labels = buttons.map((button) => {
    const [key] = KEYS[button];
    return inLanguage(KEY_LABELS[key] ?? key.toUpperCase(), language);
  });
  const keys = labels.join(labels.every((label) => /[←-↓]/.test(label)) ? '' : '/');
  return `${keys} ${inLanguage(does, language).replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase())}`;
}

export function quitHint(language: Language): string {
  return inLanguage(QUIT, language);
}

/** A game's controls as they work in this terminal. */
export function gameHints(definition: GameDefinition, language: Language, keysReportRelease: boolean): string[] {
  const hidden = keysReportRelease ? 'tapped' : 'held';
  const controls = (definition.controls ?? []).filter(({ when }) => when !== hidden);
  return controls.map(({ buttons, does }) => hint(buttons, does, language));
}
