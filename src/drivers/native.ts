// Three calls that have a meaning only in compiled C.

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

/**
 * Puts an object given to `overlay` back as it was after set-up.
 * @intrinsic restore
 */
export function restore(_owner: object): void {
  throw new Error('Only compiled code has a snapshot to restore.');
}
