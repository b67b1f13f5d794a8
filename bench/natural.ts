// Games in ordinary TypeScript on the Uno: their size, their heap, their speed and what collecting costs them.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { simulatedFirmware } from '../src/authoring/play-checked.ts';
import { inScratchFolder } from '../src/authoring/scratch.ts';
import type { Board, GeneratedC } from '../src/boards/board.ts';
import { type BuiltFirmware, buildFirmware } from '../src/boards/build.ts';
import type { FirmwarePlan, FirmwareRequest } from '../src/boards/plan.ts';
import { Rehearsal } from '../src/boards/simulation/rehearsal.ts';
import { UNO } from '../src/boards/uno/board.ts';
import { rigFor } from '../src/boards/verify.ts';
import { firstTicks, randomInput } from '../src/boards/verify-input.ts';
import { chooseGames } from '../src/cli/flags/game-choice.ts';
import { printC } from '../src/compiler/c/index.ts';
import { call, evaluate, number } from '../src/compiler/low/build.ts';
import type { Statement } from '../src/compiler/low/ir.ts';
import { PACKAGE_ROOT } from '../src/compiler/package-root.ts';
import { MARK_OUT_OF_HEAP, MARK_OUT_OF_STACK, MARK_SHOWN, MARK_THROWN, MARK_TICK } from '../src/drivers/hardware.ts';
import { EEPROM_BYTES } from '../src/emulator/eeprom.ts';
import { readIntelHex } from '../src/emulator/intel-hex.ts';
import { CYCLES_PER_MILLISECOND, VirtualUno } from '../src/emulator/uno.ts';
import { TICKS_PER_SECOND } from '../src/runtime/tick-clock.ts';
import type { Row } from './row.ts';

const FOLDER = join(PACKAGE_ROOT, 'test', 'fixtures', 'natural');
const TICKS = 1800;
const TICK_MILLISECONDS = 1000 / TICKS_PER_SECOND;
const PATIENCE_MILLISECONDS = 60_000;
const STOP_MARKS = [MARK_THROWN, MARK_OUT_OF_HEAP, MARK_OUT_OF_STACK];
const MARK_COLLECTING = 200;
const MARK_COLLECTED = 201;

/** From a tick to the first tick after the next picture, in milliseconds. */
interface TimedFrame {
  busy: number;
  readonly collections: number[];
}

/** The same program, but for a mark as its collector begins and as it ends. */
function withMarks(generated: GeneratedC): GeneratedC {
  const { program, linking } = generated;
  const mark = program.natives.find(({ name }) => name === 'hardware_mark');
  const collect = program.procedures.find(
    ({ name, source }) => name.startsWith('collect') && source?.file.endsWith('library/heap.ts'),
  );
  if (!mark || !collect) return generated;
  const marking = (event: number): Statement => evaluate(call(mark, number(event, 'u8')));
  Object.assign(collect, { body: [marking(MARK_COLLECTING), ...(collect.body ?? []), marking(MARK_COLLECTED)] });
  return { ...generated, linking: { ...linking, source: printC(program).source } };
}

class TimedUno extends VirtualUno {
  readonly frames: TimedFrame[] = [];
  private isShown = false;
  private frameStart = 0;
  private collectionStart = 0;

  override runToMark(maxMilliseconds: number): number | undefined {
    const mark = super.runToMark(maxMilliseconds);
    const now = this.busyCycles / CYCLES_PER_MILLISECOND;
    const frame = this.frames.at(-1);
    if (mark === MARK_SHOWN) this.isShown = true;
    if (mark === MARK_COLLECTING) this.collectionStart = now;
    if (mark === MARK_COLLECTED) frame?.collections.push(now - this.collectionStart);
    if (mark === MARK_TICK && this.isShown) {
      if (frame) frame.busy = now - this.frameStart;
      this.frames.push({ busy: 0, collections: [] });
      this.frameStart = now;
      this.isShown = false;
    }
    return mark;
  }
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** The figures are those of the usual build, and the image is that of a second one with marks. */
function buildMarked(request: FirmwareRequest): Promise<BuiltFirmware & { image: Uint8Array; seconds: number }> {
  const start = performance.now();
  let seconds = 0;
  const build: Board['build'] = async (generated, folder, options) => {
    const output = await UNO.build(generated, folder, options);
    seconds = (performance.now() - start) / 1000;
    await UNO.build(withMarks(generated), folder, options);
    return output;
  };
  return inScratchFolder(async (folder) => {
    const built = await buildFirmware({ ...UNO, build }, request, folder);
    return { ...built, seconds, image: readIntelHex(readFileSync(built.files[0], 'utf8')) };
  });
}

function timeFrames(image: Uint8Array, plan: FirmwarePlan): TimedFrame[] {
  const uno = new TimedUno(image, rigFor(plan, EEPROM_BYTES, 'bmx055'));
  for (const { buttons, tiltX, tiltY } of firstTicks(randomInput(1), TICKS)) {
    for (let mark: number | undefined = 0; mark !== MARK_TICK; mark = uno.runToMark(PATIENCE_MILLISECONDS)) {
      if (mark === undefined || STOP_MARKS.includes(mark)) throw new Error(`${plan.files[0]} stopped.`);
    }
    uno.setButtons(buttons);
    uno.setTilt(tiltX, tiltY);
  }
  // The last has not ended.
  return uno.frames.slice(0, -1);
}

async function rowsFor(file: string): Promise<Row[]> {
  const name = basename(file, '.ts');
  const request = { games: await chooseGames([file], {}) };
  const built = await buildMarked(request);
  const rehearsal = new Rehearsal(simulatedFirmware(UNO, request, built));
  for (const input of firstTicks(randomInput(1), TICKS)) rehearsal.tick(input);
  const heap = rehearsal.finish();
  const frames = timeFrames(built.image, built.plan);
  const collections = frames.flatMap((frame) => frame.collections);
  if (heap && collections.length === 0) throw new Error(`${name}: no collection was timed.`);
  const madeLate = frames.filter(
    (frame) => frame.busy > TICK_MILLISECONDS && frame.busy - sum(frame.collections) <= TICK_MILLISECONDS,
  );
  return [
    { name: `${name}: flash`, value: built.memory?.flash ?? 0, unit: 'B' },
    { name: `${name}: peak heap`, value: heap?.bytes ?? 0, unit: 'B', atMost: heap?.roomBytes },
    { name: `${name}: shown`, value: (frames.length / TICKS) * TICKS_PER_SECOND, unit: 'frames a second' },
    { name: `${name}: mean frame`, value: sum(frames.map(({ busy }) => busy)) / frames.length, unit: 'ms' },
    { name: `${name}: of which collecting`, value: sum(collections) / frames.length, unit: 'ms' },
    { name: `${name}: longest collection`, value: Math.max(0, ...collections), unit: 'ms' },
    { name: `${name}: made late by collecting`, value: madeLate.length, unit: 'ticks', atMost: 0 },
    { name: `${name}: build`, value: built.seconds, unit: 's' },
  ];
}

export async function measure(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const name of readdirSync(FOLDER)) rows.push(...(await rowsFor(join(FOLDER, name))));
  return rows;
}
