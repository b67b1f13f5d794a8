// `build`, `verify` and `boards`, as a user runs them.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import snake from '../../src/games/snake/game.ts';
import { inputFrom, NO_INPUT } from '../../src/runtime/input-frame.ts';
import { InputLog } from '../../src/runtime/input-log.ts';
import { formatReplay } from '../../src/runtime/replay.ts';
import { resolveSetup } from '../../src/runtime/session.ts';
import { BIN, oledcade, scratchFolder } from '../support/command.ts';
import { COMPILERS } from '../support/uno-firmware.ts';

function withoutTools(folder, ...words) {
  return spawnSync(process.execPath, [BIN, ...words], { cwd: folder, env: { PATH: folder }, encoding: 'utf8' });
}

test('build writes the image and its sources, and reports the memory', () => {
  const folder = scratchFolder();
  const { status, stdout, stderr } = oledcade(folder, 'build', 'test-card', '--board', 'uno', '--out', '-a b/$(c)');
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(
    /flash +[\d,]+ B of 32,256 B \(\d+%\)\n +RAM +[\d,]+ B of 2,048 B.*\n.*\n +\d+ B of stack.*\n +built +with avr-gcc/,
  );
  expect(readdirSync(join(folder, '-a b/$(c)'))).toEqual(
    expect.arrayContaining(['firmware.hex', 'firmware.elf', 'game.c', 'game.h', 'uno.c']),
  );
});

test('without avr-gcc, build and verify use the built-in compiler', () => {
  const folder = scratchFolder();
  const read = (name) => readFileSync(join(folder, 'build', 'uno', name), 'utf8');
  const { stdout, stderr } = withoutTools(folder, 'build', 'test-card', '--board', 'uno');
  expect([stdout, stderr]).toEqual([
    expect.stringMatching(/of stack at worst\n +built +with the built-in compiler\n$/),
    '',
  ]);
  expect(readdirSync(join(folder, 'build', 'uno'))).toEqual(['firmware.hex', 'firmware.lst']);
  expect(read('firmware.lst')).toMatch(/; send, i2c\.ts:\d+\n; +\d+ \| function send\(/);
  const hex = read('firmware.hex');
  oledcade(folder, 'build', 'test-card', '--board', 'uno', '--compiler', 'builtin');
  expect(read('firmware.hex')).toBe(hex);
  expect(withoutTools(folder, 'verify', 'test-card', '--board', 'uno', '--ticks', '60').stdout).toContain('Passed');
  // A build that is refused leaves no older image.
  expect(oledcade(folder, 'build', 'console-snake', '--board', 'uno').status).toBe(1);
  expect(readdirSync(join(folder, 'build', 'uno'))).toEqual([]);
});

test('a Nano gets the image of an Uno, held to its own flash', () => {
  const folder = scratchFolder();
  const { stdout } = oledcade(folder, 'build', 'test-card', '--board', 'Nano');
  expect(stdout).toMatch(/for the Arduino Nano: build.nano.firmware\.hex\n +flash +[\d,]+ B of 30,720 B/);
});

test('verify runs the sketch on an Uno, and says what to install for that', () => {
  const words = ['verify', 'test-card', '--board', 'arduino', '--ticks', '60'];
  expect(oledcade(scratchFolder(), ...words).stdout).toMatch(/Passed: \d\d frames equal Node's in 60 ticks/);
  expect(withoutTools(scratchFolder(), ...words).stderr).toMatch(/install arduino-builder.*--board uno/);
});

test('build refuses a file as its folder', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'maze.hex'), '');
  expect(oledcade(folder, 'build', 'maze', '--board', 'uno', '--out', 'maze.hex').stderr).toContain(
    'maze.hex is a file',
  );
});

test('verify takes a replay with a seed, a save, steep tilts and presses within a tick', () => {
  const folder = scratchFolder();
  const setup = resolveSetup({
    games: [{ definition: snake, options: { speed: 'fast', wrap: true }, save: { best: [1, 2, 3, 4, 5, 678] } }],
    seed: 4_000_000_000,
    language: 'ru',
  });
  const [a, up] = [inputFrom({ buttons: ['a'] }), inputFrom({ buttons: ['up'] })];
  const input = new InputLog();
  input.add(NO_INPUT, 20);
  input.add(a, 3);
  input.add({ ...a, again: a.buttons });
  input.add({ ...up, tiltX: 2047 }, 200);
  writeFileSync(join(folder, 'run.json'), formatReplay({ setup, input }));
  const { status, stdout, stderr } = oledcade(folder, 'verify', '--board', 'uno', '--replay', 'run.json');
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(
    /seed, 4000000000, built in\.\nOn 201 ticks, .*\nPassed: 2\d\d frames equal Node's in 224 ticks/,
  );
});

