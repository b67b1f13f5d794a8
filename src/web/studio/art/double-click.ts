const DOUBLE_CLICK_MILLISECONDS = 500;
const SAME_SPOT = 6;

/**
 * An editor that opens or closes puts something else under the pointer, which the second half of a double click would
 * then draw on or press. So when a click has changed what `shown` gives, one more does nothing to what is new there.
 */
export function guardAgainstDoubleClicks(area: HTMLElement, shown: () => unknown): void {
  let last: { readonly click: MouseEvent; readonly shown: unknown } | undefined;
  let isSecond = false;
  const swallow = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  const press = (event: PointerEvent): void => {
    const click = last?.shown === shown() || last?.click.target === event.target ? undefined : last?.click;
    const isSoon = !!click && event.timeStamp - click.timeStamp < DOUBLE_CLICK_MILLISECONDS;
    isSecond = isSoon && Math.hypot(event.clientX - click.clientX, event.clientY - click.clientY) < SAME_SPOT;
    if (isSecond) swallow(event);
  };
  const click = (event: MouseEvent): void => {
    // A click that a key has made counts none.
    if (isSecond && event.detail > 0) swallow(event);
    last = { click: event, shown: shown() };
  };
  area.addEventListener('pointerdown', press, { capture: true });
  area.addEventListener('click', click, { capture: true });
}
