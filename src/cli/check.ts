// `oledcade check`: what is wrong with a game, and how much of a board it takes.
import type { Command } from 'commander';
import { checkGame, checkTypes, type GameReport } from '../authoring/check.ts';
import { biggestHolders, leaksOf } from '../authoring/heap-report.ts';
import { type PlayFindings, playChecked } from '../authoring/play-checked.ts';
import { inScratchFolder } from '../authoring/scratch.ts';
import { timeGame } from '../authoring/time-game.ts';
import { COMPILER_OPTION } from '../boards/avr/compiler-option.ts';
import type { Board, WiringChoice } from '../boards/board.ts';
import { formatBytes } from '../boards/build.ts';
import { BOARDS, findBoard } from '../boards/index.ts';
import type { FirmwareRequest } from '../boards/plan.ts';
import { WIRING_OPTIONS } from '../boards/uno/wiring.ts';
import { USUAL_TICKS } from '../boards/verify-input.ts';
import { formatDiagnostic } from '../compiler/diagnostics.ts';
import { readReplayFile } from '../files/replay-file.ts';
import type { Rows } from '../kit/game.ts';
import { describeFindings } from './flags/findings.ts';
import { chooseBoardOptions, describeMemory, toOption } from './flags/firmware-choice.ts';
import { describeFrames } from './flags/frame-report.ts';
import { addGameOptions, chooseGames, type GameFlags, warn } from './flags/game-choice.ts';
import { collect, parseTicks, rowsOption } from './flags/values.ts';

interface CheckFlags extends GameFlags, WiringChoice {
  readonly board: string;
  readonly rows?: Rows;
  readonly ticks: number;
  readonly replay?: readonly string[];
  readonly wide?: boolean;
}

export function define(command: Command): void {
  addGameOptions(command.argument('[game]', "a game's file or project, or a built-in game", '.'))
    .option('--board <board>', `one of: ${BOARDS.map(({ id }) => id).join(', ')}`, 'uno')
    .addOption(toOption(COMPILER_OPTION))
    .addOption(rowsOption())
    .option('--ticks <number>', 'the length of each checked run', parseTicks, USUAL_TICKS)
    .option('--replay <file>', 'play a recording as a checked run too; can be repeated', collect)
    .option('--wide', 'list where 32-bit arithmetic remains')
    .action((name: string, flags: CheckFlags) => inScratchFolder((folder) => check(name, flags, folder)));
  for (const option of WIRING_OPTIONS) command.addOption(toOption(option));
}

async function check(name: string, flags: CheckFlags, folder: string): Promise<void> {
  const board = findBoard(flags.board);
  const boardOptions = chooseBoardOptions(board, flags);
  const games = await chooseGames([name], flags);
  const [{ definition, file }] = games;
  if (definition.kind === 'text') {
    checkTypes(file);
    console.log(`${definition.id} has no type errors. It is a text game, so it runs on no board.`);
    return;
  }
  const request = { games, language: flags.lang, rows: flags.rows, wiring: { bus: flags.bus, pins: flags.pins } };
  const replays = (flags.replay ?? []).map((path) => readReplayFile(path, games));
  const translate = (wanted: FirmwareRequest): Promise<GameReport> => checkGame(board, wanted, boardOptions);
  const report = await checkGame(board, request, boardOptions, folder);
  const runs = { ticks: flags.ticks, replays, translate };
  const findings = flags.ticks > 0 || replays.length > 0 ? await playChecked(board, request, report, runs) : undefined;
  // Only now is the game known to be safe to play unchecked.
  const times = report.built && (await timeGame(board, report.built, { mostTicks: flags.ticks, usesBot: true }));
  const leaks = findings?.heap ? leaksOf(findings.heap) : [];
  for (const leak of leaks) warn(leak);
  if (flags.wide) for (const note of report.wideArithmetic) console.log(`${formatDiagnostic(note)}\n`);
  console.log(`Found no ${leaks.length > 0 ? 'other ' : ''}mistakes in ${definition.id}. On the ${board.title}:`);
  for (const line of describeReport(board, report, flags, findings)) console.log(`  ${line}`);
  for (const line of times ? describeFrames(times) : []) console.log(`  ${line}`);
  console.log(findings ? describeFindings(findings) : "None of the game's code was played.");
}

function describeReport(board: Board, report: GameReport, { wide }: CheckFlags, findings?: PlayFindings): string[] {
  const { gameRam, missingTool, wideArithmetic } = report;
  const lines = [`game   ${formatBytes(gameRam)} of RAM`, ...describeMemory(board, report)];
  if (findings) lines.push(...describeHeap(findings));
  if (missingTool) lines.push(`For flash and stack, install ${missingTool.name}: ${missingTool.installCommand()}`);
  if (wide || wideArithmetic.length > 0) {
    const places = wideArithmetic.length === 1 ? '1 place' : `${wideArithmetic.length} places`;
    lines.push(`32-bit arithmetic remains in ${places}${wide ? '' : '; --wide shows where'}`);
  }
  return lines;
}

function describeHeap({ heap, wasSimulated }: PlayFindings): string[] {
  if (!wasSimulated) return ['The compiled game has too much data to be played here, so only its source was.'];
  if (!heap) return [];
  const share = Math.round((100 * heap.bytes) / heap.roomBytes);
  return [
    `heap   ${formatBytes(heap.bytes)} of ${formatBytes(heap.roomBytes)} (${share}%) at its peak`,
    ...(heap.holders.length > 0 ? [`       most of it from ${biggestHolders(heap)}`] : []),
  ];
}
