// The inputs that send no events, and are read on every frame: gamepads and the tilt sensor.
import type { Controller } from './controller.ts';
import { readGamepads } from './gamepad.ts';
import { phoneTilt } from './phone-tilt.ts';

/** Under these, neither gives a direction. */
const RESTING_STICK = 0.4;
const RESTING_TILT = 150;

export class Devices {
  /** The press or the tilt that opened this page may still be held, and must not start the game as well. */
  private hasRested = false;

  constructor(private readonly controller: Controller) {}

  poll(isInPlay: boolean): void {
    const { buttons, stick } = readGamepads();
    const tilt = phoneTilt.read();
    const isLevel = Math.hypot(stick.x, stick.y) < RESTING_STICK && Math.hypot(tilt.x, tilt.y) < RESTING_TILT;
    this.hasRested ||= isInPlay || (isLevel && buttons.length === 0);
    if (!this.hasRested) return;
    this.controller.hold('gamepad', buttons);
    this.controller.lean('gamepad stick', stick);
    this.controller.sensor = tilt;
  }
}
