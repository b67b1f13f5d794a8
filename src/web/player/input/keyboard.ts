import { buttonOfKey, isCharacterKey } from '../../../runtime/keys.ts';
import type { Controller } from './controller.ts';

/** Gives the page's keys to the game, but for those that the focused control or the browser has a use for. */
export function listenToKeys(controller: Controller, waitsForAnyKey: () => boolean, signal: AbortSignal): void {
  // A key goes by its place, because Shift or the layout can change its name before it comes up.
  const sourceOf = (event: KeyboardEvent): string => `key ${event.code}`;
  const onKeyDown = (event: KeyboardEvent): void => {
    const key = event.key ?? '';
    const button = buttonOfKey(key) ?? (isCharacterKey(key) && waitsForAnyKey() ? 'a' : undefined);
    if (!button || belongsElsewhere(event)) return;
    event.preventDefault();
    if (!event.repeat) controller.hold(sourceOf(event), [button]);
  };
  const onKeyUp = (event: KeyboardEvent): void => {
    // macOS reports no release of other keys while Command is down.
    if (event.key === 'Meta') controller.releaseAll();
    else controller.hold(sourceOf(event), []);
  };
  addEventListener('keydown', onKeyDown, { signal });
  addEventListener('keyup', onKeyUp, { signal });
  addEventListener('blur', () => controller.releaseAll(), { signal });
}

function belongsElsewhere(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (!(event.target instanceof Element)) return false;
  if (event.target.closest('input:not([type=checkbox]), select, textarea, [contenteditable]')) return true;
  const activates = event.key === ' ' || event.key === 'Enter';
  return activates && event.target.closest('a, button, summary, input') !== null;
}
