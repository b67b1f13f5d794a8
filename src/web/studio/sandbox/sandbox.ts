// The studio's side of the sandbox: a frame with no origin, which so has no storage and no devices, and no network.
import { type Remote, transfer, wrap } from 'comlink';
import { UserError } from '../../../runtime/errors.ts';
import { element } from '../../dom.ts';
import { fetchAsset } from '../assets.ts';
import { toolsScript } from '../tools/client.ts';
import type { Compiler } from '../tools/compiler.ts';
import { Patience } from '../tools/patience.ts';
import { BOOT_SCRIPT } from './boot.ts';
import { REPORT, type Report, type StageApi, type StageOptions } from './protocol.ts';

/** The studio's own policy holds here too, and keeps the frame from going to another address. */
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval'",
  "style-src 'unsafe-inline'",
  'worker-src blob:',
  'img-src data: blob:',
  "form-action 'none'",
].join('; ');
const PAGE = `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1"><body><script>${BOOT_SCRIPT}</script>`;
const FEATURES = 'gamepad *; accelerometer *; gyroscope *; autoplay *';

const ASKS_PER_SECOND = 10;
const LOADING_SECONDS = 4;
/** Set-up may take five seconds before its own guard stops it. */
export const SILENT_SECONDS = 12;

export interface SandboxListener {
  onReport(report: Report): void;
  /** The frame has stopped answering, and is gone. */
  onHang(): void;
}

export class Sandbox {
  readonly element: HTMLIFrameElement;
  /** Calls wait until the frame is ready. None is answered after `close`. */
  readonly stage: Remote<StageApi>;
  /** Rejects when the frame's script cannot be fetched. */
  readonly ready: Promise<void>;
  private readonly channel = new MessageChannel();
  private timer: ReturnType<typeof setInterval> | undefined;
  private compiler: { readonly remote: Remote<Compiler>; readonly patience: Patience } | undefined;
  private isClosed = false;
  /** Asks are counted and not seconds, because a sleeping computer or a hidden tab is no hang. */
  private unanswered = 0;

  constructor(
    title: string,
    options: StageOptions,
    private readonly listener: SandboxListener,
  ) {
    this.element = element('iframe', { title, sandbox: 'allow-scripts', allow: FEATURES, srcdoc: PAGE });
    this.stage = wrap<StageApi>(this.channel.port1);
    this.ready = this.boot(this.stage.open(options));
  }

  /**
   * The compiler is fetched and started when it is first asked for. A game's set-up runs in it, so check what it answers.
   * Rejects with a UserError when it cannot be fetched, does not answer, or goes with the frame.
   */
  async withCompiler<Result>(ask: (compiler: Remote<Compiler>) => Promise<Result>): Promise<Result> {
    const script = await toolsScript();
    if (this.isClosed) throw gameClosed();
    if (!this.compiler) {
      const { port1, port2 } = new MessageChannel();
      void this.stage.startCompiler(script, transfer(port2, [port2]));
      const end = (): void => {
        void this.stage.stopCompiler();
        this.compiler = undefined;
      };
      this.compiler = { remote: wrap<Compiler>(port1), patience: new Patience(end) };
    }
    return this.compiler.patience.await(ask(this.compiler.remote));
  }

  focus(): void {
    this.element.focus();
    void this.stage.focus();
  }

  close(): void {
    this.isClosed = true;
    this.compiler?.patience.giveUp(gameClosed());
    clearInterval(this.timer);
    this.channel.port1.close();
    this.element.remove();
  }

  private async boot(opened: Promise<void>): Promise<void> {
    const loaded = this.load();
    const script = await (await fetchAsset('stage')).text();
    await loaded;
    this.element.contentWindow?.postMessage(script, '*', [this.channel.port2]);
    await opened;
    if (!this.isClosed) this.timer = setInterval(() => this.ask(), 1000 / ASKS_PER_SECOND);
  }

  /**
   * Sandboxed frames may share a process, and a new one would never load in that of one that has hung. So a frame that
   * does not load is taken out for a while, in which the browser can end that process.
   */
  private async load(): Promise<void> {
    const { element: frame } = this;
    const loaded = new Promise((resolve) => frame.addEventListener('load', resolve, { once: true }));
    const pause = (seconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    for (let seconds = LOADING_SECONDS; !this.isClosed; seconds *= 2) {
      if (await Promise.race([loaded, pause(seconds)])) return;
      const parent = frame.parentElement;
      frame.remove();
      await pause(seconds);
      if (!this.isClosed) parent?.append(frame);
    }
  }

  private async ask(): Promise<void> {
    if (this.unanswered++ === 0) {
      const report = REPORT.safeParse(await this.stage.report().catch(() => undefined)).data;
      this.unanswered = 0;
      if (report) this.listener.onReport(report);
    } else if (this.unanswered > SILENT_SECONDS * ASKS_PER_SECOND) {
      this.close();
      this.listener.onHang();
    }
  }
}

function gameClosed(): UserError {
  return new UserError({
    en: 'The game was stopped before it was compiled.',
    ru: 'Игру остановили до конца компиляции.',
  });
}
