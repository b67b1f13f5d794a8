// Asks the compiler about each version of a game that has played, when its author pauses.
import type { Fit } from '../dev/protocol.ts';
import { messageOf } from '../dom.ts';
import { settings } from '../settings.ts';
import type { Files } from './project/project.ts';
import { FINDINGS, type Findings, FRAME_COSTS } from './sandbox/protocol.ts';
import type { Sandbox } from './sandbox/sandbox.ts';

/** A compile takes seconds of a phone's time, so it waits longer than the game does. */
export const QUIET_MILLISECONDS = 700;

/** It lasts as long as its sandbox. */
export class BoardCheck {
  private wanted: Files | undefined;
  private fit: Fit | undefined;
  /** Counts the changes, since the frames of a game are timed after it has been reported on. */
  private version = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isRunning = false;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly report: (files: Files, findings: Findings) => void,
  ) {}

  /** With no files, forgets what was asked: the game has changed, or cannot be played. */
  check(files?: Files): void {
    this.wanted = files;
    this.version++;
    clearTimeout(this.timer);
    if (files) this.timer = setTimeout(() => this.run(), QUIET_MILLISECONDS);
    void this.sandbox.stage.showFit(this.fit, files !== undefined, true);
  }

  private async run(): Promise<void> {
    const files = this.wanted;
    if (!files || this.isRunning) return;
    this.isRunning = true;
    const findings = await this.sandbox
      .withCompiler(async (compiler) => FINDINGS.parse(await compiler.examine(files, settings().language)))
      // A compiler that has not come, or not finished, has refused nothing.
      .catch((error): Findings => ({ boardProblems: [], fit: { gauges: [], note: messageOf(error) } }));
    this.isRunning = false;
    if (files !== this.wanted) return this.run();
    this.wanted = undefined;
    // The last times stay until the new ones come, so that the meter does not jump.
    const canRun = findings.boardProblems.length === 0 && (findings.fit?.gauges.length ?? 0) > 0;
    this.fit = findings.fit && { ...findings.fit, frames: canRun ? this.fit?.frames : undefined };
    void this.sandbox.stage.showFit(this.fit, false, false);
    this.report(files, findings);
    if (canRun) await this.time(files);
  }

  private async time(files: Files): Promise<void> {
    const { version } = this;
    const frames = await this.sandbox
      .withCompiler(async (compiler) => FRAME_COSTS.parse(await compiler.time(files, settings().language)))
      .catch(() => undefined);
    if (version !== this.version || !this.fit) return;
    this.fit = { ...this.fit, frames };
    void this.sandbox.stage.showFit(this.fit, false, false);
  }
}
