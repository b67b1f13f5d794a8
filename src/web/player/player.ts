import type { GameDefinition } from '../../kit/game.ts';
import type { Button } from '../../kit/input.ts';
import { inLanguage, type Language } from '../../kit/words.ts';
import type { InputFrame } from '../../runtime/input-frame.ts';
import type { InputLog } from '../../runtime/input-log.ts';
import type { ChosenOptions } from '../../runtime/options.ts';
import type { Replay } from '../../runtime/replay.ts';
import type { GameSetup, Session, SessionSetup } from '../../runtime/session.ts';
import { element, messageOf } from '../dom.ts';
import { settings } from '../settings.ts';
import { Beeper } from './beeper.ts';
import { Controller } from './input/controller.ts';
import { Devices } from './input/devices.ts';
import { listenToKeys } from './input/keyboard.ts';
import { startLoop } from './loop.ts';
import type { PlayerOptions } from './options.ts';
import { badgeOf, downloadReplay, readReplay } from './replays.ts';
import type { Driver, Run } from './run.ts';
import { Runs } from './runs.ts';
import { SaveStore } from './save-store.ts';
import { Handheld } from './view/handheld.ts';
import { Messages } from './view/messages.ts';
import { Panel, type PanelActions } from './view/panel.ts';
import { PLAYER_WORDS, type PlayerWords } from './words.ts';

/** A handheld on the page, and the handle to it. It joins a run to the controls, the screen and the saves. */
export class Player {
  readonly element = element('div', { class: 'player' });
  /** Whether `pause` has stopped the clock. A game's own pause is `session.machine.paused`. */
  isPaused = false;
  private readonly lifetime = new AbortController();
  private readonly language: Language;
  private readonly words: PlayerWords;
  private readonly messages: Messages;
  private readonly controller: Controller;
  private readonly handheld: Handheld;
  private readonly panel: Panel | undefined;
  private readonly beeper: Beeper;
  private readonly runs: Runs;
  private run!: Run;
  /** The clock waits while the file dialog is open, since a title may count down into play. */
  private isCovered = false;
  private shownGame: GameSetup | undefined;

  constructor(private readonly options: PlayerOptions) {
    const { signal } = this.lifetime;
    this.language = options.language ?? settings().language;
    this.words = PLAYER_WORDS[this.language];
    this.messages = new Messages(this.words, (notice) => this.reveal(notice));
    this.controller = new Controller({
      wantsTilt: () => this.wantsTilt(),
      wantsHeldA: () => this.run.isInPlay && tellsOfHeldA(this.session.definition),
      onPress: (button) => this.takePress(button),
      onHeld: (buttons) => this.handheld.showHeld(buttons),
    });
    this.handheld = new Handheld(this.words, this.controller, signal);
    this.beeper = new Beeper(signal);
    try {
      const saves = options.saves === false ? undefined : this.makeSaveStore();
      this.runs = new Runs(options, this.language, () => this.controller.next(), saves);
      this.panel = options.panel === false ? undefined : this.makePanel();
      this.restore();
      if (options.demo) this.demo();
    } catch (error) {
      this.lifetime.abort();
      throw error;
    }
    this.element.lang = this.language;
    this.element.append(this.handheld.element, this.messages.element, this.panel?.element ?? '');
    listenToKeys(this.controller, () => this.session, signal);
    document.addEventListener('visibilitychange', () => document.hidden && this.setAside(), { signal });
    addEventListener('pagehide', () => this.setAside(), { signal });
    const devices = new Devices(this.controller);
    startLoop((ticks) => {
      devices.poll(this.run.isInPlay);
      this.onFrame(ticks);
    }, signal);
  }

  /** Another one after each restart. */
  get session(): Session {
    return this.run.session;
  }

  /** What a restart begins: the games with the options in force. */
  get games(): readonly Required<GameSetup>[] {
    return this.runs.games;
  }

  /** The input of the session's ticks so far. With `session.setup` it makes a replay. */
  get log(): InputLog {
    return this.run.log;
  }

  /** Stops the clock, without the game knowing. */
  pause(): void {
    this.isPaused = true;
    this.beeper.play(0);
  }

  resume(): void {
    this.isPaused = false;
  }

