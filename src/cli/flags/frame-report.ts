// What `check` and `verify` say of a game's speed.
import type { FrameReport } from '../../boards/frame-times.ts';
import { MAX_UNSHOWN_SHARE } from '../../boards/verify.ts';
import { nearbyPath } from '../../compiler/diagnostics.ts';
import { printable } from '../../runtime/errors.ts';
import { TICKS_PER_SECOND } from '../../runtime/tick-clock.ts';

const milliseconds = (time: number): string => `${time.toFixed(time < 1 ? 2 : 1)} ms`;

export function describeFrames({ mean, worst, bus, perSecond, functions }: FrameReport): string[] {
  const parts = `CPU ${milliseconds(mean - bus)}, bus ${milliseconds(bus)}`;
  const lines = [
    `frame  mean ${milliseconds(mean)} (${parts}), worst ${milliseconds(worst)}; a tick lasts ${milliseconds(1000 / TICKS_PER_SECOND)}`,
  ];
  for (const { name, place, milliseconds: time } of functions) {
    const where = place ? `, ${nearbyPath(place.file)}:${place.line}` : '';
    lines.push(printable(`       ${milliseconds(time)} in ${name}${where}`));
  }
  if (perSecond < TICKS_PER_SECOND * (1 - MAX_UNSHOWN_SHARE)) {
    const advice = bus > mean - bus ? 'Change less of the screen in each frame.' : 'Do less in each frame.';
    lines.push(`       Too slow: it shows ${Math.round(perSecond)} of ${TICKS_PER_SECOND} frames a second. ${advice}`);
  }
  return lines;
}
