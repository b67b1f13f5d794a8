// The Arduboy's image on simavr, which shares no code and no pin table with our emulator.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MARK_SHOWN, MARK_TICK } from '../../src/drivers/hardware.ts';
import { fingersFor } from '../../src/emulator/arduboy.ts';
import { Panel } from '../../src/emulator/panel.ts';
import { buttonBit } from '../../src/kit/input.ts';
import { NO_INPUT } from '../../src/runtime/input-frame.ts';
import { type ResolvedSetup, Session } from '../../src/runtime/session.ts';
import { buildUno } from '../support/uno-firmware.ts';

const folder = mkdtempSync(join(tmpdir(), 'oledcade-simavr-'));
const [rig, imagePath, ticksPath] = ['rig', 'image.bin', 'ticks.bin'].map((name) => join(folder, name));
let setup: ResolvedSetup;

beforeAll(async () => {
  const source = join(import.meta.dirname, 'simavr', 'arduboy.c');
  execFileSync('gcc', [source, '-I/usr/include/simavr', '-lsimavr', '-o', rig]);
  const { plan, image } = await buildUno(['test-card'], { compiler: 'builtin' }, 'arduboy');
  writeFileSync(imagePath, image);
  setup = plan.setup;
});

afterAll(() => rmSync(folder, { recursive: true }));

function run(ticks, atPowerOn = 0) {
  // Not through a pipe, as a reset can end the rig before anything has been written to it.
  writeFileSync(ticksPath, Uint8Array.from(ticks, fingersFor));
  const output = execFileSync(rig, [imagePath, ticksPath, String(atPowerOn)], { encoding: 'utf8', maxBuffer: 2 ** 26 });
  return [...output.matchAll(/^(\w+) (\d+)$/gm)].map(([, kind, value]) => ({ kind, value: Number(value) }));
}

test("shows Node's frames for each button and chord, sounds, and keeps time", () => {
  const presses = ['up', 'down', 'left', 'right', 'a', 'b', 'pause', 'pause', 'end'].map(buttonBit);
  const ticks = [0, ...presses].flatMap((button) => [...Array(20).fill(button), ...Array(10).fill(0)]);
  const events = run(ticks);
  const [panel, session, pictures] = [new Panel(), new Session(setup), new Set()];
  let tick = 0;
  for (const { kind, value } of events) {
    if (kind === 'command' || kind === 'data') panel[kind](value);
    if (kind === 'mark' && value === MARK_TICK) session.tick({ ...NO_INPUT, buttons: ticks[tick++] });
    if (kind !== 'mark' || value !== MARK_SHOWN) continue;
    const [actual, expected] = [panel.frame(), session.draw()].map(({ pixels }) => Buffer.from(pixels).toString('hex'));
    expect(actual, `tick ${tick}`).toBe(expected);
    pictures.add(actual);
  }
  expect(panel.faults).toEqual([]);
  expect(pictures.size).toBeGreaterThan(presses.length);
  expect(events.filter(({ kind }) => kind === 'speaker').length).toBeGreaterThan(20);
  // Its SPI takes 100 µs a byte, so the last tick may be a whole frame late.
  expect(Math.abs(events.at(-1).value - (ticks.length * 1000) / 60)).toBeLessThan(150);
});

test.each([
  ['Up at power-on', [0], buttonBit('up')],
  ['Up and Down in play', Array(200).fill(buttonBit('end')), 0],
])("%s resets it with the bootloader's key", (_, ticks, atPowerOn) => {
  expect(run(ticks, atPowerOn).at(-1)).toEqual({ kind: 'reset', value: 0x7777 });
});
