// What a run on the simulator can say.
import type { Message } from '../../compiler/diagnostics.ts';
import { TICKS_PER_SECOND } from '../../runtime/tick-clock.ts';
import type { Leak } from './leaks.ts';

const count = (value: number): string => Math.round(value).toLocaleString('en');
const when = (tick: number): string => (tick === 0 ? 'as the game starts' : `on tick ${count(tick)}`);
const growing = ({ isList }: Leak): string => `${isList ? 'This list' : 'What this line makes'} only grows`;

const LEAK_FIX = 'Take out what is no longer needed, with `filter`, `shift` or `splice`, or stop adding at a limit.';
const GAPS =
  'Look for a whole number past 16,777,216 where a fraction can also be, and for a `sort` whose order contradicts ' +
  'itself. With neither, the fault is in oledcade: please report it.';

export const STOPS = {
  outOfHeap: (tick: number, roomBytes: number, leak?: Leak): Message => ({
    problem:
      `The board runs out of memory ${when(tick)}: its heap has ${count(roomBytes)} B. ` +
      `${leak ? growing(leak) : 'This line holds the most of it'}.`,
    fix: leak ? LEAK_FIX : 'Keep fewer objects at a time, or give their fields narrower types, such as `u8`.',
  }),
  outOfStack: (tick: number, depth: number): Message => ({
    problem: `The board runs out of stack ${when(tick)}: this recurs deeper than the ${count(depth)} calls that fit.`,
    fix: 'Write it as a loop, with a list of what is still to do, or stop it at a smaller depth.',
  }),
  thrown: (tick: number): Message => ({ problem: `On the board, the game throws ${when(tick)}.`, fix: GAPS }),
  differs: (difference: string): Message => ({
    problem: `The board would show another picture than a browser. ${difference}`,
    fix: GAPS,
  }),
  trapped: (tick: number, reason: string): Message => ({
    problem: `The compiled game goes wrong ${when(tick)}. ${reason}.`,
    fix: GAPS,
  }),
} as const;

export function leakMessage(leak: Leak, roomBytes: number): Message {
  const minutes = Math.max(roomBytes / leak.bytesPerTick / TICKS_PER_SECOND / 60, 1);
  const time = count(minutes) === '1' ? 'a minute' : `${count(minutes)} minutes`;
  return { problem: `${growing(leak)}. At this rate the board runs out of memory in about ${time}.`, fix: LEAK_FIX };
}
