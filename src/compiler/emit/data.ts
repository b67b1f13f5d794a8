// Writes the snapshot: structs, constants in flash, variables in RAM, and the games that share theirs.
import type { HeapObject, ListObject, RecordObject } from '../analysis/heap.ts';
import { NONE, objectsOf, type Value } from '../analysis/values.ts';
import { declaration, indented } from './code.ts';
import type { Layout } from './layout.ts';
import { RUNNING_GAME } from './names.ts';

export interface DataObject {
  readonly name: string;
  /** On an AVR. */
  readonly bytes: number;
  readonly place: 'flash' | 'ram';
}

/** Has nothing that means something to C inside quotes, and no place at which a line would be wrapped. */
const PLAIN_TEXT = /^(?!.*, )[ !#->@-[\]-~]+$/;
const WIDEST_LINE = 110;
/** Up to this many items that are not zero are restored one by one. More are copied from flash. */
const MOST_SINGLE_STORES = 4;

export class DataWriter {
  readonly objects: DataObject[] = [];
  /** The RAM that each game takes in the union. */
  readonly games: DataObject[] = [];
  private readonly states = new Map<HeapObject, 'begun' | 'declared' | 'written'>();

  constructor(private readonly layout: Layout) {}

  /** Initialisers can name more objects, so the layout's list grows while this goes through it. */
  definitions(): string[] {
    const lines: string[] = [];
    for (const object of this.layout.used) lines.push(...this.define(object));
    return [...this.union(), ...lines];
  }

  /** Defines what an object points to before the object itself. Only a circle needs a declaration ahead. */
  private define(object: HeapObject): string[] {
    const { layout } = this;
    const home = layout.homeOf(object);
    if (home) return this.define(home);
    const state = this.states.get(object);
    if (state === 'written') return [];
    const head = (): string => `static ${this.declarator(object, layout.nameOf(object), false)}`;
    const isInUnion = layout.gameOf(object) !== undefined;
    if (state) {
      this.states.set(object, 'declared');
      return state === 'begun' && !isInUnion ? [`${head()};`] : [];
    }
    this.states.set(object, 'begun');
    const initialiser = this.initialiser(object);
    const before = this.pointees(object).flatMap((other) => this.define(other));
    this.states.set(object, 'written');
    if (isInUnion) return before;
    const isInRam = layout.isInRam(object);
    this.objects.push({ name: layout.nameOf(object), bytes: this.sizeOf(object), place: isInRam ? 'ram' : 'flash' });
    if (object.kind === 'text' && /[^ -~]/.test(String(object.source)))
      before.push(
        `// ${String(object.source)
          .replace(/[^\p{L}\p{N}]/gu, ' ')
          .trim()}`,
      );
    return [...before, ...(isInRam && this.isZero(object) ? [`${head()};`] : wrapped(`${head()} = ${initialiser};`))];
  }

  private pointees(object: HeapObject): HeapObject[] {
    const { layout } = this;
    if (object.kind !== 'record' && !layout.isRead([object])) return [];
    const values =
      object.kind === 'record'
        ? layout.fieldsOf(object).map(({ slotIn }) => slotIn(object)?.initial ?? NONE)
        : object.items;
    const objects = values.flatMap(objectsOf);
    if (object.kind !== 'record' && layout.holdsRecords(object))
      return objects.flatMap((record) => this.pointees(record));
    return objects.filter((other) => layout.used.has(other));
  }

  structs(): string[] {
    const { layout } = this;
    const records = layout.structs.filter(({ kind }) => kind === 'record');
    const lists = layout.structs.filter(({ kind }) => kind !== 'record');
    const members = (record: HeapObject): string[] =>
      layout.fieldsOf(record).map(({ member, value }) => `${declaration(layout.typeOf(value), member)};`);
    return [
      ...records.flatMap((record) => {
        const lines = members(record);
        return [`${layout.structOf(record)} {`, ...indented(lines.length > 0 ? lines : ['uint8_t unused;']), '};'];
      }),
      // Inside the union of games such an array has a type of its own, and is read through this one.
      ...lists.map(
        (list) =>
          `${layout.structOf(list).replace(' ', ' __attribute__((may_alias)) ')} { ${this.listMembers(list, '')} };`,
      ),
    ];
  }

  /** Puts a game's part of the union back as set-up left it. */
  restore(game: object, name: string): string[] {
    const { layout } = this;
    const part = `games.${layout.gameName(game)}`;
    const stores = this.partsOf(game).flatMap((object) => this.stores(object, layout.storageOf(object).text));
    const body = this.partsOf(game).length > 0 ? [`__builtin_memset(&${part}, 0, sizeof ${part});`, ...stores] : [];
    if (layout.isKept(RUNNING_GAME)) body.push(`${RUNNING_GAME} = ${layout.ownership.games.indexOf(game)};`);
    return [`static void ${name}(void) {`, ...indented(body), '}'];
  }

  private stores(object: HeapObject, path: string): string[] {
    const { layout } = this;
    const store = (place: string, text: string): string[] => (isZeroText(text) ? [] : [`${place} = ${text};`]);
    if (object.kind === 'record')
      return this.fieldTexts(object).flatMap(([member, text]) => store(`${path}.${member}`, text));
    const length = layout.hasLength(object) ? store(`${path}.length`, String(object.items.length)) : [];
    const items = layout.hasLength(object) ? `${path}.items` : path;
    const single = layout.holdsRecords(object)
      ? object.items.flatMap((item, index) => this.stores(objectsOf(item)[0], `${items}[${index}]`))
      : this.itemTexts(object).flatMap((text, index) => store(`${items}[${index}]`, text));
    if (single.length <= MOST_SINGLE_STORES) return [...length, ...single];
    const texts = this.itemTexts(object);
    const type = layout.itemType(object);
    const table = texts.every((text) => text === texts[0]) ? texts.slice(0, 1) : texts;
    const initial = declaration(type.endsWith('*') ? `${type}const FLASH` : `const FLASH ${type}`, 'initial[]');
    const loop = `for (uint16_t index = 0; index < ${texts.length}; index++) ${items}[index] = initial[${table.length > 1 ? 'index' : 0}];`;
    return [...length, '{', ...indented([...wrapped(`static ${initial} = {${table.join(', ')}};`), loop]), '}'];
  }

  private partsOf(game: object): HeapObject[] {
    return [...this.layout.used].filter((object) => this.layout.gameOf(object) === game && !this.layout.homeOf(object));
  }

  private union(): string[] {
    const { layout } = this;
    const members = layout.ownership.games.flatMap((game) => {
      const parts = this.partsOf(game);
      this.games.push({
        name: layout.gameName(game),
        bytes: parts.reduce((sum, part) => sum + this.sizeOf(part), 0),
        place: 'ram',
      });
      const lines = parts.map((part) => `${this.declarator(part, layout.nameOf(part), true)};`);
      return parts.length > 0 ? ['struct {', ...indented(lines), `} ${layout.gameName(game)};`] : [];
    });
    if (members.length === 0) return [];
    this.objects.push({ name: 'games', bytes: Math.max(...this.games.map(({ bytes }) => bytes)), place: 'ram' });
    return [
      '// One game runs at a time, so they share their RAM.',
      'static union {',
      ...indented(members),
      '} games;',
      ...(layout.isKept(RUNNING_GAME) ? [`static uint8_t ${RUNNING_GAME};`] : []),
      '',
    ];
  }

  private declarator(object: HeapObject, name: string, isInUnion: boolean): string {
    const { layout } = this;
    if (object.kind === 'record') return `${layout.qualified(layout.structOf(object), object)} ${name}`;
    const size = Math.max(this.itemTexts(object).length, 1);
    if (!layout.hasLength(object))
      return declaration(layout.qualified(layout.itemType(object), object), `${name}[${size}]`);
    return isInUnion
      ? `struct { ${this.listMembers(object, size)} } ${name}`
      : `${layout.qualified(layout.structOf(object), object)} ${name}`;
  }

  private listMembers(list: HeapObject, size: number | ''): string {
    return `${this.layout.lengthType(list)} length; ${declaration(this.layout.itemType(list), `items[${size}]`)};`;
  }

  private initialiser(object: HeapObject): string {
    if (object.kind === 'record') {
      const fields = this.fieldTexts(object).map(([member, text]) => `.${member} = ${text}`);
      return `{${fields.join(', ') || 0}}`;
    }
    const isPlainText =
      object.kind === 'text' && PLAIN_TEXT.test(String(object.source)) && this.layout.itemType(object) === 'uint8_t';
    if (isPlainText && this.layout.hasLength(object) && this.layout.isRead([object]))
      return `{${object.items.length}, "${object.source}"}`;
    const items = this.itemTexts(object).join(', ');
    return this.layout.hasLength(object) ? `{${object.items.length}${items && `, {${items}}`}}` : `{${items || 0}}`;
  }

  private fieldTexts(record: RecordObject): [member: string, text: string][] {
    return this.layout
      .fieldsOf(record)
      .map(({ slotIn, member, value }) => [member, this.text(slotIn(record)?.initial ?? NONE, value)]);
  }

  /** Empty when only the array's address or length is used. */
  private itemTexts(list: ListObject): string[] {
    const { layout } = this;
    if (!layout.isRead([list])) return [];
    if (layout.holdsRecords(list)) return list.items.map((item) => this.initialiser(objectsOf(item)[0]));
    const texts = list.items.map((item) => this.text(item, layout.itemValue(list)));
    return list.kind === 'text' ? texts.map(asCharacter) : texts;
  }

  private text(value: Value, place: Value): string {
    this.layout.typeOf(place);
    return this.layout.constant(value, place).text;
  }

  private isZero(object: HeapObject): boolean {
    return (
      /^[{}, ]*$/.test(this.initialiser(object).replace(/\.\w+ = |\b(0|false)\b/g, '')) &&
      !this.layout.hasLength(object)
    );
  }

  private sizeOf(object: HeapObject): number {
    const { layout } = this;
    if (object.kind === 'record')
      return layout.fieldsOf(object).reduce((sum, { value }) => sum + sizeOfType(layout.typeOf(value)), 0) || 1;
    const item = layout.holdsRecords(object)
      ? this.sizeOf(objectsOf(layout.itemValue(object))[0])
      : sizeOfType(layout.itemType(object));
    return (
      this.itemTexts(object).length * item + (layout.hasLength(object) ? sizeOfType(layout.lengthType(object)) : 0) || 1
    );
  }
}

function isZeroText(text: string): boolean {
  return text === '0' || text === 'false';
}

function sizeOfType(type: string): number {
  if (type.endsWith('*') || type === 'Identity') return 2;
  return Number(/\d+/.exec(type) ?? 8) / 8;
}

/** Only characters that mean nothing to C are written as themselves. */
function asCharacter(code: string): string {
  const character = String.fromCharCode(Number(code));
  return /[ -&(-[\]-~]/.test(character) ? `'${character}'` : code;
}

function wrapped(line: string): string[] {
  const pieces = line.match(new RegExp(`.{1,${WIDEST_LINE}}(?:, |$)|.+?(?:, |$)`, 'g')) ?? [];
  return pieces.map((piece, index) => (index === 0 ? '' : '    ') + piece.trimEnd());
}