  /** Runs ticks at once, paused or not, and shows the last. */
  step(ticks = 1): void {
    try {
      for (let tick = 0; tick < ticks && this.tick(); tick++);
      if (!this.lifetime.signal.aborted) this.show();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Begins anew with the person playing: the same games, or others. Throws when they cannot be created. */
  restart(games?: readonly GameSetup[]): void {
    this.begin(this.runs.begin(games));
  }

  /** Runs this input at once in a new session, and lets the person play on from there. For rewinding and reloading. */
  continueFrom(setup: SessionSetup, input: Iterable<InputFrame>): void {
    const run = this.runs.from(setup);
    this.run = run;
    try {
      for (const frame of input) run.tick(frame);
    } catch (error) {
      this.fail(error);
    }
    this.step(0);
  }

  /** Lets the bot play the open game, or from a launcher one of its games, until a button is pressed. */
  demo(): void {
    const run = this.runs.demo(this.session);
    if (run) this.interrupt(run);
  }

  /** Shows a replay. It changes no save. */
  watch(replay: Replay): void {
    this.interrupt(this.runs.watched(replay.setup, replay.input));
  }

  /** Shows a line of text to the person. */
  notify(text: string): void {
    this.messages.notify(text);
  }

  get driver(): Driver {
    return this.run.driver;
  }

  /** The replay that is being shown. */
  get replay(): Replay | undefined {
    return this.run.source;
  }

  /** Runs a tick at once for each of `ticks` in a new session, which a replay's input, or else the bot, drives and plays on. */
  watchFrom(setup: SessionSetup, ticks: Iterable<unknown>, input?: InputLog): void {
    this.run = this.runs.watched(setup, input);
    try {
      for (const _ of ticks) this.run.tick();
    } catch (error) {
      this.fail(error);
    }
    this.step(0);
  }

  /** Pauses the game, and stops the clock until a dialog has closed. */
  async coveredBy(closed: Promise<void>): Promise<void> {
    const wasPaused = this.isPaused;
    this.setAside();
    this.pause();
    await closed;
    // A gamepad reaches the game through any dialog.
    this.controller.dropPresses();
    this.isPaused = wasPaused;
  }

  focus(): void {
    this.handheld.focus();
  }

  /** Stops everything and leaves the page. A run that is under way comes back paused in the next player of its game. */
  destroy(): void {
    if (!this.lifetime.signal.aborted && this.options.saves !== false) this.keepRun();
    this.lifetime.abort();
    this.element.remove();
  }

  private keepRun(): void {
    const { run } = this;
    if (run.driver !== 'person') return;
    if (!this.isPaused && run.session.ticks > 0) run.pauseGame();
    this.runs.keep(run);
  }

  /** For when the person looks away. */
  private setAside(): void {
    this.beeper.play(0);
    this.controller.releaseAll();
    this.keepRun();
    if (!this.isPaused) this.step(0);
  }

  /** A notice lies under the handheld. Scrolling to it in play would move the game from under the person's thumbs. */
  private reveal(notice: HTMLElement): void {
    const isPlaying = this.run?.driver === 'person' && this.run.isInPlay && !this.isPaused;
    if (!isPlaying) notice.scrollIntoView({ block: 'nearest' });
  }

  /** Shows a demo or a replay, after which the person's run comes back. */
  private interrupt(run: Run): void {
    this.keepRun();
    this.begin(run);
  }

  private restore(): void {
    let isLost = false;
    this.begin(this.runs.resumed(() => (isLost = true)));
    if (isLost) this.notify(this.words.pausedRunLost);
  }

  private begin(run: Run): void {
    if (this.run?.isOver) this.messages.clear();
    this.run = run;
    this.controller.dropPresses();
    this.resume();
    this.step(0);
  }

  private onFrame(ticks: number): void {
    const isStill = this.isPaused || this.isCovered || this.run.isOver;
    if (ticks > 0 && !isStill) this.step(ticks);
    const isSilent = isStill || this.lifetime.signal.aborted || settings().muted;
    this.beeper.play(isSilent ? 0 : this.session.context.sound.hertz);
  }

  /** Says whether another tick may follow. */
  private tick(): boolean {
    const { run, isPaused } = this;
    const wasFull = run.log.isFull;
    const { game } = run.session;
    if (!run.tick()) {
      this.messages.notify(this.words.replayOver);
      return false;
    }
    if (run.log.isFull && !wasFull) this.notify(this.words.recordingFull);
    this.options.onTick?.(run.session);
    if (run.driver === 'person' && run.session.game !== game) this.onLeft();
    else if (run.driver === 'person' && this.runs.followMenu(run.session)) this.reportChoice();
    return this.isPaused === isPaused && !this.lifetime.signal.aborted;
  }

  /** A session opens each game with the options that it began with, so other choices need a new one. */
  private onLeft(): void {
    const { machine, setup } = this.session;
    if (this.games !== setup.games && machine.place === 0) this.restart();
    this.options.onLeave?.(machine.place);
  }

  private reportChoice(): void {
    const { definition, options } = this.games[this.session.machine.place];
    this.options.onChoice?.(definition, options);
  }

  private show(): void {
    const { session, driver } = this.run;
    const { place } = session.machine;
    const games = driver === 'person' ? this.games : session.setup.games;
    const game = games[place];
    if (game !== this.shownGame) {
      this.shownGame = game;
      this.handheld.showGame(game.definition, inLanguage(game.definition.title, this.language));
      const isLauncher = games.length > 1 && place === 0;
      // A launcher whose games open elsewhere has nothing to record.
      const canSave = !(isLauncher && driver === 'person' && this.options.onLeave);
      this.panel?.show({ ...game, driver, isLauncher, canSave });
    }
    this.handheld.showBadge(badgeOf(this.run, this.isPaused, this.words));
    this.handheld.display.show(session.draw());
    this.messages.announce(session, driver);
  }

  private fail(error: unknown): void {
    const wasRunning = !this.isPaused;
    this.pause();
    if (this.options.onError) this.options.onError(error, wasRunning);
    else this.notify(`${this.words.stopped} ${messageOf(error)}`);
  }

  private wantsTilt(): boolean {
    return this.run.driver === 'person' && this.session.definition.prefersTilt === true && this.run.isInPlay;
  }

  /** A demo ends on any press. A replay that is still running has Pause and End, so that a stray touch spares it. */
  private takePress(button: Button): boolean {
    const { driver, isOver } = this.run;
    this.isCovered = false;
    if (driver === 'person') return true;
    if (button === 'pause' && !isOver) {
      this.isPaused = !this.isPaused;
      this.step(0);
    } else if (driver === 'bot' || isOver || button === 'end') {
      this.stopWatching();
    }
    return false;
  }

  private stopWatching(): void {
    this.restore();
    this.reportChoice();
  }

  private makeSaveStore(): SaveStore {
    const setAside = (reason: string): void => this.notify(`${this.words.saveSetAside} ${reason}`);
    return new SaveStore({ setAside, unwritable: () => this.notify(this.words.saveFailed) }, this.lifetime.signal);
  }

  private makePanel(): Panel {
    const hasDemo = this.options.gamesForDemo || this.games.some((game) => game.definition.bot);
    const actions: PanelActions = {
      restart: () => this.act(() => (this.run.driver === 'person' ? this.restartOpenGame() : this.stopWatching())),
      demo: hasDemo ? () => this.act(() => this.fetchDemo()) : undefined,
      save: () => downloadReplay(this.run.toReplay()),
      onDialog: (isOpen) => {
        if (isOpen) this.setAside();
        this.isCovered = isOpen;
      },
      open: (file) => this.act(() => this.openReplay(file), this.words.replayFailed),
      chooseOptions: (definition, options) => this.chooseOptions(definition, options),
      focusGame: () => this.focus(),
      onChange: () => {
        this.shownGame = undefined;
        this.step(0);
      },
      onTiltOn: () => this.onTiltOn(),
    };
    return new Panel(this.language, this.messages, actions, this.options.panel === 'settings');
  }

  /** Does what a button in the panel asks, and brings the screen into view, or says why it cannot be done. */
  private async act(action: () => void | Promise<void>, failure = ''): Promise<void> {
    this.messages.clear();
    try {
      await action();
      this.handheld.element.scrollIntoView({ block: 'nearest' });
    } catch (error) {
      this.notify(`${failure} ${messageOf(error)}`.trim());
    }
  }

  private async fetchDemo(): Promise<void> {
    if (this.options.gamesForDemo) {
      const games = await this.options.gamesForDemo();
      if (this.lifetime.signal.aborted) return;
      if (games.some(({ definition }, place) => definition !== this.games[place].definition)) this.restart(games);
    }
    this.demo();
  }

  private async openReplay(file: File): Promise<void> {
    const replay = await readReplay(file, this.options);
    if (this.options.onReplay) await this.options.onReplay(replay);
    else this.watch(replay);
  }

  private restartOpenGame(): void {
    this.begin(this.runs.begin(this.games, this.session.machine.place));
    this.options.onRestart?.();
  }

  private chooseOptions(definition: GameDefinition, options: ChosenOptions): void {
    this.messages.clear();
    try {
      const place = this.games.findIndex((game) => game.definition.id === definition.id);
      if (place < 0) this.restart([{ definition, options }]);
      else this.begin(this.runs.begin(this.runs.gamesWith(place, options), place));
      this.reportChoice();
      this.options.onOptions?.(definition, this.games[Math.max(place, 0)].options);
      this.options.onRestart?.();
    } catch (error) {
      this.setAside();
      this.notify(messageOf(error));
    }
  }

  /** Once a button has been pressed a session takes no directions from tilt, so between rounds it begins anew. */
  private onTiltOn(): void {
    const { machine, context } = this.session;
    void this.act(() => (machine.input.usesButtons && !context.canPause ? this.restartOpenGame() : undefined));
  }
}

function tellsOfHeldA({ controls = [] }: GameDefinition): boolean {
  return controls.some(({ buttons, when }) => when === 'held' && buttons.includes('a'));
}
