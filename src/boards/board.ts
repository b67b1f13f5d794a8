import type { CodeMap } from '../compiler/avr/index.ts';
import type { LowProgram, Settings } from '../compiler/low/ir.ts';
import type { Rig, VirtualBoard } from '../emulator/virtual-board.ts';
import type { Bus, Wiring } from '../emulator/wiring.ts';
import type { Rows } from '../kit/game.ts';
import type { FirmwarePlan } from './plan.ts';
import type { Pad } from './verify.ts';

/** A program that a board's build runs. */
export interface RequiredTool {
  readonly name: string;
  isInstalled(): boolean;
  /** The command that installs it on this system. */
  installCommand(): string;
}

/** A command-line option that only one board has. */
export interface BoardOption {
  /** The flag without its dashes, such as `oled-gpio`. */
  readonly name: string;
  /** What the flag's value is called in the help. A flag without one is a switch. */
  readonly value?: string;
  readonly choices?: readonly string[];
  /** Whether its value is a list with commas, to which repeating the flag adds. */
  readonly isList?: boolean;
  readonly description: string;
}

export type BoardOptionValues = Readonly<Record<string, string | boolean | undefined>>;

/** Where a board that has no SSD1306 or SH1106 on I2C keeps its portable `Display`. */
export interface DisplayModule {
  /** From the package's root. */
  readonly path: string;
  /** An exported constant. */
  readonly name: string;
}

/** What `--bus` and `--pins` say. */
export interface WiringChoice {
  readonly bus?: Bus;
  readonly pins?: string;
}

/** What is joined to a board whose `hardware` is TypeScript. */
export interface Fitting {
  /** Throws a UserError for a choice that cannot work. */
  wire(choice: WiringChoice): Wiring;
  /** A line for each connection, where there is a choice. */
  describe?(wiring: Wiring): string[];
  /** Files with the handlers that only some wirings need. */
  moreHardware?(wiring: Wiring): readonly string[];
  /** It then has no accelerometer. */
  readonly lacksI2c?: boolean;
  /** Where a bank of saves has less than the usual room. */
  readonly bankWords?: number;
  /** The `clock` of a built-in panel. */
  readonly panelClock?: number;
}

/**
 * The translated games. `game.h` declares `void boot(void)`, `bool step(void)` and the `hardware_` functions that the
 * board's C must define. `step` returns false when a game without a launcher has left and begun anew.
 */
export interface GeneratedC {
  readonly program: LowProgram;
  /** For `game.c`. */
  readonly source: string;
  /** For `game.h`. */
  readonly header: string;
  /** The games' ids, without the launcher's. */
  readonly gameIds: readonly string[];
  /** For a board that measures its image. `source` has the spare RAM shared out by an estimate, and this does it exactly. */
  readonly linking: {
    readonly leastSettings: Settings;
    /** A `game.c` without the settings. */
    readonly source: string;
    /** The file to link with it for a first image, which uses no spare RAM. */
    readonly least: string;
    /** From that image's RAM with its stack, gives the file to link in the end, and a `game.c` that needs none. */
    settle(
      usedBytes: number,
      levelBytes: number,
      pointerBytes: number,
    ): { apart: string; whole: string; settings: Settings };
  };
}

export interface MemoryUser {
  readonly name: string;
  readonly bytes: number;
}

export interface MemoryUse {
  readonly flash: number;
  /** Static data, without the stack. */
  readonly ram: number;
  /** An upper bound, interrupts included. */
  readonly stack: number;
  /** Largest first. */
  readonly flashUsers: readonly MemoryUser[];
  readonly ramUsers: readonly MemoryUser[];
}

export interface BoardOutput {
  /** Paths of the files written, the one to flash or open first. */
  readonly files: readonly string[];
  /** Missing where the user's own tools do the compiling. */
  readonly memory?: MemoryUse;
  /** What made the image, where there is a choice. */
  readonly compiler?: string;
  /** From the built-in compiler. A gcc keeps the same facts in firmware.elf. */
  readonly codeMap?: CodeMap;
}

/** How to run a board's images without the board. */
export interface Emulation {
  /** The size of both banks of saves together. */
  readonly storageBytes: number;
  /** What it needs besides the tools of the build. */
  readonly tools: readonly RequiredTool[];
  /** Powers on a board with the first file of a build in its flash. It may add to the build's directory. */
  start(path: string, rig: Rig): Promise<VirtualBoard>;
  /** Makes a new one for each run, where the firmware does more than read a pin for each button. */
  pad?(): Pad;
}

export interface Board {
  readonly id: string;
  readonly title: string;
  /** A line for each connection. */
  readonly wiring: readonly string[];
  /** The screen heights that it can have; the first is the default. */
  readonly rows: readonly Rows[];
  /** Bytes that an image may use, where they are known. */
  readonly limits?: { readonly flash: number; readonly ram: number };
  /** A model that runs the same image, but has less flash than `limits` says. */
  readonly smallerModel?: { readonly name: string; readonly flash: number };
  /**
   * For a board whose build measures nothing: the RAM that the translated C may use on its smallest chip, with 16-bit
   * pointers. The spare RAM is what they leave of it.
   */
  readonly ramForGames?: number;
  readonly tools: readonly RequiredTool[];
  /** What its build uses where it is installed, and can do without. */
  readonly optionalTools?: readonly RequiredTool[];
  /** The files that its build makes of an image. A board without them gets only sources. */
  readonly images?: readonly string[];
  readonly options?: readonly BoardOption[];
  /** A board with a display of its own has no I2C bus, and so no accelerometer. */
  readonly display?: DisplayModule;
  /**
   * For a board with no C of its own: the portable file, from the package's root, that exports `setUpBoard`, a `board_`
   * function for each method of `Hardware`, and the handlers of its interrupts. The program then also exports `main`.
   */
  readonly hardware?: string;
  readonly fitting?: Fitting;
  /** `verify` takes the boards that have one. */
  readonly emulation?: Emulation;
  /**
   * Writes the sources, and the image where the board has tools, into a directory that exists. An image that is too large
   * must still link and be measured: the caller compares it with the limits and names the biggest users.
   */
  build(generated: GeneratedC, directory: string, options: BoardOptionValues): Promise<BoardOutput>;
  /** Wraps an image that fits in the file that people pass around, and returns its path. */
  pack?(image: string, plan: FirmwarePlan, options: BoardOptionValues): Promise<string>;
}
