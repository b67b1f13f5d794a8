// Pictures in which everything moves, on an Uno over I2C. Every frame that is timed is also compared with Node's.
import { join } from 'node:path';
import { FrameTimer } from '../src/boards/frame-times.ts';
import { verifyFirmware } from '../src/boards/verify.ts';
import { PACKAGE_ROOT } from '../src/compiler/package-root.ts';
import { NO_INPUT } from '../src/runtime/input-frame.ts';
import { TICKS_PER_SECOND } from '../src/runtime/tick-clock.ts';
import { buildUno, COMPILERS, hold, powerOn } from '../test/support/uno-firmware.ts';
import type { Row } from './row.ts';

/** Frames a second, for the same calls in Adafruit SSD1306. */
const ADAFRUIT = { scroller: 18.5, swarm: 22.5, vectors: 23.5 };
/** The presenter finds its method by late frames, which are a second apart when frames are only just too long. */
const SETTLING_TICKS = 180;
const TIMED_TICKS = 600;

async function rowsFor(scene: string, peer: number, compiler: string): Promise<Row[]> {
  const file = join(PACKAGE_ROOT, 'test', 'fixtures', 'scenes', `${scene}.ts`);
  const { uno, session } = powerOn(await buildUno([file], { compiler }));
  const frames = new FrameTimer(uno);
  const timer = { note: (mark: number) => session.ticks >= SETTLING_TICKS && frames.note(mark) };
  const input = hold(NO_INPUT, SETTLING_TICKS + TIMED_TICKS);
  const { failure } = verifyFirmware(uno, session, input, { hasSensor: false, pixelsOnly: true, timer });
  const times = frames.times();
  if (failure || !times) throw new Error(`${scene}: ${failure ?? 'No frame was timed.'}`);
  return [
    {
      name: `${scene}, ${compiler} (Adafruit: ${peer})`,
      value: times.perSecond,
      unit: 'frames a second',
      atLeast: TICKS_PER_SECOND,
    },
    { name: `${scene}, ${compiler}: mean frame`, value: times.mean, unit: 'ms' },
    { name: `${scene}, ${compiler}: of which on the bus`, value: times.bus, unit: 'ms' },
  ];
}

export async function measure(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [scene, peer] of Object.entries(ADAFRUIT))
    for (const compiler of COMPILERS) rows.push(...(await rowsFor(scene, peer, compiler)));
  return rows;
}
