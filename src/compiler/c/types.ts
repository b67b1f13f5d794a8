// The low IR's types as C. The heap's memory is reached as many types, so whatever is read through a pointer is a byte,
// a struct that says whether it `isAliased`, or has a typedef that lets it alias anything.
import { isScalar } from '../low/data-types.ts';
import type { DataType, Member, Pointer, Scalar, Space, Struct } from '../low/ir.ts';
import { type Code, cast, indented } from './code.ts';
import { C_INTEGERS } from './integers.ts';
import { Names, smallName } from './names.ts';
import { settledTail } from './uses.ts';

const QUALIFIERS: Readonly<Record<Space, string>> = { ram: '', flash: 'const FLASH ', either: 'const ' };

/** What an array, or an array of arrays, is made of. */
export function innermost(type: DataType): Scalar | Struct {
  return typeof type !== 'string' && type.kind === 'array' ? innermost(type.item) : type;
}

function structOf(type: DataType | undefined): Struct | undefined {
  const inner = type && innermost(type);
  return typeof inner === 'object' && inner.kind === 'struct' ? inner : undefined;
}

/** C wants a member before an array with no length, and C++ gives an empty struct a size. */
export function needsFiller({ members, isUnion }: Struct): boolean {
  const [first] = members;
  return (
    !first ||
    (!isUnion && typeof first.type === 'object' && first.type.kind === 'array' && typeof first.type.length !== 'number')
  );
}

export function joined(type: string, name: string): string {
  return type.endsWith('*') || name === '' ? `${type}${name}` : `${type} ${name}`;
}

/** Gives a pointer another C type, with no cast where C and C++ need none. */
export function asPointer(type: string, code: Code): Code {
  const from = code.type ?? '';
  const [spaceFrom, spaceTo] = [from, type].map((each) => /^(const (FLASH )?)?/.exec(each)?.[0]);
  if (code.literal === 0 || from === type) return code;
  // A cast between an AVR's spaces may change the bits, and one through an integer does not.
  if (!from.endsWith('*') || (spaceFrom === QUALIFIERS.flash) !== (spaceTo === QUALIFIERS.flash)) {
    return cast(type, code.literal === undefined ? cast('uintptr_t', code) : code);
  }
  const isImplicit = [`const ${from}`, `${spaceFrom}void *`, `const ${spaceFrom}void *`].includes(type);
  return isImplicit ? code : cast(type, code);
}

export class Types {
  private readonly tags = new Map<Struct, string>();
  private readonly members = new Map<Struct, Map<Member, string>>();
  private readonly typedefs = new Map<string, string>();
  private readonly defined = new Set<Struct>();
  private readonly definitions: string[][] = [];
  private readonly pointedAtEarly = new Set<Struct>();

  constructor(
    private readonly names: Names,
    structs: readonly Struct[],
  ) {
    for (const struct of structs) this.tagOf(struct);
    // Where it can, a struct comes after those that it points at as well as those that it holds.
    for (let rest = structs; rest.length > 0; rest = rest.filter((struct) => !this.defined.has(struct))) {
      this.define(rest.find((struct) => this.isReady(struct, struct)) ?? rest[0]);
    }
  }

  paragraphs(): string[][] {
    // The typedefs may point at a struct that only a pointer mentions.
    for (const struct of this.tags.keys()) this.define(struct);
    return [
      [...this.typedefs].map(([type, name]) => `typedef ${joined(type, 'ALIASED')} ${name};`),
      ...this.definitions,
    ];
  }

  scalar(type: Scalar): string {
    if (typeof type === 'string') return type === 'f32' ? 'float' : type === 'address' ? 'uintptr_t' : C_INTEGERS[type];
    return this.pointer(type);
  }

  private pointer({ space, to }: Pointer): string {
    const struct = structOf(to);
    if (struct?.name && !this.defined.has(struct)) this.pointedAtEarly.add(struct);
    const isUnnamed = !to || (struct && !struct.name);
    return `${QUALIFIERS[space]}${isUnnamed ? 'void' : this.pointee(innermost(to))} *`;
  }

  /** The type of pointer through which to reach something. */
  pointerTo(type: DataType, space: Space): string {
    const inner = innermost(type);
    if (!isScalar(inner)) this.define(inner);
    return QUALIFIERS[space] + joined(this.pointee(inner), type === inner ? '*' : `(*)${lengthsOf(type)}`);
  }

