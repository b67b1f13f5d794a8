// The studio's main page: one game's code beside the game.
import { button, element, messageOf, setText } from '../dom.ts';
import { BUTTONS, CODE_BUTTONS, EXTENSIONS } from './additions.ts';
import { addressOf } from './address.ts';
import { openGallery } from './art/gallery.ts';
import { CodeEditor } from './code/code-editor.ts';
import type { Desk } from './desk.ts';
import { Guide } from './guide/guide.ts';
import type { Cause, OpenProject } from './project/open-project.ts';
import { LONGEST_NAME } from './project/project.ts';
import { Runner, type RunState } from './runner.ts';
import { withLanguage } from './tools/client.ts';
import { FileTabs } from './views/file-tabs.ts';
import { openGamesDialog } from './views/games-dialog.ts';
import { marksOf, ProblemList } from './views/problem-list.ts';
import { exportProject } from './views/share-dialog.ts';
import type { Visit } from './visit.ts';

/** A phone shows one of these at a time. */
type Pane = 'game' | 'code';

export class Workspace implements Desk {
  readonly editor: CodeEditor;
  readonly runner: Runner;
  private readonly name: HTMLInputElement;
  private readonly saved = element('span', { class: 'saved' });
  private readonly notice = element('div', { class: 'banner', role: 'status' });
  private readonly unsaved = element('div', { class: 'banner bad', role: 'alert' });
  private readonly paneButtons = new Map<Pane, HTMLElement>();
  private readonly tabs: FileTabs;
  private readonly problems: ProblemList;

  constructor(
    readonly visit: Visit,
    readonly project: OpenProject,
  ) {
    const { words, signal } = visit;
    this.editor = new CodeEditor(project, {
      words,
      extensions: EXTENSIONS.map((extension) => extension(this)),
      onOpen: () => this.tabs.show(),
      onRefusal: (error) => this.notify(messageOf(error)),
      onPlay: () => this.focusOn('game'),
    });
    this.runner = new Runner(project.files, {
      words,
      signal,
      isPlayOnly: false,
      onState: (state) => this.showRun(state),
      onWantsEditor: () => this.focusOn('code'),
    });
    this.tabs = new FileTabs(
      this,
      CODE_BUTTONS.map((make) => make(this)),
    );
    this.problems = new ProblemList(words, this.runner, (place) => {
      this.showPane('code');
      this.editor.goTo(place);
    });
    this.name = element('input', { type: 'text', class: 'name', maxlength: LONGEST_NAME, 'aria-label': words.name });
    this.name.addEventListener('input', () => project.change({ name: this.name.value }));
    this.layOut();
    project.listen((cause) => this.follow(cause));
    addEventListener('storage', () => project.sync(), { signal });
    addEventListener('pageshow', () => project.sync(), { signal });
    signal.addEventListener('abort', () => this.editor.view.destroy());
  }

  /** Resolves when the game plays, or is known not to. */
  async start(notice?: string): Promise<void> {
    if (notice) this.notify(notice);
    else if (this.visit.shelf.hasUnsaved && this.project.isSaved) this.notify(this.visit.words.otherUnsaved);
    this.showProject();
    this.showRun(this.runner.state);
    await this.runner.start();
    // The starter needs no tools, but its first change should find them warm. That change reports any failure.
    withLanguage((language) => language.build(this.project.files)).catch(() => {});
  }

  notify(text: string): void {
    const close = button('×', () => this.notice.replaceChildren(), { 'aria-label': this.visit.words.close });
    this.notice.replaceChildren(element('p', {}, text), close);
  }

  showCode(): void {
    this.showPane('code');
  }

  showGallery(): void {
    openGallery(this);
  }

  private layOut(): void {
    const { bar, main, words } = this.visit;
    const games = button(words.games, () => openGamesDialog(this), { 'aria-haspopup': 'dialog' });
    const tools = element('div', { class: 'tools' }, ...BUTTONS.map((make) => make(this)));
    bar.append(element('div', { class: 'naming' }, games, this.name, this.saved), tools);
    for (const pane of ['game', 'code'] as const)
      this.paneButtons.set(
        pane,
        button(words[pane], () => this.showPane(pane)),
      );
    const writing = [new Guide(this).element, this.tabs.element, this.editor.element];
    main.className = 'workspace';
    main.append(
      element('div', { class: 'banners' }, this.unsaved, this.notice),
      element('section', { class: 'writing', 'aria-label': words.code }, ...writing),
      this.problems.element,
      this.runner.element,
      element('div', { class: 'panes' }, ...this.paneButtons.values()),
    );
    this.showPane(this.project.state.guideStep === undefined ? 'game' : 'code');
  }

  private showPane(pane: Pane): void {
    this.visit.main.dataset.pane = pane;
    for (const [each, paneButton] of this.paneButtons) paneButton.ariaPressed = String(each === pane);
  }

  private focusOn(pane: Pane): void {
    this.showPane(pane);
    if (pane === 'game') this.runner.focus();
    else this.editor.focus();
  }

  private follow(cause: Cause): void {
    if (cause === 'forked') this.notify(this.visit.words.forked);
    this.showProject();
    this.runner.follow(this.project.files);
  }

  private showProject(): void {
    const { project, unsaved } = this;
    const { words } = this.visit;
    const address = project.id && addressOf('project', { id: project.id });
    if (address && address !== location.hash) history.replaceState(null, '', address);
    if (this.name.value !== project.state.name) this.name.value = project.state.name;
    document.title = `${project.state.name || words.unnamed} · ${words.studio} · oledcade`;
    const kept = project.state.isDeleted ? words.isDeleted : project.id ? words.saved : words.copy;
    setText(this.saved, project.isSaved ? kept : words.notSaved);
    if (project.isSaved) unsaved.replaceChildren();
    else if (!unsaved.hasChildNodes()) {
      unsaved.append(
        element('p', {}, words.storageFull),
        button(words.exportProject, () => exportProject(project.state)),
      );
    }
    this.tabs.show();
  }

  private showRun(state: RunState): void {
    this.problems.show(state);
    this.editor.mark(state.files, marksOf(state));
  }
}