test('verify shows both pictures and fails when they differ', () => {
  // An SSD1306 has no columns to spare, so an offset shifts the picture.
  const words = ['verify', 'test-card', '--board', 'uno', '--column-offset', '1'];
  const { status, stdout, stderr } = oledcade(scratchFolder(), ...words);
  expect(status).toBe(1);
  expect(stdout).toMatch(/Node:\n([#.Xo]{128}\n){64}The board:\n([#.Xo]{128}\n){64}/);
  expect(stderr).toMatch(/^oledcade: After tick \d+, \d+ pixels differ, the first at \(\d+, \d+\)\.\n$/);
});

test('boards lists wiring, limits and tools, and a missing tool gets its install command', () => {
  const folder = scratchFolder();
  const { stdout } = oledcade(folder, 'boards');
  expect(stdout.match(/^\w+(?=:)/gm)).toEqual(['uno', 'nano', 'arduboy', 'bluepill', 'pmod', 'arduino']);
  for (const fact of ['SDA to A4', '32,256 B of flash', 'avr-gcc is installed']) expect(stdout).toContain(fact);
  expect(withoutTools(folder, 'boards').stdout).toMatch(/avr-gcc is missing\. Install it: .*avr/);
  expect(withoutTools(folder, 'build', 'maze', '--board', 'uno', '--compiler', 'gcc').stderr).toMatch(
    /^oledcade: .*avr-gcc.*install.*\n$/i,
  );
});

test.each([
  ['build maze --board mega', 'There is no board "mega". The boards: uno, '],
  ['build maze --board esp32', '--board arduino writes a sketch'],
  ['build console-snake --board uno', 'console-snake is a text game'],
  ['build maze --board uno --rows 32', 'maze needs a screen of 64 rows'],
  ['build dino --board uno --mode arcade --rows 32', 'The mode arcade of dino needs a screen of 64 rows'],
  ['build dino --board pmod --mode arcade', 'The mode arcade of dino needs a screen of 64 rows'],
  ['build dino --board pmod --rows 64', 'has a screen of 32 rows, not 64'],
  ['build dino --board pmod --swap-axes', '--swap-axes does not apply to --board pmod'],
  ['build maze --board bluepill --compiler builtin', '--compiler does not apply to --board bluepill'],
  ['check maze --board pmod --compiler gcc', '--compiler does not apply to --board pmod'],
  ['verify maze --board pmod', 'no emulator for pmod. Use --board uno'],
])('%s is refused in one line', (line, message) => {
  const folder = scratchFolder();
  const { status, stderr } = oledcade(folder, ...line.split(' '));
  expect([status, stderr.split('\n').length, existsSync(join(folder, 'build'))]).toEqual([1, 2, false]);
  expect(stderr).toContain(message);
});

test.for(COMPILERS)('with %s, verify follows a game of under 10 frames a second, and names its cost', (compiler) => {
  const folder = scratchFolder();
  writeFileSync(
    join(folder, 'slow.ts'),
    `import { defineGame, type Input, type Screen, type u16 } from 'oledcade';
    const BUTTONS = ['up', 'down', 'left', 'right', 'a', 'b'] as const;
    class Slow {
      history: u16 = 0;
      update(input: Input): void {
        for (const button of BUTTONS) this.history = (this.history * 3 + (input.held(button) ? 1 : 0)) & 0xffff;
        this.history = (this.history + input.tiltX) & 0xffff;
      }
      draw(screen: Screen): void {
        for (let y = 0; y < 280; y++) screen.line(0, (y + this.history) & 63, 127, y >> 3, 'invert');
        screen.number(this.history, 0, 54);
      }
    }
    export default defineGame({ id: 'slow', title: 'Slow', create: () => new Slow() });`,
  );
  const { status, stdout } = oledcade(
    folder,
    ...`verify slow.ts --board uno --compiler ${compiler} --ticks 300 --pixels-only`.split(' '),
  );
  expect(stdout).toMatch(/Passed: \d\d frames equal Node's in 300 ticks/);
  const [, mean, cpu, bus, own] = /mean (.*) ms \(CPU (.*) ms, bus (.*) ms\).*\n +(.*) ms in Slow\.draw, slow\.ts:\d+\n/
    .exec(stdout)
    .map(Number);
  expect(cpu + bus).toBeCloseTo(mean, 0);
  // Nearly all of the CPU's time is drawing, and the bus takes no more than a whole screen does.
  expect([own > cpu * 0.8, own < mean, bus < 30]).toEqual([true, true, true]);
  expect(stdout).toMatch(/Too slow: it shows \d+ of 60 frames a second\. Do less/);
  expect(status).toBe(0);
});

test('far-off drawing gives an Uno the same pixels, and a checked run no fault', () => {
  const game = fileURLToPath(new URL('../fixtures/far-off.ts', import.meta.url));
  const words = ['verify', game, '--board', 'uno', '--ticks', '600', '--pixels-only'];
  const { status, stdout, stderr } = oledcade(scratchFolder(), ...words);
  expect(stdout).toMatch(/Passed: \d{2,} frames/);
  expect([status, stderr]).toEqual([0, '']);
});
