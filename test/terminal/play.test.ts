import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readReplayFile } from '../../src/files/replay-file.ts';
import { BUILT_IN_LEVELS } from '../../src/games/maze/built-in.ts';
import maze from '../../src/games/maze/game.ts';
import { buttonBit } from '../../src/kit/input.ts';
import { frameToText } from '../../src/runtime/frame.ts';
import { runHeadless } from '../../src/runtime/headless.ts';
import { NO_INPUT } from '../../src/runtime/input-frame.ts';
import { parseSave } from '../../src/runtime/save-data.ts';
import { Session } from '../../src/runtime/session.ts';
import { oledcade, scratchFolder } from '../support/command.ts';
import { keysToWin } from '../support/maze-keys.ts';
import { eventually, KEYS, Pty } from './pty.ts';

function recordedInput(pty) {
  return [...readReplayFile(join(pty.folder, 'game.json')).input];
}

describe('in 80x24', () => {
  it.each(['maze', 'snake', 'dino', 'console-snake'])(
    'a replay of %s shows the frames of a headless run',
    async (id) => {
      const folder = scratchFolder();
      const { hash } = JSON.parse(
        oledcade(folder, 'run', id, '--bot', '--ticks=40', '--record=r.json', '--json').stdout,
      );
      const { setup, input } = readReplayFile(join(folder, 'r.json'));
      const session = new Session(setup);
      runHeadless(session, { input });
      const last = frameToText(session.draw());

      const pty = Pty.play(['--replay', 'r.json'], { folder });
      await pty.shows('The replay has ended');
      // The notice covers the bottom wall of the text game.
      const field = (lines) => lines.slice(0, 23).map((line) => line.slice(0, 60));
      if (id === 'console-snake') expect(field(pty.lines)).toEqual(field(last.split('\n')));
      else expect(pty.pixels).toBe(last);
      pty.type('q');
      await pty.exitCode();
      expect(pty.text).toContain(`Replayed 40 ticks, frame hash ${hash}`);
      expect(readdirSync(folder)).toEqual(['r.json']);
    },
  );

  it('plain key presses win maze level 5, and the recording and the save have the win', async () => {
    const session = new Session({ games: [{ definition: maze, options: { level: 5 } }] });
    while (session.game.scene !== 'play') session.tick();
    const pty = Pty.play(['maze', '--level', '5', '--record', 'game.json']);
    const expectFrame = () => eventually(() => expect(pty.pixels).toBe(frameToText(session.draw())));
    await pty.shows('Maze');
    pty.type(' ');
    await expectFrame();

    // Each burst is typed when the last one shows, so the speed of the machine does not matter.
    const presses = keysToWin(BUILT_IN_LEVELS[4]);
    while (presses.length > 1) {
      const burst = presses.splice(0, Math.min(40, presses.length - 1));
      for (const key of burst) session.tick({ ...NO_INPUT, buttons: buttonBit(key), again: buttonBit(key) });
      pty.type(burst.map((key) => KEYS[key]).join(''));
      await expectFrame();
    }
    pty.type(KEYS[presses[0]]);
    const save = () => parseSave(readFileSync(join(pty.folder, 'data', 'maze.json'), 'utf8'));
    await eventually(() => expect(save().classicTimes[4]).toBeGreaterThan(0));
    pty.type('q');
    await pty.exitCode();
    expect(oledcade(pty.folder, 'run', '--replay', 'game.json').stdout).toMatch(/^maze: won/);
  });

  it('writes only the cells that change', async () => {
    const pty = Pty.play(['console-snake', '--seed', '1']);
    await pty.shows('to start');
    const before = pty.output.length;
    pty.type('Ы');
    await pty.shows('GAME OVER');
    expect(pty.output.slice(before)).not.toMatch(/\[2J|CONSOLE|Length|steer/);
  });
});

describe('the terminal', () => {
  it('gets half blocks when it grows, a message when it is too small, and then the game again', async () => {
    const pty = Pty.play(['snake']);
    await pty.shows(/[⠁-⣿]/);
    pty.resize(140, 40);
    await pty.shows(/╭─ Snake ─{120}╮.*█/s);
    expect(pty.text).not.toMatch(/[⠁-⣿]/);
    pty.resize(50, 10);
    await pty.shows(/too small: it is 50x10/);
    pty.resize(64, 16);
    await pty.shows(/[⠁-⣿]/);
  });

  it('is refused when it is too small from the start', async () => {
    const pty = Pty.play(['console-snake'], { columns: 70, rows: 20 });
    expect(await pty.exitCode()).toBe(1);
    expect(pty.output).toContain('This terminal is too small: it is 70x20, and the game needs 78x24.');
  });

  it.each([
    ['', true],
    ['1', false],
  ])('with NO_COLOR=%j gets colours: %s', async (value, hasColor) => {
    const pty = Pty.play(['console-snake'], { env: { NO_COLOR: value } });
    await pty.shows('to start');
    expect(/\[\d\dm/.test(pty.output)).toBe(hasColor);
  });

  it('holds a key until its release once it speaks the Kitty protocol', async () => {
    const pty = Pty.play(['maze', '--record', 'game.json']);
    await pty.shows('one pixel');
    pty.type('\x1b[?15u\x1b[1;1:1D');
    await pty.shows('hold to speed up');
    const picture = pty.pixels;
    await eventually(() => expect(pty.pixels).not.toBe(picture));
    pty.type('\x1b[1;1:2D\x1b[1;1:3D\x1b[27u');
    await pty.exitCode();
    const buttons = recordedInput(pty).map((frame) => frame.buttons);
    expect(buttons.join(' ')).toMatch(/^(0 )*(4 ){2,}(0 )*128$/);
  });
});

describe("an author's game", () => {
  const GAME = `import { type Context, defineGame, type Input, saveFields, type Screen, type u8 } from 'oledcade';
const SAVE = saveFields({ x: { keep: 'latest' } });
class Half {
  x: u8 = 0;
  update(input: Input, context: Context): void {
    if (input.pressed('a')) context.save.put(SAVE.x, 7);
    if (input.pressed('b')) this.x += 0.5;
  }
  draw(screen: Screen): void { screen.pixel(this.x * 2, 0); }
}
export default defineGame({ id: 'half', title: 'Half', save: SAVE, create: () => new Half() });`;

  async function start(flags = [], game = GAME) {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'game.ts'), game);
    const pty = Pty.play(['.', ...flags], { folder });
    await pty.shows('Half');
    return pty;
  }

  it('saves, and stops at a fraction with its line', async () => {
    const pty = await start();
    pty.type(' ');
    const save = () => parseSave(readFileSync(join(pty.folder, 'data', 'half.json'), 'utf8'));
    await eventually(() => expect(save()).toEqual({ x: [7] }));
    pty.type('x');
    expect(await pty.exitCode()).toBe(1);
    pty.expectScreenRestored();
    expect(pty.output).toMatch(/game\.ts:7:\d+: `this.x` holds only whole numbers/);
  });

  it('plays with a warning when no board can take it', async () => {
    const pty = await start([], GAME.replace('this.x += 0.5', 'this.x = Date.now() > 0 ? 1 : 0'));
    await pty.shows('will not run on an Uno');
    pty.type('x');
    await eventually(() => expect(pty.pixels).toMatch(/^\.\.#/));
  });

  it('plays on with --no-checked', async () => {
    const pty = await start(['--no-checked']);
    pty.type('x');
    await eventually(() => expect(pty.pixels).toMatch(/^\.#/));
  });
});

it('sets a damaged save aside, says so, and plays on', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'data'));
  writeFileSync(join(folder, 'data', 'snake.json'), '{"format":"oledcade-save","vers');
  const pty = Pty.play(['snake'], { folder });
  await pty.shows(/╭─ Snake.*cut short or damaged/s);
  pty.type('q');
  expect(await pty.exitCode()).toBe(0);
  expect(pty.text).toContain('oledcade: This save is cut short or damaged');
  expect(readdirSync(join(folder, 'data'))).toEqual(['snake.json.damaged-1']);
});
