import { UserError } from '../kit/user-error.ts';
import { inLanguage } from '../kit/words.ts';

type Child = Node | string | false | undefined;
type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

/** Makes an element. Strings among the children become text, never markup. A false attribute is left out. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) made.setAttribute(name, value === true ? '' : String(value));
  }
  made.append(...children.filter((child) => child !== undefined && child !== false));
  return made;
}

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = element('button', { type: 'button', ...attributes }, label);
  made.addEventListener('click', onClick);
  return made;
}

/** A labelled drop-down list. `choices` maps values to what they are called. */
export function selectField(
  label: string,
  choices: Readonly<Record<string, string>>,
  value: string,
  onChange: (value: string) => void,
): HTMLLabelElement {
  const select = selectOf(choices, value);
  select.addEventListener('change', () => onChange(select.value));
  return field(label, select);
}

/** A drop-down list whose choices speak for themselves, so that only screen readers and tooltips give its label. */
export function bareSelect(label: string, choices: Readonly<Record<string, string>>, value: string): HTMLSelectElement {
  const select = selectOf(choices, value);
  select.ariaLabel = select.title = label;
  return select;
}

function selectOf(choices: Readonly<Record<string, string>>, value: string): HTMLSelectElement {
  const options = Object.entries(choices).map(([name, text]) => element('option', { value: name }, text));
  const select = element('select', {}, ...options);
  select.value = value;
  return select;
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return element('label', { class: 'field' }, element('span', {}, label), control);
}

export function card(heading: string, ...children: (Node | false | undefined)[]): HTMLElement {
  return element('section', { class: 'card' }, element('h2', {}, heading), ...children);
}

export function hint(text: string, className = ''): HTMLElement {
  return element('p', { class: `hint ${className}` }, text);
}

export function switchField(label: string, isOn: boolean, onChange: (box: HTMLInputElement) => void): HTMLElement {
  const box = element('input', { type: 'checkbox', role: 'switch', checked: isOn });
  box.addEventListener('change', () => onChange(box));
  return field(label, box);
}

/** Leaves the node alone when it already has the text, so that a live region does not repeat itself. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** A button that cannot be used keeps its place in the tab order, so that the focus is not lost when it turns so. */
export function setUsable(control: HTMLElement, isUsable: boolean): void {
  control.setAttribute('aria-disabled', String(!isUsable));
}

const DOWNLOAD_LIFETIME_MS = 60_000;

export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MS);
}

/** In the page's language, where the error has it. */
export function messageOf(error: unknown): string {
  if (error instanceof UserError) return inLanguage(error.words, document.documentElement.lang === 'ru' ? 'ru' : 'en');
  return error instanceof Error ? error.message : String(error);
}
