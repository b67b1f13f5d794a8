// The frames of an animation in a row, and the buttons that add, copy, move and delete one.
import { element, setUsable } from '../../../dom.ts';
import { CLEAR, gridOf, widthOf } from '../grid.ts';
import { canvasOf } from '../pictures.ts';
import { freeName } from '../source/insert.ts';
import type { Frame, Sheet } from '../source/sheet.ts';
import { choiceList, group, iconButton, isPressed, markChosen, showButtons, toggleButton } from './controls.ts';
import type { Session } from './session.ts';

export class FrameStrip {
  readonly element: HTMLElement;
  private readonly list: HTMLElement;
  private readonly onion: HTMLElement;
  private readonly buttons: Readonly<Record<'earlier' | 'later' | 'remove', HTMLElement>>;
  private sheet!: Sheet;

  constructor(
    private readonly session: Session,
    public index: number,
    private readonly onChoose: () => void,
  ) {
    const { words } = session;
    this.list = choiceList('art-choices art-frames', words.frames);
    this.onion = toggleButton('onion', words.onion, false, onChoose);
    this.buttons = {
      earlier: iconButton('left', words.earlier, () => this.move(-1)),
      later: iconButton('right', words.later, () => this.move(1)),
      remove: iconButton('delete', words.deleteFrame, () => this.remove()),
    };
    const add = iconButton('add', words.addFrame, () => this.add(false));
    const copy = iconButton('copy', words.copyFrame, () => this.add(true));
    const { earlier, later, remove } = this.buttons;
    this.element = group(
      'art-strip',
      undefined,
      this.list,
      group('art-buttons', undefined, add, copy, remove, earlier, later, this.onion),
    );
  }

  /** The frame that shows faintly under the chosen one. */
  get ghost(): Frame | undefined {
    const { frames } = this.sheet;
    return isPressed(this.onion) && frames.length > 1 ? frames.at(this.index - 1) : undefined;
  }

  show(sheet: Sheet): void {
    const { frames, use } = sheet;
    const isNew = sheet !== this.sheet;
    this.sheet = sheet;
    this.index = Math.min(this.index, frames.length - 1);
    const characters = [...(use.characters ?? '')];
    for (const [index, each] of showButtons(this.list, frames.length, (chosen) => this.choose(chosen)).entries()) {
      if (!isNew) break;
      const name = frames[index].name ?? characters[index];
      each.replaceChildren(canvasOf(frames[index].grid), element('span', {}, name ?? String(index + 1)));
      each.ariaLabel = each.title = this.session.words.frame(index + 1) + (name ? `: ${name}` : '');
    }
    markChosen(this.list, this.index);
    setUsable(this.buttons.earlier, this.index > 0);
    setUsable(this.buttons.later, this.index < frames.length - 1);
    setUsable(this.buttons.remove, frames.length > 1);
  }

  private choose(index: number): void {
    this.index = index;
    this.onChoose();
    this.list.children[this.index].scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  private write(frames: readonly Frame[], index: number): void {
    if (this.session.write(() => this.sheet.write(frames))) this.choose(index);
  }

  private add(isCopy: boolean): void {
    const { frames } = this.sheet;
    const { grid, name } = frames[this.index];
    const added = {
      grid: isCopy ? grid : gridOf(widthOf(grid), grid.length, () => CLEAR),
      name: name && freeName(this.session.literal.source, isCopy ? name : 'frame'),
    };
    this.write(frames.toSpliced(this.index + 1, 0, added), this.index + 1);
  }

  private move(step: number): void {
    const { frames } = this.sheet;
    const { index } = this;
    const other = frames[index + step];
    if (other) this.write(frames.with(index, other).with(index + step, frames[index]), index + step);
  }

  private remove(): void {
    const { frames } = this.sheet;
    if (frames.length > 1) this.write(frames.toSpliced(this.index, 1), this.index);
  }
}
