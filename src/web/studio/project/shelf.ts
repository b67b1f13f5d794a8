// The games in the browser's storage, a key for each. What the browser refuses is held until the page closes.
import * as z from 'zod/mini';
import { type JsonFormat, readVersioned, writeVersioned } from '../../../runtime/versioned-json.ts';
import { PROJECT_FIELDS } from './project.ts';

const STORED = z.object({
  ...PROJECT_FIELDS,
  /** Deleted files, the latest first. */
  removed: z.array(z.object({ name: z.string(), text: z.string() })),
  /** The step of the guide, for a game that was begun there. */
  guideStep: z.optional(z.int().check(z.minimum(0))),
  isDeleted: z.boolean(),
  savedAt: z.number(),
  /** How many writes of each of the latest tabs this text is built on. */
  writes: z.record(z.string(), z.int()),
});
export type StoredProject = z.infer<typeof STORED>;

const FORMAT: JsonFormat<StoredProject> = {
  noun: 'project',
  inRussian: 'Проект',
  version: 1,
  maxBytes: 16 * 2 ** 20,
  schema: STORED,
};
export const KEY_PREFIX = 'oledcade:studio:project:';

/** Any of these may throw, since storage can be blocked or full. */
export type Area = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

/** A game that cannot be read, being damaged or from a later release, stays as it is. */
export type Entry = { readonly id: string; readonly text: string } & (
  | { readonly project: StoredProject }
  | { readonly project?: undefined; readonly error: unknown }
);

export class Shelf {
  /** Each text, and the stored one that it was to replace. */
  private readonly refused = new Map<string, { readonly text: string; readonly base: string | undefined }>();

  constructor(private readonly area: () => Area) {}

  /** Whether closing the page would lose something. */
  get hasUnsaved(): boolean {
    return this.refused.size > 0;
  }

  isSaved(id: string): boolean {
    return !this.refused.has(id);
  }

  /** The latest first. */
  list(): Entry[] {
    const entries = [...new Set([...this.storedIds(), ...this.refused.keys()])].flatMap((id) => this.read(id) ?? []);
    return entries.sort((a, b) => (b.project?.savedAt ?? 0) - (a.project?.savedAt ?? 0));
  }

  read(id: string): Entry | undefined {
    return entryOf(id, this.refused.get(id)?.text ?? this.storedText(id));
  }

  /** What other tabs see. */
  readStored(id: string): Entry | undefined {
    return entryOf(id, this.storedText(id));
  }

  /** The stored text that what `read` gives is built on. */
  baseText(id: string): string | undefined {
    return this.refused.has(id) ? this.refused.get(id)?.base : this.storedText(id);
  }

  storedText(id: string): string | undefined {
    try {
      return this.area().getItem(KEY_PREFIX + id) ?? undefined;
    } catch {
      return undefined;
    }
  }

  write(id: string, project: StoredProject): void {
    this.store(id, writeVersioned(FORMAT, project));
    if (this.isSaved(id)) this.storeRefused();
  }

  setDeleted(id: string, isDeleted: boolean): void {
    const project = this.read(id)?.project;
    if (project) this.write(id, { ...project, isDeleted });
  }

  /** Drops what was refused, and leaves what is stored. */
  forget(id: string): void {
    this.refused.delete(id);
  }

  /** The room goes to what was refused. */
  erase(id: string): void {
    this.forget(id);
    if (this.storedText(id) !== undefined) this.area().removeItem(KEY_PREFIX + id);
    this.storeRefused();
  }

  /** For when there may be room again. It writes over nothing that another tab has stored meanwhile. */
  private storeRefused(): void {
    for (const [id, { text, base }] of this.refused) if (base === this.storedText(id)) this.store(id, text);
  }

  private store(id: string, text: string): void {
    try {
      this.area().setItem(KEY_PREFIX + id, text);
      this.refused.delete(id);
    } catch {
      this.refused.set(id, { text, base: this.baseText(id) });
    }
  }

  private storedIds(): string[] {
    try {
      const area = this.area();
      const keys = Array.from({ length: area.length }, (_, index) => area.key(index) ?? '');
      return keys.filter((key) => key.startsWith(KEY_PREFIX)).map((key) => key.slice(KEY_PREFIX.length));
    } catch {
      return [];
    }
  }
}

function entryOf(id: string, text: string | undefined): Entry | undefined {
  if (text === undefined) return undefined;
  try {
    return { id, text, project: readVersioned(FORMAT, text) };
  } catch (error) {
    return { id, text, error };
  }
}
