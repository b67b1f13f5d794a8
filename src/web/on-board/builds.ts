// Asks a compiler for images, one at a time, and checks what it answers.
import { readIntelHex } from '../../emulator/intel-hex.ts';
import { UserError } from '../../runtime/errors.ts';
import { BOARDS } from './choice.ts';
import { ANSWER, type Answer, type Order, type Refusal } from './protocol.ts';

/** Enough to go to the test card and back without waiting. */
const MOST_KEPT = 4;

export type Firmware = Extract<Answer, { kind: 'built' }> & {
  readonly order: Order;
  /** The flash from address 0. */
  readonly image: Uint8Array;
};

export class Builds {
  private readonly kept = new Map<string, Promise<Firmware | Refusal>>();
  private queue: Promise<unknown> = Promise.resolve();
  private wanted = '';

  constructor(private readonly compile: (order: Order) => Promise<unknown>) {}

  /**
   * Rejects when the compiler does not come or does not answer, and the next call then tries again. An order that is still
   * waiting for its turn when another is made is rejected too.
   */
  of(order: Order): Promise<Firmware | Refusal> {
    const key = JSON.stringify(order);
    this.wanted = key;
    const known = this.kept.get(key);
    if (known) return known;
    const built = this.queue.then(async () => {
      if (key !== this.wanted)
        throw new UserError({
          en: 'The choice was changed meanwhile. Try again.',
          ru: 'Выбор тем временем изменился. Повторите.',
        });
      return checked(await this.compile(order), order);
    });
    this.queue = built.catch(() => this.kept.delete(key));
    this.kept.set(key, built);
    for (const old of [...this.kept.keys()].slice(0, -MOST_KEPT)) this.kept.delete(old);
    return built;
  }
}

function checked(given: unknown, order: Order): Firmware | Refusal {
  try {
    const answer = ANSWER.parse(given);
    if (answer.kind !== 'built') return answer;
    const image = readIntelHex(answer.hex);
    if (image.length > BOARDS[order.board].flash) throw new Error('The image would reach the bootloader.');
    return { ...answer, order, image };
  } catch {
    throw new UserError({
      en: 'What the compiler answered is no firmware for this board. Reload the page and try again.',
      ru: 'Ответ компилятора — не прошивка для этой платы. Обновите страницу и повторите.',
    });
  }
}
