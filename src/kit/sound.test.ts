import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tap, wait } from '../../test/support/play.ts';
import { Session } from '../runtime/session.ts';
import { defineGame, tune } from './index.ts';
import { Sound } from './sound.ts';

function listen(sound, ticks) {
  return Array.from({ length: ticks }, () => {
    const { hertz } = sound;
    sound.tick();
    return hertz;
  });
}

describe('note names', () => {
  it.each([
    ['A4 c4:2 | -:.5 F#5, Bb3 bb3', [440, 8, 262, 16, 0, 4, 740, 8, 233, 7, 0, 1, 233, 8]],
    ['A3>A5:0.375', [220, 1, 440, 1, 880, 1]],
    ['C4:0.333 D4:0.333 E4:0.334', [262, 3, 294, 2, 330, 3]],
  ])('%s', (text, notes) => expect([...tune(text).notes]).toEqual([...notes, 0, 0]));

  it('make noise that leaps about a pitch on every tick', () => {
    const sound = new Sound();
    sound.play(tune('~A4', 30));
    const heard = listen(sound, 30);
    expect(heard.every((hertz, tick) => hertz >= 220 && hertz <= 880 && hertz !== heard[tick - 1])).toBe(true);
    expect(new Set(heard).size).toBeGreaterThan(8);
  });

  it.each([
    [['C4 H4'], 'Note 2 of this tune, "H4", is not like C4'],
    [['C'], '"C", is not like C4'],
    [['C4:40'], '"C4:40", lasts 320 ticks'],
    [['C4:0'], 'lasts 0 ticks'],
    [['C4', 0], 'A beat lasts more than 0 ticks'],
    [['~ '.repeat(501)], 'at most 4000 notes'],
  ])('name the cause of a bad tune: %#', (given, message) => expect(() => tune(...given)).toThrow(message));

  it('give a tune or name a note, whatever is typed', () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...'Cb#49:.->~ |') }), (text) => {
        try {
          tune(text);
        } catch (error) {
          expect(error.message).toMatch(/^Note \d+ of this tune/);
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

it('plays a tune of more than 126 notes to its end', () => {
  const sound = new Sound();
  sound.play(tune(...Array.from({ length: 300 }, (_, index) => [index + 1, 1])));
  expect(listen(sound, 301).slice(298)).toEqual([299, 300, 0]);
});

describe('music', () => {
  const MUSIC = tune([100, 2], [200, 1], [300, 1]);

  it('loops, keeps its beat under an effect, and stops', () => {
    const sound = new Sound();
    sound.music(MUSIC);
    expect(listen(sound, 5)).toEqual([100, 100, 200, 300, 100]);
    sound.tone(9, 2);
    sound.music(MUSIC);
    expect(listen(sound, 4)).toEqual([9, 9, 300, 100]);
    sound.stop();
    expect(listen(sound, 2)).toEqual([0, 0]);
    sound.music(tune(''));
    expect(listen(sound, 2)).toEqual([0, 0]);
  });

  it('waits in silence during a pause, and ends with the game', () => {
    const update = (input, { sound }) => input.pressed('a') && sound.music(tune([100, 20], [200, 20]));
    const session = new Session({
      games: [{ definition: defineGame({ id: 'a', title: '', create: () => ({ update }) }) }],
    });
    tap(session, 'a', 'pause');
    wait(session, 21);
    expect(session.context.sound.hertz).toBe(0);
    tap(session, 'pause');
    wait(session, 1);
    expect(session.context.sound.hertz).toBe(100);
    session.context.exit();
    wait(session, 1);
    expect(session.context.sound.hertz).toBe(0);
  });
});
