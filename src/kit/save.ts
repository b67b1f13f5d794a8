import { type Clamped, clamped, MAX_POSITION, type Position, type u8, type u16 } from './numbers.ts';

/** Which value a field keeps when it is offered a new one. For 'lowest', 0 means that there is none yet. */
export type Keep = 'highest' | 'lowest' | 'latest';

/** One named part of a game's save: `count` numbers from 0 to 65,535. Make them with `saveFields`. */
export interface SaveField {
  /** Which value it keeps when `put` offers a new one. */
  readonly keep: Keep;
  /** How many numbers it holds. */
  readonly count: u8;
  /** @internal Where its numbers begin in the record. */
  readonly slot: u8;
}

export type SaveFields = Readonly<Record<string, SaveField>>;

export const MAX_SAVED_NUMBERS = 200;

/**
 * Describes a game's save, for the `save` of `defineGame`. It holds up to 200 numbers in all.
 * Boards store the fields in this order, so add new ones at the end.
 */
export function saveFields<Name extends string>(
  fields: Record<Name, { keep: Keep; count?: number }>,
): Readonly<Record<Name, SaveField>> {
  const described = {} as Record<Name, SaveField>;
  let slot = 0;
  for (const name of Object.keys(fields) as Name[]) {
    const { keep, count = 1 } = fields[name];
    if (!Number.isInteger(count) || count < 1) throw new Error(`Save field "${name}" needs a count of 1 or more.`);
    described[name] = { keep, count, slot };
    slot += count;
  }
  if (slot > MAX_SAVED_NUMBERS) throw new Error(`A save holds at most ${MAX_SAVED_NUMBERS} numbers, not ${slot}.`);
  return described;
}

/** How many numbers a save with these fields holds. */
export function saveLength(fields: SaveFields): number {
  return Object.values(fields).reduce((total, field) => total + field.count, 0);
}

/** Whether a field that holds `kept` takes `offered` in its place. */
export function replaces(keep: Keep, kept: u16, offered: u16): boolean {
  if (keep === 'highest') return offered > kept;
  if (keep === 'lowest') return offered !== 0 && (kept === 0 || offered < kept);
  return offered !== kept;
}

/** Numbers that outlive the game: in the browser's storage, in a file, or in a board's EEPROM or flash. */
export class Save {
  /** @internal */
  readonly values: Uint16Array;
  /** @internal Set by a change, and cleared by whoever stores it. */
  changed = false;

  /** @internal */
  constructor(length: number) {
    this.values = new Uint16Array(length);
  }

  /** A saved number, or 0 when there is none yet. */
  get(field: SaveField, index: Position = 0): u16 {
    index = clamped(index, -MAX_POSITION, MAX_POSITION);
    return index >= 0 && index < field.count ? this.values[field.slot + index] : 0;
  }

  /**
   * Offers a number to a field, and returns whether the field took it: for a score, whether it is a new best.
   * It is rounded down, and kept within 0 to 65,535.
   */
  put(field: SaveField, value: Clamped<0, 65535>, index: Position = 0): boolean {
    value = clamped(value, 0, 65535);
    index = clamped(index, -MAX_POSITION, MAX_POSITION);
    if (index < 0 || index >= field.count || !replaces(field.keep, this.values[field.slot + index], value))
      return false;
    this.values[field.slot + index] = value;
    this.changed = true;
    return true;
  }
}
