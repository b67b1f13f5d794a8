import { expect, test } from 'vitest';
import { installCommand, runTool, tryTool } from './toolchain.ts';

const PACKAGES = { apt: 'a', dnf: 'd', pacman: 'p', brew: 'b', windows: 'winget install w' };

test.each([
  ['linux', 'apt', 'sudo apt install a'],
  ['linux', 'dnf', 'sudo dnf install d'],
  ['linux', 'pacman', 'sudo pacman -S p'],
  ['darwin', '', 'brew install b'],
  ['win32', '', 'winget install w'],
])('gives the install command on %s with %j', (platform, manager, command) => {
  expect(installCommand(PACKAGES, platform, (program) => program === manager)).toBe(command);
});

test('passes arguments untouched by any shell', async () => {
  const awkward = '$HOME; "a" `b` *';
  expect(await runTool(process.execPath, ['-p', 'process.argv[1]', awkward])).toBe(`${awkward}\n`);
});

test('reports a program that fails or is missing', async () => {
  await expect(runTool(process.execPath, ['-e', 'console.error("why"); process.exit(1)'])).rejects.toThrow(
    /failed:\nwhy/,
  );
  await expect(tryTool('oledcade-no-such-tool', [])).rejects.toThrow('Could not run oledcade-no-such-tool');
});
