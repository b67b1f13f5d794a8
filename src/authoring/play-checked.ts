// The runs of `check`. Each is played twice over, tick by tick: as a checked run, and as compiled firmware on the simulator.
import type { Board } from '../boards/board.ts';
import type { Translation } from '../boards/build.ts';
import { firmwareEntry } from '../boards/entry.ts';
import { type FirmwareRequest, planFirmware } from '../boards/plan.ts';
import { type HeapUse, Rehearsal, type SimulatedFirmware, worstOf } from '../boards/simulation/rehearsal.ts';
import { sensed } from '../boards/verify.ts';
import { botInput, firstTicks, randomInput, replayInput } from '../boards/verify-input.ts';
import { compile } from '../compiler/index.ts';
import { TooLargeToSimulate } from '../compiler/simulator/index.ts';
import type { PixelFrame } from '../runtime/frame.ts';
import type { InputFrame } from '../runtime/input-frame.ts';
import type { Replay } from '../runtime/replay.ts';
import type { Session } from '../runtime/session.ts';
import { errorOf } from './heap-report.ts';
import { type Findings, Trial } from './trial.ts';

export interface Runs {
  /** Of the bot's run, if there is a bot, and of the one with random input. */
  readonly ticks: number;
  readonly replays: readonly Replay[];
  /** A replay has its own seed and options, which are built into its firmware. */
  translate(request: FirmwareRequest): Promise<Translation>;
}

export interface PlayFindings extends Findings {
  readonly heap?: HeapUse;
  /** False for a game with more data than the simulator can address. */
  readonly wasSimulated: boolean;
}

/** Throws a fault of a checked run, which `faultIn` reads, or a UserError for where the board would stop or differ. */
export async function playChecked(
  board: Board,
  request: FirmwareRequest,
  translation: Translation,
  { ticks, replays, translate }: Runs,
): Promise<PlayFindings> {
  const [{ definition, file }] = request.games;
  const trial = await Trial.of([file]);
  const uses: (HeapUse | undefined)[] = [];
  let wasSimulated = true;
  const play = (firmware: SimulatedFirmware, inputFor: (session: Session) => Iterable<InputFrame>): void => {
    const session = trial.open(firmware.plan.setup);
    const rehearsal = rehearse(firmware);
    wasSimulated &&= rehearsal !== undefined;
    for (const wanted of inputFor(session)) {
      const input = sensed(wanted);
      session.tick(input);
      const frame = session.draw() as PixelFrame;
      rehearsal?.tick(input, frame);
      if (rehearsal?.stop) throw errorOf(rehearsal.stop, rehearsal.finish());
    }
    uses.push(rehearsal?.finish());
  };

  for (const { setup, input } of replays) {
    // First as it was recorded, since a board cannot sense all input exactly.
    const session = trial.open(setup);
    for (const frame of input) {
      session.tick(frame);
      session.draw();
    }
    if (setup.games.length > 1 || !board.rows.includes(session.setup.rows)) continue;
    const recorded = { ...request, ...setup, games: [{ ...setup.games[0], file }] };
    play(simulatedFirmware(board, recorded, await translate(recorded)), () => replayInput(input));
  }
  if (ticks > 0) {
    const firmware = simulatedFirmware(board, request, translation);
    if (definition.bot) play(firmware, (session) => firstTicks(botInput(session), ticks));
    play(firmware, () => firstTicks(randomInput(1), ticks));
  }
  return { ...trial.findings(), heap: worstOf(uses), wasSimulated };
}

/** The simulator's rig has the I2C display. A board with another is given that one, and keeps its own share of RAM. */
export function simulatedFirmware(board: Board, request: FirmwareRequest, built: Translation): SimulatedFirmware {
  const plan = planFirmware({ ...board, display: undefined, hardware: undefined, fitting: undefined }, request);
  const hasOtherDisplay = board.display !== undefined || planFirmware(board, request).wiring?.bus === 'spi';
  return {
    plan,
    settings: built.settings,
    compilation: hasOtherDisplay ? compile(firmwareEntry(plan)) : built.compilation,
  };
}

function rehearse(firmware: SimulatedFirmware): Rehearsal | undefined {
  try {
    return new Rehearsal(firmware);
  } catch (error) {
    if (error instanceof TooLargeToSimulate) return undefined;
    throw error;
  }
}
