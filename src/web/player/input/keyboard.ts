import type { Button } from '../../../kit/input.ts';
import { buttonOfKey, isCharacterKey, KEYS } from '../../../runtime/keys.ts';
import type { Session } from '../../../runtime/session.ts';
import { settings } from '../../settings.ts';
import type { Controller } from './controller.ts';

/** By place, so they are ZQSD on a French keyboard. */
const WASD: Readonly<Record<string, Button>> = { KeyW: 'up', KeyA: 'left', KeyS: 'down', KeyD: 'right' };

/**
 * Gives the keys of the page, or of a part of it, to the game, but for those that the focused control or the browser has
 * a use for. A virtual board has no session.
 */
export function listenToKeys(
  controller: Controller,
  sessionNow: () => Session | undefined,
  signal: AbortSignal,
  within: GlobalEventHandlers = window,
): void {
  // A key goes by its place, because Shift or the layout can change its name before it comes up.
  const sourceOf = (event: KeyboardEvent): string => `key ${event.code}`;
  const onKeyDown = (event: KeyboardEvent): void => {
    const button = buttonOf(event, sessionNow());
    if (!button || belongsElsewhere(event)) return;
    event.preventDefault();
    if (!event.repeat) controller.hold(sourceOf(event), [button]);
  };
  const onKeyUp = (event: KeyboardEvent): void => {
    // macOS reports no release of other keys while Command is down.
    if (event.key === 'Meta') controller.releaseAll();
    else controller.hold(sourceOf(event), []);
  };
  within.addEventListener('keydown', onKeyDown, { signal });
  within.addEventListener('keyup', onKeyUp, { signal });
  addEventListener('blur', () => controller.releaseAll(), { signal });
}

function buttonOf({ code, key = '' }: KeyboardEvent, session: Session | undefined): Button | undefined {
  const { keys } = settings();
  const own = (Object.keys(KEYS) as Button[]).find((button) => keys[button]?.code === code);
  if (own) return own;
  const named = buttonOfKey(key);
  if (isCharacterKey(key) && session?.waitsForAnyKey) return named ?? 'a';
  // A text game's own screens name a terminal's keys, where S is A.
  const namesItsKeys = session?.definition.kind === 'text' && !session.context.inPlay;
  return namesItsKeys ? (named ?? WASD[code]) : (WASD[code] ?? named);
}

function belongsElsewhere(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (!(event.target instanceof Element)) return false;
  if (event.target.closest('input:not([type=checkbox]), select, textarea, [contenteditable]')) return true;
  const activates = event.key === ' ' || event.key === 'Enter';
  return activates && event.target.closest('a, button, summary, input') !== null;
}
