// What the collector in library/heap.ts has to be told: how large each kind of object is, and where its pointers are.
import { type HeapObject, isList } from '../analysis/objects.ts';
import { isConstant } from '../analysis/values.ts';
import { BLOCK_HEADER, type ListShape, type RecordShape } from '../layout/shapes.ts';
import { isParent } from '../layout/tags.ts';
import { BLOCK } from '../library/heap.ts';
import {
  addressOf,
  assign,
  binary,
  call,
  compare,
  conditional,
  convert,
  counting,
  elementOf,
  evaluate,
  globalPlace,
  load,
  memberOf,
  number,
  pointer,
  read,
  sizeOf,
  targetOf,
  when,
} from '../low/build.ts';
import type {
  ArrayType,
  Expression,
  Local,
  Member,
  Place,
  Procedure,
  Statement,
  Struct,
  SwitchCase,
} from '../low/ir.ts';
import { itemsIn, type Part } from './data.ts';
import { itemsOf } from './memory.ts';
import type { Unit } from './unit.ts';

const ANY = pointer('ram');
const BYTES: ArrayType = { kind: 'array', item: 'u8' };

const leave = (value: Expression): Statement => ({ kind: 'return', value });

export class HeapProcedures {
  /** Which game's objects are in the RAM that games share. */
  private running: Place | undefined;

  constructor(private readonly unit: Unit) {}

  /** Takes a size and a tag, and gives zeros with that tag in front. */
  get allocate(): Procedure {
    const [size, tag]: Local[] = [
      { name: 'size', type: 'u16' },
      { name: 'tag', type: 'u8' },
    ];
    return this.collecting('allocate', [size, tag], () => [
      leave(convert(this.addressAt(this.runtime('take', read(size), read(tag))), ANY)),
    ]);
  }

  /** Gives a block of at least some size with the contents of another, which may be `null`. */
  get reserve(): Procedure {
    const [old, needed]: Local[] = [
      { name: 'old', type: ANY },
      { name: 'needed', type: 'u16' },
    ];
    const [had, block]: Local[] = [
      { name: 'had', type: 'u16' },
      { name: 'block', type: ANY },
    ];
    const byteOf = (owner: Local, index: Expression | number): Place =>
      elementOf(targetOf(convert(read(owner), pointer('ram', BYTES)), BYTES), index);
    const [low, high] = [1, 2].map((index) => convert(load(byteOf(old, index)), 'u16'));
    // A list that has grown is likely to grow again.
    const roomy = binary('+', binary('+', read(needed), binary('>>', read(needed), 2)), 4);
    return this.collecting('reserve', [old, needed], () => [
      {
        kind: 'declare',
        local: had,
        value: conditional(compare('==', read(old), 0), number(0, 'u16'), binary('|', low, binary('<<', high, 8))),
      },
      ...when(compare('<=', read(needed), read(had)), [leave(read(old))]),
      { kind: 'declare', local: block, value: call(this.allocate, roomy, number(BLOCK, 'u8')) },
      ...counting(BLOCK_HEADER.length, read(had), (index) => [assign(byteOf(block, index), load(byteOf(old, index)))]),
      leave(read(block)),
    ]);
  }

  /** The body of one of the methods of `Shapes` in library/heap.ts. */
  bodyOf(name: string, [at, tag]: readonly Local[]): Statement[] {
    const { tags } = this.unit.layout;
    if (name === 'alignment') return [leave({ kind: 'alignment', type: 'u8' })];
    if (name === 'firstParent') return [leave(number(tags.firstParent, 'u8'))];
    if (name === 'clearRoots') return this.unit.roots.clearing();
    if (name === 'markRoots')
      return [...this.unit.roots.each((root) => [this.marking(convert(root, ANY))]), ...this.markStatics()];
    const object: Local = { name: 'object', type: ANY };
    const cases = tags.collected.flatMap((each): SwitchCase[] => {
      const { type } = this.unit.layout.shapes.of(each);
      const place = targetOf(convert(read(object), pointer('ram', type)), type);
      const body =
        name === 'sizeAt'
          ? [leave(this.sizeOf(each, place))]
          : [...this.markChildren(each, place), { kind: 'return' as const }];
      return body.length > 1 || name === 'sizeAt' ? [{ value: number(tags.of(each), 'u8'), body }] : [];
    });
    const choice: Statement = { kind: 'switch', label: {}, subject: read(tag), cases };
    return [
      { kind: 'declare', local: object, value: convert(this.addressAt(read(at)), ANY) },
      choice,
      ...(name === 'sizeAt' ? [leave(number(1, 'u16'))] : []),
    ];
  }

