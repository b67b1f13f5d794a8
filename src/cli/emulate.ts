// `oledcade emulate`: real firmware on a virtual Uno or Arduboy, in the terminal or without a screen.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { readPackage } from '../boards/arduboy/package.ts';
import type { WiringChoice } from '../boards/board.ts';
import { findBoard } from '../boards/index.ts';
import { WIRING_OPTIONS, wireUno } from '../boards/uno/wiring.ts';
import { DISPLAY_CHIPS, type DisplayChip } from '../drivers/oled.ts';
import { VirtualArduboy } from '../emulator/arduboy.ts';
import type { VirtualAvr } from '../emulator/avr.ts';
import { displayProblem } from '../emulator/diagnosis.ts';
import { EEPROM_BYTES } from '../emulator/eeprom.ts';
import { FrameCounter } from '../emulator/frame-counter.ts';
import { isForArduboy, otherChipOf } from '../emulator/image-chip.ts';
import { readIntelHex } from '../emulator/intel-hex.ts';
import { Panel } from '../emulator/panel.ts';
import { createSensor, SENSOR_CHIPS, type SensorChip } from '../emulator/sensors.ts';
import { VirtualUno } from '../emulator/uno.ts';
import { checkWritable, writeAtomically } from '../files/disk.ts';
import { namingFile } from '../files/failure.ts';
import { writePng } from '../files/picture-files.ts';
import type { Rows } from '../kit/game.ts';
import { type Button, buttonBit } from '../kit/input.ts';
import { printable, UserError } from '../runtime/errors.ts';
import { NO_INPUT } from '../runtime/input-frame.ts';
import { KEYS } from '../runtime/keys.ts';
import { EmulatedSource } from '../terminal/emulated-source.ts';
import { playInTerminal } from '../terminal/player.ts';
import { chooseBoardOptions, chooseSensor, toOption } from './flags/firmware-choice.ts';
import { rowsOption, wholeNumber } from './flags/values.ts';

/** A full Uno takes 90 KB. */
const MAX_HEX_BYTES = 1024 * 1024;
/** A package may have screenshots too. */
const MAX_PACKAGE_BYTES = 32 * 1024 * 1024;
/** An hour. */
const MAX_TICKS = 216_000;
const DEFAULT_TICKS = 180;
const BOARD_IDS = ['uno', 'nano', 'arduboy'];
const BUTTONS = Object.keys(KEYS);

interface Press {
  readonly bit: number;
  readonly first: number;
  readonly last: number;
}

interface EmulateFlags extends WiringChoice {
  readonly board?: string;
  readonly display: DisplayChip;
  readonly rows: Rows;
  readonly rotate?: boolean;
  readonly sensor?: SensorChip | 'none';
  readonly tilt?: boolean;
  readonly eeprom?: string;
  readonly ticks?: number;
  readonly png?: string;
  readonly press?: readonly Press[];
}

export function define(command: Command): void {
  command
    .argument('<firmware.hex>', 'an image from "oledcade build" or the Arduino IDE, or an .arduboy package')
    .addOption(new Option('--board <board>', 'the board (default: uno, or arduboy for a package)').choices(BOARD_IDS))
    .addOption(new Option('--display <chip>', "the display's controller").choices(DISPLAY_CHIPS).default('ssd1306'))
    .addOption(rowsOption().default(64))
    .option('--rotate', 'mount the display upside down')
    .addOption(new Option('--sensor <chip>', 'the accelerometer (default: bmx055)').choices([...SENSOR_CHIPS, 'none']))
    .option('--tilt', 'the directions tilt the sensor and press no buttons')
    .option('--eeprom <file>', 'keep the EEPROM, and so the saves, in this file')
    .option('--ticks <number>', `run without a screen for so many sixtieths of a second`, wholeNumber(1, MAX_TICKS))
    .option('--png <file>', `run without a screen (by default for ${DEFAULT_TICKS} ticks) and write the last picture`)
    .option(
      '--press <list>',
      'run without a screen and hold buttons at these ticks, as in a@60,left@90-150',
      parsePresses,
    )
    .action(emulate);
  for (const option of WIRING_OPTIONS) command.addOption(toOption(option));
}

function parsePresses(text: string, earlier: readonly Press[] = []): Press[] {
  const presses = text.split(',').map((item) => {
    const [, name, first, last = first] = /^(\w+)@(\d+)(?:-(\d+))?$/.exec(item.trim().toLowerCase()) ?? [];
    if (BUTTONS.includes(name) && Number(first) <= Number(last)) {
      return { bit: buttonBit(name as Button), first: Number(first), last: Number(last) };
    }
    throw new InvalidArgumentError(`Write BUTTON@TICK or BUTTON@FIRST-LAST. The buttons: ${BUTTONS.join(', ')}.`);
  });
  return [...earlier, ...presses];
}

