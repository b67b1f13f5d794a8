// From a game's files to the game playing in the sandbox, and to all that is wrong with it.
import { EXAMPLES, STARTER_BUILD } from 'studio:page';
import type { Remote } from 'comlink';
import type { Problem } from '../dev/protocol.ts';
import { element, messageOf } from '../dom.ts';
import { type Chosen, settings } from '../settings.ts';
import { BoardCheck } from './board-check.ts';
import { BEAT_MILLISECONDS, Heartbeat, holdOn, liftHold, noteEndless } from './hold.ts';
import { areSameFiles, type Files } from './project/project.ts';
import { type GameBuild, PROBLEM, type Report } from './sandbox/protocol.ts';
import { Sandbox, SILENT_SECONDS } from './sandbox/sandbox.ts';
import { withLanguage } from './tools/client.ts';
import type { Compiler } from './tools/compiler.ts';
import type { Built } from './tools/language.ts';
import type { StudioWords } from './words.ts';

/** The pause in typing after which the game is built. */
const QUIET_MILLISECONDS = 250;
/** What the guards of set-up and of play both say of a loop. */
const ENDLESS = /^This loop.* does not end/;

/** A game could forge these, so they last until the page closes and are never stored. */
const chosenInSandbox: Chosen = {};

export interface RunState {
  /** The files that the problems are about. */
  readonly files: Files;
  readonly isBusy: boolean;
  /** Whether any version of the game is on the screen. */
  readonly hasGame: boolean;
  /** What kept the files from being played. */
  readonly blocking: readonly Problem[];
  /** Whether the game waits for `runAnyway` or a change, since it did not end last time. */
  readonly isHeld: boolean;
  readonly stop?: Report['stop'];
  /** The compiler's last word, which may be on files from before the last change. */
  readonly board?: { readonly files: Files; readonly problems: readonly Problem[] };
}

export interface RunnerOptions {
  readonly words: StudioWords;
  readonly isPlayOnly: boolean;
  readonly signal: AbortSignal;
  onState(state: RunState): void;
  onWantsEditor?(): void;
}

export class Runner {
  readonly element = element('div', { class: 'sandbox' });
  state: RunState;
  private sandbox: Sandbox | undefined;
  private boardCheck: BoardCheck | undefined;
  /** What the sandbox was last given. */
  private running: Files | undefined;
  private readonly heartbeat = new Heartbeat();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isBuilding = false;

  constructor(
    private files: Files,
    private readonly options: RunnerOptions,
  ) {
    const { signal } = options;
    this.state = { files, isBusy: true, hasGame: false, blocking: [], isHeld: false };
    this.element.dataset.waiting = options.words.loading;
    const beat = (): void => this.heartbeat.note(document.hidden ? undefined : this.running);
    const beats = setInterval(beat, BEAT_MILLISECONDS);
    document.addEventListener('visibilitychange', beat, { signal });
    addEventListener('pagehide', () => this.heartbeat.note(), { signal });
    signal.addEventListener('abort', () => {
      clearInterval(beats);
      clearTimeout(this.timer);
      this.closeSandbox();
    });
  }

  /** Call it when `element` is on the page. */
  async start(): Promise<void> {
    const hold = holdOn(this.files);
    if (hold) this.hold(hold.problem);
    else await this.run();
  }

