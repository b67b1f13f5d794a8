// What goes into a firmware image, checked against what a board can do.
import type { Mounting } from '../drivers/accelerometer.ts';
import type { DisplayChip, OledSettings } from '../drivers/oled.ts';
import type { Wiring } from '../emulator/wiring.ts';
import { launcher } from '../games/launcher/game.ts';
import type { PixelGameDefinition, Rows } from '../kit/game.ts';
import type { Language } from '../kit/words.ts';
import { UserError } from '../runtime/errors.ts';
import { type GameSetup, type ResolvedSetup, resolveSetup } from '../runtime/session.ts';
import type { Board, WiringChoice } from './board.ts';

export interface FirmwareGame extends GameSetup {
  /** The absolute path of the TypeScript file whose default export is the game. */
  readonly file: string;
}

export interface FirmwareRequest {
  /** Without the launcher, which several games get. */
  readonly games: readonly FirmwareGame[];
  readonly language?: Language;
  readonly rows?: Rows;
  /** The default is 0, with which chance comes from the player. Only the check of a replay builds another one in. */
  readonly seed?: number;
  readonly display?: { readonly chip?: DisplayChip; readonly rotated?: boolean; readonly columnOffset?: number };
  readonly mounting?: Partial<Mounting>;
  readonly wiring?: WiringChoice;
}

export interface FirmwarePlan {
  /** A `Session` with this setup shows what the firmware shows. With several games, the launcher comes first. */
  readonly setup: ResolvedSetup;
  /** The files of the games, without the launcher's. */
  readonly files: readonly string[];
  readonly oled: OledSettings;
  readonly mounting: Mounting;
  /** Set where the board has a display of its own, and so no I2C bus. */
  readonly displayModule: Board['display'];
  readonly hardwareModule: Board['hardware'];
  readonly fitting: Board['fitting'];
  /** Set with `fitting`. */
  readonly wiring?: Wiring;
  /** Whether the firmware looks for an accelerometer. */
  readonly hasSensor: boolean;
}

export type PlannedBoard = Pick<Board, 'title' | 'rows' | 'display' | 'hardware' | 'fitting'>;

/** Fills in the defaults, and refuses games that the board cannot show. */
export function planFirmware(board: PlannedBoard, request: FirmwareRequest): FirmwarePlan {
  const definitions = request.games.map(({ definition }) => {
    if (definition.kind === 'pixels') return definition;
    throw new UserError(`${definition.id} is a text game, and a board shows only pixel games.`);
  });
  const repeated = definitions.find(({ id }, index) => definitions.findIndex((other) => other.id === id) < index);
  if (repeated) throw new UserError(`An image holds each game once, but ${repeated.id} is named twice.`);

  const rows = chooseRows(board, definitions, request.rows);
  const menu = definitions.length > 1 ? [{ definition: launcher(definitions) }] : [];
  const setup = resolveSetup({
    games: [...menu, ...request.games],
    rows,
    language: request.language,
    seed: request.seed,
  });
  const { chip = 'ssd1306', rotated = false, columnOffset } = request.display ?? {};
  const { swapAxes = false, invertX = false, invertY = false } = request.mounting ?? {};
  return {
    setup,
    files: request.games.map((game) => game.file),
    oled: { chip, rows, rotated, columnOffset, clock: chip === 'ssd1306' ? board.fitting?.panelClock : undefined },
    mounting: { swapAxes, invertX, invertY },
    displayModule: board.display,
    hardwareModule: board.hardware,
    fitting: board.fitting,
    wiring: board.fitting?.wire(request.wiring ?? {}),
    hasSensor: hasI2c(board),
  };
}

export function hasI2c({ display, fitting }: PlannedBoard): boolean {
  return !display && !fitting?.lacksI2c;
}

function chooseRows(board: PlannedBoard, definitions: readonly PixelGameDefinition[], wanted?: Rows): Rows {
  if (wanted !== undefined && !board.rows.includes(wanted)) {
    throw new UserError(`The ${board.title} has a screen of ${board.rows.join(' or ')} rows, not ${wanted}.`);
  }
  const suitsAll = (rows: Rows): boolean => definitions.every((game) => (game.rows ?? [64]).includes(rows));
  // Where no height suits, `resolveSetup` names the game that cannot use the board's own.
  return wanted ?? board.rows.find(suitsAll) ?? board.rows[0];
}
