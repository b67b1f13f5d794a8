// How many bytes the types of the low IR take on a kind of processor.
import type { DataType, Member, Settings, Struct } from './ir.ts';

/** An AVR aligns nothing. The others align each scalar to its size. */
export interface Processor {
  readonly pointerBytes: number;
  readonly isPacked: boolean;
}

export const AVR: Processor = { pointerBytes: 2, isPacked: true };
export const THIRTY_TWO_BIT: Processor = { pointerBytes: 4, isPacked: false };

const SCALAR_BYTES = { bool: 1, u8: 1, i8: 1, u16: 2, i16: 2, u32: 4, i32: 4, f32: 4 } as const;

export class Sizes {
  /** Without settings, what is sized at link time counts as nothing. */
  constructor(
    private readonly processor: Processor = AVR,
    private readonly settings?: Settings,
  ) {}

  /** What the size of each block of the heap is a multiple of. */
  get alignment(): number {
    return this.processor.isPacked ? 1 : this.processor.pointerBytes;
  }

  of(type: DataType): number {
    if (typeof type === 'string') return type === 'address' ? this.processor.pointerBytes : SCALAR_BYTES[type];
    if (type.kind === 'pointer') return this.processor.pointerBytes;
    if (type.kind === 'array') {
      const length = typeof type.length === 'string' ? this.settings?.[type.length] : type.length;
      return (length ?? 0) * this.of(type.item);
    }
    const offsets = this.offsetsIn(type);
    const end = type.members.reduce((most, member, index) => Math.max(most, offsets[index] + this.of(member.type)), 0);
    return roundUp(end, this.alignmentOf(type));
  }

  offsetOf(struct: Struct, member: Member): number {
    return this.offsetsIn(struct)[struct.members.indexOf(member)];
  }

  private offsetsIn({ members, isUnion }: Struct): number[] {
    let end = 0;
    return members.map((member) => {
      const offset = isUnion ? 0 : roundUp(end, this.alignmentOfMember(member));
      end = offset + this.of(member.type);
      return offset;
    });
  }

  private alignmentOfMember({ type, isAligned }: Member): number {
    return Math.max(this.alignmentOf(type), isAligned ? this.alignment : 1);
  }

  alignmentOf(type: DataType): number {
    if (this.processor.isPacked) return 1;
    if (typeof type === 'string' || type.kind === 'pointer') return this.of(type);
    if (type.kind === 'array') return this.alignmentOf(type.item);
    return type.members.reduce((most, member) => Math.max(most, this.alignmentOfMember(member)), 1);
  }
}

function roundUp(bytes: number, multiple: number): number {
  return Math.ceil(bytes / multiple) * multiple;
}
