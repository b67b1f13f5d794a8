// Fingers and the mouse, on the handheld's buttons and on its screen.
import type { Button } from '../../../kit/input.ts';
import { CENTRE, type Controller, directionOf, type Vector } from './controller.ts';

const PAD_DEAD_ZONE = 0.15;
const SWIPE_PIXELS = 18;
/** A finger that stays within a few pixels for this long is no swipe. It is less than a tap takes to lift. */
const REST_MS = 60;
const REST_PIXELS = 5;
/** How far a drag on the screen goes for the steepest tilt. */
const SCREEN_STICK_PIXELS = 56;
/** The share of the stick's well that its knob can cross. */
const KNOB_TRAVEL = 0.7;

interface Drag {
  move?(event: PointerEvent): void;
  end(wasCancelled: boolean): void;
}

/** Follows each pointer from when it goes down on an element until it lifts, wherever it strays. */
function onDrag(target: HTMLElement, begin: (event: PointerEvent, source: string) => Drag): void {
  const drags = new Map<number, Drag>();
  target.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    const drag = begin(event, `pointer ${event.pointerId}`);
    drags.set(event.pointerId, drag);
    drag.move?.(event);
  });
  target.addEventListener('pointermove', (event) => drags.get(event.pointerId)?.move?.(event));
  for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
    target.addEventListener(type, (event) => {
      drags.get(event.pointerId)?.end(type !== 'pointerup');
      drags.delete(event.pointerId);
    });
  }
  target.addEventListener('contextmenu', (event) => event.preventDefault());
}

/** Where a pointer is from an element's centre, with its edges at -1 and 1. */
function placeIn(target: HTMLElement, event: PointerEvent): Vector {
  const { left, top, width, height } = target.getBoundingClientRect();
  return { x: ((event.clientX - left) / width) * 2 - 1, y: ((event.clientY - top) / height) * 2 - 1 };
}

export function wireButton(target: HTMLElement, button: Button, controller: Controller): void {
  onDrag(target, (_, source) => {
    controller.hold(source, [button]);
    return { end: () => controller.hold(source, []) };
  });
}

/** A thumb can slide from one arm of the pad to another without lifting. */
export function wirePad(pad: HTMLElement, controller: Controller): void {
  onDrag(pad, (_, source) => ({
    move(event) {
      const place = placeIn(pad, event);
      controller.hold(source, Math.hypot(place.x, place.y) < PAD_DEAD_ZONE ? [] : [directionOf(place)]);
    },
    end: () => controller.hold(source, []),
  }));
}

export function wireStick(stick: HTMLElement, controller: Controller): void {
  const lean = (position: Vector): void => {
    const length = Math.max(Math.hypot(position.x, position.y), 1);
    stick.style.setProperty('--x', String(position.x / length));
    stick.style.setProperty('--y', String(position.y / length));
    controller.lean('stick', position);
  };
  onDrag(stick, () => ({
    move(event) {
      const { x, y } = placeIn(stick, event);
      lean({ x: x / KNOB_TRAVEL, y: y / KNOB_TRAVEL });
    },
    end: () => lean(CENTRE),
  }));
}

/** On the screen a tap is A and a rest holds it. A drag is a stick where the game wants tilt, and a swipe elsewhere. */
export function wireScreen(screen: HTMLElement, controller: Controller, prefersTilt: () => boolean): void {
  onDrag(screen, (start, source) => {
    const isStick = prefersTilt();
    let anchor = start;
    let isTap = true;
    const holdA = (): void => {
      if (isStick || !controller.host.wantsHeldA()) return;
      isTap = false;
      controller.hold(source, ['a']);
    };
    const rest = setTimeout(holdA, REST_MS);
    return {
      move(event) {
        const x = event.clientX - anchor.clientX;
        const y = event.clientY - anchor.clientY;
        const isFar = Math.hypot(x, y) >= SWIPE_PIXELS;
        if (Math.hypot(x, y) > REST_PIXELS) clearTimeout(rest);
        if (isFar) isTap = false;
        if (isStick) {
          controller.lean('screen', { x: x / SCREEN_STICK_PIXELS, y: y / SCREEN_STICK_PIXELS });
        } else if (isFar) {
          // Measuring anew from here lets one stroke round a corner give two turns.
          anchor = event;
          controller.hold(source, [directionOf({ x, y })]);
        }
      },
      end(wasCancelled) {
        clearTimeout(rest);
        controller.lean('screen', CENTRE);
        controller.hold(source, []);
        if (isTap && !wasCancelled) controller.tap('a');
      },
    };
  });
}
