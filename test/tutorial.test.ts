// Follows docs/tutorial.md with the code and the commands that are printed in it.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { oledcade, scratchFolder } from './support/command.ts';

const TUTORIAL = readFileSync(new URL('../docs/tutorial.md', import.meta.url), 'utf8');
const BLOCKS = [...TUTORIAL.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, text]) => ({ language, text }));
/** The tests of the package cover installing, and `dev` runs until it is stopped. */
const NOT_RUN = ['npm ci', 'npm install', 'npx oledcade dev .'];
/** Commands that would go on for long, or until a key. */
const SHORTENED = { verify: ['--ticks', '400'], emulate: ['--ticks', '60', '--png', 'emulated.png'] };

test('every step of the tutorial does what it says', () => {
  let folder = join(scratchFolder(), 'clone');
  mkdirSync(folder);
  const printed: string[] = [];

  function type(line: string): void {
    if (NOT_RUN.includes(line)) return;
    if (line.startsWith('cd ')) {
      folder = join(folder, line.slice('cd '.length));
      return;
    }
    const words = line === 'npm test' ? ['test'] : line.replace(/^npx oledcade /, '').split(' ');
    const { status, stdout, stderr } = oledcade(folder, ...words, ...(SHORTENED[words[0]] ?? []));
    expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
    printed.push(stdout);
  }

  function write(code: string): void {
    writeFileSync(join(folder, code.includes('node:test') ? 'test/game.test.ts' : 'src/game.ts'), code);
    // The whole game is checked by the tutorial's own commands.
    if (code.includes('defineGame') && !code.includes('bot:')) type('npx oledcade check .');
  }

  for (const { language, text } of BLOCKS) {
    if (language === 'sh') text.trim().split('\n').forEach(type);
    if (language === 'ts') write(text);
  }

  expect(printed.join('')).toMatch(/pass 2\b.*Found no mistakes in flutter.*Passed: /s);
  expect(readFileSync(join(folder, 'flutter.html'), 'utf8')).toContain('Up to flap');
  expect(existsSync(join(folder, 'emulated.png'))).toBe(true);
});
