// The game that a tab has open. Each change is stored at once, and never over a write that this tab has not seen.
import { checkFiles, type Files, LONGEST_NAME, nameTaken, type Project } from './project.ts';
import type { Shelf, StoredProject } from './shelf.ts';

const WRITERS_REMEMBERED = 32;
const REMOVED_FILES_KEPT = 10;

/** Whether this tab changed the game, took in another tab's change, or had to go on in a copy. */
export type Cause = 'changed' | 'followed' | 'forked';

export class OpenProject {
  private readonly writer = newId();
  private writeCount = 0;
  /** The stored text as this tab last read or wrote it. */
  private knownText: string | undefined;
  private readonly listeners = new Set<(cause: Cause) => void>();

  private constructor(
    private readonly shelf: Shelf,
    /** A copy of an example or of a link has none, and is not stored, until it is changed. */
    public id: string | undefined,
    public state: StoredProject,
  ) {
    this.knownText = id && shelf.baseText(id);
  }

  static copyOf(shelf: Shelf, { name, files }: Project, guideStep?: number): OpenProject {
    const state = { name, files, guideStep, removed: [], isDeleted: false, savedAt: 0, writes: {} };
    return new OpenProject(shelf, undefined, state);
  }

  static stored(shelf: Shelf, id: string, project: StoredProject): OpenProject {
    return new OpenProject(shelf, id, project);
  }

  get files(): Files {
    return this.state.files;
  }

  get isSaved(): boolean {
    return this.id === undefined || this.shelf.isSaved(this.id);
  }

  listen(listener: (cause: Cause) => void): void {
    this.listeners.add(listener);
  }

  change(change: Partial<StoredProject> = {}): void {
    const isOvertaken = this.isOvertaken();
    this.state = { ...this.state, ...change };
    if (isOvertaken) this.fork();
    else this.write('changed');
  }

  setText(name: string, text: string): void {
    this.change({ files: { ...this.files, [name]: text } });
  }

  /** Throws a UserError for a bad name, and past the limits. */
  addFile(name: string, text = ''): void {
    this.change({ files: this.filesWith(name, text) });
  }

  renameFile(from: string, to: string): void {
    if (to !== from && Object.hasOwn(this.files, to)) throw nameTaken(to);
    const entries = Object.entries(this.files).map(([name, text]) => [name === from ? to : name, text]);
    const files = Object.fromEntries(entries);
    checkFiles(files);
    this.change({ files });
  }

  removeFile(name: string): void {
    const { [name]: text, ...files } = this.files;
    checkFiles(files);
    this.change({ files, removed: [{ name, text }, ...this.state.removed].slice(0, REMOVED_FILES_KEPT) });
  }

  restoreFile(index: number): void {
    const { name, text } = this.state.removed[index];
    this.change({ files: this.filesWith(name, text), removed: this.state.removed.toSpliced(index, 1) });
  }

  /** For when storage has changed: another tab may have written, or made room. */
  sync(): void {
    const { id, shelf } = this;
    if (id === undefined) return;
    const stored = this.isOvertaken() && shelf.readStored(id);
    if (!stored) {
      if (!this.isSaved) this.write('changed');
      return;
    }
    // Tabs have no lock on storage, so theirs may be built on an earlier write than our last.
    if (!stored.project || !this.isSaved || (stored.project.writes[this.writer] ?? 0) < this.writeCount) {
      this.fork();
      return;
    }
    this.knownText = stored.text;
    this.state = stored.project;
    this.tell('followed');
  }

  private filesWith(name: string, text: string): Files {
    if (Object.hasOwn(this.files, name)) throw nameTaken(name);
    const files = { ...this.files, [name]: text };
    checkFiles(files);
    return files;
  }

  private isOvertaken(): boolean {
    const text = this.id && this.shelf.storedText(this.id);
    return text !== undefined && text !== this.knownText;
  }

  private fork(): void {
    if (this.id) this.shelf.forget(this.id);
    this.id = undefined;
    this.state = { ...this.state, name: `${this.state.name.slice(0, LONGEST_NAME - 4)} (2)` };
    this.write('forked');
  }

  private write(cause: Cause): void {
    this.id ??= newId();
    const others = Object.entries(this.state.writes).filter(([writer]) => writer !== this.writer);
    const writes = Object.fromEntries([[this.writer, ++this.writeCount], ...others].slice(0, WRITERS_REMEMBERED));
    this.state = { ...this.state, writes, isDeleted: false, savedAt: Date.now() };
    this.shelf.write(this.id, this.state);
    this.knownText = this.shelf.storedText(this.id);
    this.tell(cause);
  }

  private tell(cause: Cause): void {
    for (const listener of this.listeners) listener(cause);
  }
}

/** `crypto.randomUUID` is missing on a page that came over plain HTTP. */
function newId(): string {
  return `p${[...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join('')}`;
}
