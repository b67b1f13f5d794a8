// Drawing by keyboard on the board, and the shortcuts of the whole page.
import { CELL, COLUMNS, type Point } from '../../games/maze/formats/level.ts';
import { setText } from '../dom.ts';
import type { Board } from './board.ts';
import type { Desk } from './desk.ts';
import { cellAt, isMarker, pixelAt, TOOLS, type Tool } from './drawing.ts';
import type { EditorWords } from './words.ts';

const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const LONG_STEP = 4;

export function letterOf(tool: Tool): string {
  return tool[0].toUpperCase();
}

export function isTextField(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest('input, textarea') !== null;
}

/** During a play-test the editor takes no input. */
export function isBehindDialog(): boolean {
  return document.querySelector('dialog[open]') !== null;
}

export function listenToBoardKeys(board: Board, desk: Desk, words: EditorWords): void {
  board.surface.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !takeBoardKey(desk, event)) return;
    event.preventDefault();
    board.centreCursor();
    const { column, row } = cellAt(desk.cursor);
    const ground = desk.level.walls[row * COLUMNS + column] ? words.wall : words.floor;
    setText(board.narrator, `${desk.cursor.x}, ${desk.cursor.y}: ${ground}${desk.stroke ? `, ${words.drawing}` : ''}`);
  });
  board.surface.addEventListener('blur', () => desk.finish());
}

function takeBoardKey(desk: Desk, event: KeyboardEvent): boolean {
  const arrow = ARROWS[event.key];
  if (arrow) moveCursor(desk, arrow, event.shiftKey ? LONG_STEP : 1);
  else if (event.key === 'Escape') desk.cancel();
  else if (event.key !== ' ' && event.key !== 'Enter') return false;
  else if (event.repeat || isMarker(desk.tool)) return true;
  else if (desk.stroke) desk.finish();
  else desk.begin(desk.cursor);
  return true;
}

/** The ball and the hole go by pixels, and need no picking up. The other tools go by cells. */
function moveCursor(desk: Desk, arrow: Point, steps: number): void {
  const { tool, work } = desk;
  const moved = ({ x, y }: Point, length: number): Point =>
    pixelAt({ x: x + arrow.x * length, y: y + arrow.y * length });
  if (isMarker(tool)) {
    work.changeLevel({ ...work.level, [tool]: moved(work.level[tool], steps) }, tool);
    desk.moveTo(work.level[tool]);
  } else {
    desk.moveTo(moved(desk.cursor, steps * CELL));
  }
}

export function listenToShortcuts(board: Board, desk: Desk, playTest: () => void, signal: AbortSignal): void {
  const { work } = desk;
  const plain: Record<string, () => void> = {
    ...Object.fromEntries(TOOLS.map((tool) => [letterOf(tool), () => desk.choose(tool)])),
    S: () => desk.nextSize(),
    Z: () => board.nextZoom(),
    T: playTest,
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey || isTextField(event.target) || isBehindDialog()) return;
    const hasControl = event.ctrlKey || event.metaKey;
    if (!hasControl && event.target instanceof HTMLSelectElement) return;
    const withControl: Record<string, () => void> = {
      Z: () => (event.shiftKey ? work.redo() : desk.undo()),
      Y: () => work.redo(),
    };
    const action = (hasControl ? withControl : plain)[latinLetter(event)];
    if (!action) return;
    event.preventDefault();
    action();
  };
  addEventListener('keydown', onKeyDown, { signal });
}

/** On a layout with another alphabet, a key goes by its place. */
function latinLetter({ key, code }: KeyboardEvent): string {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return /^\p{L}$/u.test(key) ? code.replace('Key', '') : '';
}
