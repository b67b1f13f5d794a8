// From `--bus` and `--pins` to an Uno's wiring, and from that to words.
import {
  BUSES,
  BUTTONS,
  buzzesByInterrupt,
  NO_PIN,
  type Pin,
  UNO_PINS,
  UNO_WIRING,
  type Wiring,
} from '../../emulator/wiring.ts';
import { quote, UserError } from '../../runtime/errors.ts';
import type { BoardOption, Fitting, WiringChoice } from '../board.ts';

export const PARTS = [...BUTTONS, 'buzzer', 'cs', 'dc', 'reset'] as const;
export type ChosenPart = (typeof PARTS)[number];
type ChosenPins = Partial<Record<ChosenPart, Pin>>;

/** What modules print beside their pins. */
const OTHER_NAMES = new Map<string, ChosenPart>([
  ['res', 'reset'],
  ['rst', 'reset'],
  ['d/c', 'dc'],
]);

export const WIRING_OPTIONS: readonly BoardOption[] = [
  { name: 'bus', value: 'bus', choices: BUSES, description: "the display's bus (default: i2c)" },
  {
    name: 'pins',
    value: 'list',
    isList: true,
    description: `pins of your choice, as in a=A0,buzzer=3,down=none, for ${PARTS.join(', ')}`,
  },
];

export const UNO_FITTING: Fitting = {
  wire: wireUno,
  describe: describeWiring,
  moreHardware: (wiring) => [
    ...(buzzesByInterrupt(wiring) ? ['src/boards/uno/buzzer-interrupt.ts'] : []),
    ...(wiring.bus === 'i2c' ? ['src/boards/uno/i2c-interrupt.ts'] : []),
  ],
};

const pinNamed = (name: string): Pin => UNO_PINS.find((pin) => pin.name === name) ?? NO_PIN;

/** SPI's clock takes the LED's pin, and D10 has to be an output. */
const SPI_WIRING: Wiring = {
  ...UNO_WIRING,
  bus: 'spi',
  led: NO_PIN,
  cs: pinNamed('D10'),
  dc: pinNamed('A0'),
  reset: pinNamed('A1'),
  end: pinNamed('A2'),
};

/** Throws a UserError that names what is wrong with the choice. */
export function wireUno({ bus = 'i2c', pins }: WiringChoice): Wiring {
  const chosen = pins === undefined ? {} : parsePins(pins);
  const wiring = { ...(bus === 'spi' ? SPI_WIRING : UNO_WIRING), ...chosen };
  for (const part of PARTS) {
    const problem = problemWith(part, wiring);
    if (problem) throw new UserError(`--pins ${part}=${wiring[part].name}: ${problem}.`);
  }
  refuseSharedPins(wiring, chosen);
  return PARTS.some((part) => wiring[part] === wiring.led) ? { ...wiring, led: NO_PIN } : wiring;
}

function parsePins(list: string): ChosenPins {
  const chosen: ChosenPins = {};
  const items = list.split(',').filter((item) => item.trim() !== '');
  for (const item of items.length > 0 ? items : ['']) {
    const [name, pin, ...rest] = item.split('=').map((word) => word.trim().toLowerCase());
    if (!pin || rest.length > 0) throw new UserError(`--pins takes PART=PIN, as in a=A0,buzzer=3, not ${quote(item)}.`);
    const part = OTHER_NAMES.get(name) ?? PARTS.find((known) => known === name);
    if (!part) throw new UserError(`--pins has no part ${quote(name)}. The parts: ${PARTS.join(', ')}.`);
    if (chosen[part]) throw new UserError(`--pins names ${part} twice.`);
    chosen[part] = parsePin(pin);
  }
  return chosen;
}

function parsePin(text: string): Pin {
  if (text === 'none') return NO_PIN;
  const pin = /^d?\d+$/.test(text) ? UNO_PINS[Number(text.replace('d', ''))] : pinNamed(text.toUpperCase());
  if (pin && pin !== NO_PIN) return pin;
  if (/^a[67]$/.test(text)) throw new UserError(`--pins: a Nano's ${text.toUpperCase()} is only an analogue input.`);
  throw new UserError(`--pins: there is no pin ${quote(text)}. Use D2 to D13, A0 to A3, or none.`);
}

