// Times the frames of an image that has been built on a disk.
import type { Board } from '../boards/board.ts';
import type { BuiltFirmware } from '../boards/build.ts';
import { ownersOf } from '../boards/built-owners.ts';
import type { FrameReport } from '../boards/frame-times.ts';
import { type TimedRun, timeImage } from '../boards/timed-run.ts';

/** Gives nothing for a board without an emulator that counts cycles. The build's files must still be there. */
export async function timeGame(
  { emulation }: Board,
  built: BuiltFirmware,
  run: TimedRun = {},
): Promise<FrameReport | undefined> {
  if (!emulation || !built.memory || run.mostTicks === 0) return undefined;
  const { plan, files } = built;
  return timeImage(
    { ...emulation, plan, owners: ownersOf(built), start: (rig) => emulation.start(files[0], rig) },
    run,
  );
}
