import { describe, expect, it } from 'vitest';
import { frameToText } from '../../runtime/frame.ts';
import { inputFrom } from '../../runtime/input-frame.ts';
import { Session } from '../../runtime/session.ts';
import definition from './game.ts';

describe.each([64, 32])('on %i rows', (rows) => {
  function show(controls = {}) {
    const session = new Session({ games: [{ definition }], rows });
    session.tick(inputFrom(controls));
    return { session, lines: frameToText(session.draw()).split('\n') };
  }

  it('lights all four edges, and marks the corners clockwise from one to four', () => {
    const { lines } = show();
    expect([lines[0], lines[rows - 1]]).toEqual(Array(2).fill('#'.repeat(128)));
    expect(lines.filter((line) => /^#.*#$/.test(line))).toHaveLength(rows);
    const [top, bottom] = [lines[2], lines[rows - 3]];
    const corners = [top.slice(1, 14), top.slice(114, 127), bottom.slice(114, 127), bottom.slice(1, 14)];
    expect(corners.map((corner) => corner.match(/##/g).length)).toEqual([1, 2, 3, 4]);
  });

  it('has a lamp and a note for each button, and does not pause', () => {
    const buttons = ['up', 'down', 'left', 'right', 'a', 'b', 'pause', 'end'];
    const shown = buttons.map((button) => show({ buttons: [button] }));
    expect(shown.map(({ session }) => session.announcement())).toEqual(buttons);
    expect(new Set([show(), ...shown].map(({ lines }) => lines.map((line) => line.slice(0, 62)).join())).size).toBe(9);
    expect(new Set(shown.map(({ session }) => session.context.sound.hertz)).size).toBe(8);
  });

  it.each([
    [0, 0, 0, 0],
    [320, 0, 5, 0],
    [0, -320, 0, -5],
    [-2047, 0, -8, 0],
  ])('rolls the ball with a tilt of (%i, %i)', (tiltX, tiltY, x, y) => {
    expect(show({ tiltX, tiltY }).lines[rows / 2 + y].slice(73 + x, 78 + x)).toBe('#####');
  });
});
