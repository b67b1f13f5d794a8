// The page inside the sandbox: the workbench of `oledcade dev` with its instruments. All of a game's code runs here.
import { CHECKED_KIT } from 'studio:stage';
import { FAULTS, faultIn } from '../../../compiler/checked/faults.ts';
import { MESSAGES } from '../../../compiler/messages.ts';
import { Instruments } from '../../dev/instruments.ts';
import { type Fit, type Problem, toProblem } from '../../dev/protocol.ts';
import { Workbench } from '../../dev/workbench.ts';
import { element, messageOf } from '../../dom.ts';
import { overrideSettings, type Settings, settings } from '../../settings.ts';
import type { Files } from '../project/project.ts';
import type { CheckedKit } from './checked-kit.ts';
import { evaluated, placeOfThrown } from './evaluated.ts';
import type { GameBuild, Report, StageApi, StageOptions } from './protocol.ts';

const newKit = Function(CHECKED_KIT) as () => CheckedKit;

interface Source {
  readonly build: GameBuild;
  readonly files: Files;
}

export class Stage implements StageApi {
  private readonly handheld = element('div', { class: 'stage' });
  private readonly main = element('main', {}, this.handheld);
  private readonly bench = new Workbench(this.handheld, { isBesideEditor: true });
  private instruments: Instruments | undefined;
  private playing: Source | undefined;
  private settings = settings();
  private chosen: Report['chosen'] = {};
  private wantsEditor = false;
  private compiler: Worker | undefined;

  open({ settings: given, isPlayOnly }: StageOptions): void {
    this.useSettings(given);
    document.documentElement.lang = given.language;
    this.main.classList.toggle('play-only', isPlayOnly);
    document.body.append(this.main);
    // Most changes here are to how a game begins, and its clock runs on while its author types.
    this.bench.keepsPlace = false;
    if (isPlayOnly) return;
    this.instruments = new Instruments(this.bench, given.language);
    this.main.append(this.instruments.element);
    this.showFit(undefined, true, false);
    // A game that plays on beside the editor should not beep at its author.
    addEventListener('blur', () => this.useSettings(this.settings, { muted: true }));
    addEventListener('focus', () => this.useSettings(this.settings));
    addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
      this.wantsEditor ||= key === 'Enter' && (ctrlKey || metaKey);
    });
  }

  load(build: GameBuild, files: Files): Problem | undefined {
    const { bench } = this;
    const before = bench.player;
    this.instruments?.log.clear();
    try {
      bench.load(newKit()(evaluated(build), build.table), { language: settings().language });
    } catch (error) {
      return located(error, MESSAGES.setUpFailed(messageOf(error)), { build, files });
    }
    this.playing = { build, files };
    const { player } = bench;
    if (!player || player === before || !this.instruments) return undefined;
    this.instruments.arrange(player.element, this.main);
    if (!before && player.session.definition.bot && !bench.fault) player.demo();
    return undefined;
  }

  showFit(fit: Fit | undefined, isChecking: boolean, isStale: boolean): void {
    this.instruments?.showFit(fit, isChecking, isStale);
  }

  report(): Report {
    const { chosen, wantsEditor, playing } = this;
    const { fault, tick } = this.bench;
    this.instruments?.refresh();
    this.chosen = {};
    this.wantsEditor = false;
    if (!fault || !playing) return { chosen, wantsEditor };
    const problem = located(fault.error, FAULTS.thrown(fault.error), playing);
    return { chosen, wantsEditor, stop: { problem, tick: fault.unstarted ? undefined : tick } };
  }

  ping(): void {}

  focus(): void {
    this.bench.player?.focus();
  }

  startCompiler(script: Blob, port: MessagePort): void {
    this.stopCompiler();
    this.compiler = new Worker(URL.createObjectURL(script));
    this.compiler.postMessage('compiler', [port]);
  }

  stopCompiler(): void {
    this.compiler?.terminate();
  }

  /** The sandbox has no storage, so the studio keeps what is chosen here. */
  private useSettings(values: Settings, forNow: Partial<Settings> = {}): void {
    this.settings = values;
    overrideSettings({ ...values, ...forNow }, (change) => {
      this.chosen = { ...this.chosen, ...change };
      this.useSettings({ ...values, ...change });
    });
  }
}

/** A checked run's fault knows its place. Any other error has a stack trace. */
function located(error: unknown, message: Problem, { build, files }: Source): Problem {
  const fault = faultIn(error);
  return fault ? toProblem(fault) : { ...message, place: placeOfThrown(error, build, files) };
}
