import { TickClock } from '../../runtime/tick-clock.ts';

/** Calls back on every frame of the screen with the number of ticks that are due: 60 a second at any refresh rate. */
export function startLoop(onFrame: (ticks: number) => void, signal: AbortSignal): void {
  const clock = new TickClock();
  const frame = (now: number): void => {
    if (signal.aborted) return;
    requestAnimationFrame(frame);
    if (!document.hidden) onFrame(clock.due(now));
  };
  requestAnimationFrame(frame);
  document.addEventListener('visibilitychange', () => clock.reset(), { signal });
}
