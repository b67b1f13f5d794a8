// What a run on the simulator finds. Each button makes one game use its memory in another way.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { loadGame } from '../../src/authoring/load.ts';
import { translateToFit } from '../../src/boards/build.ts';
import { planFirmware } from '../../src/boards/plan.ts';
import { Rehearsal, type SimulatedFirmware } from '../../src/boards/simulation/rehearsal.ts';
import { UNO } from '../../src/boards/uno/board.ts';
import { inputFrom } from '../../src/runtime/input-frame.ts';
import { Session } from '../../src/runtime/session.ts';
import { writeFiles } from '../support/project.ts';

const GAME = `import { defineGame, type Input, type Screen, type u8, type u16 } from 'oledcade';
function fall(depth: number): number { return depth > 5000 ? 0 : fall(depth + 1) + 1; }
class Game {
  ticks: u16 = 0; log: u8[] = []; trail: { x: u8 }[] = []; odd: u8[] = []; text = ''; big = 0.5;
  update(input: Input): void {
    this.ticks++;
    if (input.held('up') && this.ticks % 10 === 0) this.log.push(this.ticks & 255);
    if (input.held('down')) this.log.push(1, 2, 3, this.ticks & 255);
    if (input.held('left')) this.trail.push({ x: this.ticks & 127 });
    if (this.trail.length > 30) this.trail.shift();
    if (input.held('right')) this.odd = Array.from({ length: 200 }, (_, index) => (index + this.ticks) & 255);
    if (input.held('right')) this.text = 'abcdefghij'.repeat(this.ticks % 3 + 3);
    if (input.held('a')) this.big = fall(this.ticks);
    if (input.held('b')) this.big = this.big < 1 ? 16777216 : this.big + 1;
  }
  draw(screen: Screen): void {
    for (const x of [...this.log.slice(-2), this.odd[9] ?? 0, this.text.length]) screen.pixel(x, 0);
    for (const { x } of this.trail) screen.pixel(x, 2);
    screen.number(this.big, 0, 20);
  }
}
export default defineGame({ id: 'game', title: 'Game', create: () => new Game() });`;

let firmware: SimulatedFirmware;

beforeAll(async () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'oledcade-')));
  writeFiles(folder, { 'game.ts': GAME });
  const file = join(folder, 'game.ts');
  const plan = planFirmware(UNO, { games: [{ definition: await loadGame(file), file }] });
  firmware = { plan, ...translateToFit(UNO, plan) };
  return () => rmSync(folder, { recursive: true });
});

function holding(button) {
  const [rehearsal, session] = [new Rehearsal(firmware), new Session(firmware.plan.setup)];
  const input = inputFrom({ buttons: [button] });
  for (let tick = 0; tick < 600 && !rehearsal.stop; tick++) {
    session.tick(input);
    rehearsal.tick(input, session.draw());
  }
  return { stop: rehearsal.stop, heap: rehearsal.finish() };
}

const at = (line) => expect.objectContaining({ file: expect.stringMatching(/game\.ts$/), line });

test('a list that only grows is a leak long before it fills the heap', () => {
  const { stop, heap } = holding('up');
  expect([stop, heap.leaks]).toEqual([
    undefined,
    [{ line: at(7), isList: true, bytesPerTick: expect.closeTo(0.1, 1) }],
  ]);
});

test('a list that has found its size is none', () => {
  const { stop, heap } = holding('left');
  expect([stop, heap.leaks, heap.holders[0].line]).toEqual([undefined, [], at(9)]);
});

test("what the library makes counts for the author's line", () => {
  const { stop, heap } = holding('right');
  expect([stop, ...heap.holders.slice(0, 2).map(({ line }) => line)]).toEqual([undefined, at(11), at(12)]);
  expect(heap.holders[0].bytes).toBeGreaterThan(200);
  expect(heap.bytes).toBe(heap.holders.reduce((total, { bytes }) => total + bytes, 0));
  expect(heap.bytes).toBeLessThan(600);
});

test('running out of heap is put down to the list that filled it', () => {
  const { stop, heap } = holding('down');
  expect(stop).toMatchObject({ cause: 'outOfHeap', line: at(8), problem: expect.stringContaining('list only grows') });
  expect(heap.bytes).toBeGreaterThan(heap.roomBytes / 2);
});

test('running out of stack is put down to the function that recurs', () => {
  expect(holding('a').stop).toMatchObject({ cause: 'outOfStack', line: at(2) });
});

test('a whole number past 2²⁴ in a float shows as a difference', () => {
  expect(holding('b').stop).toMatchObject({ cause: 'differs', problem: expect.stringContaining('After tick') });
});
