// The low IR's globals as C.
import { isArray, isScalar } from '../low/data-types.ts';
import type { ArrayType, DataType, Expression, Global, Initial, Struct } from '../low/ir.ts';
import { Expressions, settingMacro } from './expressions.ts';
import { comment } from './names.ts';
import { withEnd } from './statements.ts';
import { asPointer, needsFiller } from './types.ts';
import type { Unit } from './unit.ts';
import { partsOf, settledTail } from './uses.ts';

const WIDEST_LINE = 116;
/** Stands in an initialiser wherever its line may be broken. No string has one, as they are all escaped. */
const BREAK = '\n';
const LONGEST_STRING = 100;

export class GlobalPrinter {
  private readonly expressions: Expressions;

  constructor(private readonly unit: Unit) {
    this.expressions = new Expressions(unit);
  }

  declaration(global: Global): string {
    return `extern ${this.head(global, false).join('')};`;
  }

  /** It is written in two steps, because only when all the C is printed is it known whether anything uses it. */
  definition(global: Global): () => string[] {
    const isExternal = this.unit.external.has(global);
    const shown = isExternal ? global : { ...global, type: withRoomForZero(global) };
    const head = this.head(shown, true, global);
    const isBlank = global.space === 'ram' && isZero(global.initial) && !growsWithInitial(global.type, global.initial);
    const isBytes = isStructWithSetting(global.type);
    if (isBytes && !isZero(global.initial))
      throw new Error(`A setting sizes ${global.name}, so it must start as zeros.`);
    const value = isBlank || isBytes ? '' : ` = ${this.initialiser(shown.type, global.initial)}`;
    return () => {
      const start = isExternal ? '' : `static ${this.unit.used.has(global) ? '' : 'UNUSED '}`;
      const lines = withEnd([start + head[0], ...head.slice(1)], `${value};`);
      return [...(global.comment ? [comment(global.comment)] : []), ...lines.flatMap(wrapped)];
    };
  }

  private head(shown: Global, isDefinition: boolean, global = shown): string[] {
    const { type, space, initial } = shown;
    const { types, external } = this.unit;
    const name = this.unit.nameOf(global);
    if (isStructWithSetting(type))
      return [`uint8_t ${name}[${isDefinition ? this.expressions.sizeOf(type).text : ''}] ALIGNED`];
    const isOpen = isArray(type) && type.length === undefined;
    const sized = isOpen ? { ...type, length: Array.isArray(initial) ? initial.length : 0 } : type;
    const lines = types.declare(sized, name, {
      qualifier: space === 'flash' ? 'const FLASH' : '',
      isTagged: external.has(global),
    });
    const setting = isDefinition && settledTail(type)?.setting;
    const settled = setting ? [lines[0].replace('[]', `[${settingMacro(setting)}]`)] : lines;
    return global.isAligned ? withEnd(settled, ' ALIGNED') : settled;
  }

  /** Compilers warn of a member that is left out, or of a brace. */
  private initialiser(type: DataType, initial: Initial | undefined): string {
    if (isScalar(type)) {
      if (!initial) return '0';
      const code = this.expressions.value(initial as Expression);
      return (typeof type === 'string' ? code : asPointer(this.unit.types.scalar(type), code)).text;
    }
    const parts = (initial ?? []) as readonly Initial[];
    return type.kind === 'array' ? this.items(type, parts) : this.members(type, parts);
  }

  private items(type: ArrayType, parts: readonly Initial[]): string {
    const hasRoomForZero = type.length === undefined || (typeof type.length === 'number' && type.length > parts.length);
    if (isText(type, parts) && hasRoomForZero) return stringOf(parts);
    const isEmpty = parts.length === 0 && typeof type.length === 'number' && type.length > 0;
    return braced((isEmpty ? [undefined] : parts).map((part) => this.initialiser(type.item, part)));
  }

  private members(type: Struct, parts: readonly Initial[]): string {
    if (type.isUnion && !isZero(parts.slice(1)))
      throw new Error('Only the first member of a union can have an initial value.');
    const members = type.isUnion ? type.members.slice(0, 1) : type.members;
    // Before its version 11, g++ takes no string after a member's name.
    const hasNames =
      members.length > 1 &&
      !members.some(
        (member, index) => isArray(member.type) && isText(member.type, (parts[index] ?? []) as readonly Initial[]),
      );
    const texts = members.map((member, index) => {
      const text = this.initialiser(member.type, parts[index]);
      return hasNames ? `.${this.unit.types.memberName(type, member)} = ${text}` : text;
    });
    return braced(needsFiller(type) ? ['{}', ...texts] : texts);
  }
}

function isStructWithSetting(type: DataType): boolean {
  return !isArray(type) && !!settledTail(type);
}

function isZero(initial: Initial | undefined): boolean {
  return partsOf(initial).every((part) => part.kind === 'number' && Object.is(part.value, 0));
}

function growsWithInitial(type: DataType, initial: Initial | undefined): boolean {
  if (isScalar(type) || isArray(type) || !initial) return false;
  return type.members.some((member) => isArray(member.type) && member.type.length === undefined);
}

function isText({ item }: ArrayType, parts: readonly Initial[]): boolean {
  const isCharacter = (part: Expression): boolean => part.kind === 'number' && part.style === 'character';
  return item === 'u8' && parts.length > 0 && partsOf(parts).every(isCharacter);
}

/** C++ takes a string only where there is room for a zero after it. At the end of a constant, nothing else can tell. */
function withRoomForZero({ type, initial, space }: Global): DataType {
  const widened = (each: DataType, part: Initial | undefined): DataType => {
    if (isScalar(each) || !Array.isArray(part)) return each;
    if (each.kind === 'array')
      return isText(each, part) && (each.length ?? part.length) === part.length
        ? { ...each, length: part.length + 1 }
        : each;
    const last = each.members.at(-1);
    if (each.name || each.isUnion || !last) return each;
    return {
      ...each,
      members: [...each.members.slice(0, -1), { ...last, type: widened(last.type, part[each.members.length - 1]) }],
    };
  };
  return space === 'flash' ? widened(type, initial) : type;
}

/** Whatever could mean something to C is written in octal. Two question marks could start a trigraph. */
function stringOf(parts: readonly Initial[]): string {
  const codes = partsOf(parts).map((part) => (part.kind === 'number' ? part.value : 0));
  const characters = codes.map((code, index) => {
    const character = String.fromCharCode(code);
    const isPlain = /[ !#-[\]-~]/.test(character) && !(character === '?' && codes[index - 1] === code);
    return isPlain ? character : `\\${code.toString(8).padStart(3, '0')}`;
  });
  const pieces = Array.from({ length: Math.ceil(codes.length / LONGEST_STRING) }, (_, index) =>
    characters.slice(index * LONGEST_STRING, (index + 1) * LONGEST_STRING).join(''),
  );
  return pieces.map((piece) => `"${piece}"`).join(BREAK);
}

function braced(texts: readonly string[]): string {
  return `{${texts.join(`,${BREAK}`)}}`;
}

function wrapped(text: string): string[] {
  const [first, ...pieces] = text.split(BREAK);
  const lines = [first];
  for (const piece of pieces) {
    if (lines[lines.length - 1].length + piece.length < WIDEST_LINE) lines[lines.length - 1] += ` ${piece}`;
    else lines.push(`    ${piece}`);
  }
  return lines;
}
