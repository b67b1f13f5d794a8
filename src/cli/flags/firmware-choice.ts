// The flags that `build`, `verify` and `flash` share: the board, the games, and how the display and the sensor are fitted.
import { type Command, Option } from 'commander';
import { inScratchFolder } from '../../authoring/scratch.ts';
import type { Board, BoardOption, BoardOptionValues, WiringChoice } from '../../boards/board.ts';
import { type BuiltFirmware, buildFirmware, formatBytes } from '../../boards/build.ts';
import { BOARDS, findBoard } from '../../boards/index.ts';
import { buildWithLevels } from '../../boards/level-room.ts';
import { type FirmwareRequest, hasI2c } from '../../boards/plan.ts';
import { DISPLAY_CHIPS, type DisplayChip } from '../../drivers/oled.ts';
import type { SensorChip } from '../../emulator/sensors.ts';
import type { Rows } from '../../kit/game.ts';
import { UserError } from '../../runtime/errors.ts';
import { addGameOptions, chooseGames, type GameFlags } from './game-choice.ts';
import { rowsOption, wholeNumber } from './values.ts';

export interface FirmwareFlags extends GameFlags, WiringChoice {
  readonly board: string;
  readonly display?: DisplayChip;
  readonly rows?: Rows;
  readonly rotate?: boolean;
  readonly columnOffset?: number;
  readonly swapAxes?: boolean;
  readonly invertX?: boolean;
  readonly invertY?: boolean;
  readonly compiler?: string;
}

export interface FirmwareChoice {
  readonly board: Board;
  readonly request: FirmwareRequest;
  readonly boardOptions: BoardOptionValues;
}

/** An SH1106 has 132 columns of RAM for 128 of glass. */
const MAX_COLUMN_OFFSET = 4;

/** They mean nothing on a board with a display of its own kind. */
function displayOptions(): Option[] {
  return [
    new Option('--display <chip>', "the display's controller (default: ssd1306)").choices(DISPLAY_CHIPS),
    new Option('--rotate', 'turn the picture by 180 degrees'),
    new Option(
      '--column-offset <columns>',
      "the controller's column at the left edge (default: 2 on an sh1106, and otherwise 0)",
    ).argParser(wholeNumber(0, MAX_COLUMN_OFFSET)),
  ];
}

function sensorOptions(): Option[] {
  return [
    new Option('--swap-axes', "the sensor's Y steers left and right, and its X up and down"),
    new Option('--invert-x', 'reverse left and right of the tilt'),
    new Option('--invert-y', 'reverse up and down of the tilt'),
  ];
}

export function toOption(option: BoardOption): Option {
  const { name, value, choices, isList, description } = option;
  const owners = BOARDS.filter(({ options }) => options?.includes(option)).map(({ id }) => id);
  const made = new Option(value ? `--${name} <${value}>` : `--${name}`, `${owners.join(', ')}: ${description}`);
  if (isList) made.argParser((text, earlier?: string) => (earlier === undefined ? text : `${earlier},${text}`));
  return choices ? made.choices(choices) : made;
}

/** `boards` are those that the command can serve. */
export function addFirmwareOptions(command: Command, boards: readonly Board[] = BOARDS): Command {
  command.requiredOption('--board <board>', `one of: ${boards.map(({ id }) => id).join(', ')}`);
  addGameOptions(command).addOption(rowsOption());
  const boardOptions = boards.flatMap((board) => (board.options ?? []).map(toOption));
  for (const option of [...displayOptions(), ...sensorOptions(), ...boardOptions]) {
    if (!command.options.some(({ long }) => long === option.long)) command.addOption(option);
  }
  return command;
}

