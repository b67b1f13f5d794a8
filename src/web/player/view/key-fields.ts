// Lets a player give each button a key of their own, which works beside the standard ones.
import type { Button } from '../../../kit/input.ts';
import { KEYS } from '../../../runtime/keys.ts';
import { button, element, field, hint } from '../../dom.ts';
import { changeSettings, type OwnKeys, settings } from '../../settings.ts';
import type { PlayerWords } from '../words.ts';

const KEY_CAPS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
};
/** They move the focus, or make the browser's own shortcuts. */
const RESERVED_KEYS = ['Tab', 'Shift', 'Control', 'Alt', 'AltGraph', 'Meta'];

/** What is printed on a button's first key. */
export function keyCapOf(name: Button, words: PlayerWords): string {
  const key = settings().keys[name]?.key ?? KEYS[name][0];
  return key === ' ' ? words.space : (KEY_CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key));
}

export function keyFields(words: PlayerWords, onChange: () => void): HTMLElement {
  const boxes = (Object.keys(KEYS) as Button[]).map((name) => ({
    name,
    box: element('input', { readonly: true, size: 9 }),
  }));
  const show = (): void => {
    for (const { name, box } of boxes) box.value = keyCapOf(name, words);
  };
  const change = (keys: OwnKeys): void => {
    changeSettings({ keys });
    show();
    onChange();
  };
  for (const { name, box } of boxes) {
    box.addEventListener('keydown', (event) => {
      const { code, key } = event;
      if (!code || RESERVED_KEYS.includes(key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (event.repeat) return;
      const others = Object.entries(settings().keys).filter(([, own]) => own.code !== code);
      change({ ...Object.fromEntries(others), [name]: { code, key } });
      box.dispatchEvent(new Event('change', { bubbles: true }));
    });
  }
  show();
  return element(
    'details',
    { class: 'for-keys' },
    element('summary', {}, words.keys),
    hint(words.keysHint),
    ...boxes.map(({ name, box }) => field(words[name], box)),
    button(words.standardKeys, () => change({})),
  );
}
