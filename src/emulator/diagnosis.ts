// Why a virtual board shows nothing, or the wrong thing, in words for the user of `emulate`.
import type { VirtualAvr } from './avr.ts';
import type { Panel } from './panel.ts';
import { createSensor, SENSOR_CHIPS } from './sensors.ts';

/** Fewer than a display's start-up commands and a first line of pixels take, and more than a blinking LED makes. */
const PULSES_OF_A_BUS = 100;
const MAX_NAMED_ADDRESSES = 4;

export function displayProblem(board: VirtualAvr, panel: Panel): string | undefined {
  if (board.isInBootloader) return 'The bootloader is waiting for an upload. The game starts again after 8 seconds.';
  if (panel.faults.length > 0) {
    return `Is --display right? ${panel.faults[0].replace(/^./, (first) => first.toUpperCase())}.`;
  }
  if (panel.isScrolling) return "The firmware uses the display's own scrolling, which is not modelled.";
  if (panel.isLit) return undefined;
  if (panel.isOn) return 'The firmware has switched the display on, but not its charge pump. Is --display right?';
  if (panel.commandBytes > 0) return 'The firmware has not switched the display on.';
  if (board.panelWires.isHeldInReset)
    return `The firmware has not raised the display's reset pin, ${board.wiring.reset.name}.`;
  return otherBusInUse(board) ?? absentDevice(board) ?? 'The firmware has sent nothing to a display.';
}

function otherBusInUse({ panelWires, pins, wiring, bus }: VirtualAvr): string | undefined {
  const isSpi = wiring.bus === 'spi';
  const where = `The virtual display is on the ${isSpi ? 'SPI controller' : 'I2C controller, at A4 and A5'}.`;
  if (panelWires.spiBytes > 0) {
    if (isSpi) return `The firmware sends over SPI, but not with the display's chip select, ${wiring.cs.name}, low.`;
    return `The firmware sends to an SPI device. ${where} Try --bus spi.`;
  }
  if (isSpi && bus.bytes > 0) return `The firmware uses only I2C. ${where}`;
  const pulsed = [...pins.pulses].filter(([, pulses]) => pulses >= PULSES_OF_A_BUS).map(([pin]) => pin);
  if (pulsed.length === 0) return undefined;
  return `The firmware pulses ${pulsed.join(' and ')} itself, as software SPI or I2C does. ${where}`;
}

function absentDevice({ bus }: VirtualAvr): string | undefined {
  const addresses = [...bus.unanswered];
  // More than a few are a scan of the bus.
  if (addresses.length === 0 || addresses.length > MAX_NAMED_ADDRESSES) return undefined;
  const sensor = SENSOR_CHIPS.find((chip) => addresses.includes(createSensor(chip).address));
  const names = addresses.map((address) => `0x${address.toString(16).toUpperCase()}`).join(' or ');
  const advice = sensor ? `Try --sensor ${sensor}.` : 'The display is at 0x3C or 0x3D.';
  return `The firmware calls I2C address ${names}, where nothing answers. ${advice}`;
}
