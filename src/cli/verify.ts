// `oledcade verify`: builds firmware, runs it on an emulated board, and holds every frame against Node's.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { Trial } from '../authoring/trial.ts';
import { ownersOf } from '../boards/built-owners.ts';
import { FrameTimer } from '../boards/frame-times.ts';
import { BOARDS, findBoard } from '../boards/index.ts';
import type { FirmwareRequest } from '../boards/plan.ts';
import { requireTools } from '../boards/toolchain.ts';
import { type Difference, padOf, rigFor, type Verdict, verifyFirmware } from '../boards/verify.ts';
import { botGame, botInput, firstTicks, randomInput, replayInput } from '../boards/verify-input.ts';
import { formatDiagnostic } from '../compiler/diagnostics.ts';
import { SENSOR_CHIPS, type SensorChip } from '../emulator/sensors.ts';
import { readReplayFile } from '../files/replay-file.ts';
import { UserError } from '../runtime/errors.ts';
import { isPixelLit } from '../runtime/frame.ts';
import type { InputFrame } from '../runtime/input-frame.ts';
import { type InputLog, MAX_REPLAY_TICKS } from '../runtime/input-log.ts';
import type { Replay } from '../runtime/replay.ts';
import type { Session } from '../runtime/session.ts';
import { describeFindings } from './flags/findings.ts';
import {
  addFirmwareOptions,
  buildChosen,
  chooseFirmware,
  chooseSensor,
  type FirmwareFlags,
} from './flags/firmware-choice.ts';
import { describeFrames } from './flags/frame-report.ts';
import { fileOf, GAME_FLAGS } from './flags/game-choice.ts';
import { parseSeed, wholeNumber } from './flags/values.ts';

const RANDOM_TICKS = 3000;
/** Some bots never lose. */
const LONGEST_BOT_GAME = 12_000;
const EMULATED = BOARDS.filter((board) => board.emulation);

interface VerifyFlags extends FirmwareFlags {
  readonly replay?: string;
  readonly ticks?: number;
  readonly seed?: number;
  readonly sensor?: SensorChip | 'none';
  readonly pixelsOnly?: boolean;
}

export function define(command: Command): void {
  const replay = new Option('--replay <file>', 'take the input, the options, the seed and the saves from a recording');
  addFirmwareOptions(command.argument('[game...]', 'several get a launcher; a replay knows its own'), EMULATED)
    .addOption(
      new Option('--sensor <chip>', 'the emulated accelerometer (default: bmx055)').choices([...SENSOR_CHIPS, 'none']),
    )
    .addOption(replay.conflicts(['seed', 'rows', ...GAME_FLAGS]))
    .option('--seed <number>', "play random input from this seed in place of the bot's", parseSeed)
    .option(
      '--ticks <number>',
      `how many ticks to run (default: a whole replay, a bot's game up to ${LONGEST_BOT_GAME}, or ${RANDOM_TICKS})`,
      wholeNumber(1, MAX_REPLAY_TICKS),
    )
    .option('--pixels-only', 'compare every frame that is shown, and pass a game that is slow')
    .action(verify);
}

