// The low IR, from which every back end starts. Nothing is left to decide in it: each value has a width, each pointer
// an address space and each call one callee. Where the order of two operands matters, they are in separate statements,
// so a back end may evaluate the operands of any node in any order. Only `logical` and `conditional` skip any.
import type { Interval } from '../intervals.ts';

// Types

export type IntegerType = 'u8' | 'i8' | 'u16' | 'i16' | 'u32' | 'i32';

/**
 * An AVR numbers flash and RAM apart. An 'either' pointer is a RAM address as it stands, or a flash address plus
 * `FLASH_MARK`. Numbers below `FIRST_ADDRESS` are no address in any space: they stand for `null` and the like.
 */
export type Space = 'ram' | 'flash' | 'either';
export const FLASH_MARK = 0x8000;
export const FIRST_ADDRESS = 32;

export interface Pointer {
  readonly kind: 'pointer';
  readonly space: Space;
  /** Only for readers of the C. A `target` says what it reads. */
  readonly to?: DataType;
}

/** A 'bool' is a byte that holds 0 or 1. An 'address' is an unsigned integer as wide as a pointer. */
export type Scalar = IntegerType | 'bool' | 'f32' | 'address' | Pointer;

export interface Member {
  readonly name: string;
  readonly type: DataType;
  /** Whether it starts where a block of the heap may. */
  readonly isAligned?: boolean;
}

/** Members lie in order. On an AVR there is no padding, and a pointer takes two bytes. */
export interface Struct {
  readonly kind: 'struct';
  /** Missing for a type that only one object has. */
  readonly name?: string;
  readonly members: readonly Member[];
  /** The members of a union all start at its start. */
  readonly isUnion?: boolean;
  /** Whether its memory is also reached as another type. */
  readonly isAliased?: boolean;
}

export interface ArrayType {
  readonly kind: 'array';
  readonly item: DataType;
  /** Missing for the last member of a struct whose objects differ in length. It then counts as no bytes. */
  readonly length?: number | Setting;
}

export type DataType = Scalar | Struct | ArrayType;

/** A `u16` that is settled when the image is linked, once the stack and the board's own RAM are known. */
export type Setting = 'spareBytes' | 'recursionLimit' | 'rootCount';
export type Settings = Readonly<Record<Setting, number>>;

// Data

/** An expression that needs no code, or one for each member or item. What is left out at the end is zero. */
export type Initial = Expression | readonly Initial[];

export interface Global {
  readonly name: string;
  readonly type: DataType;
  readonly space: 'ram' | 'flash';
  /** Zero without one. */
  readonly initial?: Initial;
  readonly isAligned?: boolean;
  /** For readers of the C. */
  readonly comment?: string;
}

/** A variable or a parameter. One that is a struct or an array lives on the stack, and may have its address taken. */
export interface Local {
  /** Not unique. */
  readonly name: string;
  readonly type: DataType;
}

export type Place =
  | { readonly kind: 'local'; readonly type: DataType; readonly local: Local }
  | { readonly kind: 'global'; readonly type: DataType; readonly global: Global }
  /** The type of `of` is a struct. */
  | { readonly kind: 'member'; readonly type: DataType; readonly of: Place; readonly member: Member }
  /** The type of `of` is an array. The index has any integer type, and is not negative. */
  | { readonly kind: 'element'; readonly type: DataType; readonly of: Place; readonly index: Expression }
  /** What a pointer points at, in the pointer's space. Nothing is stored through an 'either' pointer. */
  | { readonly kind: 'target'; readonly type: DataType; readonly pointer: Expression };

// Expressions

/** `toBits` and `fromBits` rename the bits between an `f32` and a `u32`. `abs` may give the unsigned type. */
export type UnaryOperator = 'negate' | '~' | '!' | 'abs' | 'toBits' | 'fromBits';
/**
 * Integers wrap round in their type. `/` and `%` round towards zero, and `>>` keeps the sign of a signed type. A shift's
 * count is a `u8` below the width. Floats have `+ - * / min max`, rounded as IEEE 754 says, and are never NaN.
 */
export type BinaryOperator = '+' | '-' | '*' | '/' | '%' | '&' | '|' | '^' | '<<' | '>>' | 'min' | 'max';
export type Comparison = '<' | '<=' | '>' | '>=' | '==' | '!=';

