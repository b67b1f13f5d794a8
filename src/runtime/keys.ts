import type { Button } from '../kit/input.ts';

/** The keys of each button, named as a browser's `KeyboardEvent.key` names them. Hosts show the first. */
export const KEYS: Readonly<Record<Button, readonly string[]>> = {
  up: ['ArrowUp'],
  down: ['ArrowDown'],
  left: ['ArrowLeft'],
  right: ['ArrowRight'],
  a: [' ', 'Enter', 'z', 's', 'k'],
  b: ['x'],
  pause: ['p'],
  end: ['Escape'],
};

const RUSSIAN_KEYS = 'йцукенгшщзфывапролдячсмить';
const LATIN_KEYS = 'qwertyuiopasdfghjklzxcvbnm';

/** A letter key as its lower-case Latin letter, in either case and on a Russian layout. Other keys keep their name. */
export function plainKey(key: string): string {
  if (key.length !== 1) return key;
  const letter = key.toLowerCase();
  return LATIN_KEYS[RUSSIAN_KEYS.indexOf(letter)] ?? letter;
}

export function buttonOfKey(key: string): Button | undefined {
  const plain = plainKey(key);
  return (Object.keys(KEYS) as Button[]).find((button) => KEYS[button].includes(plain));
}

/** Whether a key answers "press any key". Shift, Tab and their like do not. */
export function isCharacterKey(key: string): boolean {
  return /^[\p{L}\p{N}\p{P}\p{S}]$/u.test(key);
}
