// The dialog for the built-in games. They need no sandbox, so the studio's compiler runs in a plain worker, which lasts as
// long as the dialog.
import '../dialog.css';
import { type Remote, wrap } from 'comlink';
import { UserError } from '../../runtime/errors.ts';
import type { Compiler } from '../studio/tools/compiler.ts';
import { Builds } from './builds.ts';
import { openBoardDialog, type Place } from './dialog.ts';
import type { Order } from './protocol.ts';
import type { Source } from './source.ts';
import { BOARD_WORDS } from './words.ts';

/** Resolves when the dialog has closed. */
export async function offerOurGames(place: Place, source: Omit<Source, 'builds'>): Promise<void> {
  const compiler = new CompilerWorker(BOARD_WORDS[place.language].noCompiler);
  await openBoardDialog(place, { ...source, builds: new Builds((order) => compiler.build(order)) });
  compiler.end();
}

class CompilerWorker {
  private running: { worker: Worker; remote: Remote<Compiler>; failed: Promise<never> } | undefined;

  constructor(private readonly notFetched: string) {}

  async build(order: Order): Promise<unknown> {
    this.running ??= this.start();
    const answer = await Promise.race([this.running.remote.build(order), this.running.failed]);
    // The studio's service worker keeps the compiler, so that the next time needs no network.
    navigator.serviceWorker?.register('studio/sw.js').catch(() => {});
    return answer;
  }

  end(): void {
    this.running?.worker.terminate();
    this.running = undefined;
  }

  private start(): NonNullable<CompilerWorker['running']> {
    const { port1, port2 } = new MessageChannel();
    const worker = new Worker('studio/compiler.js');
    worker.postMessage('compiler', [port2]);
    const failed = new Promise<never>((_, reject) => {
      worker.addEventListener('error', (event) => {
        event.preventDefault();
        this.end();
        reject(new UserError(this.notFetched));
      });
    });
    return { worker, remote: wrap<Compiler>(port1), failed };
  }
}
