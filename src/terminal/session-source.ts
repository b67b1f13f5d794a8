// A session as the terminal plays it: with the keys, with its bot, or from a replay.
import { type Button, buttonBit } from '../kit/input.ts';
import { inLanguage, type Words } from '../kit/words.ts';
import { type Frame, FrameHash } from '../runtime/frame.ts';
import type { InputFrame } from '../runtime/input-frame.ts';
import type { InputLog } from '../runtime/input-log.ts';
import type { Session } from '../runtime/session.ts';
import { TICKS_PER_SECOND } from '../runtime/tick-clock.ts';
import { gameHints, hint, PAUSE, quitHint } from './hints.ts';
import { LateKeys } from './late-keys.ts';
import type { FrameSource } from './player.ts';
import type { Caption } from './view.ts';

const NOTICE_TICKS = 6 * TICKS_PER_SECOND;

const WORDS = {
  bot: { en: 'bot', ru: 'бот' },
  replay: { en: 'replay', ru: 'повтор' },
  recording: { en: 'recording', ru: 'запись' },
  paused: { en: 'Paused. P goes on.', ru: 'Пауза. P продолжит.' },
  ended: { en: 'The replay has ended. Q quits.', ru: 'Повтор окончен. Q для выхода.' },
  full: { en: 'The replay is full, and recording has stopped.', ru: 'Повтор заполнен, запись остановлена.' },
} satisfies Record<string, Words>;

export interface SourceOptions {
  /** Who plays in place of the keys. */
  readonly input?: 'bot' | InputLog;
  /** Gets the input of every tick. */
  readonly recording?: InputLog;
  /** Shown under the launcher, after its controls. */
  readonly launcherHints?: readonly string[];
}

export class SessionSource implements FrameSource {
  isOver = false;
  /** Of the frame after each tick, as in a headless run. */
  readonly hash = new FrameHash();
  private readonly replay: Iterator<InputFrame, undefined> | undefined;
  private readonly lateKeys = new LateKeys();
  private frame: Frame;
  private keysBefore = 0;
  private wantsPause = false;
  private isHeld = false;
  private hasReplayEnded = false;
  private notice: { text: string; untilTick: number } | undefined;

  constructor(
    private readonly session: Session,
    private readonly options: SourceOptions = {},
  ) {
    this.replay = typeof options.input === 'object' ? options.input[Symbol.iterator]() : undefined;
    this.frame = session.draw();
  }

  tick(keys: InputFrame): void {
    const pressed = (keys.buttons & ~this.keysBefore) | keys.again;
    this.keysBefore = keys.buttons;
    if (this.options.input) this.watch(pressed);
    else this.play(this.lateKeys.filter(keys, this.session.context.inPlay), pressed);
  }

  draw(): Frame {
    return this.frame;
  }

  tapTicks(button: Button): number {
    return this.session.tapTicks(button);
  }

  get waitsForAnyKey(): boolean {
    return this.session.waitsForAnyKey;
  }

  interrupt(): void {
    this.wantsPause = true;
  }

  /** Shows a message for some seconds. */
  notify(text: string): void {
    this.notice = { text, untilTick: this.session.ticks + NOTICE_TICKS };
  }

  caption(keysReportRelease: boolean): Caption {
    const { definition } = this.session;
    const { input, recording } = this.options;
    const labels = [definition.title, input && (this.replay ? WORDS.replay : WORDS.bot), recording && WORDS.recording];
    const title = labels.flatMap((words) => (words ? [this.say(words)] : [])).join(' · ');
    return { title, hints: this.hints(keysReportRelease), notice: this.currentNotice() };
  }

  private get isInLauncher(): boolean {
    return this.session.context.hasLauncher && this.session.machine.place === 0;
  }

  private hints(keysReportRelease: boolean): string[] {
    const { definition, setup } = this.session;
    const pause = hint(PAUSE.buttons, PAUSE.does, setup.language);
    const quit = quitHint(setup.language);
    if (this.options.input) return [pause, quit];
    const own = gameHints(definition, setup.language, keysReportRelease);
    if (this.isInLauncher) return [...own, quit, ...(this.options.launcherHints ?? [])];
    const namesPause = definition.controls?.some(({ buttons }) => buttons.includes('pause'));
    return [...own, ...(namesPause ? [] : [pause]), quit];
  }

  private currentNotice(): string | undefined {
    if (this.hasReplayEnded) return this.say(WORDS.ended);
    if (this.isHeld) return this.say(WORDS.paused);
    return this.notice && this.session.ticks < this.notice.untilTick ? this.notice.text : undefined;
  }

  private play(keys: InputFrame, pressed: number): void {
    const { machine, context } = this.session;
    const wasInLauncher = this.isInLauncher;
    // The pause is a press like any other, so that a replay has it too.
    const pause = this.wantsPause && context.inPlay && !machine.paused ? buttonBit('pause') : 0;
    this.wantsPause = false;
    this.advance({ ...keys, buttons: keys.buttons | pause });
    this.isOver = machine.hasExited || (wasInLauncher && (pressed & buttonBit('end')) !== 0);
  }

  /** A viewer's keys hold or end the show, and never reach the game. */
  private watch(pressed: number): void {
    if (pressed & buttonBit('pause')) this.isHeld = !this.isHeld;
    this.isOver = (pressed & buttonBit('end')) !== 0;
    if (this.isHeld || this.isOver) return;
    const input = this.replay ? this.replay.next().value : this.session.botInput();
    if (input) this.advance(input);
    else this.hasReplayEnded = true;
  }

  private advance(input: InputFrame): void {
    const { recording } = this.options;
    // Recorded first, so that a replay of a game that crashes holds the tick that did it.
    if (recording && !recording.isFull) {
      recording.add(input);
      if (recording.isFull) this.notify(this.say(WORDS.full));
    }
    this.session.tick(input);
    this.frame = this.session.draw();
    this.hash.add(this.frame);
  }

  private say(words: Words): string {
    return inLanguage(words, this.session.setup.language);
  }
}