async function emulate(path: string, flags: EmulateFlags): Promise<void> {
  const chosen = findBoard(flags.board ?? (isPackage(path) ? 'arduboy' : 'uno'));
  const isArduboy = chosen.id === 'arduboy';
  chooseBoardOptions(chosen, flags);
  const wiring = wireUno(flags);
  const sensorChip = chooseSensor(chosen, flags.sensor);
  if (flags.tilt && !sensorChip)
    throw new UserError(`--tilt needs a sensor, and ${isArduboy ? 'an Arduboy has none' : '--sensor is none'}.`);
  if (!chosen.rows.includes(flags.rows))
    throw new UserError(`The ${chosen.title} has no screen of ${flags.rows} rows.`);
  const isHeadless = [flags.ticks, flags.png, flags.press].some((flag) => flag !== undefined);
  const image = readImage(path, isArduboy);
  const storage = flags.eeprom !== undefined && existsSync(flags.eeprom) ? readEeprom(flags.eeprom) : undefined;
  for (const output of [flags.png, flags.eeprom]) if (output !== undefined) checkWritable(output);
  if (!isHeadless && !(process.stdin.isTTY && process.stdout.isTTY)) {
    throw new UserError('Playing needs a terminal. To run without one, add --ticks or --png.');
  }

  const panel = new Panel({ chip: flags.display, rows: flags.rows, rotated: flags.rotate, address: 'either' });
  const rig = { panel, sensor: sensorChip && createSensor(sensorChip), storage, wiring };
  const board = isArduboy ? new VirtualArduboy(image, rig) : new VirtualUno(image, rig);
  const source = new EmulatedSource(board, {
    title: printable(basename(path)),
    tilts: flags.tilt === true,
    panelProblem: () => displayProblem(board, panel),
  });
  try {
    if (isHeadless) runHeadless(board, panel, source, flags);
    else await playInTerminal(source);
  } finally {
    if (flags.eeprom !== undefined && board.eeprom.writes > 0) writeAtomically(flags.eeprom, board.storage);
  }
}

function runHeadless(board: VirtualAvr, panel: Panel, source: EmulatedSource, flags: EmulateFlags): void {
  const { ticks = DEFAULT_TICKS, press = [] } = flags;
  const late = press.find(({ first }) => first >= ticks);
  if (late) throw new UserError(`The run ends after ${ticks} ticks, before the press at ${late.first}. Raise --ticks.`);
  const unmarked = new FrameCounter();
  panel.onPixels = (page, column) => unmarked.add(page, column, board.milliseconds);
  for (let tick = 0; tick < ticks; tick++) {
    const buttons = press.reduce(
      (mask, { bit, first, last }) => (tick >= first && tick <= last ? mask | bit : mask),
      0,
    );
    source.tick({ ...NO_INPUT, buttons });
  }
  if (flags.png !== undefined) writePng(flags.png, source.draw());
  const seconds = (board.milliseconds / 1000).toFixed(2);
  const busy = ((100 * board.busyCycles) / board.cycles).toFixed(1);
  const frames = source.framesShown || unmarked.frames;
  const shown = frames === 1 ? '1 frame shown' : `${frames} frames shown`;
  console.log(`Ran ${seconds} s: ${shown}, ${busy}% busy, peak stack ${board.peakStack} B`);
  const problem = source.problem();
  if (problem !== undefined) console.log(problem);
}

function isPackage(path: string): boolean {
  return path.toLowerCase().endsWith('.arduboy');
}

function readImage(path: string, isArduboy: boolean): Uint8Array {
  const image = readIntelHex(readHex(path), printable(path));
  const chip = otherChipOf(image);
  if (isArduboy && !isForArduboy(image)) {
    throw new UserError(
      `${printable(path)} was built for ${chip ?? 'an Uno or its like'}, and an Arduboy has an ATmega32U4.`,
    );
  }
  if (isArduboy || !chip) return image;
  const advice = isForArduboy(image) ? ' For an Arduboy, add --board arduboy.' : '';
  throw new UserError(
    `${printable(path)} was built for ${chip}. Build it for an Uno, which has an ATmega328P.${advice}`,
  );
}

function readHex(path: string): string {
  if (!isPackage(path)) return readSmallFile(path, MAX_HEX_BYTES, 'a .hex file for an Uno').toString();
  const bytes = readSmallFile(path, MAX_PACKAGE_BYTES, 'an .arduboy package');
  return namingFile(path, () => readPackage(bytes));
}

function readEeprom(path: string): Uint8Array {
  const what = `an EEPROM image, which is exactly ${EEPROM_BYTES} bytes`;
  const bytes = readSmallFile(path, EEPROM_BYTES, what);
  if (bytes.length < EEPROM_BYTES) throw new UserError(`${printable(path)}: this is too small for ${what}.`);
  return bytes;
}

function readSmallFile(path: string, maxBytes: number, what: string): Buffer {
  return namingFile(path, () => {
    const stats = statSync(path);
    if (!stats.isFile())
      throw new UserError(`this is ${stats.isDirectory() ? 'a folder' : 'a device or a pipe'}, not ${what}.`);
    if (stats.size > maxBytes) throw new UserError(`this is too large for ${what}.`);
    return readFileSync(path);
  });
}
