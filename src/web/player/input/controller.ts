import type { Button, Direction } from '../../../kit/input.ts';
import { ButtonQueue } from '../../../runtime/button-queue.ts';
import { type InputFrame, toTilt } from '../../../runtime/input-frame.ts';

/** Towards the right and towards the bottom. */
export interface Vector {
  readonly x: number;
  readonly y: number;
}

export const CENTRE: Vector = { x: 0, y: 0 };

const STICK_DEAD_ZONE = 0.2;
const STICK_TO_PRESS = 0.6;
const STICK_TO_RELEASE = 0.4;
const GENTLEST_TILT = 30;
const STEEPEST_TILT = 330;

export interface ControllerHost {
  /** Whether sticks should give tilt now. Otherwise they give directions. */
  wantsTilt(): boolean;
  /** Whether holding A means more than tapping it now, so that a finger that rests on the screen should hold it. */
  wantsHeldA(): boolean;
  /** Sees each press. Returning false keeps it from the game. */
  onPress(button: Button): boolean;
  /** Sees the buttons that are down whenever they change. */
  onHeld(buttons: ReadonlySet<Button>): void;
}

/** Gathers keys, fingers, gamepads and the tilt sensor into the input of each tick. */
export class Controller {
  /** The device's own tilt, in hundredths of m/s². */
  sensor = CENTRE;
  private readonly queue = new ButtonQueue();
  private readonly held = new Map<string, readonly Button[]>();
  private readonly sticks = new Map<string, { position: Vector; direction: Direction | undefined }>();

  constructor(readonly host: ControllerHost) {}

  /** Says which buttons a source, such as one key or one finger, holds now. */
  hold(source: string, buttons: readonly Button[]): void {
    const before = this.held.get(source) ?? [];
    if (before.join() === buttons.join()) return;
    if (buttons.length > 0) this.held.set(source, buttons);
    else this.held.delete(source);
    const down = new Set([...this.held.values()].flat());
    for (const button of before) if (!down.has(button)) this.queue.release(button);
    for (const button of buttons) if (!before.includes(button) && this.host.onPress(button)) this.queue.press(button);
    this.host.onHeld(down);
  }

  tap(button: Button): void {
    this.hold('tap', [button]);
    this.hold('tap', []);
  }

  /** Says where a stick is, from -1 to 1 each way. */
  lean(source: string, position: Vector): void {
    const before = this.sticks.get(source)?.direction;
    const reach = Math.max(Math.abs(position.x), Math.abs(position.y));
    const direction = reach >= (before ? STICK_TO_RELEASE : STICK_TO_PRESS) ? directionOf(position) : undefined;
    this.sticks.set(source, { position, direction });
    // Only a new direction is a press, so a stick that is still leaning when a level ends skips no card.
    if (direction !== before) this.hold(source, direction && !this.host.wantsTilt() ? [direction] : []);
  }

  /** Lets go of everything, for when releases will not arrive. */
  releaseAll(): void {
    this.held.clear();
    this.sticks.clear();
    this.queue.clear();
    this.host.onHeld(new Set());
  }

  /** Forgets presses that no tick has seen. */
  dropPresses(): void {
    this.queue.clear();
  }

  next(): InputFrame {
    let { x, y } = this.sensor;
    if (this.host.wantsTilt()) {
      for (const [source, { position }] of this.sticks) {
        this.hold(source, []);
        x += stickTilt(position.x);
        y += stickTilt(position.y);
      }
    }
    return { ...this.queue.next(), tiltX: toTilt(x), tiltY: toTilt(y) };
  }
}

/** The direction nearest to a vector. */
export function directionOf({ x, y }: Vector): Direction {
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? 'left' : 'right';
  return y < 0 ? 'up' : 'down';
}

/** Most of a stick's travel is gentle, because narrow gaps need more care than long runs need speed. */
function stickTilt(position: number): number {
  const travel = (Math.min(Math.abs(position), 1) - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE);
  if (travel <= 0) return 0;
  return Math.sign(position) * Math.round(GENTLEST_TILT + travel ** 2 * (STEEPEST_TILT - GENTLEST_TILT));
}
