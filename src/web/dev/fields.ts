// The game's fields as a tree. Only what is unfolded is read, and a field that has just changed is lit.
import { element, setText } from '../dom.ts';

const MOST_CHILDREN = 256;
const MOST_PREVIEWED = 16;

export class FieldTree {
  readonly element = element('div', { class: 'fields' });
  private readonly rows = new Map<string, FieldRow>();

  /** `isNewTick` is false when it is the same moment of the game, whose changes then stay lit. */
  show(owner: object, isNewTick: boolean): void {
    const entries = entriesOf(owner, MOST_CHILDREN + 1);
    if (entries.length > MOST_CHILDREN) entries[MOST_CHILDREN] = ['…', 'more'];
    const names = entries.map(([name]) => name);
    if (names.join() !== [...this.rows.keys()].join()) this.layOut(names);
    for (const [name, value] of entries) this.rows.get(name)?.show(value, isNewTick);
  }

  /** Rows that are still there stay as they were, folded or not. */
  private layOut(names: readonly string[]): void {
    const rows = names.map((name) => [name, this.rows.get(name) ?? new FieldRow(name)] as const);
    this.rows.clear();
    for (const [name, row] of rows) this.rows.set(name, row);
    this.element.replaceChildren(...rows.map(([, row]) => row.element));
  }
}

class FieldRow {
  readonly element: HTMLDetailsElement;
  private readonly value = element('span', { class: 'value' });
  private readonly summary: HTMLElement;
  private children: FieldTree | undefined;

  constructor(name: string) {
    this.summary = element('summary', {}, element('span', { class: 'name' }, name), this.value);
    this.element = element('details', { 'data-field': name }, this.summary);
  }

  show(value: unknown, isNewTick: boolean): void {
    const text = preview(value);
    const hasChanged = this.value.textContent !== '' && this.value.textContent !== text;
    if (isNewTick) this.value.classList.toggle('changed', hasChanged);
    setText(this.value, text);
    const isLeaf = !isObject(value);
    this.summary.classList.toggle('leaf', isLeaf);
    this.summary.tabIndex = isLeaf ? -1 : 0;
    if (isLeaf) this.element.open = false;
    if (isLeaf || !this.element.open) return;
    if (!this.children) {
      this.children = new FieldTree();
      this.element.append(this.children.element);
    }
    this.children.show(value, isNewTick);
  }
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** How many items a list, a `Set` or a `Map` has. */
function sizeOf(value: object): number | undefined {
  if (value instanceof Set || value instanceof Map) return value.size;
  const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
  return isList ? (value as unknown[]).length : undefined;
}

function entriesOf(owner: object, most: number): [string, unknown][] {
  if (sizeOf(owner) === undefined) return Object.entries(owner).slice(0, most);
  const entries: [string, unknown][] = [];
  for (const item of owner as Iterable<unknown>) {
    const index = entries.length;
    if (index === most) break;
    entries.push(owner instanceof Map ? mapEntry(item as [unknown, unknown], index) : [String(index), item]);
  }
  return entries;
}

/** A key that is an object has no text to name a row by, so it unfolds beside its value. */
function mapEntry([key, value]: [unknown, unknown], index: number): [string, unknown] {
  return key === Object(key) ? [`#${index}`, { key, value }] : [brief(key), value];
}

export function preview(value: unknown): string {
  if (!isObject(value)) return brief(value);
  if (value instanceof Date || value instanceof RegExp) return String(value);
  const size = sizeOf(value);
  const entries = entriesOf(value, MOST_PREVIEWED);
  const named = entries.map(([name, each]) => `${name}: ${brief(each)}`).join(', ');
  if (size === undefined) return named || '{}';
  if (value instanceof Map) return `Map (${size}) ${named}`;
  return `${value instanceof Set ? 'Set ' : ''}(${size}) ${entries.map(([, each]) => brief(each)).join(' ')}`;
}

function brief(value: unknown): string {
  if (isObject(value)) return sizeOf(value) === undefined || value instanceof Map ? '{…}' : '[…]';
  if (typeof value === 'function') return 'function';
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}
