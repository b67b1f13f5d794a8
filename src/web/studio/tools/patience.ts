// A worker can be kept busy for ever: the language service by a type, and the compiler by set-up code.
import { UserError } from '../../../runtime/errors.ts';

const MOST_SECONDS = 60;

/** Watches the answers of one worker. */
export class Patience {
  private readonly waiting = new Set<(reason: Error) => void>();

  constructor(private readonly endWorker: () => void) {}

  await<Result>(answer: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.waiting.has(reject) && this.giveUp(tooSlow()), MOST_SECONDS * 1000);
      this.waiting.add(reject);
      answer.then(resolve, reject).finally(() => {
        clearTimeout(timer);
        this.waiting.delete(reject);
      });
    });
  }

  /** Ends the worker, and rejects all that waits for it. */
  giveUp(reason: Error): void {
    this.endWorker();
    for (const reject of this.waiting) reject(reason);
    this.waiting.clear();
  }
}

function tooSlow(): UserError {
  return new UserError({
    en: `Checking this game took over ${MOST_SECONDS} seconds, so it was stopped.`,
    ru: `Проверка игры шла дольше ${MOST_SECONDS} секунд и была остановлена.`,
  });
}
