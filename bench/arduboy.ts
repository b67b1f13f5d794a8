// The Arduboy's firmware on its emulator, with SPI's time charged. Every frame that is timed is also compared with Node's.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { inScratchFolder } from '../src/authoring/scratch.ts';
import { Trial } from '../src/authoring/trial.ts';
import { chordPad, startArduboy } from '../src/boards/arduboy/board.ts';
import { buildFirmware } from '../src/boards/build.ts';
import { rigFor, verifyFirmware } from '../src/boards/verify.ts';
import { botInput, firstTicks, randomInput } from '../src/boards/verify-input.ts';
import { chooseFirmware } from '../src/cli/flags/firmware-choice.ts';
import { PACKAGE_ROOT } from '../src/compiler/package-root.ts';
import { CYCLES_PER_MILLISECOND } from '../src/emulator/avr.ts';
import { EEPROM_BYTES } from '../src/emulator/eeprom.ts';
import type { Row } from './row.ts';

const FIXTURES = join(PACKAGE_ROOT, 'test', 'fixtures');
/** Milliseconds a frame with the transfer, for the same calls in Arduboy2. */
const ARDUBOY2 = { scroller: 4.2, swarm: 2.3, vectors: 3.8 };
const SCENE_TICKS = 600;
const GAME_TICKS = 3000;

async function run(game: string, ticks: number, compiler: 'builtin' | 'gcc') {
  const { board, request, boardOptions } = await chooseFirmware([game], { board: 'arduboy', compiler });
  const { plan, arduboy } = await inScratchFolder(async (folder) => {
    const { plan, files } = await buildFirmware(board, request, folder, boardOptions);
    return { plan, arduboy: await startArduboy(files[0], rigFor(plan, EEPROM_BYTES)) };
  });
  const session = (await Trial.of([request.games[0].file], { isLenient: true })).open(plan.setup);
  const input = firstTicks(session.definition.bot ? botInput(session) : randomInput(1), ticks);
  const verdict = verifyFirmware(arduboy, session, input, { hasSensor: false, pad: chordPad(), pixelsOnly: true });
  if (verdict.failure) throw new Error(`${game}: ${verdict.failure}`);
  return { awake: arduboy.busyCycles / verdict.framesCompared / CYCLES_PER_MILLISECOND, late: verdict.unshownInPlay };
}

export async function measure(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [scene, atMost] of Object.entries(ARDUBOY2)) {
    for (const compiler of ['builtin', 'gcc'] as const) {
      const { awake } = await run(join(FIXTURES, 'scenes', `${scene}.ts`), SCENE_TICKS, compiler);
      const name = `${scene}, ${compiler}, awake a frame (Arduboy2: ${atMost})`;
      rows.push({ name, value: awake, unit: 'ms', atMost });
    }
  }
  const natural = readdirSync(join(FIXTURES, 'natural')).map((file) => join(FIXTURES, 'natural', file));
  for (const game of ['hopper', ...natural]) {
    const name = basename(game, '.ts');
    const { late } = await run(game, GAME_TICKS, 'builtin');
    const atMost = name === 'raycaster' ? undefined : 0;
    rows.push({ name: `${name}, late of ${GAME_TICKS}`, value: late, unit: 'ticks', atMost });
  }
  return rows;
}
