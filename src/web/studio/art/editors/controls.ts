// The buttons and fields that the editors share.
import { button, element, field } from '../../../dom.ts';
import { icon, SHARED_ICONS } from '../../../icons.ts';
import type { Session } from './session.ts';

/** Outlines on a square of 20. */
const ICONS = {
  ...SHARED_ICONS,
  fill: 'M8 2l7 7-6 6-6-6 5-5M3 9h12M17 13c2 3 1 4 0 4s-2-1 0-4',
  block: 'M3 5h14v10H3zM3 7h14M3 9h14M3 11h14M3 13h14M3 6h14M3 8h14M3 10h14M3 12h14M3 14h14',
  hand: 'M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2',
  zoomOut: 'M9 3a6 6 0 100 12A6 6 0 009 3M13.5 13.5L18 18M6.5 9h5',
  mirror: 'M10 2v16M7 6v8H2zM13 6v8h5z',
  upsideDown: 'M2 10h16M6 7h8V2zM6 13h8v5z',
  left: 'M16 10H4M9 5l-5 5 5 5',
  right: 'M4 10h12M11 5l5 5-5 5',
  up: 'M10 16V4M5 9l5-5 5 5',
  down: 'M10 4v12M5 11l5 5 5-5',
  add: 'M10 4v12M4 10h12',
  copy: 'M7 7h10v10H7zM3 13V3h10',
  delete: 'M3 5h14M8 5V3h4v2M5 5l1 12h8l1-12',
  onion: 'M8 8h9v9H8zM3 3h2M7 3h2M11 3h1v2M3 6v2M3 11v1h2',
  stop: 'M5 5h10v10H5z',
  loop: 'M3 10V6h13M13 3l3 3-3 3M17 10v4H4M7 11l-3 3 3 3',
  note: 'M11 14V3l5 3M8 11a3 3 0 100 6 3 3 0 000-6',
  slide: 'M2 16h3L15 4h3',
  noise: 'M2 10l2-4 3 9 3-12 3 13 2-9 3 4',
  addTime: 'M3 3v14M17 3v14M10 7v6M7 10h6',
  cutTime: 'M3 3v14M17 3v14M7 10h6',
  unknown: 'M7 7a3 3 0 114.5 2.6C10.5 10.2 10 11 10 12M10 15.5v.5',
  picture: 'M3 4h14v12H3zM3 14l5-5 4 4 2-2 3 3M13 7.5h.1',
  map: 'M3 4h14v12H3zM3 12h14M3 8h14M8 4v4M12 8v4M8 12v4',
  gallery: 'M3 3h5v5H3zM12 3h5v5h-5zM3 12h5v5H3zM12 12h5v5h-5z',
  book: 'M10 5v12M10 5C8 3.5 5 3.5 2 4v12c3-.5 6-.5 8 1 2-1.5 5-1.5 8-1V4c-3-.5-6-.5-8 1',
  files: 'M5 2h7l4 4v12H5zM10.5 9v6M7.5 12h6',
};

export type IconName = keyof typeof ICONS;

export function iconOf(name: IconName): SVGElement {
  return icon(ICONS[name]);
}

/** Its words are a tooltip. */
export function iconButton(name: IconName, label: string, onClick: () => void): HTMLButtonElement {
  const made = button('', onClick, { class: 'art-icon', title: label, 'aria-label': label });
  made.append(iconOf(name));
  return made;
}

export function labelledButton(name: IconName, label: string, onClick: () => void): HTMLButtonElement {
  const made = button('', onClick, { class: 'art-labelled' });
  made.append(iconOf(name), element('span', {}, label));
  return made;
}

/** For the bar over the code, which shows its words where there is room. */
export function toolButton(
  name: IconName,
  label: string,
  onClick: () => void,
  attributes: Readonly<Record<string, string>>,
): HTMLButtonElement {
  const made = button('', onClick, {
    ...attributes,
    class: `art-labelled tool-${name}`,
    title: label,
    'aria-label': label,
  });
  made.append(iconOf(name), element('span', {}, label));
  return made;
}

export function toggleButton(name: IconName, label: string, isOn: boolean, onChange: () => void): HTMLButtonElement {
  const made = iconButton(name, label, () => {
    made.ariaPressed = String(!isPressed(made));
    onChange();
  });
  made.ariaPressed = String(isOn);
  return made;
}

