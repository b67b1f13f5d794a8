// What has a meaning only in compiled code. The compiler knows several of these functions by name, and their bodies are
// for tests.
import type { u8, u16 } from '../kit/numbers.ts';
import { MARK_OUT_OF_HEAP, MARK_OUT_OF_STACK, MARK_THROWN } from './hardware.ts';

/**
 * Stands for C functions that a board supplies: `nativeObject<Hardware>('hardware').led(on)` becomes `hardware_led(on)`.
 * The header declares every method of the interface. Call it at set-up.
 */
export function nativeObject<Methods>(prefix: string): Methods {
  return { [Symbol.for('oledcade.native')]: prefix } as Methods;
}

/** Says at set-up that these objects, with all that each alone refers to, share their RAM. Only the last one restored is whole. */
export function overlay(...owners: object[]): void {
  for (const owner of owners) Object.defineProperty(owner, Symbol.for('oledcade.overlay'), { value: true });
}

/** Puts an object given to `overlay` back as it was after set-up, with the top-level variables, and empties the heap. */
export function restore(_owner: object): void {
  throw new Error('Only compiled code has a snapshot to restore.');
}

/** RAM that nothing else needs. The heap grows from its start, and the copy of the panel has what is left at its end. */
export class SpareMemory {
  /** How many bytes the heap has. */
  claimed: u16 = 0;
  /** Set when the heap gives bytes back, whatever they hold by then. */
  isSpoilt = false;
  /** Whoever borrows the rest must keep off the heap's bytes from this call on, even in the middle of `draw`. */
  onGrowth = (): void => {};

  constructor(readonly bytes: Uint8Array) {}

  growTo(claimed: u16): void {
    this.claimed = claimed;
    this.onGrowth();
  }
}

/** Its length is settled when the image is linked. */
export const SPARE = new SpareMemory(
  Object.defineProperty(new Uint8Array(0), Symbol.for('oledcade.spare'), { value: true }),
);

/** Frees what the last tick left in the heap, if the program has one. */
export function tidyHeap(): void {}

/** Whether something was made in play. Its address may then be one that another thing had a moment ago. */
export function isFleeting(_thing: unknown): boolean {
  return false;
}

/** Returns false if the work was abandoned. No two of these may run at once. */
export function attempt(work: () => void): boolean {
  work();
  return true;
}

export function abandon(): never {
  throw new Error(FAILURE.message);
}

/** Why the game was stopped. Only a `throw` has a message. */
export const FAILURE = { mark: MARK_THROWN as u8, message: '' };

/** What `throw` becomes. */
export function fail(message: string): never {
  FAILURE.mark = MARK_THROWN;
  FAILURE.message = message;
  abandon();
}

/** Is called in place of a function that would recur too deeply. */
export function overflow(): void {
  FAILURE.mark = MARK_OUT_OF_STACK;
  abandon();
}

export function runOutOfHeap(): never {
  FAILURE.mark = MARK_OUT_OF_HEAP;
  abandon();
}
