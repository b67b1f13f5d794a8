import { afterEach, expect, it, vi } from 'vitest';
import { LoopGuard } from '../../runtime/loop-guard.ts';
import { guardLoops } from './loops.ts';

afterEach(() => vi.useRealTimers());

/** Each call of `work` takes a millisecond. */
function run(code, guard = new LoopGuard()) {
  vi.useFakeTimers();
  guard.start();
  return new Function('guard', 'work', guardLoops(code, 'guard'))(guard, () => vi.setSystemTime(Date.now() + 1));
}

it.each([
  'while (true) work()',
  'do work(); while (1)',
  'for (;;) { work(); continue; }',
  'for (let i = 0; i < 9; i--) work()',
  'const list = [1]; for (const item of list) list.push(work())',
  'for (;;) try { while (true) work() } catch {}',
])('stops %s', (code) => expect(() => run(code)).toThrow('This loop does not end'));

it('changes nothing about loops that end', () => {
  const code = `let text = ''
    outer: for (const a of [1, 2, 3]) for (const b in [1, 2]) { if (a === 2) continue outer; text += a + b }
    if (!text) for (;;); else do text += '.'; while (text.length < 10)
    for (let i = 0; i < 4000; i++) work()
    return text`;
  expect(run(code)).toBe('10113031..');
});

it('lets loops run once set-up is over', () => {
  expect(run('guard.stop(); let i = 0; while (i++ < 9000) work(); return i')).toBe(9001);
});
