import { buttonBit, type Input } from './input.ts';
import { clamped, type FarPosition, MAX_FAR_POSITION, type u8 } from './numbers.ts';
import type { Screen } from './screen.ts';
import type { Sound } from './sound.ts';
import { sprite } from './sprite.ts';

/** What the player did in a menu during one tick. */
export type MenuAction = 'none' | 'moved' | 'confirm' | 'back';

const CONFIRM = buttonBit('right') | buttonBit('a');
const BACK = buttonBit('left') | buttonBit('b');

const POINTER = sprite(`
  #..
  ##.
  ###
  ##.
  #..`);

/** A choice among a few items. Up and down choose, right or A confirms and left or B goes back, so tilt alone can work it. */
export class Menu {
  /** The chosen item, from 0. */
  index: u8 = 0;

  /** Call it once a tick with the number of items. The choice wraps round at both ends. */
  update(input: Input, sound: Sound, count: u8): MenuAction {
    if (input.pressedAnyOf(CONFIRM)) {
      sound.tone(1320, 4);
      return 'confirm';
    }
    if (input.pressedAnyOf(BACK)) return 'back';
    if (input.pressed('down')) this.index = this.index + 1 < count ? this.index + 1 : 0;
    else if (input.pressed('up')) this.index = (this.index > 0 ? this.index : count) - 1;
    else return 'none';
    sound.tone(880, 2);
    return 'moved';
  }

  /** Draws one item as a line of small text at x + 6, with a pointer at x when it is the chosen one. */
  drawItem(screen: Screen, index: u8, text: string, x: FarPosition, y: FarPosition): void {
    x = clamped(x, -MAX_FAR_POSITION, MAX_FAR_POSITION);
    y = clamped(y, -MAX_FAR_POSITION, MAX_FAR_POSITION);
    screen.text(text, x + 6, y);
    if (index === this.index) screen.sprite(POINTER, x, y + 2);
  }
}
