import { expect, test } from 'vitest';
import { worstCaseStack } from './stack.ts';

const routine = (address, name, ...lines) =>
  `00000${address} <${name}>:\n${lines.map((line) => ` ${address}:\t${line.replace(' ', '\t')}\n`).join('')}\n`;

test('the bound is the dearest chain of calls and jumps, and a fault on top', () => {
  const listing = [
    routine(100, 'onReset', 'push {r4, lr}', 'bl 200 <twin>', 'bl 300 <twin>', 'b.n 102 <onReset+0x2>'),
    routine(200, 'twin', 'sub sp, #100'),
    routine(300, 'twin', 'stmdb sp!, {r4, r5, r8, lr}', 'sub.w sp, sp, #600', 'bne.w 404 <leaf+0x4>'),
    routine(400, 'leaf', 'strd ip, lr, [sp, #-16]!'),
    routine(500, 'unused', 'subw sp, sp, #4000'),
    routine(600, 'onFault', 'push {r3, lr}'),
  ];
  expect(worstCaseStack(listing.join(''))).toEqual({ fixed: 8 + 616 + 16 + 36 + 8, perLevel: 0 });
});

test('a circle of calls counts once, and again for each level of recursion', () => {
  const listing = [
    routine(100, 'onReset', 'push {r4, lr}', 'bl 200 <even>'),
    routine(200, 'even', 'sub sp, #20', 'bl 300 <odd>'),
    routine(300, 'odd', 'sub sp, #12', 'bl 200 <even>', 'bl 400 <leaf>'),
    routine(400, 'leaf', 'sub sp, #100'),
    routine(600, 'onFault', 'push {r3, lr}'),
  ];
  expect(worstCaseStack(listing.join(''))).toEqual({ fixed: 8 + 32 + 100 + 36 + 8, perLevel: 32 });
});
