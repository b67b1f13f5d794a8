// The board on the user's desk and what is joined to it. All pages of the site remember the same one.
import * as z from 'zod/mini';
import type { WiringChoice } from '../../boards/board.ts';
import { type ChosenPart, PARTS, pinsFor, wireUno } from '../../boards/uno/wiring.ts';
import { SENSOR_CHIPS } from '../../emulator/sensors.ts';
import { BUSES, NO_PIN, type Pin, type Wiring } from '../../emulator/wiring.ts';
import type { Language } from '../../kit/words.ts';
import { type JsonFormat, readVersioned, writeVersioned } from '../../runtime/versioned-json.ts';
import { ARDUBOY_FLASH } from '../../uploader/arduboy.ts';
import { NANO_FLASH, UNO_FLASH } from '../../uploader/uno.ts';
import { readText, writeText } from '../storage.ts';
import { BOARD_IDS, type Content, type Order } from './protocol.ts';

export const BOARDS = {
  uno: { name: 'Uno', flash: UNO_FLASH },
  nano: { name: 'Nano', flash: NANO_FLASH },
  arduboy: { name: 'Arduboy', flash: ARDUBOY_FLASH },
} as const;

/** Modules as shops sell them. */
export const DISPLAYS = {
  ssd1306: { chip: 'ssd1306', rows: 64, inches: '0.96' },
  'ssd1306-32': { chip: 'ssd1306', rows: 32, inches: '0.91' },
  sh1106: { chip: 'sh1106', rows: 64, inches: '1.3' },
  ssd1309: { chip: 'ssd1309', rows: 64, inches: '2.42' },
} as const;
export const SENSOR_NAMES = { bmx055: 'BMX055', mpu6050: 'MPU-6050' } as const;
export const COLUMN_OFFSETS = [0, 1, 2, 3, 4] as const;

const CHOICE = z.object({
  board: z.enum(BOARD_IDS),
  display: z.enum(Object.keys(DISPLAYS) as (keyof typeof DISPLAYS)[]),
  bus: z.enum(BUSES),
  /** As `--pins` takes them. */
  pins: z.optional(z.string()),
  /** It changes no image, since the firmware looks for either chip. Until it is chosen, the games decide what is drawn. */
  sensor: z.optional(z.enum([...SENSOR_CHIPS, 'none'])),
  rotated: z.boolean(),
  columnOffset: z.optional(z.literal(COLUMN_OFFSETS)),
  swapAxes: z.boolean(),
  invertX: z.boolean(),
  invertY: z.boolean(),
});
export type Choice = z.infer<typeof CHOICE>;

const FORMAT: JsonFormat<Choice> = { noun: 'board', version: 1, maxBytes: 4096, schema: CHOICE };
const KEY = 'oledcade:board';

export const USUAL_CHOICE: Choice = {
  board: 'uno',
  display: 'ssd1306',
  bus: 'i2c',
  rotated: false,
  swapAxes: false,
  invertX: false,
  invertY: false,
};

export function lastChoice(): Choice {
  try {
    const choice = readVersioned(FORMAT, readText('localStorage', KEY));
    wireUno(choice);
    return choice;
  } catch {
    return USUAL_CHOICE;
  }
}

export function rememberChoice(choice: Choice): void {
  writeText('localStorage', KEY, writeVersioned(FORMAT, choice));
}

/** An Arduboy comes whole, so what was chosen for an Uno waits for the next Uno. */
export function orderOf(choice: Choice, content: Content, language: Language): Order {
  const { board, bus, pins, rotated, columnOffset, swapAxes, invertX, invertY } = choice;
  if (board === 'arduboy') return { board, content, language };
  const { chip, rows } = DISPLAYS[choice.display];
  const [display, mounting] = [
    { chip, rotated, columnOffset },
    { swapAxes, invertX, invertY },
  ];
  return { board, content, language, rows, display, mounting, wiring: { bus, pins } };
}

/** The pins that a part may be given. One that is taken is among them if its part can make way. */
export function pinsOffered(part: ChosenPart, wiring: Wiring): Pin[] {
  return pinsFor(part, wiring).filter((pin) => afterMove(wiring, part, pin) !== undefined);
}

/** Takes one of `pinsOffered`. */
export function withPin(choice: WiringChoice, part: ChosenPart, pin: Pin): WiringChoice {
  const usual = wireUno({ bus: choice.bus });
  const moved = afterMove(wireUno(choice), part, pin) ?? usual;
  const changes = PARTS.filter((each) => moved[each] !== usual[each]).map((each) => `${each}=${moved[each].name}`);
  return { bus: choice.bus, pins: changes.join(',') || undefined };
}

/** The part that had the pin gets the one that falls free, or else none. */
function afterMove(wiring: Wiring, part: ChosenPart, pin: Pin): Wiring | undefined {
  const moved = { ...wiring, [part]: pin };
  const holder = PARTS.find((each) => each !== part && pin !== NO_PIN && wiring[each] === pin);
  if (!holder) return moved;
  const instead = [wiring[part], NO_PIN].find((each) => pinsFor(holder, wiring).includes(each));
  return instead && { ...moved, [holder]: instead };
}
