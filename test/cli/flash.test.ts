import { expect, test } from 'vitest';
import { planFirmware } from '../../src/boards/plan.ts';
import { runTool } from '../../src/boards/toolchain.ts';
import { UNO } from '../../src/boards/uno/board.ts';
import { chooseGames } from '../../src/cli/flags/game-choice.ts';
import { runFor } from '../../src/emulator/virtual-board.ts';
import { frameToText } from '../../src/runtime/frame.ts';
import { NO_INPUT } from '../../src/runtime/input-frame.ts';
import { Session } from '../../src/runtime/session.ts';
import { answering, unoWith } from '../support/bootloader-uno.ts';
import { BIN, oledcade, scratchFolder } from '../support/command.ts';
import { serveOnTerminal } from '../support/serial-servers.ts';

test('a game goes through a serial port and the real Optiboot, and the game then runs', async () => {
  const board = unoWith('optiboot');
  const { port } = serveOnTerminal(answering(board));
  const output = await runTool(process.execPath, [BIN, 'flash', 'test-card', '--board', 'uno', '--port', port]);
  expect(output).toMatch(/flash .* of 32,256 B.*Writing .*100%.*Uploaded and verified/s);

  runFor(board, 1500);
  const session = new Session(planFirmware(UNO, { games: await chooseGames(['test-card'], {}) }).setup);
  session.tick(NO_INPUT);
  expect(frameToText(board.frame())).toBe(frameToText(session.draw()));
});

test.each([
  [['--board', 'uno', '--port', 'absent'], 'There is no board at'],
  [['--board', 'bluepill', '--port', 'absent'], 'There is no board at'],
  [['--board', 'pmod'], 'Use "oledcade build"'],
])('refuses %j before it builds', (flags, message) => {
  const { status, stdout, stderr } = oledcade(scratchFolder(), 'flash', 'snake', ...flags);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain(message);
});