  follow(files: Files): void {
    if (areSameFiles(files, this.files)) return;
    this.files = files;
    this.update({ isBusy: true });
    this.boardCheck?.check();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.run(), QUIET_MILLISECONDS);
  }

  runAnyway(): void {
    liftHold(this.files);
    this.update({ isBusy: true, isHeld: false, blocking: [] });
    void this.run();
  }

  focus(): void {
    this.sandbox?.focus();
  }

  /** See `Sandbox.withCompiler`. */
  withCompiler<Result>(ask: (compiler: Remote<Compiler>) => Promise<Result>): Promise<Result> {
    return this.openSandbox().withCompiler(ask);
  }

  /** One build runs at a time, and only the latest files are played. */
  private async run(): Promise<void> {
    if (this.isBuilding) return;
    const { files } = this;
    this.isBuilding = true;
    const sandbox = this.openSandbox();
    const { problems, build } = await builtFrom(files, sandbox);
    this.isBuilding = false;
    if (this.options.signal.aborted) return;
    if (files !== this.files || sandbox !== this.sandbox) await this.run();
    else if (build) await this.play(sandbox, build, files);
    else {
      this.update({ files, blocking: problems, isBusy: false, isHeld: false });
      this.boardCheck?.check();
    }
  }

  private async play(sandbox: Sandbox, build: GameBuild, files: Files): Promise<void> {
    // A version that is typed while the one before hangs must not get the blame.
    await sandbox.stage.ping();
    this.running = files;
    if (!document.hidden) this.heartbeat.note(files);
    const answer = await sandbox.stage.load(build, files).catch((error) => ({ problem: messageOf(error), fix: '' }));
    const problem = answer ? (PROBLEM.safeParse(answer).data ?? this.options.words.unreadableProblem) : undefined;
    if (problem && ENDLESS.test(problem.problem)) noteEndless(files, problem);
    const outcome = problem ? { blocking: [problem] } : { blocking: [], hasGame: true, stop: undefined };
    this.update({ ...outcome, files, isBusy: files !== this.files, isHeld: false });
    this.boardCheck?.check(problem || files !== this.files ? undefined : files);
  }

  private openSandbox(): Sandbox {
    const { words, isPlayOnly } = this.options;
    if (this.sandbox) return this.sandbox;
    const listener = { onReport: (report: Report) => this.takeReport(report), onHang: () => this.onHang() };
    this.sandbox = new Sandbox(words.game, { settings: { ...settings(), ...chosenInSandbox }, isPlayOnly }, listener);
    if (!isPlayOnly) {
      this.boardCheck = new BoardCheck(this.sandbox, (files, { boardProblems: problems }) =>
        this.update({ board: { files, problems } }),
      );
    }
    this.element.append(this.sandbox.element);
    return this.sandbox;
  }

  private closeSandbox(): void {
    this.heartbeat.note();
    this.boardCheck?.check();
    this.sandbox?.close();
    this.sandbox = this.boardCheck = this.running = undefined;
  }

  private takeReport({ stop, chosen, wantsEditor }: Report): void {
    Object.assign(chosenInSandbox, chosen);
    if (wantsEditor) this.options.onWantsEditor?.();
    if (JSON.stringify(stop) === JSON.stringify(this.state.stop)) return;
    if (stop && this.running && ENDLESS.test(stop.problem.problem)) noteEndless(this.running, stop.problem);
    this.update({ stop });
  }

  private onHang(): void {
    const { running } = this;
    const problem = this.options.words.hung(SILENT_SECONDS);
    this.closeSandbox();
    if (running) noteEndless(running, problem);
    this.hold(problem);
    if (running && running !== this.files) void this.run();
  }

  private hold(problem: Problem = this.options.words.hungBefore): void {
    this.update({ blocking: [problem], isHeld: true, isBusy: false, hasGame: false, stop: undefined });
  }

  private update(change: Partial<RunState>): void {
    this.state = { ...this.state, ...change };
    if (!this.state.isBusy) delete this.element.dataset.waiting;
    this.options.onState(this.state);
  }
}

async function builtFrom(files: Files, sandbox: Sandbox): Promise<Built> {
  try {
    const built = areSameFiles(files, EXAMPLES[0].files)
      ? { problems: [], build: STARTER_BUILD }
      : withLanguage((language) => language.build(files));
    return (await Promise.all([built, sandbox.ready]))[0];
  } catch (error) {
    return { problems: [{ problem: messageOf(error), fix: '' }] };
  }
}
