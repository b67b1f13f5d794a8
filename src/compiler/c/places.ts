// The low IR's places as C.
import { isArray, isScalar } from '../low/data-types.ts';
import type { DataType, Expression, Place, Scalar, Space, Struct } from '../low/ir.ts';
import { atom, type Code, call, cast, postfix, prefix } from './code.ts';
import type { Expressions } from './expressions.ts';
import { reader } from './helpers.ts';
import { settledTail, spaceOf } from './uses.ts';

export class Places {
  constructor(private readonly expressions: Expressions) {}

  /** An array may come back as a pointer to its first item. */
  place(place: Place): Code {
    const { unit, nameOf } = this.expressions;
    switch (place.kind) {
      case 'local':
        if (!nameOf) throw new Error(`An initial value mentions the local ${place.local.name}.`);
        return atom(nameOf(place.local));
      case 'global':
      case 'target': {
        const pointer = this.pointerTo(place);
        if (!pointer) return atom(unit.use((place as Extract<Place, { kind: 'global' }>).global));
        return isArray(place.type) ? pointer : prefix('*', pointer);
      }
      case 'member': {
        const name = unit.types.memberName(place.of.type as Struct, place.member);
        const pointer = this.pointerTo(place.of);
        return pointer ? postfix(pointer, `->${name}`) : postfix(this.place(place.of), `.${name}`);
      }
      case 'element': {
        const { index } = place;
        const plain = index.kind === 'number' ? { ...index, style: undefined } : index;
        return postfix(this.place(place.of), `[${this.expressions.value(plain).text}]`);
      }
    }
  }

  load(place: Place, type: Scalar): Code {
    const { expressions } = this;
    const own = isScalar(place.type) ? place.type : type;
    if (spaceOf(place) !== 'either') return expressions.ofType(this.place(place), own);
    const { unit } = expressions;
    const isPointer = typeof own !== 'string';
    const read = call(unit.helper(reader(unit.types.scalar(isPointer ? 'address' : own))), [this.addressOf(place)]);
    return isPointer ? cast(unit.types.scalar(own), read) : expressions.ofType(read, own);
  }

  addressOf(place: Place): Code {
    const pointer = this.pointerTo(place);
    if (pointer) return pointer;
    const { type } = place;
    const cType = this.expressions.unit.types.addressOf(isArray(type) ? type.item : type, spaceOf(place));
    const code = this.place(place);
    return isArray(type) ? { ...code, type: cType } : prefix('&', code, cType);
  }

  /** For a place that is reached through a pointer. A struct that a setting sizes is an array of bytes to the linker. */
  private pointerTo(place: Place): Code | undefined {
    const { unit } = this.expressions;
    if (place.kind === 'target') return this.through(place.pointer, place.type, spaceOf(place));
    if (place.kind !== 'global' || isArray(place.type) || !settledTail(place.type)) return undefined;
    return cast(unit.types.pointerTo(place.type, place.global.space), cast('void *', atom(unit.use(place.global))));
  }

  private through(pointer: Expression, type: DataType, space: Space): Code {
    const { types } = this.expressions.unit;
    const cType = types.pointerTo(isArray(type) ? type.item : type, space);
    const code = this.expressions.value(pointer);
    const isFresh = pointer.kind === 'load' ? pointer.place.kind === 'local' : code.text.startsWith(`(${cType})`);
    return code.type === cType && (isFresh || !types.needsCast(type)) ? code : prefix(`(${cType})`, code, cType);
  }
}
