// The mouse, a stylus and fingers on the board. One finger draws; two move and zoom.
import type { Point } from '../../games/maze/formats/level.ts';
import type { Board } from './board.ts';
import type { Desk } from './desk.ts';
import { isMarker, type Marker, straightened } from './drawing.ts';

/** How near a press takes the ball or the hole: in pixels of the game, and for a finger in those of the screen too. */
const GRAB_REACH = 3.5;
const FINGER_REACH = 16;
/** A finger's line that is this near to level or upright was meant to be. */
const FINGER_SLACK = 0.12;
const RIGHT_BUTTON = 2;
const MIDDLE_BUTTON = 1;

export function listenToPointers(board: Board, desk: Desk): void {
  const pointers = new Pointers(board, desk);
  const { surface } = board;
  surface.addEventListener('pointerdown', (event) => pointers.press(event));
  surface.addEventListener('pointermove', (event) => pointers.move(event));
  surface.addEventListener('pointerup', (event) => pointers.release(event, () => desk.finish()));
  surface.addEventListener('pointercancel', (event) => pointers.release(event, () => desk.cancel()));
  surface.addEventListener('contextmenu', (event) => event.preventDefault());
  surface.addEventListener('wheel', (event) => zoomByWheel(board, event), { passive: false });
}

/** A pinch on a touchpad also comes as the wheel with Control. */
function zoomByWheel(board: Board, event: WheelEvent): void {
  if (!event.ctrlKey) return;
  event.preventDefault();
  board.zoomBy(2 ** (-event.deltaY / 200), inWindow(event));
}

class Pointers {
  /** Where each pointer that is down was last, in the window. */
  private readonly held = new Map<number, Point>();
  /** From the pointer to the centre of what it drags, so that nothing jumps when it is taken. */
  private grip: Point = { x: 0, y: 0 };

  constructor(
    private readonly board: Board,
    private readonly desk: Desk,
  ) {}

  press(event: PointerEvent): void {
    const { board, desk } = this;
    // The surface itself is hit only on its scroll bars.
    if (event.target === board.surface || event.button === MIDDLE_BUTTON) return;
    board.surface.setPointerCapture(event.pointerId);
    this.held.set(event.pointerId, inWindow(event));
    if (this.held.size > 1) desk.cancel();
    else this.begin(event);
    this.showLoupe(event);
  }

  move(event: PointerEvent): void {
    const { board, desk, held, grip } = this;
    if (held.size > 1) {
      this.pinch(event);
      return;
    }
    const place = board.placeOf(inWindow(event));
    if (held.has(event.pointerId)) {
      held.set(event.pointerId, inWindow(event));
      if (desk.stroke) desk.moveTo(this.steadied({ x: place.x + grip.x, y: place.y + grip.y }, event));
      this.showLoupe(event);
    } else if (!desk.stroke) {
      desk.moveTo(place);
      board.surface.classList.toggle('can-grab', this.markerAt(event) !== undefined);
    }
  }

  release(event: PointerEvent, endStroke: () => void): void {
    if (this.held.delete(event.pointerId)) endStroke();
    this.showLoupe(event);
  }

  private begin(event: PointerEvent): void {
    const { board, desk } = this;
    desk.finish();
    const place = board.placeOf(inWindow(event));
    const erases = event.button === RIGHT_BUTTON;
    const marker = erases ? undefined : this.markerAt(event);
    this.grip = { x: 0, y: 0 };
    if (marker) {
      const centre = desk.level[marker];
      this.grip = { x: centre.x + 0.5 - place.x, y: centre.y + 0.5 - place.y };
      desk.begin(centre, { tool: marker, size: 1 });
    } else if (!erases || !isMarker(desk.tool)) {
      desk.begin(place, { ...desk.brush, erases });
    }
  }

  /** The eraser passes under the ball and the hole, to free them from a wall. */
  private markerAt(event: PointerEvent): Marker | undefined {
    const { board, desk } = this;
    if (desk.tool === 'eraser') return undefined;
    const { x, y } = board.placeOf(inWindow(event));
    const reach = Math.max(GRAB_REACH, event.pointerType === 'touch' ? FINGER_REACH / board.scale : 0);
    const distance = (marker: Marker): number =>
      Math.hypot(desk.level[marker].x + 0.5 - x, desk.level[marker].y + 0.5 - y);
    const nearer = distance('ball') <= distance('hole') ? 'ball' : 'hole';
    const marker = isMarker(desk.tool) && distance(desk.tool) <= reach ? desk.tool : nearer;
    return distance(marker) <= reach ? marker : undefined;
  }

  private steadied(place: Point, event: PointerEvent): Point {
    const { stroke } = this.desk;
    if (stroke?.brush.tool !== 'line') return place;
    if (event.shiftKey) return straightened(stroke.start, place, 1);
    return event.pointerType === 'touch' ? straightened(stroke.start, place, FINGER_SLACK) : place;
  }

  private pinch(event: PointerEvent): void {
    if (!this.held.has(event.pointerId)) return;
    const before = this.span();
    this.held.set(event.pointerId, inWindow(event));
    const after = this.span();
    this.board.zoomBy(after.length / before.length, before.middle, after.middle);
  }

  private span(): { middle: Point; length: number } {
    const [one, other] = this.held.values();
    const middle = { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
    return { middle, length: Math.max(Math.hypot(one.x - other.x, one.y - other.y), 1) };
  }

  private showLoupe(event: PointerEvent): void {
    this.board.showLoupe(this.desk.stroke && event.pointerType === 'touch' ? inWindow(event) : undefined);
  }
}

function inWindow({ clientX, clientY }: MouseEvent): Point {
  return { x: clientX, y: clientY };
}