export function isPressed(toggle: HTMLElement): boolean {
  return toggle.ariaPressed === 'true';
}

export function group(className: string, label: string | undefined, ...children: (Node | false)[]): HTMLElement {
  return element('div', { class: className, role: label && 'group', 'aria-label': label }, ...children);
}

/** By where the key lies, so that they work in any layout. */
const TOOL_KEYS = {
  pen: 'P',
  eraser: 'E',
  fill: 'F',
  line: 'L',
  rectangle: 'R',
  block: 'B',
  hand: 'H',
  note: 'N',
  slide: 'S',
  noise: 'X',
};

export class ToolChoice<Tool extends keyof typeof TOOL_KEYS> {
  readonly element: HTMLElement;
  readonly buttons = new Map<Tool, HTMLButtonElement>();
  tool: Tool;

  constructor({ words, panel, signal }: Session, tools: readonly Tool[]) {
    this.tool = tools[0];
    for (const tool of tools) {
      const made = labelledButton(tool, words.tool[tool], () => this.choose(tool));
      made.title = `${words.tool[tool]} (${TOOL_KEYS[tool]})`;
      this.buttons.set(tool, made);
    }
    this.element = group('art-tools', words.tools, ...this.buttons.values());
    const takeKey = ({ code, ctrlKey, metaKey, altKey, target }: KeyboardEvent): void => {
      const tool = tools.find((each) => code === `Key${TOOL_KEYS[each]}` && !this.buttons.get(each)?.hidden);
      if (tool && !ctrlKey && !metaKey && !altKey && !(target as Element).matches('input, select')) this.choose(tool);
    };
    panel.addEventListener('keydown', takeKey, { signal });
    this.choose(this.tool);
  }

  choose(tool: Tool): void {
    this.tool = tool;
    for (const [each, made] of this.buttons) made.ariaPressed = String(each === tool);
  }
}

/** A number that lives in the code. One that is out of range goes to the nearer end, and an empty field goes back. */
export class NumberField {
  readonly element: HTMLElement;
  readonly input: HTMLInputElement;
  private shown: number | undefined;

  constructor(
    label: string,
    { min, max, step = 1 }: { min: number; max: number; step?: number | 'any' },
    onChange: (value: number) => void,
  ) {
    const input = element('input', { type: 'number', min, max, step });
    input.addEventListener('change', () => {
      const typed = step === 1 ? Math.round(input.valueAsNumber) : input.valueAsNumber;
      if (Number.isFinite(typed)) onChange(Math.min(Math.max(typed, min), max));
      this.input.value = String(this.shown ?? '');
    });
    this.input = input;
    this.element = field(label, input);
  }

  show(value: number | undefined): void {
    if (value !== this.shown) this.input.value = String(value ?? '');
    this.shown = value;
    this.input.disabled = value === undefined;
  }
}

/** Shows one button for each item, and keeps those that are there, so that the focus stays. */
export function showButtons(list: HTMLElement, count: number, onChoose: (index: number) => void): HTMLElement[] {
  const hadFocus = list.contains(document.activeElement);
  while (list.children.length > count) list.lastElementChild?.remove();
  for (let index = list.children.length; index < count; index++) list.append(button('', () => onChoose(index)));
  const buttons = [...list.children] as HTMLElement[];
  if (hadFocus && !list.contains(document.activeElement)) buttons.at(-1)?.focus();
  return buttons;
}

/** A long list of choices is one stop for Tab, and the arrows go through it. */
export function choiceList(className: string, label: string): HTMLElement {
  const list = group(className, label);
  list.addEventListener('keydown', (event) => {
    const side = /^Arrow(Left|Up)$/.test(event.key) ? 'previous' : /^Arrow/.test(event.key) ? 'next' : undefined;
    const other = side && ((event.target as Element)[`${side}ElementSibling`] as HTMLElement | null);
    if (side) event.preventDefault();
    other?.click();
    other?.focus();
  });
  return list;
}

export function markChosen(list: HTMLElement, chosen: number): void {
  for (const [index, each] of ([...list.children] as HTMLElement[]).entries()) {
    each.ariaPressed = String(index === chosen);
    each.tabIndex = index === chosen ? 0 : -1;
  }
}
