// The snapshot as globals: constants in flash, the kit's variables, and the games, which share their RAM. An object gets
// its place when the code first needs its address.
import { type HeapObject, isList, type ListObject, type Slot } from '../analysis/objects.ts';
import { FLEETING, has, isEmpty, NOTHING, NUMBER, type Value } from '../analysis/values.ts';
import type { Layout } from '../layout/layout.ts';
import { ATOMS, type Member as Code, type Representation } from '../layout/representations.ts';
import { BLOCK_HEADER, type ListShape, type RecordShape, TAG } from '../layout/shapes.ts';
import { BLOCK } from '../library/heap.ts';
import {
  addressOf,
  binary,
  convert,
  elementOf,
  globalPlace,
  memberOf,
  number,
  pointer,
  sizeOf,
  targetOf,
} from '../low/build.ts';
import type {
  ArrayType,
  DataType,
  Expression,
  Global,
  Initial,
  Member,
  Place,
  Pointer,
  Scalar,
  Struct,
} from '../low/ir.ts';

type Open<Type> = { -readonly [Key in keyof Type]: Type[Key] };

/** An object of the snapshot, or the block with its items. */
export interface Part {
  readonly object: HeapObject;
  readonly isBlock: boolean;
  readonly home: 'flash' | 'static' | 'image';
  readonly place: Place;
  /** Where it has a global of its own. */
  readonly global?: Open<Global>;
  initial?: Initial;
}

/** The two structs that a launch puts back. */
export interface GameMemory {
  readonly state: Member & { readonly type: Struct & { readonly members: Member[] } };
  readonly image: Struct & { readonly members: Member[] };
}

/** An identity that no object has. */
const FLEETING_IDENTITY = 1;

export class Data {
  readonly parts: Part[] = [];
  readonly globals: Global[] = [];
  readonly games = new Map<HeapObject, GameMemory>();
  readonly union: Global & { readonly type: Struct & { readonly members: Member[] } };
  private readonly placed = new Map<HeapObject, Part>();
  private settled = 0;

  constructor(
    private readonly layout: Layout,
    private readonly nameFor: (wanted: string) => string,
  ) {
    const comment = 'One game runs at a time, so they share their RAM.';
    this.union = {
      name: nameFor('games'),
      type: { kind: 'struct', members: [], isUnion: true },
      space: 'ram',
      comment,
    };
    for (const game of layout.homes.owners.games) {
      const name = game.origin.name.replace(/^game_/, '');
      this.games.set(game, {
        state: { name, type: { kind: 'struct', members: [] } },
        image: { kind: 'struct', name: `${name}_image`, members: [], isAliased: true },
      });
    }
  }

  global(name: string, type: DataType, space: Global['space'], initial?: Initial): Open<Global> {
    const global = { name: this.nameFor(name), type, space, initial };
    this.globals.push(global);
    return global;
  }

  placeOf(object: HeapObject): Place {
    const home = this.layout.shapes.inlined.get(object);
    if (home) return elementOf(itemsIn(this.placeOf(home.list)), home.index);
    const part = this.placed.get(object) ?? this.place(object, false, this.layout.homes.of(object) as Part['home']);
    this.placed.set(object, part);
    return part.place;
  }

  get spare(): Place {
    const { snapshot, setUp } = this.layout.analysis;
    return this.placeOf([...snapshot.known].find(({ source }) => setUp.isSpare(source)) as HeapObject);
  }

  imageOf(game: HeapObject): Place {
    const { image } = this.games.get(game) as GameMemory;
    return targetOf(convert(addressOf(this.spare, 'ram'), pointer('ram', image)), image);
  }

  stateOf(game: HeapObject): Place {
    return memberOf(globalPlace(this.union), (this.games.get(game) as GameMemory).state);
  }

