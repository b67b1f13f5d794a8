import { describe, expect, it } from 'vitest';
import { nudge, runUntil, tap, wait } from '../../../test/support/play.ts';
import { FONT } from '../../kit/font.ts';
import { TINY_FONT, World } from '../../kit/index.ts';
import { inputFrom } from '../../runtime/input-frame.ts';
import { Session } from '../../runtime/session.ts';
import definition from './game.ts';
import { COURSES } from './levels.ts';
import { MARCH, PROWL, WALTZ } from './sounds.ts';
import { Stage } from './stage.ts';
import { WORDS } from './words.ts';

const open = (save = {}, onSave = undefined) => new Session({ games: [{ definition, save }], seed: 1 }, onSave);

function hold(session, ticks, ...buttons) {
  for (let tick = 0; tick < ticks; tick++) session.tick(inputFrom({ buttons }));
}

/** In the first level, whose ground is at y = 48 and has a pit from x = 448 to 464. */
function standingAt(x, y = 48) {
  const session = open();
  tap(session, 'a');
  session.game.stage.hero.standBeside({ x: x - 9, y });
  wait(session, 1);
  return { session, stage: session.game.stage, hero: session.game.stage.hero };
}

it.each([...COURSES.keys()])('the bot gets home in level %i with every carrot, and is never hurt', (level) => {
  let saved = {};
  const session = open({ times: Array(level).fill(500) }, (_, save) => (saved = save));
  runUntil(session, () => session.context.inPlay, 'bot');
  runUntil(session, () => session.game.scene !== 'play' || session.ticks > 3000, 'bot');
  expect([session.game.scene, session.game.level]).toEqual(['arrival', level]);
  expect([saved.carrots[level], saved.times[level]]).toEqual([COURSES[level].carrots, session.game.time]);
  expect(session.context.outcome).toBe(level === COURSES.length - 1 ? 'won' : 'playing');
});

it.each([...COURSES.keys()])('nothing hurts a rabbit that waits at a flag of level %i', (level) => {
  for (const flag of COURSES[level].starts) {
    const stage = new Stage();
    stage.begin(COURSES[level]);
    stage.hero.standBeside(flag);
    const happenings = Array.from({ length: 1200 }, () => stage.update({ direction: 0 }));
    expect([flag, happenings.includes('hurt'), stage.hero.y]).toEqual([flag, false, flag.y]);
  }
});

it('has nothing in the top row of a level, where the score is', () => {
  for (const { level } of COURSES) {
    const world = new World(level);
    expect(Array.from({ length: level.columns }, (_, column) => world.get(column, 0)).join('')).toMatch(/^\.+$/);
  }
});

it('ends with the sums of all levels and a fanfare, and then shows the title', () => {
  const session = open({ times: [300, 300, 300, 300], carrots: [1, 2, 3, 4] });
  runUntil(session, () => session.game.scene === 'ending', 'bot');
  expect(session.announcement()).toBe(`Home at last! Carrots 27/92. Best ${(1200 + session.game.time) / 10}`);
  expect(session.context.sound.hertz).toBe(392);
  runUntil(session, () => session.game.scene !== 'ending', 'bot');
  expect(session.game.scene).toBe('title');
});

it('has tunes of sixteen whole bars', () => {
  const ticksOf = ({ notes }) => notes.reduce((sum, value, index) => sum + (index % 2) * value, 0);
  expect([MARCH, WALTZ, PROWL].map((tune) => ticksOf(tune) / 10 / 16)).toEqual([8, 6, 8]);
});

describe('a jump', () => {
  function heightOf(heldTicks) {
    const { session, hero } = standingAt(20);
    let top = hero.y;
    for (let tick = 0; tick < 40; tick++) {
      hold(session, 1, ...(tick < heldTicks ? ['a'] : []));
      top = Math.min(top, hero.y);
    }
    return 48 - top;
  }

  it('clears one tile when it is tapped, and three when it is held', () => {
    expect([2, 30].map((ticks) => heightOf(ticks) >> 3)).toEqual([1, 3]);
  });

  it.each([
    [4, true],
    [7, false],
  ])('%i ticks after running off an edge works: %s', (late, works) => {
    const { session, hero } = standingAt(439);
    while (hero.isOnGround) hold(session, 1, 'right');
    wait(session, late);
    tap(session, 'up');
    expect(hero.speedY < 0).toBe(works);
  });

  it('that is pressed just before landing happens on landing', () => {
    const { session, hero } = standingAt(20, 30);
    runUntil(session, () => hero.y > 42);
    hold(session, 8, 'a');
    expect(hero.speedY).toBeLessThan(0);
  });
});

it('squashes a beetle from above, and is hurt by one from the side', () => {
  const above = standingAt(334, 30);
  runUntil(above.session, () => above.hero.speedY < 0);
  expect([above.stage.foes.filter(({ kind }) => kind === 'puff').length, above.session.game.scene]).toEqual([
    1,
    'play',
  ]);
  const beside = standingAt(320);
  expect(runUntil(beside.session, () => beside.session.game.scene === 'tumble')).toBeLessThan(60);
});

it('comes back to the last flag after a fall, with its carrots and with the clock running', () => {
  const { session, stage, hero } = standingAt(940, 32);
  runUntil(session, () => session.game.scene === 'tumble');
  runUntil(session, () => session.game.scene === 'play');
  expect([hero.x, hero.y, stage.carrots, stage.world.get(112, 6)]).toEqual([905, 48, 1, 'p']);
  expect(session.game.time).toBe(Math.floor((session.ticks - 1) / 6));
});

it('offers only the levels that were reached, by tilt too, and End leads back', () => {
  const session = open({ times: [300] });
  expect(session.announcement()).toBe('Level 2, Treetops');
  nudge(session, 0, 300);
  nudge(session, 300, 0);
  expect(session.announcement()).toBe('Level 1, Meadow. Carrots 0/19');
  tap(session, 'end');
  expect([session.game.scene, session.game.bestTime, session.context.sound.hertz]).toEqual(['title', 300, 0]);
  tap(session, 'end');
  expect(session.machine.hasExited).toBe(true);
});

it('has a glyph in both fonts for every character of its text', () => {
  const text = [...Object.values(WORDS), ...COURSES.map(({ name }) => name)].flatMap(Object.values).join('');
  expect([...text].filter((character) => !FONT.has(character) || !TINY_FONT.has(character))).toEqual([]);
});
