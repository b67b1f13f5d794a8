// Where a game's `console.log` goes.
import { expect, it } from 'vitest';
import { oledcade, scratchFolder } from '../support/command.ts';
import { writeFiles } from '../support/project.ts';
import { gameText } from '../web/dev-game.ts';
import { Pty } from './pty.ts';

function project() {
  const folder = scratchFolder();
  writeFiles(folder, {
    'game.ts': gameText({ update: "if (this.ticks < 3) console.log('tick\\x1b[2J', this.ticks);" }),
  });
  return folder;
}

it('run prints it, and keeps it out of its JSON', () => {
  const [folder, printed] = [project(), 'tick\x1b[2J 1\ntick\x1b[2J 2\n'];
  expect(oledcade(folder, 'run', 'game.ts', '--ticks', '5').stdout).toContain(`${printed}walker: still playing`);
  const { stdout, stderr } = oledcade(folder, 'run', 'game.ts', '--ticks', '5', '--json');
  expect([JSON.parse(stdout).ticks, stderr]).toEqual([5, printed]);
});

it('play shows the last line under the picture, and all of it afterwards', async () => {
  const pty = Pty.play(['game.ts'], { folder: project() });
  await pty.shows('tick?[2J 2');
  expect([pty.text.includes('Walker'), pty.text.includes('[2J 1')]).toEqual([true, false]);
  pty.type('q');
  expect(await pty.exitCode()).toBe(0);
  expect(pty.text).toMatch(/\[2J 1 *\n.*\[2J 2/);
});