  /** The type of `&place`, as far as a pointer's type can say it. */
  addressOf(type: DataType, space: Space): string {
    const inner = innermost(type);
    const isPlain = type === inner && (isScalar(inner) || inner.name);
    // The address of a variable is not of the type that may alias.
    if (isScalar(type) && type !== 'u8' && type !== 'i8') return `${QUALIFIERS[space]}unaliased *`;
    return isPlain ? this.pointerTo(type, space) : `${QUALIFIERS[space]}unnamed *`;
  }

  /** gcc forgets `may_alias` for a pointer that is declared before its struct is complete, until it is cast. */
  needsCast(type: DataType): boolean {
    const struct = structOf(type);
    return !!struct?.isAliased && this.pointedAtEarly.has(struct);
  }

  private pointee(type: Scalar | Struct): string {
    if (!isScalar(type)) return this.tagOf(type);
    const text = this.scalar(type);
    if (type === 'u8' || type === 'i8') return text;
    const struct = typeof type === 'string' ? undefined : structOf(type.to);
    if (struct) this.pointedAtEarly.add(struct);
    const words = text
      .replace(/const |struct |union |aliased_|_t\b/g, '')
      .replace('*', 'pointer')
      .replace('FLASH', 'flash');
    const name = this.typedefs.get(text) ?? `${this.names.fresh(`aliased ${words}`)}_t`;
    this.typedefs.set(text, name);
    return name;
  }

  /** A type on its own, as `sizeof` wants it. */
  named(type: DataType): string {
    return this.declare(type, '', { isTagged: true }).join('');
  }

  /** The lines of a declaration with no semicolon. A struct with no name is written out, unless `isTagged`. */
  declare(type: DataType, name: string, { qualifier = '', isTagged = false } = {}): string[] {
    const inner = innermost(type);
    const rest = name + lengthsOf(type);
    const before = qualifier && `${qualifier} `;
    if (isScalar(inner)) {
      const text = this.scalar(inner);
      return [typeof inner === 'string' ? joined(before + text, rest) : text + before + rest];
    }
    if (!inner.name && !isTagged)
      return [`${before}${headOf(inner, inner.isAliased)} {`, ...this.body(inner), `} ${rest}`];
    this.define(inner);
    return [joined(before + this.tagOf(inner), rest)];
  }

  memberName(struct: Struct, member: Member): string {
    if (!this.members.has(struct)) {
      const names = new Names();
      this.members.set(struct, new Map(struct.members.map((each) => [each, names.fresh(smallName(each.name))])));
    }
    const name = this.members.get(struct)?.get(member);
    if (!name) throw new Error(`The member ${member.name} is not in its struct.`);
    return name;
  }

  private tagOf(struct: Struct): string {
    const tag = this.tags.get(struct) ?? `${headOf(struct)} ${this.names.fresh(struct.name ?? 'Layout')}`;
    this.tags.set(struct, tag);
    return tag;
  }

  private isReady({ members }: Struct, whole: Struct): boolean {
    return members.every(({ type }) => {
      const inner = innermost(type);
      const other = typeof inner === 'string' ? undefined : structOf(inner.kind === 'pointer' ? inner.to : inner);
      if (!other || other === whole) return true;
      return other.name ? this.defined.has(other) : other !== inner || this.isReady(other, whole);
    });
  }

  /** A struct with no name is written out wherever it is held, so this copy of it must alias those. */
  private define(struct: Struct): void {
    if (this.defined.has(struct)) return;
    const head = this.tagOf(struct).replace(/^\w+/, headOf(struct, struct.isAliased || !struct.name));
    const body = this.body(struct);
    this.defined.add(struct);
    this.definitions.push([`${head} {`, ...body, '};']);
  }

  private body(struct: Struct): string[] {
    const lines = struct.members.flatMap((member, index) => {
      const isLast = index === struct.members.length - 1 && !struct.isUnion;
      if (!isLast && settledTail(member.type))
        throw new Error(`A setting sizes ${member.name}, which is not last in its struct.`);
      const declared = this.declare(member.type, this.memberName(struct, member));
      const end = declared.pop() as string;
      return [...declared, `${isLast ? end : end.replace('[]', '[0]')}${member.isAligned ? ' ALIGNED' : ''};`];
    });
    return indented(needsFiller(struct) ? ['uint8_t nothing[0];', ...lines] : lines);
  }
}

function headOf({ isUnion }: Struct, isAliased = false): string {
  return `${isUnion ? 'union' : 'struct'}${isAliased ? ' ALIASED' : ''}`;
}

function lengthsOf(type: DataType): string {
  if (typeof type === 'string' || type.kind !== 'array') return '';
  return `[${typeof type.length === 'number' ? type.length : ''}]${lengthsOf(type.item)}`;
}
