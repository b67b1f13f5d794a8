// The mouse, fingers and the keyboard on a board, all as one kind of stroke: press, move, release.
import type { Cell } from '../../../cells.ts';
import { setText } from '../../../dom.ts';
import type { Board } from './board.ts';

export interface Strokes {
  press(cell: Cell, erases: boolean): void;
  move(cell: Cell): void;
  release(): void;
  /** Gives up the stroke, and returns whether there was one. */
  cancel(): boolean;
  /** For a screen reader. */
  describe(cell: Cell): string;
  /** Whether a drag scrolls. */
  isScrolling(): boolean;
  pressGutter?(row: number): void;
}

const ARROWS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const LONG_STEP = 8;
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

export function listenTo(board: Board, strokes: Strokes): void {
  listenToPointers(board, strokes);
  listenToKeys(board, strokes);
}

/** One finger draws and two scroll. */
function listenToPointers(board: Board, strokes: Strokes): void {
  const { canvas, element } = board;
  const held = new Map<number, PointerEvent>();
  let isScrolling = false;
  const point = (event: PointerEvent): void => {
    board.cursor = board.inside(board.cellAt(event));
    board.isCursorShown = event.pointerType !== 'touch';
  };
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, event);
    strokes.cancel();
    isScrolling = held.size > 1 || event.button === MIDDLE_BUTTON || strokes.isScrolling();
    if (isScrolling) return;
    element.focus({ preventScroll: true });
    point(event);
    if (board.isInGutter(event)) strokes.pressGutter?.(board.cursor.row);
    else strokes.press(board.cursor, event.button === RIGHT_BUTTON);
  });
  canvas.addEventListener('pointermove', (event) => {
    const before = held.get(event.pointerId);
    if (before) held.set(event.pointerId, event);
    if (before && isScrolling) {
      element.scrollBy((before.clientX - event.clientX) / held.size, (before.clientY - event.clientY) / held.size);
      return;
    }
    point(event);
    if (before) strokes.move(board.cellAt(event));
    board.paint();
  });
  canvas.addEventListener('pointerup', (event) => held.delete(event.pointerId) && strokes.release());
  canvas.addEventListener('pointercancel', (event) => held.delete(event.pointerId) && strokes.cancel());
  canvas.addEventListener('pointerleave', () => {
    board.isCursorShown = false;
    board.paint();
  });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
}

/** Space draws while it is held. Enter begins a stroke and ends it, for those who press one key at a time. */
function listenToKeys(board: Board, strokes: Strokes): void {
  const { element } = board;
  let isLatched = false;
  const take = ({ key, shiftKey, repeat }: KeyboardEvent): boolean => {
    const { cursor } = board;
    if (Object.hasOwn(ARROWS, key) || key === 'Home' || key === 'End') {
      const [across, down] = ARROWS[key] ?? [key === 'End' ? board.columns : -board.columns, 0];
      const steps = shiftKey ? LONG_STEP : 1;
      board.cursor = board.inside({ column: cursor.column + across * steps, row: cursor.row + down * steps });
      strokes.move(board.cursor);
    } else if (key === ' ' || key === 'Enter') {
      if (repeat) return true;
      if (isLatched) strokes.release();
      else strokes.press(cursor, false);
      isLatched = key === 'Enter' && !isLatched;
    } else if (key === 'Delete' || key === 'Backspace') {
      strokes.press(cursor, true);
      strokes.release();
      isLatched = false;
    } else if (key === 'Escape') {
      isLatched = false;
      return strokes.cancel();
    } else return false;
    return true;
  };
  element.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !take(event)) return;
    event.preventDefault();
    board.isCursorShown = true;
    board.reveal(board.cursor);
    board.paint();
    setText(board.narrator, strokes.describe(board.cursor));
  });
  element.addEventListener('keyup', ({ key }) => key === ' ' && strokes.release());
  element.addEventListener('focus', () => {
    board.isCursorShown = element.matches(':focus-visible');
    board.paint();
  });
  element.addEventListener('blur', () => {
    isLatched = false;
    board.isCursorShown = false;
    strokes.release();
    board.paint();
  });
}
