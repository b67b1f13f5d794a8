// Keeps one tab's work and the stored work the same. A tab never writes before it has merged what others wrote.
import { type Draft, deletedFrom, merge, newId, withLatestDeleted } from './draft.ts';
import { formatDraft, parseDraft, type StoredDraft } from './draft-format.ts';
import { Work } from './work.ts';

export const KEY = 'oledcade:editor';
const WRITES_REMEMBERED = 8;
const NOTHING: StoredDraft = { draft: [], selected: 0, writes: [] };

/** Any of these may throw, since storage can be blocked or full. */
export type Shelf = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

export class DraftStore {
  readonly work = new Work(NOTHING.draft);
  /** How much of the work the last write could store. The pack goes before the deleted levels. */
  kept: 'all' | 'pack' | 'none' = 'all';
  /** Stored work that could not be read, and the key that it is now under. */
  setAside: { readonly key: string; readonly error: unknown } | undefined;
  private text: string | null = null;
  /** What this tab last read or wrote, and then what it did before that. */
  private known: StoredDraft[] = [NOTHING];
  private stored: Pick<StoredDraft, 'draft' | 'selected'> = NOTHING;
  private isSyncing = false;

  constructor(private readonly shelf: () => Shelf) {
    this.takeIn();
    this.work.select(this.known[0].selected);
    this.stored = { draft: this.work.draft, selected: this.work.selected };
  }

  sync(): void {
    // Taking in a change tells the work's listeners, which ask for a sync.
    if (this.isSyncing) return;
    this.isSyncing = true;
    try {
      this.takeIn();
      if (this.work.draft !== this.stored.draft || this.work.selected !== this.stored.selected) this.write();
    } finally {
      this.isSyncing = false;
    }
  }

  private takeIn(): void {
    const text = this.read();
    if (text === this.text) return;
    this.text = text;
    const theirs = text === null ? undefined : this.parse(text);
    // Work that was cleared or damaged stays on the page, and is stored with the next change.
    if (theirs) this.follow(theirs);
    else this.known = [NOTHING];
  }

  private follow(theirs: StoredDraft): void {
    // Tabs have no lock on storage, so theirs may be built on an earlier write than our last.
    const base = this.known.find(({ writes }) => theirs.writes.includes(writes[0])) ?? this.known[0];
    this.work.follow(merge(base.draft, this.work.draft, theirs.draft));
    this.remember(theirs);
    this.stored = { draft: theirs.draft, selected: this.work.selected };
  }

  private write(): void {
    const { draft, selected } = this.work;
    this.stored = { draft, selected };
    const writes = [newId(), ...this.known[0].writes].slice(0, WRITES_REMEMBERED);
    for (const attempt of withEverFewerDeleted(draft)) {
      const text = formatDraft({ draft: attempt, selected, writes });
      if (!this.store(KEY, text)) continue;
      this.text = text;
      this.remember({ draft: attempt, selected, writes });
      this.kept = attempt === draft ? 'all' : 'pack';
      return;
    }
    this.kept = 'none';
  }

  private remember(stored: StoredDraft): void {
    this.known = [stored, ...this.known].slice(0, WRITES_REMEMBERED);
  }

  private parse(text: string): StoredDraft | undefined {
    try {
      return parseDraft(text);
    } catch (error) {
      // Removing it first makes room for the copy.
      this.shelf().removeItem(KEY);
      const key = [`${KEY}:damaged:${Date.now()}`, KEY].find((each) => this.store(each, text));
      if (key) this.setAside = { key, error };
      return undefined;
    }
  }

  private read(): string | null {
    try {
      return this.shelf().getItem(KEY);
    } catch {
      return null;
    }
  }

  private store(key: string, text: string): boolean {
    try {
      this.shelf().setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }
}

function* withEverFewerDeleted(draft: Draft): Generator<Draft> {
  let count = deletedFrom(draft).length;
  yield draft;
  while (count > 0) {
    count = Math.floor(count / 2);
    yield withLatestDeleted(draft, count);
  }
}
