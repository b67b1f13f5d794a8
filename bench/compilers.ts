// The built-in AVR back end beside avr-gcc -Os, on one source. Every frame that is timed is also compared with Node's.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { inScratchFolder } from '../src/authoring/scratch.ts';
import { Trial } from '../src/authoring/trial.ts';
import { COMPILER_OPTION } from '../src/boards/avr/compiler-option.ts';
import type { Board } from '../src/boards/board.ts';
import { buildFirmware } from '../src/boards/build.ts';
import type { FirmwareRequest } from '../src/boards/plan.ts';
import { OCIE2A, TIMSK2 } from '../src/boards/uno/registers.ts';
import { rigFor, verifyFirmware } from '../src/boards/verify.ts';
import { botInput, firstTicks, randomInput } from '../src/boards/verify-input.ts';
import { chooseFirmware } from '../src/cli/flags/firmware-choice.ts';
import { PACKAGE_ROOT } from '../src/compiler/package-root.ts';
import { EEPROM_BYTES } from '../src/emulator/eeprom.ts';
import { readIntelHex } from '../src/emulator/intel-hex.ts';
import { CYCLES_PER_MILLISECOND, VirtualUno } from '../src/emulator/uno.ts';
import type { Row } from './row.ts';

const TICKS = 300;
/** Nine periods of 400 kHz. */
const CYCLES_A_BUS_BYTE = 360;
const MOST_RATIO = 1.25;

/** Its clock waits while it works, so that a slow game too draws every tick, and both images do the same work. */
class PatientUno extends VirtualUno {
  override runToMark(maxMilliseconds: number): number | undefined {
    for (const end = this.milliseconds + maxMilliseconds; this.milliseconds < end; ) {
      const idle = this.cycles - this.busyCycles;
      const mark = super.runToMark(1);
      this.cpu.writeData(TIMSK2, mark === undefined && this.cycles - this.busyCycles > idle ? OCIE2A : 0);
      if (mark !== undefined) return mark;
    }
    return undefined;
  }
}

/** Translates once, and builds with each compiler. */
async function imagesOf(board: Board, request: FirmwareRequest) {
  const images: { image: Uint8Array; seconds: number }[] = [];
  const build: Board['build'] = async (generated, folder) => {
    for (const compiler of COMPILER_OPTION.choices) {
      const start = performance.now();
      const { files } = await board.build(generated, folder, { compiler });
      const seconds = (performance.now() - start) / 1000;
      images.push({ image: readIntelHex(readFileSync(files[0], 'utf8')), seconds });
    }
    return { files: [] };
  };
  const { plan } = await inScratchFolder((folder) => buildFirmware({ ...board, build }, request, folder));
  return { plan, images };
}

/** The built-in compiler's, and then avr-gcc's. */
async function figuresOf(games: readonly string[]) {
  const { board, request } = await chooseFirmware(games, { board: 'uno' });
  const { plan, images } = await imagesOf(board, request);
  const trial = await Trial.of(plan.files, { isLenient: true });
  return images.map(({ image, seconds }) => {
    const uno = new PatientUno(image, rigFor(plan, EEPROM_BYTES, 'bmx055'));
    const session = trial.open(plan.setup);
    const input = session.definition.bot && !session.context.hasLauncher ? botInput(session) : randomInput(1);
    const { failure, framesCompared } = verifyFirmware(uno, session, firstTicks(input, TICKS), { pixelsOnly: true });
    if (failure) throw new Error(`${games}: ${failure}`);
    const cycles = uno.busyCycles - uno.bus.bytes * CYCLES_A_BUS_BYTE;
    return { flash: image.length, milliseconds: cycles / framesCompared / CYCLES_PER_MILLISECOND, seconds };
  });
}

function fixturesIn(folder: string): string[][] {
  const path = join(PACKAGE_ROOT, 'test', 'fixtures', folder);
  return readdirSync(path).map((name) => [join(path, name)]);
}

export async function measure(): Promise<Row[]> {
  const builtIn = [['maze', 'snake', 'dino'], ['maze'], ['snake'], ['dino'], ['hopper']];
  const rows: Row[] = [];
  for (const games of [...builtIn, ...fixturesIn('scenes'), ...fixturesIn('natural')]) {
    const [ours, gcc] = await figuresOf(games);
    const name = games.map((game) => basename(game, '.ts')).join(' + ');
    const row = (title: string, figure: keyof typeof ours, unit: string, atMost: number): Row => {
      const [own, other] = [ours, gcc].map((each) => each[figure].toLocaleString('en', { maximumFractionDigits: 2 }));
      return {
        name: `${name}, ${title}: ${own} against ${other} ${unit}`,
        value: ours[figure] / gcc[figure],
        unit: 'times',
        atMost,
      };
    };
    rows.push(
      row('flash', 'flash', 'B', MOST_RATIO),
      row('CPU a frame', 'milliseconds', 'ms', MOST_RATIO),
      row('to the hex', 'seconds', 's', 1),
    );
  }
  return rows;
}