/** The pins that a part could be moved to, were they free. `NO_PIN` is among them where it can be left out. */
export function pinsFor(part: ChosenPart, wiring: Wiring): Pin[] {
  return [...UNO_PINS, NO_PIN].filter((pin) => problemWith(part, { ...wiring, [part]: pin }) === undefined);
}

function problemWith(part: ChosenPart, wiring: Wiring): string | undefined {
  const { name } = wiring[part];
  const isSpi = wiring.bus === 'spi';
  const isButton = BUTTONS.some((button) => button === part);
  if (name === NO_PIN.name) return isSpi && part === 'dc' ? 'an SPI display needs its data/command pin' : undefined;
  if (!isSpi && (part === 'cs' || part === 'dc')) return 'only an SPI display has that pin, so add --bus spi';
  if (name === 'D0' || name === 'D1') return 'uploads go through D0 and D1';
  if (name === 'A4' || name === 'A5') return 'A4 and A5 are the I2C bus, where the accelerometer is looked for';
  if (isSpi && (name === 'D11' || name === 'D13')) return "D11 and D13 are SPI's data and clock";
  if (isSpi && name === 'D12' && !isButton) return 'SPI makes D12 an input, so it can take only a button';
  if (isSpi && name === 'D10' && isButton) return 'SPI needs D10 to be an output, so it can take no button';
  if (name === 'D13' && isButton) return "the board's LED would hold that button down";
  return undefined;
}

function refuseSharedPins(wiring: Wiring, chosen: ChosenPins): void {
  const sharing = UNO_PINS.map((pin) => PARTS.filter((part) => wiring[part] === pin)).filter(
    ({ length }) => length > 1,
  );
  if (sharing.length === 0) return;
  const clashes = sharing.map((parts) => `${wiring[parts[0]].name} has both ${parts.join(' and ')}`);
  const unmoved = sharing.flat().filter((part) => !chosen[part]);
  const advice = unmoved.length > 0 ? ` Add another pin, or none, for ${unmoved.join(' and ')}.` : '';
  throw new UserError(`--pins: ${clashes.join(', and ')}.${advice}`);
}

/** From a module's pin to the board's. */
export interface Wire {
  /** What modules print beside the pin, the usual name first. */
  readonly names: readonly string[];
  readonly pin: string;
}

export const I2C_WIRES: readonly Wire[] = [
  { names: ['SDA'], pin: 'A4' },
  { names: ['SCL'], pin: 'A5' },
];
const SPI_WIRES: readonly Wire[] = [
  { names: ['MOSI', 'SDA', 'D1'], pin: 'D11' },
  { names: ['SCK', 'SCL', 'D0'], pin: 'D13' },
];

/** Without its power. */
export function displayWires(wiring: Wiring): Wire[] {
  const others = (['cs', 'dc', 'reset'] as const).filter((part) => wiring[part].mask !== 0);
  return [
    ...(wiring.bus === 'spi' ? SPI_WIRES : I2C_WIRES),
    ...others.map((part) => ({ names: [part.toUpperCase()], pin: wiring[part].name })),
  ];
}

export function describeWires(wires: readonly Wire[], to = 'to'): string {
  const nameOf = ([usual, ...others]: Wire['names']): string =>
    usual + (others.length > 0 ? ` (${others.join(', ')})` : '');
  return wires.map(({ names, pin }) => `${nameOf(names)} ${to} ${pin}`).join(', ');
}

/** A line for each connection. */
export function describeWiring(wiring: Wiring): string[] {
  const isFitted = (part: ChosenPart): boolean => wiring[part].mask !== 0;
  const isSpi = wiring.bus === 'spi';
  const buttons = BUTTONS.filter(isFitted).map(
    (button) => `${wiring[button].name} ${button.length === 1 ? button.toUpperCase() : button}`,
  );
  return [
    `Display (${isSpi ? 'SPI' : 'I2C, 0x3C or 0x3D'}): ${describeWires(displayWires(wiring))}`,
    `Accelerometer (optional, BMX055 or MPU-6050): ${isSpi ? describeWires(I2C_WIRES) : 'on the same two wires'}`,
    ...(buttons.length > 0 ? [`Buttons to ground (optional): ${buttons.join(', ')}`] : []),
    ...(isFitted('buzzer') ? [`Passive buzzer (optional): ${wiring.buzzer.name} to ground`] : []),
  ];
}