  /** What a launch has to do, if several games keep pointers in the RAM that they share. */
  noteLaunch(game: HeapObject): Statement[] {
    const { games } = this.unit.layout.homes.owners;
    if (games.length < 2) return [];
    this.running ??= globalPlace(this.unit.data.global('running_game', 'u8', 'ram'));
    return [assign(this.running, games.indexOf(game))];
  }

  private collecting(name: string, parameters: Local[], write: () => Statement[]): Procedure {
    const procedure = this.unit.helper(name, name, parameters, ANY, write);
    this.unit.collectors.add(procedure);
    return procedure;
  }

  private runtime(name: string, ...operands: Expression[]): Expression {
    return call(this.unit.runtime(`heap.${name}`), ...operands);
  }

  private addressAt(offset: Expression): Expression {
    return addressOf(elementOf(this.unit.data.spare, offset), 'ram');
  }

  private sizeOf(object: HeapObject, place: Place): Expression {
    const shape = this.unit.layout.shapes.of(object);
    if (shape.kind === 'record' || !isList(object) || !shape.items || shape.isResized) return sizeOf(shape.type);
    const count = isConstant(object.length.value)
      ? number(object.length.value.low, 'u16')
      : convert(load(memberOf(place, shape.length as Member)), 'u16');
    return binary(
      '+',
      { kind: 'offsetOf', of: shape.type as Struct, member: shape.items, type: 'u16' },
      binary('*', count, sizeOf(shape.item)),
    );
  }

  /** A pointer that is `null`, or leads outside the heap, is passed over. */
  private marking(value: Expression): Statement {
    const [address, offset]: Local[] = [
      { name: 'address', type: 'address' },
      { name: 'offset', type: 'address' },
    ];
    const start = convert(addressOf(this.unit.data.spare, 'ram'), 'address');
    const isInside = compare(
      '<',
      read(offset),
      convert({ kind: 'setting', setting: 'spareBytes', type: 'u16' }, 'address'),
    );
    const markPointer = this.unit.helper('mark', 'mark_pointer', [address], undefined, () => [
      { kind: 'declare', local: offset, value: binary('-', read(address), start) },
      ...when(isInside, [evaluate(this.runtime('mark', read(offset)))]),
    ]);
    return evaluate(call(markPointer, value));
  }

  private markChildren(object: HeapObject, place: Place): Statement[] {
    const { shapes, homes } = this.unit.layout;
    const shape = shapes.of(object);
    if (shape.kind === 'record') return this.markFields(shape, place);
    return shape.inline || isParent(object, homes, shapes) ? this.markItems(shape, place, object) : [];
  }

  private markFields({ fields }: RecordShape, place: Place): Statement[] {
    return fields.flatMap(({ member, value }) =>
      this.unit.layout.mayBeCollected(value) ? [this.marking(load(memberOf(place, member)))] : [],
    );
  }

  private markItems(shape: ListShape, place: Place, list: HeapObject): Statement[] {
    const { inline, value, length, isResized } = shape;
    const markItem = (index: Expression): Statement[] => {
      const item = elementOf(isResized ? itemsOf(shape, place, 'ram') : itemsIn(place), index);
      return inline
        ? this.markFields(inline, item)
        : value && this.unit.layout.mayBeCollected(value)
          ? [this.marking(load(item))]
          : [];
    };
    const count = length ? load(memberOf(place, length)) : number(isList(list) ? list.length.value.high : 0, 'u16');
    const items = markItem(count).length > 0 ? counting(0, count, markItem) : [];
    return [...(isResized ? [this.marking(load(memberOf(place, shape.items as Member)))] : []), ...items];
  }

  private markStatics(): Statement[] {
    const { owners } = this.unit.layout.homes;
    const markPart = ({ object, place }: Part): Statement[] =>
      this.unit.layout.analysis.setUp.isSpare(object.source) ? [] : this.markChildren(object, place);
    const ownedBy = (...wanted: unknown[]): Statement[] =>
      this.unit.data.parts
        .filter(({ object, home, isBlock }) => home === 'static' && !isBlock && wanted.includes(owners.of(object)))
        .flatMap(markPart);
    const ofGames = owners.games.flatMap((game, index) => {
      const statements = ownedBy(game);
      return this.running && statements.length > 0
        ? when(compare('==', load(this.running), index), statements)
        : statements;
    });
    return [...ownedBy('kit', 'shared'), ...ofGames];
  }
}
