// `npm run verify-all`: every game and mode on the virtual Uno, with both display chips and both sensors.
import { botGame, botInput, firstTicks } from '../src/boards/verify-input.ts';
import { DISPLAY_CHIPS } from '../src/drivers/oled.ts';
import { SENSOR_CHIPS } from '../src/emulator/sensors.ts';
import { buildUno, powerOn, type UnoFlags } from '../test/support/uno-firmware.ts';

const TICKS = 3000;
const LONGEST_MAZE_GAME = 20_000;

const RUNS: readonly [game: string, flags: UnoFlags][] = [
  ['maze', { mode: 'classic' }],
  ['maze', { mode: 'marble' }],
  ['snake', {}],
  ['snake', { mode: 'courses' }],
  ['hopper', {}],
  ['dino', { mode: 'arcade' }],
  ['dino', { mode: 'classic' }],
  ['dino', { mode: 'classic', rows: 32 }],
];

let failures = 0;
for (const [game, flags] of RUNS) {
  for (const display of DISPLAY_CHIPS) {
    const firmware = await buildUno([game], { ...flags, display });
    for (const sensor of SENSOR_CHIPS) {
      const { rig, session, verify } = powerOn(firmware, sensor);
      const isWholeGame = game === 'maze';
      const verdict = verify(
        isWholeGame ? firstTicks(botGame(session), LONGEST_MAZE_GAME) : firstTicks(botInput(session), TICKS),
      );
      const unfinished = isWholeGame && session.context.outcome !== 'won' ? 'The bot did not win.' : undefined;
      const failure = verdict.failure ?? rig.panel.faults[0] ?? unfinished;
      if (failure) failures++;
      const name = [game, flags.mode, flags.rows && `${flags.rows} rows`].filter(Boolean).join(' ');
      const passed = `${verdict.framesCompared} frames equal, ${verdict.unshownInPlay} of ${verdict.ticksInPlay} ticks in play unshown`;
      console.log(
        `${name.padEnd(22)}${display.padEnd(9)}${sensor.padEnd(9)}${failure ? `FAILED: ${failure}` : passed}`,
      );
    }
  }
}
console.log(failures === 0 ? 'Every run passed.' : `Runs that failed: ${failures}.`);
process.exitCode = failures === 0 ? 0 : 1;
