import { type Clamped, clamped, type Int, type Tilt, type u8, type u16 } from './numbers.ts';

/** One of the four arrow buttons. */
export type Direction = 'up' | 'down' | 'left' | 'right';
/** The eight buttons. Pause stops a game in play by itself, and holding End for a second leaves it. */
export type Button = Direction | 'a' | 'b' | 'pause' | 'end';

/** Each button's bit in a mask, as in replays and on boards. */
export function buttonBit(button: Button): u8 {
  switch (button) {
    case 'up':
      return 1;
    case 'down':
      return 2;
    case 'left':
      return 4;
    case 'right':
      return 8;
    case 'a':
      return 16;
    case 'b':
      return 32;
    case 'pause':
      return 64;
    case 'end':
      return 128;
  }
}

const UP = buttonBit('up');
const DOWN = buttonBit('down');
const LEFT = buttonBit('left');
const RIGHT = buttonBit('right');
const DIRECTIONS = UP | DOWN | LEFT | RIGHT;

const TILT_TO_PRESS = 250;
const TILT_TO_RELEASE = 150;

/** A held direction stands for a tilt that grows from gentle to steep, so keys can be both precise and quick. */
const FIRST_KEY_TILT = 60;
const KEY_TILT_PER_TICK = 6;
const KEY_TILT_TICKS = 45;
type KeyTicks = Int<0, 46>;

/**
 * The player's input during one tick. Buttons and tilt stand in for each other, so a game that reads only one of them
 * still plays on a board that has only the other.
 */
export class Input {
  /** Hundredths of m/s² towards the right. A held left or right button gives 60, growing to 330 in 45 ticks. */
  tiltX: Tilt = 0;
  /** Hundredths of m/s² towards the bottom of the screen. The up and down buttons stand in for it likewise. */
  tiltY: Tilt = 0;
  /** Whether a real button has ever been pressed. Until then, a tilt past 250 holds a direction until it falls below 150. */
  usesButtons = false;
  private down: u8 = 0;
  private justPressed: u8 = 0;
  private justReleased: u8 = 0;
  private ticksAcross: KeyTicks = 0;
  private ticksUpOrDown: KeyTicks = 0;
  /** For each button, the ticks since it went down. They are counted only once a game has asked for repeats. */
  private readonly ticksDown = new Uint16Array(8);
  private countsTicks = false;

  /** True on every tick for which the button is down. */
  held(button: Button): boolean {
    return (this.down & buttonBit(button)) !== 0;
  }

  /** True on the one tick on which the button goes down. */
  pressed(button: Button): boolean {
    return (this.justPressed & buttonBit(button)) !== 0;
  }

  /** True on the one tick on which the button comes up. */
  released(button: Button): boolean {
    return (this.justReleased & buttonBit(button)) !== 0;
  }

  /** Like `pressed`, and true again after `delay` ticks and then every `interval`, for as long as the button is down. */
  repeated(button: Button, delay: Clamped<1, 255> = 15, interval: Clamped<1, 255> = 4): boolean {
    delay = clamped(delay, 1, 255);
    interval = clamped(interval, 1, 255);
    this.countsTicks = true;
    if (!this.held(button)) return false;
    let index: Int<0, 8> = 0;
    for (let bit: u8 = buttonBit(button); bit > 1; bit >>= 1) index++;
    const ticks: u16 = this.ticksDown[index];
    return this.pressed(button) || (ticks >= delay && (ticks - delay) % interval === 0);
  }

  /** True when any button has just gone down, or a tilt has just given a direction. */
  anyPressed(): boolean {
    return this.justPressed !== 0;
  }

  /** Like `anyPressed`, but a tilt does not count. Use it to skip cards, which a wobble should not do. */
  anyButtonPressed(): boolean {
    return this.usesButtons && this.justPressed !== 0;
  }

  /** @internal Like `pressed`, for any button of a mask. It is less code on a board than asking for each. */
  pressedAnyOf(mask: u8): boolean {
    return (this.justPressed & mask) !== 0;
  }

  /** @internal Takes a tick's raw input. `again` marks held buttons that came up and went down since the last tick. */
  feed(buttons: u8, again: u8, tiltX: Tilt, tiltY: Tilt): void {
    if (buttons !== 0 && !this.usesButtons) {
      this.usesButtons = true;
      // The first real press counts even when a tilt was holding the same direction.
      again = buttons;
    }
    const down: u8 = this.usesButtons ? buttons : this.leaning(tiltX, LEFT, RIGHT) | this.leaning(tiltY, UP, DOWN);
    this.justPressed = down & (~this.down | again);
    this.justReleased = this.down & ~down;
    this.down = down;
    if (this.countsTicks) this.countTicks();

    const keys = buttons & DIRECTIONS;
    this.ticksAcross = this.heldFor(this.ticksAcross, keys, LEFT | RIGHT);
    this.ticksUpOrDown = this.heldFor(this.ticksUpOrDown, keys, UP | DOWN);
    this.tiltX = this.ticksAcross === 0 ? tiltX : keyTilt(this.ticksAcross, (keys & LEFT) !== 0);
    this.tiltY = this.ticksUpOrDown === 0 ? tiltY : keyTilt(this.ticksUpOrDown, (keys & UP) !== 0);
  }

  private countTicks(): void {
    let stillDown: u8 = this.down & ~this.justPressed;
    for (let index: u8 = 0; index < 8; index++) {
      this.ticksDown[index] = (stillDown & 1) === 0 ? 0 : (this.ticksDown[index] + 1) & 0xffff;
      stillDown >>= 1;
    }
  }

  private leaning(tilt: Tilt, negative: u8, positive: u8): u8 {
    const direction = tilt < 0 ? negative : positive;
    const size = Math.abs(tilt);
    const isHeld = (this.down & direction) !== 0 ? size >= TILT_TO_RELEASE : size > TILT_TO_PRESS;
    return isHeld ? direction : 0;
  }

  /** For how many ticks exactly one of two opposite buttons has been down. */
  private heldFor(ticks: KeyTicks, keys: u8, pair: u8): KeyTicks {
    if ((keys & pair) === 0 || (keys & pair) === pair) return 0;
    if (((this.justPressed | this.justReleased) & pair) !== 0) return 1;
    return ticks > KEY_TILT_TICKS ? ticks : ticks + 1;
  }
}

function keyTilt(ticks: KeyTicks, isNegative: boolean): Tilt {
  const size = FIRST_KEY_TILT + (ticks - 1) * KEY_TILT_PER_TICK;
  return isNegative ? -size : size;
}