export type ExpressionShape =
  /** For a pointer type, a number below `FIRST_ADDRESS`. `name` is what the author called it. */
  | { readonly kind: 'number'; readonly value: number; readonly name?: string; readonly style?: 'hex' | 'character' }
  | { readonly kind: 'load'; readonly place: Place }
  /** A pointer to the place's own space. */
  | { readonly kind: 'addressOf'; readonly place: Place }
  | { readonly kind: 'unary'; readonly operator: UnaryOperator; readonly operand: Expression }
  /** Both operands have the type of the result, but for a shift's count. */
  | {
      readonly kind: 'binary';
      readonly operator: BinaryOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  /** Both operands have one type, or are pointers to one space. */
  | { readonly kind: 'compare'; readonly operator: Comparison; readonly left: Expression; readonly right: Expression }
  /**
   * Between integers, `bool` and `address` it wraps, and a `bool` comes only from 0 or 1. A float that fits is cut
   * towards zero, and an integer is rounded to a float. Between 'flash' and 'either' it adds or takes away `FLASH_MARK`.
   * Any other conversion to or from a pointer keeps its bits.
   */
  | { readonly kind: 'convert'; readonly operand: Expression }
  | { readonly kind: 'logical'; readonly operator: '&&' | '||'; readonly left: Expression; readonly right: Expression }
  | { readonly kind: 'conditional'; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
  | Call
  | { readonly kind: 'sizeOf'; readonly of: DataType }
  | { readonly kind: 'offsetOf'; readonly of: Struct; readonly member: Member }
  /** What the size of each block of the heap is a multiple of: 1 on an AVR, and elsewhere the size of a pointer. */
  | { readonly kind: 'alignment' }
  | { readonly kind: 'setting'; readonly setting: Setting };

export interface Call {
  readonly kind: 'call';
  readonly callee: Procedure;
  /** Each has the type of its parameter. */
  readonly operands: readonly Expression[];
  /** For a call that takes room in the heap, the line that asks for it. */
  readonly allocatesFor?: Asker;
}

/** Several lines may share a function of the package, so only a run can tell which of them it allocates for. */
export interface Asker extends SourceSpan {
  /** An `entrance` is a game's call that leads into the package. What is made `inside` has the line of one such call. */
  readonly role?: 'entrance' | 'inside';
}

export type Expression = ExpressionShape & {
  /** Any type for a call that gives nothing. */
  readonly type: Scalar;
  /** For an integer that is known not to wrap here, all that it may be. */
  readonly range?: Interval;
};
export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

// Statements

/** Names a loop, a switch or a block, for the jumps inside it. */
export type Label = object;

export interface SwitchCase {
  /** Missing for the default. */
  readonly value?: ExpressionOf<'number'>;
  /** It runs on into the next case. */
  readonly body: readonly Statement[];
}

export type Statement =
  /** A local lasts to the end of its list of statements. Without a value it holds anything. */
  | { readonly kind: 'declare'; readonly local: Local; readonly value?: Expression }
  /** The value has the type of the place, or both are pointers to one space. */
  | { readonly kind: 'assign'; readonly place: Place; readonly value: Expression }
  | { readonly kind: 'evaluate'; readonly value: Expression }
  | { readonly kind: 'clear'; readonly place: Place }
  /** Copies a whole struct or array from flash to RAM. */
  | { readonly kind: 'copy'; readonly place: Place; readonly from: Place }
  | {
      readonly kind: 'if';
      readonly test: Expression;
      readonly yes: readonly Statement[];
      readonly no: readonly Statement[];
    }
  /** Each round is the test, the body and the step. `continue` goes to the step. */
  | {
      readonly kind: 'loop';
      readonly label: Label;
      readonly test?: Expression;
      readonly body: readonly Statement[];
      readonly step: readonly Statement[];
    }
  | {
      readonly kind: 'switch';
      readonly label: Label;
      readonly subject: Expression;
      readonly cases: readonly SwitchCase[];
    }
  | { readonly kind: 'block'; readonly label: Label; readonly body: readonly Statement[] }
  | { readonly kind: 'break' | 'continue'; readonly label: Label }
  | { readonly kind: 'return'; readonly value?: Expression }
  /** `abandon`, at any depth of calls, leaves the body for the handler. No two of these are ever running at once. */
  | { readonly kind: 'attempt'; readonly body: readonly Statement[]; readonly handler: readonly Statement[] }
  | { readonly kind: 'abandon' | 'unreachable' };

export type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

// Programs

/** Lines count from 1, and `start` and `end` are offsets in the file. */
export interface SourceSpan {
  readonly file: string;
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

export interface Procedure {
  /** Unique among procedures and globals, and valid in C. */
  readonly name: string;
  readonly parameters: readonly Local[];
  readonly result?: Scalar;
  /** Missing for one that the board supplies. */
  readonly body?: readonly Statement[];
  readonly source?: SourceSpan;
}

export interface LowProgram {
  /** Those with names, each after any that it holds. */
  readonly structs: readonly Struct[];
  readonly globals: readonly Global[];
  /** Those with bodies. Each comes after those that it calls, but for recursion. */
  readonly procedures: readonly Procedure[];
  /** The ones that the board calls. */
  readonly exports: readonly Procedure[];
  /** The ones that the board supplies. */
  readonly natives: readonly Procedure[];
}