async function verify(names: string[], flags: VerifyFlags): Promise<void> {
  const { emulation, id } = findBoard(flags.board);
  if (!emulation) {
    throw new UserError(`verify has no emulator for ${id}. Use --board uno, which runs the same C of your games.`);
  }
  if (names.length === 0 && flags.replay === undefined) {
    throw new UserError('Name a game to verify, as in: oledcade verify maze --board uno');
  }
  requireTools(emulation.tools);
  const choice = await chooseFirmware(names, flags);
  const { board, request } = choice;
  const replay = flags.replay === undefined ? undefined : readReplayFile(flags.replay, request.games);
  const sensor = chooseSensor(board, flags.sensor);

  const directory = mkdtempSync(join(tmpdir(), 'oledcade-verify-'));
  try {
    const wanted = replay ? requestOfReplay(request, replay) : request;
    const built = await buildChosen({ ...choice, request: wanted }, directory);
    const { plan, files } = built;
    const rig = rigFor(plan, emulation.storageBytes, sensor);
    const trial = await Trial.of(
      wanted.games.map(({ file }) => file),
      { isLenient: true },
    );
    const session = trial.open(plan.setup);
    const { source, frames } = chooseInput(session, flags, replay?.input);
    const ids = wanted.games.map(({ definition }) => definition.id).join(', ');
    console.log(`${ids} on the ${board.title} with ${plan.oled.chip} and ${sensor ?? 'no sensor'}, ${source}`);
    if (plan.setup.seed !== 0) console.log(`This image has the replay's seed, ${plan.setup.seed}, built in.`);
    const emulated = await emulation.start(files[0], rig);
    const timer = FrameTimer.of(emulated, ownersOf(built));
    const settings = {
      hasSensor: sensor !== undefined,
      pad: emulation.pad?.() ?? padOf(plan.wiring),
      pixelsOnly: flags.pixelsOnly,
      timer,
    };
    const verdict = verifyFirmware(emulated, session, frames, settings);
    const findings = trial.findings();
    // It is the likeliest cause of a difference, and without one it is a difference that has not shown yet.
    if (findings.passedOver) console.error(`oledcade: warning: ${formatDiagnostic(findings.passedOver)}`);
    const times = verdict.difference ? undefined : await timer?.report();
    const speed = times ? describeFrames(times) : [];
    // They explain a board that is too slow, and otherwise follow the verdict.
    if (verdict.failure) for (const line of speed) console.log(line);
    report(verdict, session, rig.panel.faults);
    for (const line of [describeFindings(findings), ...speed]) console.log(line);
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

/** The replay decides what is played, and the flags only how the devices are fitted. */
function requestOfReplay(request: FirmwareRequest, { setup }: Replay): FirmwareRequest {
  const recorded = setup.games.slice(setup.games.length > 1 ? 1 : 0);
  const games = recorded.map((game) => ({ ...game, file: fileOf(game.definition, request.games) }));
  return { ...request, ...setup, games };
}

function chooseInput(
  session: Session,
  { seed, ticks }: VerifyFlags,
  recorded?: InputLog,
): { source: string; frames: Iterable<InputFrame> } {
  if (recorded)
    return { source: 'from the replay', frames: firstTicks(replayInput(recorded), ticks ?? recorded.ticks) };
  if (seed !== undefined || session.context.hasLauncher || !session.definition.bot) {
    const frames = firstTicks(randomInput(seed ?? 1), ticks ?? RANDOM_TICKS);
    return { source: `with random input from seed ${seed ?? 1}`, frames };
  }
  const moves = ticks === undefined ? botGame(session) : botInput(session);
  return { source: 'played by the bot', frames: firstTicks(moves, ticks ?? LONGEST_BOT_GAME) };
}

function report(verdict: Verdict, { context }: Session, panelFaults: readonly string[]): void {
  const count = (value: number): string => value.toLocaleString('en');
  if (verdict.adaptedTicks > 0) {
    console.log(`On ${count(verdict.adaptedTicks)} ticks, both sides got the nearest input that this rig can sense.`);
  }
  if (verdict.difference) console.log(showDifference(verdict.difference));
  if (verdict.failure) throw new UserError(verdict.failure);
  if (panelFaults.length > 0) throw new UserError(`The display was misused: ${panelFaults[0]}.`);
  const outcome = context.outcome === 'playing' ? '' : `, ${context.outcome} at the end`;
  console.log(
    `Passed: ${count(verdict.framesCompared)} frames equal Node's in ${count(verdict.ticks)} ticks ` +
      `(highest score ${count(verdict.highestScore)}${outcome}). ${count(verdict.unshownInPlay)} of ${count(verdict.ticksInPlay)} ticks in play went unshown.`,
  );
}

function showDifference({ expected, actual }: Difference): string {
  const picture = (frame: typeof expected, other: typeof expected): string[] =>
    Array.from({ length: frame.height }, (_, y) =>
      Array.from({ length: frame.width }, (_, x) => {
        const isLit = isPixelLit(frame, x, y);
        if (isLit === isPixelLit(other, x, y)) return isLit ? '#' : '.';
        return isLit ? 'X' : 'o';
      }).join(''),
    );
  const legend = 'Where the pictures differ, X is lit and o is dark.';
  return ['Node:', ...picture(expected, actual), 'The board:', ...picture(actual, expected), legend].join('\n');
}
