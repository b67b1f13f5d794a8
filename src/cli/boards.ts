// `oledcade boards`: what `--board` takes, how each is wired, and whether this computer can build for it.
import type { Command } from 'commander';
import type { Board, RequiredTool, WiringChoice } from '../boards/board.ts';
import { formatBytes } from '../boards/build.ts';
import { BOARDS, findBoard } from '../boards/index.ts';
import { WIRING_OPTIONS } from '../boards/uno/wiring.ts';
import { chooseBoardOptions, describeChosenWiring, toOption } from './flags/firmware-choice.ts';

const LABEL_WIDTH = 9;

interface BoardsFlags extends WiringChoice {
  readonly board?: string;
}

export function define(command: Command): void {
  command.option('--board <board>', `only one of: ${BOARDS.map(({ id }) => id).join(', ')}`).action(listBoards);
  for (const option of WIRING_OPTIONS) command.addOption(toOption(option));
}

function listBoards(flags: BoardsFlags): void {
  const boards = flags.board === undefined ? boardsWith(flags) : [findBoard(flags.board)];
  for (const board of boards) chooseBoardOptions(board, flags);
  console.log(boards.map((board) => describeBoard(board, flags)).join('\n\n'));
}

/** With a wiring of the user's choice, only the boards that can have one. */
function boardsWith(choice: WiringChoice): readonly Board[] {
  const rewired = BOARDS.filter((board) => describeChosenWiring(board, choice));
  return rewired.length > 0 ? rewired : BOARDS;
}

function describeBoard(board: Board, choice: WiringChoice): string {
  const options = (board.options ?? []).map(
    ({ name, value, choices, description }) =>
      `--${name}${choices ? ` ${choices.join('|')}` : value ? ` <${value}>` : ''}: ${description}`,
  );
  return [
    `${board.id}: ${board.title}`,
    ...section('screen', [board.rows.map((rows) => `128x${rows}`).join(' or ')]),
    ...section('limits', [describeLimits(board)]),
    ...section('wiring', describeChosenWiring(board, choice) ?? board.wiring),
    ...section('options', options),
    ...section('tools', describeTools(board)),
  ].join('\n');
}

function describeLimits({ limits, ramForGames, smallerModel }: Board): string {
  const less = smallerModel ? ` (${formatBytes(smallerModel.flash)} on a ${smallerModel.name})` : '';
  if (limits) return `${formatBytes(limits.flash)} of flash${less}, ${formatBytes(limits.ram)} of RAM`;
  const ram = ramForGames === undefined ? '' : `${formatBytes(ramForGames)} of RAM for the games; the rest is `;
  return `${ram}checked by the tools that compile the sources`;
}

function describeTools({ tools, optionalTools = [], images }: Board): string[] {
  const stateOf = (tool: RequiredTool): string =>
    tool.isInstalled() ? `${tool.name} is installed` : `${tool.name} is missing. Install it: ${tool.installCommand()}`;
  const needed = tools.length > 0 ? tools.map(stateOf) : [images ? 'none needed' : 'none needed to write the sources'];
  return [...needed, ...optionalTools.map((tool) => `optional: ${stateOf(tool)}`)];
}

function section(label: string, lines: readonly string[]): string[] {
  return lines.map((line, index) => `  ${(index === 0 ? label : '').padEnd(LABEL_WIDTH)}${line}`);
}
