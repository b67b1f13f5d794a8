import { describe, expect, it } from 'vitest';
import { defineGame, saveFields } from '../kit/index.ts';
import { frameToText } from './frame.ts';
import { runHeadless } from './headless.ts';
import { inputFrom } from './input-frame.ts';
import { resolveOptions } from './options.ts';
import { formatSave, mergeSaves, parseSave } from './save-data.ts';
import { Session } from './session.ts';

const SAVE = saveFields({ best: { keep: 'highest' }, times: { keep: 'lowest', count: 2 } });
const counter = defineGame({
  id: 'counter',
  title: 'Counter',
  save: SAVE,
  options: {
    mode: { label: 'Mode', choices: { easy: 'Easy', hard: 'Hard' } },
    goal: { label: 'Goal', min: 1, max: 500, default: 100 },
    wrap: { label: 'Wrap', default: false },
  },
  create: ({ options }) => ({
    count: 0,
    update(input, context) {
      context.score = ++this.count;
      if (input.pressed('b')) context.save.put(SAVE.best, this.count);
      if (this.count === options.goal) context.win();
    },
    draw(screen) {
      screen.number(this.count, 0, 0);
    },
  }),
});

function press(session, ...buttons) {
  for (const button of buttons) session.tick(inputFrom({ buttons: button ? [button] : [] }));
}

describe('a session', () => {
  it('stops the game and says so while it is paused', () => {
    const session = new Session({ games: [{ definition: counter }] });
    press(session, undefined);
    const playing = frameToText(session.draw());
    press(session, 'pause', undefined, undefined);
    expect(frameToText(session.draw())).not.toBe(playing);
    press(session, 'pause');
    expect(frameToText(session.draw())).toBe(playing);
  });

  it('leaves any game when End is held for a second, and keeps its save', () => {
    const saves = [];
    const session = new Session({ games: [{ definition: counter }] }, (_, save) => saves.push(save));
    press(session, 'b', ...Array(60).fill('end'));
    expect([session.machine.hasExited, session.game.count, session.context.save.get(SAVE.best)]).toEqual([true, 0, 1]);
    expect(saves).toEqual([{ best: [1], times: [0, 0] }]);
  });

  it('refuses a screen that the game cannot use', () =>
    expect(() => new Session({ games: [{ definition: counter }], rows: 32 })).toThrow(/needs a screen of 64 rows/));

  it('runs headless until the first win, and hashes every frame', () => {
    const run = (goal) => runHeadless(new Session({ games: [{ definition: counter, options: { goal } }] }));
    expect(run(7)).toMatchObject({ ticks: 7, outcome: 'won', score: 7, hash: run(7).hash });
    expect(run(8).hash).not.toBe(run(7).hash);
  });
});

describe('options', () => {
  it('are read from text in any letter case', () =>
    expect(resolveOptions(counter, { mode: 'HARD', wrap: 'on' })).toEqual({ mode: 'hard', goal: 100, wrap: true }));

  it.each([
    [{ mode: 'constructor' }, /Use easy, hard/],
    [{ goal: '1.5' }, /from 1 to 500/],
    [{ goal: 501 }, /from 1 to 500/],
    [{ 'colour\n': 1 }, /^counter has no option "colour.". Its options: mode, goal, wrap.$/],
  ])('refuse %j', (given, message) => expect(() => resolveOptions(counter, given)).toThrow(message));
});

describe('saves', () => {
  it('open from version 1', () => {
    const text = '{"format":"oledcade-save","version":1,"fields":{"best":[7]}}\n';
    expect(parseSave(text)).toEqual({ best: [7] });
    expect(parseSave(formatSave({ best: [7] }))).toEqual({ best: [7] });
  });

  it.each(['"1"', '0', 'null'])('with the version %s are damaged, not foreign', (version) =>
    expect(() => parseSave(`{"format":"oledcade-save","version":${version},"fields":{}}`)).toThrow(
      /damaged: "version"/,
    ),
  );

  it('merge without losing a best result or an unknown field', () =>
    expect(mergeSaves(counter, { best: [9], times: [0, 30, 8], later: [1] }, { best: [4], times: [50, 20] })).toEqual({
      best: [9],
      times: [50, 20, 8],
      later: [1],
    }));
});