  /** The code of one of a representation's values. */
  code(representation: Representation, member: Code, name?: string): Expression {
    const { form, type } = representation;
    if (form === 'floatBits' && 'number' in member)
      return number(new Uint32Array(Float32Array.of(member.number).buffer)[0], type);
    if (form === 'identity')
      return 'id' in member && member.source !== ''
        ? convert(this.pointerTo(member, pointer('either')), type)
        : number(0, type);
    const code = this.layout.representations.codeOf(representation, member);
    if (code === undefined) return this.pointerTo(member as HeapObject, type as Pointer);
    if (!('id' in member)) return number(code, type, name);
    return form === 'character' ? { ...number(code, type), style: 'character' } : number(code, type, wordName(member));
  }

  /** A value that is a constant, or one that nothing notices, for which zero stands. */
  constant(representation: Representation, value: Value, name?: string): Expression {
    if (has(value, FLEETING)) return number(FLEETING_IDENTITY, representation.type);
    const flag = ATOMS.find((atom) => has(value, atom) && has(representation.value, atom));
    if (flag) return this.code(representation, { flag });
    if (has(value, NUMBER) && has(representation.value, NUMBER))
      return this.code(representation, { number: value.low }, name);
    const [object] = value.objects;
    const isThere = object && (representation.form === 'identity' || representation.value.objects.includes(object));
    return isThere ? this.code(representation, object) : number(0, representation.type);
  }

  /** Gives every part its first value, which may bring in more parts. Returns whether there were any to do. */
  settle(): boolean {
    const before = this.settled;
    for (; this.settled < this.parts.length; this.settled++) {
      const part = this.parts[this.settled];
      part.initial = part.isBlock ? this.blockOf(part) : this.initialOf(part.object);
      const isRestored = part.home !== 'flash' && this.layout.homes.owners.of(part.object) !== 'kit';
      if (part.global && !isRestored) part.global.initial = part.initial;
    }
    return this.settled > before;
  }

  private pointerTo(object: HeapObject, type: Pointer): Expression {
    return convert(addressOf(this.placeOf(object), this.layout.homes.of(object) === 'flash' ? 'flash' : 'ram'), type);
  }

  private place(object: HeapObject, isBlock: boolean, home: Part['home']): Part {
    const type = this.typeOf(object, isBlock);
    const name = `${object.origin.name}${isBlock ? '_block' : ''}`;
    const owner = this.layout.homes.owners.of(object);
    const game = home === 'flash' || typeof owner === 'string' ? undefined : owner;
    let part: Part;
    if (game) {
      const memory = this.games.get(game) as GameMemory;
      const member = {
        name: object === game ? 'state' : name.replace(`${game.origin.name}_`, ''),
        type,
        isAligned: home === 'image',
      };
      (home === 'image' ? memory.image : memory.state.type).members.push(member);
      part = {
        object,
        isBlock,
        home,
        place: memberOf(home === 'image' ? this.imageOf(game) : this.stateOf(game), member),
      };
    } else {
      const global = this.global(name, type, home === 'flash' ? 'flash' : 'ram');
      global.isAligned = this.layout.analysis.setUp.isSpare(object.source);
      if (typeof object.source === 'string' && /[^ -~]/.test(object.source)) global.comment = object.source;
      part = { object, isBlock, home, place: globalPlace(global), global };
    }
    this.parts.push(part);
    return part;
  }

  private typeOf(object: HeapObject, isBlock: boolean): DataType {
    if (this.layout.analysis.setUp.isSpare(object.source)) return { kind: 'array', item: 'u8', length: 'spareBytes' };
    const shape = this.layout.shapes.of(object);
    if (shape.kind === 'record') return shape.type;
    const length = this.lengthOf(object as ListObject);
    return isBlock ? withLength(shape.block as Struct, length) : listType(shape, length);
  }

  private lengthOf(list: ListObject): number {
    return list.site ? list.length.value.low : (list.source as unknown[]).length;
  }

