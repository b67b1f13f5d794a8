import type { GameDefinition } from '../../kit/game.ts';
import { type Button, buttonBit } from '../../kit/input.ts';
import { inLanguage, type Language } from '../../kit/words.ts';
import { type InputFrame, NO_INPUT } from '../../runtime/input-frame.ts';
import type { InputLog } from '../../runtime/input-log.ts';
import type { ChosenOptions } from '../../runtime/options.ts';
import type { Replay } from '../../runtime/replay.ts';
import { type GameSetup, randomSeed, type SaveListener, Session, type SessionSetup } from '../../runtime/session.ts';
import { element, messageOf } from '../dom.ts';
import { settings } from '../settings.ts';
import { Beeper } from './beeper.ts';
import { Controller } from './input/controller.ts';
import { pollGamepads } from './input/gamepad.ts';
import { listenToKeys } from './input/keyboard.ts';
import { phoneTilt } from './input/phone-tilt.ts';
import { startLoop } from './loop.ts';
import type { PlayerOptions } from './options.ts';
import { badgeOf, downloadReplay, readReplay } from './replays.ts';
import { type Driver, Run } from './run.ts';
import { SaveStore } from './save-store.ts';
import { Handheld } from './view/handheld.ts';
import { Messages } from './view/messages.ts';
import { Panel } from './view/panel.ts';
import { PLAYER_WORDS, type PlayerWords } from './words.ts';

