/** Ends the emulation when the firmware breaks a rule of the chip or the bus. */
export function demand(isKept: boolean, rule: string): asserts isKept {
  if (!isKept) throw new Error(`The firmware broke a rule: ${rule}.`);
}

export function unknownRegister(block: string, offset: number): never {
  throw new Error(`The firmware used offset 0x${offset.toString(16)} of ${block}, which is not modelled.`);
}
