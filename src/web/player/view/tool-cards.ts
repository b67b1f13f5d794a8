// The cards that are the same for every game: the handheld's settings, and demos and replays.
import { button, card, element, hint, selectField, setText, switchField } from '../../dom.ts';
import { changeSettings, type Settings, settings, TINTS, type Tint } from '../../settings.ts';
import { phoneTilt } from '../input/phone-tilt.ts';
import type { Driver } from '../run.ts';
import type { PlayerWords } from '../words.ts';
import { keyFields } from './key-fields.ts';
import type { Messages } from './messages.ts';

export interface SettingsListener {
  onChange(): void;
  onTiltOn(): void;
}

export function settingsCard(
  words: PlayerWords,
  messages: Messages,
  listener: SettingsListener,
  onKeys: () => void,
): HTMLElement {
  const { muted, tint, padOnly } = settings();
  const change = (changed: Partial<Settings>): void => {
    changeSettings(changed);
    listener.onChange();
  };
  const tints = Object.fromEntries(TINTS.map((name) => [name, words[name]]));
  return card(
    words.handheld,
    switchField(words.sound, !muted, (box) => change({ muted: !box.checked })),
    ...tiltControls(words, messages, listener),
    switchField(words.padOnly, padOnly, (box) => change({ padOnly: box.checked })),
    selectField(words.tint, tints, tint, (name) => change({ tint: name as Tint })),
    keyFields(words, onKeys),
  );
}

function tiltControls(words: PlayerWords, messages: Messages, listener: SettingsListener): HTMLElement[] {
  const setLevel = (): void => {
    phoneTilt.calibrate();
    messages.notify(words.tiltOn);
  };
  const calibrate = button(words.calibrate, setLevel, { hidden: !phoneTilt.isOn });
  const toggle = async (box: HTMLInputElement): Promise<void> => {
    if (!box.checked) phoneTilt.turnOff();
    const refusal = box.checked ? await phoneTilt.turnOn() : undefined;
    box.checked = phoneTilt.isOn;
    calibrate.hidden = !phoneTilt.isOn;
    if (refusal) messages.notify(words[refusal]);
    if (!phoneTilt.isOn) return;
    listener.onTiltOn();
    setLevel();
  };
  return [switchField(words.tilt, phoneTilt.isOn, toggle), calibrate];
}

export interface ReplayActions {
  restart(): void;
  /** Absent where no game has a bot. */
  demo: (() => void) | undefined;
  save(): void;
  onDialog(isOpen: boolean): void;
  open(file: File): void;
}

export class ReplayCard {
  readonly element: HTMLElement;
  private readonly restart: HTMLElement;
  private readonly save: HTMLElement;

  constructor(
    private readonly words: PlayerWords,
    actions: ReplayActions,
  ) {
    const picker = element('input', { type: 'file', hidden: true });
    picker.addEventListener('cancel', () => actions.onDialog(false));
    picker.addEventListener('change', () => {
      actions.onDialog(false);
      const file = picker.files?.[0];
      if (file) actions.open(file);
      // Otherwise choosing the same file again would be no change.
      picker.value = '';
    });
    this.restart = button(words.restart, actions.restart);
    this.save = button(words.saveReplay, actions.save, { 'data-action': 'save' });
    const pick = (): void => {
      actions.onDialog(true);
      picker.click();
    };
    const buttons = element(
      'div',
      { class: 'buttons' },
      this.restart,
      actions.demo && button(words.demo, actions.demo),
      this.save,
      button(words.openReplay, pick),
    );
    this.element = card(words.replays, buttons, picker, hint(words.replayHint));
  }

  show(driver: Driver, canSave: boolean): void {
    if (this.save.hidden === canSave) this.save.hidden = !canSave;
    setText(this.restart, driver === 'person' ? this.words.restart : this.words.stopWatching);
  }
}
