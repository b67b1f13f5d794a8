import type { GameDefinition } from '../../kit/game.ts';
import { formatSave, mergeSaves, parseSave, type SaveData, saveName } from '../../runtime/save-data.ts';
import { messageOf } from '../dom.ts';

export interface SaveTrouble {
  /** A save could not be read, and is now under another key. */
  setAside(reason: string): void;
  /** The browser's storage is blocked or full. */
  unwritable(): void;
}

/** What this page has saved, by key. It outlives any one player, and stands in for storage that is blocked. */
const written = new Map<string, { definition: GameDefinition; save: SaveData }>();

/** Saves in localStorage, a key for each game and pack. Every write merges with what another tab may have stored. */
export class SaveStore {
  private hasWarned = false;

  constructor(
    private readonly trouble: SaveTrouble,
    signal: AbortSignal,
  ) {
    addEventListener('storage', (event) => this.mend(event), { signal });
  }

  load(definition: GameDefinition): SaveData {
    const key = keyOf(definition);
    const ours = written.get(key)?.save;
    const stored = this.read(key);
    return ours ? mergeSaves(definition, ours, stored) : stored;
  }

  store(definition: GameDefinition, ours: SaveData, before: SaveData): void {
    const key = keyOf(definition);
    const save = mergeSaves(definition, this.read(key), ours, before);
    written.set(key, { definition, save });
    this.write(key, formatSave(save));
  }

  /** Tabs have no lock on storage, so two can write at once. The one that was overwritten puts its bests back. */
  private mend({ key, newValue }: StorageEvent): void {
    // What the person has cleared stays cleared.
    if (key === null) {
      written.clear();
      return;
    }
    if (newValue === null) written.delete(key);
    const ours = written.get(key);
    if (!ours) return;
    const stored = this.read(key);
    const mended = mergeSaves(ours.definition, stored, this.load(ours.definition));
    if (formatSave(mended) !== formatSave(stored)) this.write(key, formatSave(mended));
  }

  private read(key: string): SaveData {
    const text = readText(key);
    if (text === null) return {};
    try {
      return parseSave(text);
    } catch (error) {
      if (this.write(`${key}:damaged:${Date.now()}`, text)) localStorage.removeItem(key);
      this.trouble.setAside(messageOf(error));
      return {};
    }
  }

  private write(key: string, text: string): boolean {
    try {
      localStorage.setItem(key, text);
      return true;
    } catch {
      if (!this.hasWarned) this.trouble.unwritable();
      this.hasWarned = true;
      return false;
    }
  }
}

function keyOf(definition: GameDefinition): string {
  return `oledcade:save:${saveName(definition)}`;
}

function readText(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}
