// Why a virtual Uno shows nothing, or the wrong thing, in words for the user of `emulate`.
import type { Panel } from './panel.ts';
import { createSensor, SENSOR_CHIPS } from './sensors.ts';
import type { VirtualUno } from './uno.ts';

const ONLY_I2C = 'The virtual display is on the I2C controller, at A4 and A5.';
/** Fewer than a display's start-up commands and a first line of pixels take, and more than a blinking LED makes. */
const PULSES_OF_A_BUS = 100;
const MAX_NAMED_ADDRESSES = 4;

export function displayProblem(board: VirtualUno, panel: Panel): string | undefined {
  if (panel.faults.length > 0) {
    return `Is --display right? ${panel.faults[0].replace(/^./, (first) => first.toUpperCase())}.`;
  }
  if (panel.isScrolling) return "The firmware uses the display's own scrolling, which is not modelled.";
  if (panel.isLit) return undefined;
  if (panel.isOn) return 'The firmware has switched the display on, but not its charge pump. Is --display right?';
  if (panel.commandBytes > 0) return 'The firmware has not switched the display on.';
  return otherBusInUse(board) ?? absentDevice(board) ?? 'The firmware has sent nothing to a display.';
}

function otherBusInUse({ spiBytes, pinPulses }: VirtualUno): string | undefined {
  if (spiBytes > 0) return `The firmware sends to an SPI device. ${ONLY_I2C}`;
  const pins = [...pinPulses].filter(([, pulses]) => pulses >= PULSES_OF_A_BUS).map(([pin]) => pin);
  if (pins.length === 0) return undefined;
  return `The firmware pulses ${pins.join(' and ')} itself, as software SPI or I2C does. ${ONLY_I2C}`;
}

function absentDevice({ bus }: VirtualUno): string | undefined {
  const addresses = [...bus.unanswered];
  // More than a few are a scan of the bus.
  if (addresses.length === 0 || addresses.length > MAX_NAMED_ADDRESSES) return undefined;
  const sensor = SENSOR_CHIPS.find((chip) => addresses.includes(createSensor(chip).address));
  const names = addresses.map((address) => `0x${address.toString(16).toUpperCase()}`).join(' or ');
  const advice = sensor ? `Try --sensor ${sensor}.` : 'The display is at 0x3C or 0x3D.';
  return `The firmware calls I2C address ${names}, where nothing answers. ${advice}`;
}
