// What the tests of the Blue Pill, the Pmod and the sketch share.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import type { FirmwareGame } from '../../src/boards/plan.ts';
import { PACKAGE_ROOT } from '../../src/compiler/package-root.ts';
import { LIBRARY } from '../../src/games/index.ts';
import type { Button } from '../../src/kit/input.ts';
import { type InputFrame, inputFrom } from '../../src/runtime/input-frame.ts';

/** A folder that lasts until the test file is done. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'oledcade-rig-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function builtIn(id: string): FirmwareGame {
  const definition = LIBRARY.games.find((game) => game.id === id);
  if (!definition) throw new Error(`There is no game ${id}.`);
  return { definition, file: join(PACKAGE_ROOT, 'src', 'games', id, 'game.ts') };
}

export function hold(ticks: number, ...buttons: Button[]): InputFrame[] {
  return Array(ticks).fill(inputFrom({ buttons }));
}

export function tap(button: Button): InputFrame[] {
  return [...hold(1, button), ...hold(3)];
}

/** Takes from the frames for as long as the condition holds, and throws when that is too long. */
export function* whilst(
  condition: () => boolean,
  frames: Iterable<InputFrame>,
  maxTicks = 3000,
): Generator<InputFrame> {
  const stream = frames[Symbol.iterator]();
  for (let tick = 0; condition(); tick++) {
    const next = stream.next();
    if (next.done || tick === maxTicks) throw new Error(`Still true after ${tick} ticks: ${condition}`);
    yield next.value;
  }
}
