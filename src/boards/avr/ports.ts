// What the wiring asks of a port. It is worked out at set-up, so that firmware only writes the results.
import { BUTTONS, type Pin } from '../../emulator/wiring.ts';
import type { u8 } from '../../kit/numbers.ts';
import { WIRING } from './fitted.ts';

export interface PortSetting {
  /** For PORT: the pull-ups, and the outputs that begin high. */
  readonly highs: u8;
  /** For DDR. */
  readonly outputs: u8;
}

/** The display begins deselected and in reset. `others` are pins of the board's own. */
export function portSetting(input: number, others: { highs: Pin[]; outputs: Pin[] }): PortSetting {
  const maskOf = (pins: Pin[]): u8 => pins.reduce((mask, pin) => (pin.input === input ? mask | pin.mask : mask), 0);
  const { buzzer, led, cs, dc, reset } = WIRING;
  return {
    highs: maskOf([...BUTTONS.map((button) => WIRING[button]), cs, ...others.highs]),
    outputs: maskOf([buzzer, led, cs, dc, reset, ...others.outputs]),
  };
}
