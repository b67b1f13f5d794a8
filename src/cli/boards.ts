// `oledcade boards`: what `--board` takes, how each is wired, and whether this computer can build for it.
import type { Command } from 'commander';
import type { Board } from '../boards/board.ts';
import { formatBytes } from '../boards/build.ts';
import { BOARDS } from '../boards/index.ts';

const LABEL_WIDTH = 9;

export function define(command: Command): void {
  command.action(() => console.log(BOARDS.map(describeBoard).join('\n\n')));
}

function describeBoard(board: Board): string {
  const options = (board.options ?? []).map(
    ({ name, value, description }) => `--${name}${value ? ` <${value}>` : ''}: ${description}`,
  );
  return [
    `${board.id}: ${board.title}`,
    ...section('screen', [board.rows.map((rows) => `128x${rows}`).join(' or ')]),
    ...section('limits', [describeLimits(board)]),
    ...section('wiring', board.wiring),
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

function describeTools({ tools }: Board): string[] {
  if (tools.length === 0) return ['none needed to write the sources'];
  return tools.map((tool) =>
    tool.isInstalled() ? `${tool.name} is installed` : `${tool.name} is missing. Install it: ${tool.installCommand()}`,
  );
}

function section(label: string, lines: readonly string[]): string[] {
  return lines.map((line, index) => `  ${(index === 0 ? label : '').padEnd(LABEL_WIDTH)}${line}`);
}
