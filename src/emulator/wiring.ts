// What is joined to which pin of an AVR board. Firmware is built from the same record that its emulator is wired by.
import type { Button } from '../kit/input.ts';

export interface Pin {
  /** As it is printed on the board. */
  readonly name: string;
  /** The address of its port's PIN register. DDR and PORT are the next two. */
  readonly input: number;
  readonly mask: number;
}

export const BUSES = ['i2c', 'spi'] as const;
export type Bus = (typeof BUSES)[number];

/** In the order of their bits. */
export const BUTTONS = ['up', 'down', 'left', 'right', 'a', 'b', 'pause', 'end'] as const satisfies readonly Button[];

/** `cs`, `dc` and `reset` are the display's chip select, data/command and reset. */
export type Part = Button | 'buzzer' | 'led' | 'cs' | 'dc' | 'reset';

export interface Wiring extends Readonly<Record<Part, Pin>> {
  /** The display's. */
  readonly bus: Bus;
}

const PIN_REGISTERS = { B: 0x23, C: 0x26, D: 0x29, E: 0x2c, F: 0x2f };

export function portPin(port: keyof typeof PIN_REGISTERS, bit: number, name = `P${port}${bit}`): Pin {
  return { name, input: PIN_REGISTERS[port], mask: 1 << bit };
}

/** For a part that is left out. */
export const NO_PIN: Pin = { name: 'none', input: PIN_REGISTERS.B, mask: 0 };

/** By Arduino's numbers, in which A0 is 14. */
export const UNO_PINS: readonly Pin[] = Array.from({ length: 20 }, (_, number) => {
  if (number < 8) return portPin('D', number, `D${number}`);
  return number < 14 ? portPin('B', number - 8, `D${number}`) : portPin('C', number - 14, `A${number - 14}`);
});

export const UNO_WIRING: Wiring = {
  bus: 'i2c',
  up: UNO_PINS[2],
  down: UNO_PINS[3],
  left: UNO_PINS[4],
  right: UNO_PINS[5],
  a: UNO_PINS[6],
  b: UNO_PINS[7],
  pause: UNO_PINS[8],
  end: UNO_PINS[10],
  buzzer: UNO_PINS[9],
  led: UNO_PINS[13],
  cs: NO_PIN,
  dc: NO_PIN,
  reset: NO_PIN,
};

/** An Uno's timer 1 can toggle only D9 by itself. */
export function buzzesByInterrupt({ buzzer }: Wiring): boolean {
  return buzzer.mask !== 0 && buzzer.name !== 'D9';
}

/** The speaker's other leg is on PC7. The LED is the red one of three, and is lit by a low pin. */
export const ARDUBOY_WIRING: Wiring = {
  bus: 'spi',
  up: portPin('F', 7),
  down: portPin('F', 4),
  left: portPin('F', 5),
  right: portPin('F', 6),
  a: portPin('E', 6),
  b: portPin('B', 4),
  pause: NO_PIN,
  end: NO_PIN,
  buzzer: portPin('C', 6),
  led: portPin('B', 6),
  cs: portPin('D', 6),
  dc: portPin('D', 4),
  reset: portPin('D', 7),
};
