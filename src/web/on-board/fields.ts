// The dialog's questions: which board, what is joined to it, and what is wrong with the picture.
import { PARTS, wireUno } from '../../boards/uno/wiring.ts';
import { type Bus, NO_PIN } from '../../emulator/wiring.ts';
import { button, element, hint, selectField, switchField } from '../dom.ts';
import { BOARDS, type Choice, COLUMN_OFFSETS, DISPLAYS, pinsOffered, SENSOR_NAMES, withPin } from './choice.ts';
import { BOARD_IDS } from './protocol.ts';
import type { BoardWords } from './words.ts';

/** The fields are made once and change in place, so that the focus stays where it is. */
export interface Form {
  readonly words: BoardWords;
  readonly choice: Choice;
  readonly sensor: NonNullable<Choice['sensor']>;
  choose(change: Partial<Choice>): void;
}

export function boardField(form: Form): HTMLElement {
  const { words } = form;
  const options = BOARD_IDS.map((board) => {
    const radio = element('input', { type: 'radio', name: 'board', checked: board === form.choice.board });
    radio.addEventListener('change', () => form.choose({ board }));
    return element('label', {}, radio, element('b', {}, BOARDS[board].name), element('small', {}, words.boards[board]));
  });
  return element('fieldset', { class: 'boards' }, element('legend', {}, words.whichBoard), ...options);
}

export function partFields(form: Form): HTMLElement {
  const { words, choice } = form;
  const displays = Object.entries(DISPLAYS).map(([name, { chip, rows, inches }]) => [
    name,
    `${inches}″, 128×${rows}, ${chip.toUpperCase()}`,
  ]);
  const pins = pinFields(form);
  const chooseBus = (bus: string): void => {
    form.choose({ bus: bus as Bus, pins: undefined });
    pins.show();
  };
  return element(
    'div',
    { class: 'for-loose-parts' },
    selectField(words.display, Object.fromEntries(displays), choice.display, (display) =>
      form.choose({ display: display as Choice['display'] }),
    ),
    selectField(words.bus, words.buses, choice.bus, chooseBus),
    selectField(words.sensor, { none: words.noSensor, ...SENSOR_NAMES }, form.sensor, (sensor) =>
      form.choose({ sensor: sensor as Choice['sensor'] }),
    ),
    pins.element,
  );
}

function pinFields(form: Form): { element: HTMLElement; show(): void } {
  const { words } = form;
  const rows = PARTS.map((part) => {
    const select = element('select');
    select.addEventListener('change', () => {
      const pin = pinsOffered(part, wireUno(form.choice)).find(({ name }) => name === select.value) ?? NO_PIN;
      form.choose(withPin(form.choice, part, pin));
      show();
    });
    return { part, select, row: element('label', { class: 'field' }, element('span', {}, words.parts[part]), select) };
  });
  function show(): void {
    const wiring = wireUno(form.choice);
    for (const { part, select, row } of rows) {
      const pins = pinsOffered(part, wiring);
      const options = pins.map(({ name }) => element('option', { value: name }, name === NO_PIN.name ? '—' : name));
      select.replaceChildren(...options);
      select.value = wiring[part].name;
      row.hidden = pins.length === 1;
    }
  }
  const usual = button(words.usualPins, () => {
    form.choose({ pins: undefined });
    show();
  });
  show();
  const list = element('div', { class: 'pins' }, ...rows.map(({ row }) => row));
  return { element: element('details', {}, element('summary', {}, words.otherPins), list, usual), show };
}

/** Each says what the user sees, and not what the firmware does about it. */
export function cureFields(form: Form): HTMLElement {
  const { words, choice } = form;
  const cure = (name: 'rotated' | 'swapAxes' | 'invertX' | 'invertY'): HTMLElement =>
    switchField(words[name], choice[name], ({ checked }) => form.choose({ [name]: checked }));
  const offsets = Object.fromEntries(COLUMN_OFFSETS.map((columns) => [`by ${columns}`, String(columns)]));
  const offset = choice.columnOffset === undefined ? '' : `by ${choice.columnOffset}`;
  const chooseOffset = (name: string): void =>
    form.choose({ columnOffset: COLUMN_OFFSETS.find((columns) => name === `by ${columns}`) });
  return element(
    'div',
    { class: 'for-loose-parts' },
    element('ul', { class: 'hint' }, ...words.symptoms.map((symptom) => element('li', {}, symptom))),
    cure('rotated'),
    selectField(words.columnOffset, { '': words.usualOffset, ...offsets }, offset, chooseOffset),
    element('div', { class: 'for-sensor' }, cure('swapAxes'), cure('invertX'), cure('invertY'), hint(words.holdLevel)),
  );
}