  private initialOf(object: HeapObject): Initial | undefined {
    if (this.layout.analysis.setUp.isSpare(object.source)) return undefined;
    const shape = this.layout.shapes.of(object);
    if (shape.kind === 'record') return this.recordOf(object, shape);
    const list = object as ListObject;
    if (shape.type.kind === 'array') return this.itemsOf(list, shape);
    return shape.type.members.map((member) => {
      if (member === shape.items)
        return shape.isResized ? this.blockPointer(list, member.type as Pointer) : this.itemsOf(list, shape);
      return number(
        member === TAG ? this.layout.tags.of(list) : member === shape.length ? this.lengthOf(list) : 0,
        member.type as Scalar,
      );
    });
  }

  private recordOf(object: HeapObject, { type, fields }: RecordShape): Initial {
    return type.members.map((member) => {
      const field = fields.find((each) => each.member === member);
      const slot = (isList(object) ? object.places : [...object.slots.values()]).find(
        (each) => field && this.layout.shapes.fieldOf(each) === field,
      );
      if (field && slot) return this.constant(this.layout.representations.of(field.value), this.firstValueOf(slot));
      return number(member === TAG ? this.layout.tags.of(object) : 0, member.type as Scalar);
    });
  }

  /** An object that is the same each time that it is made has its first values in the term that makes it. */
  private firstValueOf(slot: Slot): Value {
    const term = this.layout.survey.makings.get(slot.owner)?.[0].term;
    if (!term) return slot.initial ?? NOTHING;
    return (
      term.operands[term.kind === 'record' ? term.names.indexOf(slot.name) : Number(slot.name)]?.value ?? slot.value
    );
  }

  private itemsOf(list: ListObject, { value, inline }: ListShape): Initial {
    if (!value || isEmpty(value) || !this.layout.liveness.isLive(list)) return [];
    const items =
      this.layout.survey.makings.get(list)?.[0].term.operands.map((term) => term.value) ?? list.initialItems ?? [];
    if (inline) return items.map(({ objects }) => this.recordOf(objects[0], inline));
    const representation = this.layout.representations.of(value);
    const codes = items.map((item) => this.constant(representation, item));
    return list.kind === 'text' ? codes.map((code) => ({ ...code, style: 'character' as const })) : codes;
  }

  /** The block of a game's list starts in the heap, as a larger one may replace it. */
  private blockPointer(list: ListObject, type: Pointer): Expression {
    const { homes } = this.layout;
    if (this.lengthOf(list) === 0) return number(0, type);
    const home = homes.of(list) === 'flash' ? 'flash' : typeof homes.owners.of(list) === 'object' ? 'image' : 'static';
    return convert(addressOf(this.place(list, true, home).place, home === 'flash' ? 'flash' : 'ram'), type);
  }

  private blockOf({ object, place }: Part): Initial {
    const size = sizeOf(place.type);
    const header = [number(BLOCK, 'u8'), convert(size, 'u8'), convert(binary('>>', size, 8), 'u8')];
    return [
      ...header.slice(0, BLOCK_HEADER.length),
      this.itemsOf(object as ListObject, this.layout.shapes.of(object) as ListShape),
    ];
  }
}

/** The type of one list, whose length is known. */
export function listType({ type, items, isResized }: ListShape, length: number): DataType {
  if (type.kind === 'array') return { ...type, length: Math.max(length, 1) };
  return items && !isResized ? withLength(type, length) : type;
}

function withLength({ members }: Struct, length: number): Struct {
  const last = members[members.length - 1];
  const items = { ...last, type: { ...(last.type as ArrayType), length: Math.max(length, 1) } };
  return { kind: 'struct', members: [...members.slice(0, -1), items] };
}

/** The items of a list that has them inside itself, or of a block. */
export function itemsIn(list: Place): Place {
  const type = list.type as Struct | ArrayType;
  return type.kind === 'array' ? list : memberOf(list, type.members[type.members.length - 1]);
}

function wordName({ source, origin }: HeapObject): string {
  return `WORD_${typeof source === 'string' ? source.slice(0, 20) : origin.name}`;
}
