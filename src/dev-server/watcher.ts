// Notices saves. It polls by path: `fs.watch` loses a file that is saved by renaming, and hears nothing on shared drives.
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MILLISECONDS = 40;

export class Watcher {
  private isStopped = false;

  /** Runs `work` now, and again whenever one of the listed paths has changed. Runs never overlap. */
  async start(listPaths: () => readonly string[], work: () => Promise<void>): Promise<void> {
    while (!this.isStopped) {
      const paths = listPaths();
      // Stamped before the work, so that a save in the middle of it is not lost.
      const stamp = stampOf(paths);
      await work();
      await this.untilSaved(paths, stamp);
    }
  }

  stop(): void {
    this.isStopped = true;
  }

  /** A save has several steps, so it waits until the files have changed and then stood still for one poll. */
  private async untilSaved(paths: readonly string[], before: string): Promise<void> {
    for (let last = before; !this.isStopped; ) {
      await sleep(POLL_MILLISECONDS);
      const now = stampOf(paths);
      if (now !== before && now === last) return;
      last = now;
    }
  }
}

function stampOf(paths: readonly string[]): string {
  return paths.map(stampOfOne).join();
}

function stampOfOne(path: string): string {
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    return found ? `${found.ino} ${found.size} ${found.mtimeMs} ${found.ctimeMs}` : 'missing';
  } catch {
    return 'unreadable';
  }
}