const PAUSE_PRESS: InputFrame = { ...NO_INPUT, buttons: buttonBit('pause'), again: buttonBit('pause') };
const REPLAY_OVER_SECONDS = 6;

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
  private readonly saves: SaveStore | undefined;
  private games: readonly GameSetup[];
  private run!: Run;
  private shownGame: GameSetup | undefined;

  constructor(private readonly options: PlayerOptions) {
    const { signal } = this.lifetime;
    this.games = options.games;
    this.language = options.language ?? settings().language;
    this.words = PLAYER_WORDS[this.language];
    this.messages = new Messages(this.words);
    this.controller = new Controller({
      wantsTilt: () => this.wantsTilt(),
      onPress: (button) => this.takePress(button),
      onHeld: (buttons) => this.handheld.showHeld(buttons),
    });
    this.handheld = new Handheld(this.words, this.controller, signal);
    this.beeper = new Beeper(signal);
    this.saves = options.saves === false ? undefined : this.makeSaveStore();
    this.panel = options.panel === false ? undefined : this.makePanel();
    this.element.lang = this.language;
    this.element.append(this.handheld.element, this.messages.element, this.panel?.element ?? '');
    try {
      this.restart();
      if (options.demo) this.demo();
    } catch (error) {
      this.destroy();
      throw error;
    }
    listenToKeys(this.controller, () => this.session.waitsForAnyKey, signal);
    document.addEventListener('visibilitychange', () => document.hidden && this.onHidden(), { signal });
    startLoop((ticks) => this.onFrame(ticks), signal);
  }

  /** Another one after each restart. */
  get session(): Session {
    return this.run.session;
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
      this.show();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Begins anew with the person playing: the same games, or others. Throws when they cannot be created. */
  restart(games = this.games): void {
    this.begin(this.personRun(this.setupFor(games)));
    this.games = games;
  }

  /** Runs this input at once in a new session, and lets the person play on from there. For rewinding and reloading. */
  continueFrom(setup: SessionSetup, input: Iterable<InputFrame>): void {
    const run = this.personRun(setup);
    this.games = setup.games;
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
    const playable = (this.games.length > 1 ? this.games.slice(1) : this.games).filter((game) => game.definition.bot);
    const open = playable.find((game) => game.definition === this.session.definition);
    const game = open ?? playable[Math.floor(Math.random() * playable.length)];
    if (game) this.begin(Run.byBot(this.openSession(this.setupFor([game]))));
  }

  /** Shows a replay. It changes no save. */
  watch(replay: Replay): void {
    this.begin(Run.byReplay(this.openSession(replay.setup), replay));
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
    const session = this.openSession(setup);
    this.run = input ? Run.byReplay(session, { setup: session.setup, input }) : Run.byBot(session);
    try {
      for (const _ of ticks) this.run.tick();
    } catch (error) {
      this.fail(error);
    }
    this.step(0);
  }

  focus(): void {
    this.handheld.focus();
  }

  /** Stops everything and leaves the page. */
  destroy(): void {
    this.lifetime.abort();
    this.element.remove();
  }

  private setupFor(games: readonly GameSetup[]): SessionSetup {
    const { seed = randomSeed(), rows } = this.options;
    const saved = games.map((game) => ({ ...game, save: this.saves?.load(game.definition) ?? game.save }));
    return { games: saved, seed, rows, language: this.language };
  }

  private personRun(setup: SessionSetup): Run {
    const session = this.openSession(setup, (definition, save) => this.saves?.store(definition, save));
    return Run.byPerson(session, () => this.controller.next());
  }

  private openSession(setup: SessionSetup, onSave?: SaveListener): Session {
    return this.options.openSession?.(setup, onSave) ?? new Session(setup, onSave);
  }

  private begin(run: Run): void {
    this.run = run;
    this.controller.dropPresses();
    this.resume();
    this.step(0);
  }

  private onFrame(ticks: number): void {
    pollGamepads(this.controller);
    this.controller.sensor = phoneTilt.read();
    if (ticks > 0 && !this.isPaused && !this.run.isOver) this.step(ticks);
    const isSilent = this.isPaused || this.run.isOver || settings().muted;
    this.beeper.play(isSilent ? 0 : this.session.context.sound.hertz);
  }

  /** Says whether another tick may follow. */
  private tick(): boolean {
    const { run, isPaused } = this;
    const wasFull = run.log.isFull;
    if (!run.tick()) {
      this.messages.notify(this.words.replayOver, REPLAY_OVER_SECONDS);
      return false;
    }
    if (run.log.isFull && !wasFull) this.notify(this.words.recordingFull);
    this.options.onTick?.(run.session);
    return this.isPaused === isPaused && !this.lifetime.signal.aborted;
  }

  private show(): void {
    const { session, driver } = this.run;
    const game = session.setup.games[session.machine.place];
    if (game !== this.shownGame) {
      this.shownGame = game;
      this.handheld.showGame(game.definition, inLanguage(game.definition.title, this.language));
      this.panel?.show(this.run);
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
    const { definition, context, machine } = this.session;
    return this.run.driver === 'person' && definition.prefersTilt === true && context.inPlay && !machine.paused;
  }

  /** A demo ends on any press. A replay that is still running has Pause and End, so that a stray touch spares it. */
  private takePress(button: Button): boolean {
    const { driver, isOver } = this.run;
    if (driver === 'person') return true;
    if (button === 'pause' && !isOver) {
      this.isPaused = !this.isPaused;
      this.step(0);
    } else if (driver === 'bot' || isOver || button === 'end') {
      this.restart();
    }
    return false;
  }

  /** The pause goes in as a press, so that it waits for the person to come back and is part of the replay. */
  private onHidden(): void {
    const { machine, context } = this.session;
    this.beeper.play(0);
    this.controller.releaseAll();
    if (this.run.driver !== 'person' || this.isPaused || machine.paused || !context.inPlay) return;
    this.run.tick(PAUSE_PRESS);
    this.step(0);
  }

  private makeSaveStore(): SaveStore {
    const setAside = (reason: string): void => this.notify(`${this.words.saveSetAside} ${reason}`);
    return new SaveStore({ setAside, unwritable: () => this.notify(this.words.saveFailed) }, this.lifetime.signal);
  }

  private makePanel(): Panel {
    return new Panel(this.language, this.messages, {
      restart: () => this.act(() => this.restart()),
      demo: this.games.some((game) => game.definition.bot) ? () => this.act(() => this.demo()) : undefined,
      save: () => downloadReplay(this.run.toReplay()),
      open: (file) => this.act(async () => this.watch(await readReplay(file, this.options)), this.words.replayFailed),
      chooseOptions: (definition, options) => this.chooseOptions(definition, options),
      focusGame: () => this.focus(),
      onChange: () => {
        this.shownGame = undefined;
        this.step(0);
      },
      onTiltOn: () => this.onTiltOn(),
    });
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

  private chooseOptions(definition: GameDefinition, options: ChosenOptions): void {
    try {
      this.restart([{ definition, options }]);
      this.options.onOptions?.(definition, options);
    } catch (error) {
      this.notify(messageOf(error));
    }
  }

  /** Once a button has been pressed a session takes no directions from tilt, so between rounds it begins anew. */
  private onTiltOn(): void {
    const { machine, context } = this.session;
    void this.act(() => (machine.input.usesButtons && !context.inPlay ? this.restart() : undefined));
  }
}
