// The frame round an open editor: its name, Undo, Done, and why something was refused.
import { isolateHistory, redoDepth, undoDepth } from '@codemirror/commands';
import type { ChangeSet } from '@codemirror/state';
import { button, element, messageOf, setText, setUsable } from '../../dom.ts';
import type { Desk } from '../desk.ts';
import { type Files, MOST_CHARACTERS, sizeOf, tooLarge } from '../project/project.ts';
import { refusalLine } from '../views/dialog.ts';
import type { Visit } from '../visit.ts';
import { iconButton } from './editors/controls.ts';
import { MapEditor } from './editors/map-editor.ts';
import type { Editor, Session } from './editors/session.ts';
import { SpriteEditor } from './editors/sprite-editor.ts';
import { TuneEditor } from './editors/tune-editor.ts';
import type { Insertion } from './source/insert.ts';
import { type Content, type Literal, literalsIn } from './source/literals.ts';
import type { Change } from './source/syntax.ts';
import type { Maker } from './source/values.ts';
import { ART_WORDS, type ArtWords } from './words.ts';

/** Lines that work as they stand, each with its place. */
const USAGE: Readonly<Record<Maker, (name: string) => [place: keyof ArtWords['usage'], line: string][]>> = {
  sprite: (name) => [['draw', `screen.sprite(${name}, 60, 28);`]],
  frames: (name) => [
    ['class', 'ticks = 0;'],
    ['update', 'this.ticks++;'],
    ['draw', `screen.sprite(${name}[Math.floor(this.ticks / 8) % ${name}.length], 60, 28);`],
  ],
  level: (name) => [
    ['top', "import { World } from 'oledcade';"],
    ['class', `world = new World(${name});`],
    ['draw', 'screen.world(this.world);'],
  ],
  tune: (name) => [['update', `if (input.pressed('a')) context.sound.play(${name});`]],
};

/** Whether a constant's name stands nowhere in the game but where it is made. */
function isUnused({ name, label }: Literal, files: Files): boolean {
  const words = Object.values(files).flatMap((text) => text.match(/[\p{L}\p{Nd}_$]+/gu) ?? []);
  return name === label && words.filter((word) => word === name).length === 1;
}

export function titleOf({ maker, label }: Literal, words: ArtWords): string {
  return `${words.maker[maker]} ${label}`.trim();
}

export function checkRoom({ project }: Desk, changes: readonly Change[]): void {
  const growth = changes.reduce((sum, { from, to, insert }) => sum + insert.length - (to - from), 0);
  if (growth > 0 && sizeOf(project.files) + growth > MOST_CHARACTERS) throw tooLarge();
}

export function write({ editor }: Desk, changes: readonly Change[]): void {
  if (changes.length > 0) editor.view.dispatch({ changes, annotations: isolateHistory.of('full') });
}

/** What holds the panel. */
interface Host {
  close(): void;
  leave(): void;
  openOver(file: string, insertion: Insertion, frame?: number): void;
}

interface PanelOptions {
  readonly frame?: number;
  readonly isOverMap: boolean;
}

export class Panel implements Session {
  readonly visit: Visit;
  readonly words: ArtWords;
  readonly panel = element('section', { class: 'art', tabindex: -1 });
  readonly file: string;
  /** Where the literal begins in the code as it now is. */
  from: number;
  isUndoing = false;
  private readonly lifetime = new AbortController();
  readonly signal = this.lifetime.signal;
  private readonly heading = element('h2');
  private readonly refusal = refusalLine();
  /** On a phone the editor covers the page's own warning. */
  private readonly unsaved = element('p', { class: 'refusal art-unsaved' });
  private readonly help = element('p', { class: 'hint art-help' });
  private readonly history: readonly [undo: HTMLElement, redo: HTMLElement];
  private editor: Editor<Content> | undefined;
  private shown: Content | undefined;
  /** Whether no other literal had its name when it was last found. */
  private wasAlone = false;

  constructor(
    private readonly desk: Desk,
    private readonly workshop: Host,
    public literal: Literal,
    private readonly options: PanelOptions,
  ) {
    this.visit = desk.visit;
    this.words = ART_WORDS[desk.visit.language];
    this.file = literal.source.name;
    this.from = literal.from;
    const { undo, redo } = desk.visit.words;
    this.history = [
      iconButton('undo', undo, () => this.step('undo')),
      iconButton('redo', redo, () => this.step('redo')),
    ];
    const done = button(options.isOverMap ? this.words.backToMap : this.words.done, () => workshop.close(), {
      class: 'primary art-done',
    });
    const others = iconButton('gallery', this.words.galleryHeading, () => desk.showGallery());
    this.panel.append(
      element('div', { class: 'top' }, this.heading, others, ...this.history, done),
      this.unsaved,
      this.refusal,
      this.help,
    );
    this.panel.addEventListener('keydown', (event) => this.takeKey(event));
    desk.editor.element.append(this.panel);
  }

