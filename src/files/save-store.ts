// The player's saves: one file for each game, in the user's data folder.
import { existsSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import type { GameDefinition } from '../kit/game.ts';
import { printable, UserError } from '../runtime/errors.ts';
import { formatSave, mergeSaves, parseSave, SAVE_FORMAT, type SaveData, saveName } from '../runtime/save-data.ts';
import { readLimited, writeAtomically } from './disk.ts';
import { describeFailure } from './failure.ts';

/** A save takes milliseconds to write. A lock older than this was left by a process that died. */
const STALE_LOCK_MS = 3000;
const LOCK_RETRY_MS = 5;

export function dataFolder(): string {
  const { OLEDCADE_DATA_DIR, XDG_DATA_HOME, APPDATA } = process.env;
  if (OLEDCADE_DATA_DIR) return OLEDCADE_DATA_DIR;
  if (XDG_DATA_HOME && isAbsolute(XDG_DATA_HOME)) return join(XDG_DATA_HOME, 'oledcade');
  if (process.platform === 'win32') return join(APPDATA || join(homedir(), 'AppData', 'Roaming'), 'oledcade');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'oledcade');
  return join(homedir(), '.local', 'share', 'oledcade');
}

/** Nothing here throws: trouble with a save is reported, and the game goes on. */
export class SaveStore {
  /** By path, what a game had before the changes that could not be written yet. The next write brings them along. */
  private readonly unwrittenSince = new Map<string, SaveData>();

  constructor(
    private readonly folder: string,
    private readonly report: (message: string) => void,
  ) {}

  load(definition: GameDefinition): SaveData {
    const path = this.pathOf(definition);
    try {
      return readSave(path);
    } catch {
      // Another terminal may be mending it at this moment, so the second look is under the lock.
    }
    try {
      return withLock(path, () => this.readOrSetAside(path));
    } catch (error) {
      this.report(`The save could not be read: ${describeFailure(error)}`);
      return {};
    }
  }

  /** Merges with what is stored now, which another terminal may have bettered. */
  store(definition: GameDefinition, save: SaveData, before: SaveData = {}): void {
    const path = this.pathOf(definition);
    const since = this.unwrittenSince.get(path) ?? before;
    try {
      mkdirSync(this.folder, { recursive: true });
      withLock(path, () =>
        writeAtomically(path, formatSave(mergeSaves(definition, this.readOrSetAside(path), save, since))),
      );
      this.unwrittenSince.delete(path);
    } catch (error) {
      this.unwrittenSince.set(path, since);
      this.report(`Results are not being saved: ${describeFailure(error)}`);
    }
  }

  private pathOf(definition: GameDefinition): string {
    return join(this.folder, `${saveName(definition)}.json`);
  }

  private readOrSetAside(path: string): SaveData {
    try {
      return readSave(path);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      let copy = 1;
      while (existsSync(`${path}.damaged-${copy}`)) copy++;
      renameSync(path, `${path}.damaged-${copy}`);
      this.report(`${error.message} It was set aside as ${printable(path)}.damaged-${copy}`);
      return {};
    }
  }
}

function readSave(path: string): SaveData {
  return existsSync(path) ? parseSave(readLimited(path, SAVE_FORMAT)) : {};
}

/** Making a folder either succeeds or finds it there, on every system, so one process at a time gets past it. */
function withLock<Result>(path: string, work: () => Result): Result {
  const lock = `${path}.lock`;
  while (!tryLock(lock)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LOCK_RETRY_MS);
  try {
    return work();
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

function tryLock(lock: string): boolean {
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    const madeAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - madeAt) > STALE_LOCK_MS) rmSync(lock, { recursive: true, force: true });
    return false;
  }
}
