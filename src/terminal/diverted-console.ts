import { Console } from 'node:console';
import { Writable } from 'node:stream';

/** While `work` runs, gives `write` all that a game prints with `console`, which would spoil a picture or a report. */
export async function withConsoleTo<Result>(
  write: (text: string) => void,
  work: () => Promise<Result> | Result,
): Promise<Result> {
  const original = globalThis.console;
  const stream = new Writable({
    write(chunk, _, done) {
      write(String(chunk));
      done();
    },
  });
  globalThis.console = new Console({ stdout: stream, colorMode: false });
  try {
    return await work();
  } finally {
    globalThis.console = original;
  }
}
