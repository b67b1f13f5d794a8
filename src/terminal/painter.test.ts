import xterm from '@xterm/headless';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { COLORS, Pane, TextScreen } from '../kit/text-screen.ts';
import { Painter } from './painter.ts';
import { compose } from './view.ts';

function paneOf(writes) {
  const pane = new Pane({ columns: 8, rows: 3 });
  for (const write of writes) pane.text(...write);
  return pane;
}

it('writes one cell for one change, and nothing for none', () => {
  const painter = new Painter(true);
  painter.paint(paneOf([['hello', 0, 1]]));
  expect(painter.paint(paneOf([['hullo', 0, 1]]))).toBe('\x1b[2;2Hu');
  expect(painter.paint(paneOf([['hullo', 0, 1]]))).toBe('');
});

it('leaves a terminal showing the last of any pictures', () => {
  const write = fc.tuple(fc.constantFrom('a', 'ab c', '⣿█Ж'), fc.nat(7), fc.nat(2), fc.constantFrom(...COLORS));
  const property = fc.asyncProperty(fc.array(fc.array(write), { minLength: 1 }), async (pictures) => {
    const terminal = new xterm.Terminal({ cols: 8, rows: 3, allowProposedApi: true });
    const painter = new Painter(true);
    const panes = pictures.map(paneOf);
    await new Promise((done) => terminal.write(panes.map((pane) => painter.paint(pane)).join(''), done));
    const { characters, colors } = panes.at(-1);
    characters.forEach((code, index) => {
      const cell = terminal.buffer.active.getLine(index >> 3).getCell(index & 7);
      expect(cell.getCode() || 0x20).toBe(code);
      if (code !== 0x20) expect(cell.getFgColor()).toBe(colors[index]);
    });
  });
  return fc.assert(property, { seed: 1, numRuns: 60 });
});

it('shows all of a frame or says why not, in a terminal of any size', () => {
  const pixels = { kind: 'pixels', width: 128, height: 64, pixels: new Uint8Array(1024), inverted: true };
  const screen = new TextScreen({ field: { columns: 60, rows: 24 }, panels: [{ columns: 18, rows: 6 }] });
  for (const pane of [screen.field, ...screen.panels]) pane.characters.fill('█'.charCodeAt(0));
  const room = fc.record({ columns: fc.integer({ min: 1, max: 150 }), rows: fc.integer({ min: 1, max: 45 }) });
  fc.assert(
    fc.property(fc.constantFrom(pixels, { kind: 'text', screen }), room, (frame, { columns, rows }) => {
      const page = compose(frame, { title: 'T'.repeat(200), hints: ['\x1b[2J', 'h'.repeat(200)] }, { columns, rows });
      const text = String.fromCharCode(...page.characters);
      const pixelCells = columns >= 128 && rows >= 32 ? 4096 : columns >= 64 && rows >= 16 ? 1024 : 0;
      const textCells = (columns >= 78 && rows >= 24) || (columns >= 60 && rows >= 30) ? 60 * 24 + 18 * 6 : 0;
      expect(text.match(/[█⣿]/g)?.length ?? 0).toBe(frame === pixels ? pixelCells : textCells);
      expect(text).not.toContain('\x1b');
    }),
    { seed: 1, numRuns: 400 },
  );
});
