import type { Button } from '../../../kit/input.ts';
import { CENTRE, type Vector } from './controller.ts';

/** By their index in the standard gamepad layout. */
const BUTTONS: readonly (readonly [index: number, button: Button])[] = [
  [0, 'a'],
  [1, 'b'],
  [8, 'end'],
  [9, 'pause'],
  [12, 'up'],
  [13, 'down'],
  [14, 'left'],
  [15, 'right'],
];

/** Gamepads have no events for their buttons, so call this on every frame. All of them steer the same game. */
export function readGamepads(): { buttons: Button[]; stick: Vector } {
  const gamepads = connectedGamepads();
  const pressed = BUTTONS.filter(([index]) => gamepads.some((gamepad) => gamepad.buttons[index]?.pressed));
  const sticks = gamepads.map(({ axes: [x = 0, y = 0] }) => ({ x, y }));
  const furthest = sticks.reduce((a, b) => (Math.hypot(b.x, b.y) > Math.hypot(a.x, a.y) ? b : a), CENTRE);
  return { buttons: pressed.map(([, button]) => button), stick: furthest };
}

function connectedGamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    // Plain HTTP pages and frames on other sites may have no right to gamepads.
    return [];
  }
}
