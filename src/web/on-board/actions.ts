// The foot of the dialog: the firmware of what is chosen, and the ways out for it. One thing is done at a time.
import type { Progress } from '../../uploader/bootloader.ts';
import { button, element, hint, messageOf, setUsable, switchField } from '../dom.ts';
import type { Builds, Firmware } from './builds.ts';
import { BOARDS } from './choice.ts';
import { avrdudeCommand, downloadHex, downloadPackage } from './files.ts';
import type { Order } from './protocol.ts';
import { explain } from './refusal.ts';
import { Status } from './status.ts';
import { choosePort, fitsOnlyAnUno, hasWebSerial, upload } from './upload.ts';
import type { BoardWords } from './words.ts';

export interface ActionsHost {
  readonly words: BoardWords;
  readonly builds: Builds;
  /** Aborts when the dialog has closed. */
  readonly signal: AbortSignal;
  readonly isTestCard: boolean;
  /** Throws a UserError when there is nothing to build. */
  order(): Order;
  fileName(): string;
  caution(): string | undefined;
  /** While it is `acting`, the choices must stand. While it is `writing`, the page must stay. */
  onState(state: 'idle' | 'acting' | 'writing'): void;
  play(firmware: Firmware): Promise<void>;
  showTestCard(isOn: boolean): void;
}

export class Actions {
  readonly element: HTMLElement;
  private readonly status: Status;
  private readonly buttons: HTMLElement[] = [];
  private readonly unoOnly: HTMLElement;
  private isSurelyAnUno = false;
  private isActing = false;
  private isRefused = false;
  /** Counts the builds that were asked for, so that only the last is shown. */
  private asked = 0;

  constructor(private readonly host: ActionsHost) {
    const { words } = host;
    const canUpload = hasWebSerial();
    this.status = new Status(words);
    this.unoOnly = switchField(words.unoOnly, false, ({ checked }) => {
      this.isSurelyAnUno = checked;
    });
    const ways = element(
      'div',
      { class: 'ways' },
      canUpload && this.way(words.upload, () => this.upload(), 'primary'),
      this.way(words.download, () => this.download(), canUpload ? '' : 'primary'),
      this.way(words.downloadPackage, () => this.downloadPackage(), 'for-arduboy'),
      this.way(words.play, () => this.withFirmware((firmware) => host.play(firmware))),
    );
    const why = !canUpload && hint(isSecureContext ? words.noWebSerial : words.notSecure);
    this.element = element('footer', {}, why, this.status.element, this.unoOnly, ways);
  }

  /** Builds what is chosen now, so that it is usually ready before it is asked for. */
  async prepare(): Promise<void> {
    await this.withFirmware(() => {});
  }

  private way(label: string, action: () => Promise<void>, kind = ''): HTMLElement {
    const act = async (): Promise<void> => {
      if (this.isActing || this.isRefused) return;
      this.setActing(true);
      await action().catch((error) => this.status.fail(messageOf(error)));
      this.setActing(false);
    };
    this.buttons.push(button(label, act, { class: kind }));
    return this.buttons[this.buttons.length - 1];
  }

  private setActing(isActing: boolean): void {
    this.isActing = isActing;
    this.host.onState(isActing ? 'acting' : 'idle');
    this.showButtons();
  }

  /** A disabled button would drop the keyboard's focus. */
  private showButtons(): void {
    for (const each of this.buttons) setUsable(each, !this.isActing && !this.isRefused);
  }

  /** Does nothing but say why, where there is no firmware. */
  private async withFirmware(use: (firmware: Firmware) => void | Promise<void>): Promise<void> {
    const { host, status } = this;
    const { words } = host;
    const ask = ++this.asked;
    let order: Order;
    try {
      order = host.order();
    } catch (error) {
      return this.refuse(messageOf(error));
    }
    this.isRefused = false;
    this.unoOnly.hidden = true;
    this.showButtons();
    status.working(words.compiling);
    const built = await host.builds.of(order).catch((error) => ({ kind: 'failed' as const, error }));
    if (ask !== this.asked || host.signal.aborted) return;
    if (built.kind === 'failed') return status.fail(messageOf(built.error));
    if (built.kind !== 'built') return this.refuse(...explain(built, order, words));
    const { name, flash } = BOARDS[order.board];
    this.unoOnly.hidden = !fitsOnlyAnUno(built) || !hasWebSerial();
    const ready = words.ready(built.about.title, name, words.bytes(built.image.length), words.bytes(flash));
    const caution = host.caution();
    const cautions = [
      ...(fitsOnlyAnUno(built) ? [words.notForNano] : []),
      ...(caution ? [words.caution, caution] : []),
    ];
    status.say(ready, cautions.length > 0 && element('p', { class: 'caution' }, cautions.join(' ')));
    await use(built);
  }

  private refuse(...lines: (HTMLElement | string)[]): void {
    this.isRefused = this.unoOnly.hidden = true;
    this.showButtons();
    this.status.fail(...lines);
  }

  private download(): Promise<void> {
    const { host } = this;
    return this.withFirmware((firmware) => {
      const { board } = firmware.order;
      downloadHex(firmware, host.fileName());
      this.status.say(
        `${host.words.downloaded(`${host.fileName()}.hex`, BOARDS[board].name)} ${host.words.withAvrdude}`,
        element('code', {}, avrdudeCommand(board, host.fileName())),
        board === 'nano' && hint(host.words.otherBaud),
        fitsOnlyAnUno(firmware) && element('p', {}, host.words.notForNano),
      );
    });
  }

  private downloadPackage(): Promise<void> {
    const { host } = this;
    return this.withFirmware(async (firmware) => {
      await downloadPackage(firmware, host.fileName());
      this.status.say(host.words.downloaded(`${host.fileName()}.arduboy`, BOARDS.arduboy.name));
    });
  }

  /** The port comes first. After a wait for the compiler, the browser would no longer count this as a click. */
  private async upload(): Promise<void> {
    const { host, status } = this;
    const { words, signal } = host;
    if (!this.unoOnly.hidden && !this.isSurelyAnUno) return status.fail(words.confirmUno);
    status.say(words.choosePort);
    const port = await choosePort(host.order().board, words).catch((error) => {
      // A build that ends later must not talk over the reason.
      this.asked++;
      throw error;
    });
    await this.withFirmware(async (firmware) => {
      if (fitsOnlyAnUno(firmware) && !this.isSurelyAnUno) return status.fail(words.confirmUno);
      await upload(firmware, { port, signal, onProgress: (progress) => this.showProgress(progress) });
      const next = button(host.isTestCard ? words.backToGame : words.wrongPicture, () =>
        host.showTestCard(!host.isTestCard),
      );
      status.say(host.isTestCard ? words.cardUploaded : words.uploaded, next);
    });
  }

  private showProgress(progress: Progress): void {
    const { words } = this.host;
    if (progress.stage === 'writing') this.host.onState('writing');
    if (progress.stage !== 'waiting') {
      this.status.progress(progress);
      return;
    }
    // To a browser the bootloader is another device than the game. The upload finds it as soon as it is allowed.
    const allow = button(words.chooseAgain, () => choosePort('arduboy', words).catch(() => {}), { class: 'primary' });
    this.status.say(words.waiting, allow);
    allow.focus();
  }
}
