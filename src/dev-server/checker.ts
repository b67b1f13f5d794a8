// Has the slow work done in a process of its own, which stays warm, yields to reloads and can be ended when it hangs.
import { type ChildProcess, fork } from 'node:child_process';
import { getPriority, setPriority } from 'node:os';
import { join } from 'node:path';
import { ownFile } from '../authoring/bundle.ts';
import { PACKAGE_ROOT } from '../compiler/package-root.ts';
import type { Language } from '../kit/words.ts';
import type { Findings } from './findings.ts';

export interface CheckRequest {
  readonly file: string;
  readonly language?: Language;
  readonly compiler?: string;
}

const WORKER = import.meta.url.endsWith('.ts')
  ? ownFile('dev-server/worker.ts')
  : join(PACKAGE_ROOT, 'dist/dev-worker.js');
/** Enough to let a reload go first, and too little to starve the check on a busy machine. */
const NICENESS = 4;
const TIME_LIMIT_SECONDS = 180;
/** A check that nobody wants any more gets this long to finish, because a new process starts cold. */
const GRACE_SECONDS = 20;

export class Checker {
  private worker: ChildProcess | undefined;
  private running: { isWanted: boolean; timer: NodeJS.Timeout } | undefined;
  private isDue = false;

  constructor(
    private readonly request: CheckRequest,
    private readonly report: (findings: Findings) => void,
  ) {}

  warmUp(): ChildProcess {
    if (this.worker) return this.worker;
    const worker = fork(WORKER, { stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
    worker.on('spawn', () => worker.pid && setPriority(worker.pid, Math.min(getPriority() + NICENESS, 19)));
    worker.on('message', (findings: Findings) => worker === this.worker && this.finish(findings));
    const onLoss = (): unknown => worker === this.worker && this.abandon('The check ended before it was done.');
    worker.on('exit', onLoss).on('error', onLoss);
    this.worker = worker;
    return worker;
  }

  /** Checks the files as they are now, as soon as the worker is free. */
  check(): void {
    this.isDue = this.running !== undefined;
    if (this.isDue) return;
    this.running = { isWanted: true, timer: this.deadline(TIME_LIMIT_SECONDS) };
    this.warmUp().send(this.request);
  }

  /** The files have changed, so what was asked before is not reported. */
  forget(): void {
    this.isDue = false;
    if (!this.running?.isWanted) return;
    clearTimeout(this.running.timer);
    this.running = { isWanted: false, timer: this.deadline(GRACE_SECONDS) };
  }

  stop(): void {
    this.forget();
    this.abandon('');
  }

  private deadline(seconds: number): NodeJS.Timeout {
    return setTimeout(() => this.abandon(`The check took over ${seconds} seconds.`), seconds * 1000);
  }

  private abandon(problem: string): void {
    this.worker?.kill('SIGKILL');
    this.worker = undefined;
    const fix = 'Look for an endless loop or `process.exit` at the top of a file or in a constructor.';
    this.finish({ boardProblems: [{ problem, fix }], fit: undefined });
  }

  private finish(findings: Findings): void {
    const { running } = this;
    clearTimeout(running?.timer);
    this.running = undefined;
    if (running?.isWanted) this.report({ fit: undefined, ...findings });
    if (this.isDue) this.check();
  }
}
