import { describe, expect, it } from 'vitest';
import { Context } from './context.ts';
import { saveFields, tune } from './index.ts';

describe('random numbers', () => {
  function draws(seed, count, below) {
    const { random } = new Context(seed, 0, false);
    random.seed(seed);
    return Array.from({ length: count }, () => random.below(below));
  }

  // Replays depend on this very sequence.
  it('never change for a seed', () =>
    expect(draws(1, 4, 1000)).toMatchInlineSnapshot(`
    [
      677,
      963,
      881,
      226,
    ]
  `));

  it('are even from the first draw of neighbouring seeds', () => {
    const counts = Array(6).fill(0);
    for (let seed = 0; seed < 6000; seed++) counts[draws(seed, 1, 6)[0]]++;
    for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(100);
  });
});

it('plays each note of a tune for its ticks, then falls silent', () => {
  const { sound } = new Context(0, 0, false);
  sound.play(tune([440, 2], [0, 1], [880, 1]));
  const heard = Array.from({ length: 6 }, () => {
    const { hertz } = sound;
    sound.tick();
    return hertz;
  });
  expect(heard).toEqual([440, 440, 0, 880, 0, 0]);
});

it('keeps the highest, the lowest or the latest of what a save field is offered', () => {
  const fields = saveFields({
    best: { keep: 'highest' },
    time: { keep: 'lowest', count: 2 },
    last: { keep: 'latest' },
  });
  const { save } = new Context(0, 4, false);
  const offer = (field, index) => [5, 9, 3, 0].map((value) => save.put(field, value, index));
  expect(offer(fields.best)).toEqual([true, true, false, false]);
  expect(offer(fields.time, 1)).toEqual([true, false, true, false]);
  expect(offer(fields.time, 2)).toEqual([false, false, false, false]);
  expect(offer(fields.last)).toEqual([true, true, true, true]);
  expect([...save.values]).toEqual([9, 0, 3, 0]);
});

it('gives fractions, picks and shuffles evenly', () => {
  const { random } = new Context(1, 0, false);
  random.seed(1);
  const tally = (draw) => {
    const counts = new Map();
    for (const each of Array.from({ length: 6000 }, draw)) counts.set(each, (counts.get(each) ?? 0) + 1);
    expect([...counts.values()].every((count) => Math.abs(count - 1000) < 100)).toBe(true);
    return [...counts.keys()].sort().join(' ');
  };
  const shuffled = () => {
    const items = [...'abc'];
    random.shuffle(items);
    return items.join('');
  };
  expect(tally(() => Math.floor(random.fraction() * 6))).toBe('0 1 2 3 4 5');
  expect(tally(() => random.pick([...'abcdef']))).toBe('a b c d e f');
  expect(tally(shuffled)).toBe('abc acb bac bca cab cba');
});
