// The Pmod's command-line options, and the settings.h that carries them into the C.
import { quote, UserError } from '../../runtime/errors.ts';
import type { BoardOption, BoardOptionValues } from '../board.ts';

const ADDRESSES = [
  { name: 'oled-gpio', macro: 'OLED_GPIO_ADDRESS', bus: "PmodOLED's GPIO" },
  { name: 'oled-spi', macro: 'OLED_SPI_ADDRESS', bus: "PmodOLED's SPI" },
  { name: 'keypad-gpio', macro: 'KEYPAD_GPIO_ADDRESS', bus: "PmodKYPD's GPIO" },
];
const ORIENTATIONS = ['plug-in', 'on-board'];
/** An estimate for 100 MHz: Digilent's driver makes over 10,000 register accesses a frame. */
const USUAL_FRAME_MICROSECONDS = 4000;
const MAX_FRAME_MICROSECONDS = 100_000;

export const PMOD_OPTIONS: readonly BoardOption[] = [
  ...ADDRESSES.map(({ name, bus }) => ({
    name,
    value: 'address',
    description: `base address of the ${bus}, in hexadecimal (default: from xparameters.h)`,
  })),
  { name: 'orientation', value: 'kind', description: "plug-in for a PmodOLED (default), on-board for a board's own" },
  { name: 'invert', description: 'show dark pixels on a lit screen' },
  {
    name: 'frame-time',
    value: 'microseconds',
    description: `what a frame's work takes on a MicroBlaze; more is a faster game (default: ${USUAL_FRAME_MICROSECONDS})`,
  },
];

export function settingsHeader(options: BoardOptionValues): string {
  const addresses = ADDRESSES.map(({ name, macro }) => {
    const value = options[name];
    return value === undefined ? `// #define ${macro} 0x...` : `#define ${macro} ${readAddress(name, String(value))}`;
  });
  return `// The options of \`oledcade build --board pmod\`. You may also change them here.

// From Vivado's Address Editor. An address that is not defined here comes from xparameters.h.
${addresses.join('\n')}

// 0 for a plug-in PmodOLED, 1 for an OLED on the board itself.
#define OLED_IS_ON_BOARD ${readOrientation(String(options.orientation ?? ORIENTATIONS[0]))}
#define OLED_IS_INVERTED ${options.invert ? 1 : 0}

// Only for a MicroBlaze: how long a frame's work takes. Raise it when the game runs slow.
#define FRAME_MICROSECONDS ${readFrameTime(String(options['frame-time'] ?? USUAL_FRAME_MICROSECONDS))}
`;
}

/** Vivado shows an address as 0x44A0_0000, and xparameters.h may end it with U. */
function readAddress(name: string, text: string): string {
  const digits = /^(?:0x)?([0-9a-f]{1,8})u?$/i.exec(text.trim().replaceAll('_', ''))?.[1];
  if (digits === undefined || Number.parseInt(digits, 16) % 4 !== 0) {
    throw new UserError(
      `--${name} takes a word's 32-bit address in hexadecimal, such as 0x44A00000, not ${quote(text)}.`,
    );
  }
  return `0x${digits.toUpperCase().padStart(8, '0')}u`;
}

function readOrientation(text: string): number {
  const index = ORIENTATIONS.indexOf(text.trim().toLowerCase());
  if (index < 0) throw new UserError(`--orientation takes ${ORIENTATIONS.join(' or ')}, not ${quote(text)}.`);
  return index;
}

function readFrameTime(text: string): number {
  if (/^\d+$/.test(text.trim()) && Number(text) <= MAX_FRAME_MICROSECONDS) return Number(text);
  throw new UserError(`--frame-time takes whole microseconds from 0 to ${MAX_FRAME_MICROSECONDS}, not ${quote(text)}.`);
}
