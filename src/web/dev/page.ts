// The page of `oledcade dev`: it follows the server's state, and shows the workbench with its instruments.
import { FAULTS, faultIn } from '../../compiler/checked/faults.ts';
import { MESSAGES } from '../../compiler/messages.ts';
import { inLanguage } from '../../kit/words.ts';
import { element, messageOf, setText } from '../dom.ts';
import { Instruments } from './instruments.ts';
import { problemsCard, shortPath } from './problems.ts';
import { type DevState, LOCATE_PATH, type Problem, toProblem } from './protocol.ts';
import { type GameVersion, Workbench } from './workbench.ts';

/** Numbers that change more often than this cannot be read. */
const REFRESH_MILLISECONDS = 80;

export class DevPage {
  private readonly file = element('span', { class: 'file' });
  private readonly status = element('p', { class: 'status', role: 'status' });
  private readonly problems = element('div', { class: 'problems', role: 'alert' });
  private readonly stage = element('div', { class: 'stage' }, this.problems);
  private readonly bench = new Workbench(this.stage);
  private readonly instruments = new Instruments(this.bench, 'en');
  private readonly main = element('main', {}, this.stage, this.instruments.element);
  private isConnected = true;
  private wantedModule: string | undefined;
  private isLoading = false;
  private setUpProblem: Problem | undefined;
  private fault: { readonly stop: object; problem?: Problem } | undefined;
  private shownProblems = '';

  constructor(private state: DevState) {
    document.body.append(element('header', {}, element('h1', {}, 'oledcade dev'), this.file, this.status), this.main);
    setInterval(() => this.refresh(), REFRESH_MILLISECONDS);
  }

  follow(state: DevState): void {
    this.state = state;
    this.isConnected = true;
    this.instruments.showFit(state.fit, state.isChecking, state.buildProblems.length > 0);
    setText(this.file, shortPath(state.file, state.folder));
    if (state.module !== undefined && state.module !== this.wantedModule) void this.load(state.module);
    this.refresh();
  }

  disconnect(): void {
    this.isConnected = false;
  }

  private async load(module: string): Promise<void> {
    this.wantedModule = module;
    this.isLoading = true;
    this.instruments.log.clear();
    let problem: Problem | undefined;
    try {
      const version: GameVersion = await import(module);
      if (module === this.wantedModule) this.play(version);
    } catch (error) {
      problem = await located(error, MESSAGES.setUpFailed(messageOf(error)));
    }
    if (module !== this.wantedModule) return;
    this.setUpProblem = problem;
    this.isLoading = false;
    this.refresh();
  }

  private play(version: GameVersion): void {
    const { bench } = this;
    const { language, seed } = this.state;
    const before = bench.player;
    bench.load(version, { language, seed });
    document.title = `${inLanguage(version.definition.title, language ?? 'en')} · oledcade dev`;
    if (bench.player && bench.player !== before)
      this.instruments.arrange(bench.player.element, this.main, this.problems);
  }

  private refresh(): void {
    this.instruments.refresh();
    void this.followFault();
    this.showProblems();
  }

  private async followFault(): Promise<void> {
    const stop = this.bench.fault;
    if (stop === this.fault?.stop) return;
    this.fault = stop && { stop };
    const { fault } = this;
    if (stop && fault) fault.problem = await located(stop.error, FAULTS.thrown(stop.error));
  }

  /** The findings of the compiler wait while there is worse. */
  private showProblems(): void {
    const { buildProblems, boardProblems, misread = [], folder } = this.state;
    const blocking = buildProblems.length > 0 ? buildProblems : this.setUpProblem ? [this.setUpProblem] : [];
    const moment = this.bench.fault?.unstarted ? 'the start' : `tick ${this.bench.tick}`;
    const groups: [heading: string, problems: readonly Problem[]][] = [
      [this.bench.player ? 'Not loaded: this is still the last good game' : 'Not loaded', blocking],
      [`Stopped at ${moment}`, this.fault?.problem ? [this.fault.problem] : []],
      ['Misread', blocking.length > 0 ? [] : misread],
      ['Will not run on a board', blocking.length > 0 ? [] : boardProblems],
    ];
    this.showStatus(groups.reduce((count, [, problems]) => count + problems.length, 0));
    const summary = JSON.stringify(groups.filter(([, problems]) => problems.length > 0));
    if (summary === this.shownProblems) return;
    this.shownProblems = summary;
    this.problems.replaceChildren(...groups.flatMap(([heading, problems]) => problemsCard(heading, problems, folder)));
  }

  private showStatus(problems: number): void {
    const [mood, text] = this.describe(problems);
    this.status.dataset.mood = mood;
    setText(this.status, text);
  }

  private describe(problems: number): [mood: string, text: string] {
    if (!this.isConnected) return ['bad', 'Not connected. Start oledcade dev again.'];
    const isLocating = this.fault !== undefined && !this.fault.problem;
    if (this.state.isChecking || this.isLoading || isLocating) return ['busy', 'Checking…'];
    if (problems > 0) return ['bad', problems === 1 ? '1 problem' : `${problems} problems`];
    return ['good', 'No problems'];
  }
}

/** A checked run's fault knows its place. For any other error, the server reads the stack trace. */
async function located(error: unknown, message: Problem): Promise<Problem> {
  const fault = faultIn(error);
  if (fault) return toProblem(fault);
  const query = new URLSearchParams({ stack: String((error as Error | undefined)?.stack).slice(-2000) });
  const place = await fetch(`${LOCATE_PATH}?${query}`).then(
    (response) => response.json(),
    () => null,
  );
  return { ...message, place: place ?? undefined };
}
