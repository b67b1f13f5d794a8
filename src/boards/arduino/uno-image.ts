// Builds a sketch for the Uno as the Arduino IDE would, so that it can run on the virtual Uno.
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { UserError } from '../../runtime/errors.ts';
import type { RequiredTool } from '../board.ts';
import { findProgram, tryTool } from '../toolchain.ts';

const CORES = '/usr/share/arduino/hardware';
const BUILDER_FLAGS = [
  ...['-hardware', CORES, '-hardware', '/usr/share/arduino-builder', '-tools', '/usr/bin'],
  ...['-fqbn', 'arduino:avr:uno', '-warnings', 'all'],
  // Debian's core does not build without the first definition. The second tells the emulator of ticks and frames.
  ...['-prefs', 'compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ -DMARK_REGISTER=GPIOR0'],
];

/** Only Debian's packages are known to lie where the flags say. */
export const ARDUINO_BUILDER: RequiredTool = {
  name: 'arduino-builder',
  isInstalled: () => findProgram('arduino-builder') !== undefined && existsSync(join(CORES, 'arduino', 'avr')),
  installCommand: () =>
    'sudo apt install arduino-builder arduino-core-avr (on other systems than Debian and Ubuntu, use --board uno)',
};

export interface UnoImage {
  readonly hex: string;
  readonly elf: string;
  /** The compiler's warnings. */
  readonly log: string;
}

/** Both paths are absolute. Sketches that are built into the same directory share one compiled core. */
export async function buildForUno(sketch: string, directory: string): Promise<UnoImage> {
  const [cache, output] = [join(directory, 'core.cache'), join(directory, `${basename(sketch)}.build`)];
  await Promise.all([cache, output].map((folder) => mkdir(folder, { recursive: true })));
  const args = [...BUILDER_FLAGS, '-build-cache', cache, '-build-path', output, sketch];
  const { succeeded, stdout, stderr } = await tryTool(ARDUINO_BUILDER.name, args);
  if (!succeeded) {
    const complaints = `${stdout}\n${stderr}`.match(/^.*(error|too big|not enough memory|overflowed).*$/gim);
    throw new UserError(`The sketch does not build for an Uno: ${complaints?.[0] ?? stderr.trim()}`);
  }
  const image = join(output, basename(sketch));
  return { hex: `${image}.hex`, elf: `${image}.elf`, log: stderr };
}
