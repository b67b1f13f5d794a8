import { expect, it } from 'vitest';
import { GUIDE_START, gameAfter, hasAddition, lineAbove, STEPS, withAdditions } from './steps.ts';

const STYLES = {
  'no semicolons': (text) => text.replaceAll(';', ''),
  'no spaces round signs': (text) => text.replace(/ ([-+]?=|[<>]|&&) /g, '$1'),
  'double quotes': (text) => text.replaceAll("'", '"'),
  'numbers of their own': (text) =>
    text.replaceAll('= 2;', '= 3;').replace('+= 1;', '+= 1.5;').replace('x = 60', 'x = 9'),
  'remarks after lines': (text) => text.replaceAll(';\n', '; // mine\n'),
};

it.each(Object.entries(STYLES))('follows a student who writes with %s', (_, restyle) => {
  for (const [step, { additions }] of STEPS.entries()) {
    const before = restyle(step === 0 ? GUIDE_START['game.ts'] : gameAfter(step - 1));
    expect(additions.filter((each) => hasAddition(before, each))).toEqual([]);
    const after = restyle(gameAfter(step));
    expect(additions.filter((each) => !hasAddition(after, each))).toEqual([]);
    const added = withAdditions(before, additions).split('\n');
    const places = (lines) => additions.map((each) => lines.indexOf(each.lines.split('\n')[0]));
    expect(places(added)).toEqual(places(gameAfter(step).split('\n')));
  }
});

it('adds only the field that is missing', () => {
  const half = gameAfter(1).replace('  x = 60;', '  x = 60;\n  rockY = 0;');
  expect(withAdditions(half, STEPS[2].additions).match(/^ {2}rock. =/gm)).toEqual(['  rockX =', '  rockY =']);
});

it('knows no line for an addition whose step before was skipped', () => {
  expect(STEPS[2].additions.map((each) => lineAbove(gameAfter(0), each))).toEqual([11, 14, undefined, 21]);
});