  mapThrough(file: string, changes: ChangeSet): void {
    if (file === this.file) this.from = changes.mapPos(Math.min(this.from, changes.length), -1);
  }

  /** Returns false when the literal is gone. */
  show(): boolean {
    const literal = this.find();
    if (!literal) return false;
    const { content } = literal;
    const { state } = this.desk.editor.view;
    this.literal = literal;
    this.from = literal.from;
    this.panel.ariaLabel = titleOf(literal, this.words);
    setText(this.heading, this.panel.ariaLabel);
    setUsable(this.history[0], undoDepth(state) > 0);
    setUsable(this.history[1], redoDepth(state) > 0);
    setText(this.unsaved, this.desk.project.isSaved ? '' : this.visit.words.storageFull);
    if (content === this.shown) return true;
    this.shown = content;
    const isRefused = content instanceof Error;
    setText(this.refusal, isRefused ? `${this.words.cannotEdit} ${messageOf(content)}` : '');
    if (isRefused && this.editor?.element.contains(document.activeElement)) this.panel.focus();
    if (!isRefused) this.editor ??= this.makeEditor();
    this.editor?.element.toggleAttribute('hidden', isRefused);
    if (!isRefused) this.editor?.show(content);
    return true;
  }

  focus(): void {
    if (this.editor) this.editor.focus();
    else this.panel.querySelector<HTMLElement>('.art-done')?.focus();
  }

  close(): void {
    this.lifetime.abort();
    this.panel.remove();
  }

  write(make: () => readonly Change[]): boolean {
    return this.attempt(() => {
      const changes = make();
      checkRoom(this.desk, changes);
      write(this.desk, changes);
    });
  }

  visitTile(file: string, tile: Insertion, frame?: number): void {
    this.attempt(() => {
      checkRoom(this.desk, tile.changes);
      this.workshop.openOver(file, tile, frame);
    });
  }

  /** What is under way when the editor closes, such as a dialog or a field that loses the focus, writes nothing. */
  private attempt(work: () => void): boolean {
    if (this.signal.aborted || this.shown instanceof Error) return false;
    try {
      setText(this.refusal, '');
      work();
      return true;
    } catch (error) {
      setText(this.refusal, messageOf(error));
      return false;
    }
  }

  /** By its place and name. Another tab's change may cover the place, and then a name that is unique will do. */
  private find(): Literal | undefined {
    const { maker, name } = this.literal;
    const alike = literalsIn(this.desk.project.files).filter(
      (each) => each.source.name === this.file && each.maker === maker,
    );
    const here = alike.find(({ from }) => from === this.from);
    const named = alike.filter((each) => name && each.name === name);
    const wasAlone = this.wasAlone;
    this.wasAlone = named.length === 1;
    return here?.name !== name && wasAlone && named.length === 1 ? named[0] : here;
  }

  private makeEditor(): Editor<Content> {
    const { maker, name } = this.literal;
    const { frame, isOverMap } = this.options;
    const editor =
      maker === 'tune' ? new TuneEditor(this) : maker === 'level' ? new MapEditor(this) : new SpriteEditor(this, frame);
    this.help.before(editor.element);
    if (!isOverMap && isUnused(this.literal, this.desk.project.files)) {
      for (const [place, line] of USAGE[maker](name))
        this.help.append(element('span', { class: 'usage' }, `${this.words.usage[place]} `, element('code', {}, line)));
    } else this.help.append(element('span', { class: 'for-keyboard' }, editor.hint));
    return editor;
  }

  /** A step that changes other code must not go unseen, so the editor makes way. */
  private step(way: 'undo' | 'redo'): void {
    const before = this.literal;
    this.isUndoing = true;
    this.desk.editor[way]();
    this.isUndoing = false;
    const { source, statements } = this.literal;
    if (source.text !== before.source.text && statements === before.statements) this.workshop.leave();
  }

  private takeKey(event: KeyboardEvent): void {
    if (event.defaultPrevented) return;
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace('Key', '');
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (event.key === 'Escape' || (isCommand && letter === 'E')) this.workshop.close();
    else if (isCommand && letter === 'Z') this.step(event.shiftKey ? 'redo' : 'undo');
    else if (isCommand && letter === 'Y') this.step('redo');
    else if (isCommand && event.key === 'Enter') this.desk.runner.focus();
    else if (!(isCommand && letter === 'S')) return;
    event.preventDefault();
  }
}
