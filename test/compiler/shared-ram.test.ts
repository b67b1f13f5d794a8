import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/compiler/package-root.ts';
import { runAsC } from './differential.ts';

test('shared code tells apart the objects that two games keep at one address, and a relaunch starts afresh', () => {
  const program = `import { overlay, restore } from ${JSON.stringify(join(PACKAGE_ROOT, 'src/drivers/native.ts'))};
    class Adder { n = 3; self = this; step() { this.self = this; return (this.self.n += 1); } }
    class Doubler { n = 3; self = this; step() { this.self = this; return (this.self.n *= 2); } }
    const adder = new Adder(), doubler = new Doubler();
    overlay(adder, doubler);
    function twice(game: { step(): number }): number { game.step(); return game.step(); }
    export function play(isAdder: boolean): number {
      if (isAdder) restore(adder); else restore(doubler);
      return isAdder ? twice(adder) : twice(doubler);
    }`;
  const expected = [5, 12, 12, 5];
  const calls = [1, 0, 0, 1].map((isAdder) => ['play', isAdder] as const);
  expect(runAsC(program, calls)).toMatchObject({ pc: expected, avr: expected, builtIn: expected });
});