export async function chooseFirmware(names: readonly string[], flags: FirmwareFlags): Promise<FirmwareChoice> {
  const board = findBoard(flags.board);
  const boardOptions = chooseBoardOptions(board, flags);
  const request: FirmwareRequest = {
    games: await chooseGames(names, flags),
    language: flags.lang,
    rows: flags.rows,
    display: { chip: flags.display, rotated: flags.rotate, columnOffset: flags.columnOffset },
    mounting: { swapAxes: flags.swapAxes, invertX: flags.invertX, invertY: flags.invertY },
    wiring: { bus: flags.bus, pins: flags.pins },
  };
  return { board, request, boardOptions };
}

/** Builds into a directory. */
export function buildChosen(
  { board, request, boardOptions }: FirmwareChoice,
  directory: string,
): Promise<BuiltFirmware> {
  const build = (wanted: FirmwareRequest, folder = directory) => buildFirmware(board, wanted, folder, boardOptions);
  let trials = 0;
  const tryBuild = (wanted: FirmwareRequest): Promise<BuiltFirmware> => {
    if (trials++ === 0 && process.stderr.isTTY) console.error('This is too large. Counting how many levels fit…');
    return inScratchFolder((folder) => build(wanted, folder));
  };
  return buildWithLevels(board, request, build, tryBuild);
}

/** Refuses a flag that this board would ignore. */
export function chooseBoardOptions(board: Board, flags: object): BoardOptionValues {
  const given = (option: Option) => (flags as BoardOptionValues)[option.attributeName()];
  const optionsOf = (owner: Board): Option[] => [
    ...(owner.display ? [] : displayOptions()),
    ...(hasI2c(owner) ? sensorOptions() : []),
    ...(owner.options ?? []).map(toOption),
  ];
  const own = optionsOf(board).map((option) => option.long);
  const foreign = BOARDS.flatMap(optionsOf).find((option) => given(option) !== undefined && !own.includes(option.long));
  if (foreign) throw new UserError(`${foreign.long} does not apply to --board ${board.id}.`);
  return Object.fromEntries((board.options ?? []).map((option) => [option.name, given(toOption(option))]));
}

/** The accelerometer to plug into an emulated board. */
export function chooseSensor(board: Board, chip?: SensorChip | 'none'): SensorChip | undefined {
  if (chip === 'none') return undefined;
  if (hasI2c(board)) return chip ?? 'bmx055';
  if (chip) throw new UserError(`--sensor does not apply to --board ${board.id}.`);
  return undefined;
}

/** A line for each connection, where the user has chosen any. */
export function describeChosenWiring({ fitting }: Board, choice: WiringChoice): string[] | undefined {
  const isChosen = choice.bus !== undefined || choice.pins !== undefined;
  return isChosen ? fitting?.describe?.(fitting.wire(choice)) : undefined;
}

/** Lines that compare an image with its board's limits. A board that only gets sources has none. */
export function describeMemory(
  { limits, smallerModel: model }: Board,
  { memory, settings, compilation, compiler }: Pick<BuiltFirmware, 'memory' | 'settings' | 'compilation' | 'compiler'>,
): string[] {
  if (!memory) return [];
  const share = (used: number, limit?: number): string =>
    limit === undefined
      ? formatBytes(used)
      : `${formatBytes(used)} of ${formatBytes(limit)} (${Math.round((100 * used) / limit)}%)`;
  const use = compilation.heap ? 'for the heap, and meanwhile a copy of the panel' : 'used as a copy of the panel';
  const copy = settings.spareBytes > 0 ? `, of which ${formatBytes(settings.spareBytes)} is spare RAM ${use}` : '';
  const depth = compilation.recursion ? `, with calls that recur ${settings.recursionLimit} deep` : '';
  return [
    `flash  ${share(memory.flash, limits?.flash)}`,
    ...(model && memory.flash > model.flash
      ? [`       too large for a ${model.name}, which has room for ${formatBytes(model.flash)}`]
      : []),
    `RAM    ${share(memory.ram + memory.stack, limits?.ram)}`,
    `       ${formatBytes(memory.ram)} of data${copy}`,
    `       ${formatBytes(memory.stack)} of stack at worst${depth}`,
    ...(compiler ? [`built  with ${compiler}`] : []),
  ];
}
