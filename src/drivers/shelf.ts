// The games of an image, as a board runs them. One that throws, or runs out of heap or stack, is stopped and says why.
import type { Context } from '../kit/context.ts';
import type { Input } from '../kit/input.ts';
import type { Shelf } from '../kit/machine.ts';
import type { u8, u16 } from '../kit/numbers.ts';
import type { Screen } from '../kit/screen.ts';
import type { Language } from '../kit/words.ts';
import { MARK_OUT_OF_HEAP, MARK_OUT_OF_STACK } from './hardware.ts';
import { attempt, FAILURE } from './native.ts';
import type { Presenter } from './presenter.ts';
import type { SaveSlots } from './save-slots.ts';

/** The games in an image, by their place on the shelf. They share their RAM, so only the one last restored is whole. */
export interface Games {
  restore(place: u8): void;
  start(place: u8, context: Context): void;
  update(place: u8, input: Input, context: Context): void;
  draw(place: u8, screen: Screen): void;
}

export interface SlotDescription {
  readonly id: u16;
  readonly count: u8;
}

const WORDS = {
  en: { advice: 'Press a button', heap: 'Out of memory', stack: 'Out of stack' },
  ru: { advice: 'Нажмите кнопку', heap: 'Не хватило памяти', stack: 'Не хватило стека' },
};
const LINE_LENGTH = 21;
const LINE_HEIGHT = 10;
/** A player who is still pressing buttons must get to read the message. */
const TICKS_BEFORE_RESTART = 60;

export class BoardShelf implements Shelf {
  hasFailed = false;
  private place: u8 = 0;
  private ticksStopped: u8 = 0;
  private readonly words: (typeof WORDS)[Language];

  constructor(
    private readonly games: Games,
    private readonly slots: readonly SlotDescription[],
    private readonly saves: SaveSlots,
    private readonly presenter: Presenter,
    language: Language,
  ) {
    this.words = WORDS[language];
  }

  open(place: u8): void {
    this.saves.open(this.slots[place].id, this.slots[place].count);
    this.place = place;
    this.hasFailed = false;
    FAILURE.message = '';
    this.games.restore(place);
    this.presenter.forgetCalls();
  }

  start(context: Context): void {
    if (!attempt(() => this.games.start(this.place, context))) this.stop();
  }

  update(input: Input, context: Context): void {
    if (this.hasFailed) this.awaitRestart(input, context);
    else if (!attempt(() => this.games.update(this.place, input, context))) this.stop();
  }

  draw(screen: Screen): void {
    if (this.hasFailed) this.drawFailure(screen);
    else if (!attempt(() => this.games.draw(this.place, screen))) this.stop();
  }

  private stop(): void {
    this.hasFailed = true;
    this.ticksStopped = 0;
    this.presenter.forgetCalls();
  }

  private awaitRestart(input: Input, context: Context): void {
    // Boards that save to flash do so only outside play.
    context.inPlay = false;
    if (this.ticksStopped < TICKS_BEFORE_RESTART) this.ticksStopped++;
    else if (input.anyPressed()) {
      context.nextPlace = this.place;
      context.wantsExit = true;
    }
  }

  /** It makes nothing, since the heap may be full. A game with only short messages needs no code for wrapping. */
  private drawFailure(screen: Screen): void {
    const { mark, message } = FAILURE;
    const bottom = screen.height - LINE_HEIGHT;
    if (mark === MARK_OUT_OF_HEAP) screen.text(this.words.heap, 0, 0);
    else if (mark === MARK_OUT_OF_STACK) screen.text(this.words.stack, 0, 0);
    else if (message.length <= LINE_LENGTH) screen.text(message, 0, 0);
    else {
      screen.paragraph(message, 0, 0);
      // Lines that do not fit are cut off whole.
      const end = screen.height === 64 ? 5 * LINE_HEIGHT : 2 * LINE_HEIGHT;
      screen.fillRect(0, end, screen.width, screen.height - end, 'black');
    }
    screen.text(this.words.advice, 0, bottom);
  }
}
