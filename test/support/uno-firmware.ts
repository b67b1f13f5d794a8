// Real firmware for the Uno, built as the command line builds it, and boards to run it on.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { COMPILER_OPTION } from '../../src/boards/avr/compiler-option.ts';
import type { MemoryUse } from '../../src/boards/board.ts';
import { type BuiltFirmware, buildFirmware } from '../../src/boards/build.ts';
import { padOf, rigFor, type Verdict, verifyFirmware } from '../../src/boards/verify.ts';
import { chooseFirmware, type FirmwareFlags } from '../../src/cli/flags/firmware-choice.ts';
import { EEPROM_BYTES } from '../../src/emulator/eeprom.ts';
import { readIntelHex } from '../../src/emulator/intel-hex.ts';
import type { SensorChip } from '../../src/emulator/sensors.ts';
import { VirtualUno } from '../../src/emulator/uno.ts';
import type { Rig } from '../../src/emulator/virtual-board.ts';
import type { Button } from '../../src/kit/input.ts';
import { type InputFrame, inputFrom, NO_INPUT } from '../../src/runtime/input-frame.ts';
import { Session } from '../../src/runtime/session.ts';

export const { choices: COMPILERS } = COMPILER_OPTION;

export type UnoFlags = Omit<FirmwareFlags, 'board'>;

export interface UnoFirmware extends Pick<BuiltFirmware, 'plan' | 'copiedPages'> {
  readonly image: Uint8Array;
  readonly memory: MemoryUse;
}

export interface RunningUno {
  readonly uno: VirtualUno;
  readonly rig: Rig;
  /** Node's twin of the firmware. */
  readonly session: Session;
  verify(inputs: Iterable<InputFrame>): Verdict;
}

export async function buildUno(names: readonly string[], flags: UnoFlags = {}, id = 'uno'): Promise<UnoFirmware> {
  const { board, request, boardOptions } = await chooseFirmware(names, { ...flags, board: id });
  const directory = mkdtempSync(join(tmpdir(), 'oledcade-uno-'));
  try {
    const { plan, copiedPages, files, memory } = await buildFirmware(board, request, directory, boardOptions);
    const image = readIntelHex(readFileSync(files[0], 'utf8'));
    return { plan, copiedPages, image, memory: memory as MemoryUse };
  } finally {
    rmSync(directory, { recursive: true });
  }
}

export function powerOn({ plan, image }: UnoFirmware, sensor?: SensorChip, changes: Partial<Rig> = {}): RunningUno {
  const rig = { ...rigFor(plan, EEPROM_BYTES, sensor), ...changes };
  const uno = new VirtualUno(image, rig);
  const session = new Session(plan.setup);
  const verify = (inputs: Iterable<InputFrame>) =>
    verifyFirmware(uno, session, inputs, { hasSensor: !!rig.sensor, pad: padOf(plan.wiring) });
  return { uno, rig, session, verify };
}

export function* hold(frame: InputFrame, ticks: number): Generator<InputFrame> {
  for (let tick = 0; tick < ticks; tick++) yield frame;
}

/** Each button goes down for a tick, with a pause after it. */
export function* taps(...buttons: Button[]): Generator<InputFrame> {
  for (const button of buttons) {
    yield inputFrom({ buttons: [button] });
    yield* hold(NO_INPUT, 20);
  }
}

export function* chain(...parts: Iterable<InputFrame>[]): Generator<InputFrame> {
  for (const part of parts) yield* part;
}

/** From the launcher after power-on into the game at this index of its list. */
export function opening(index: number): Generator<InputFrame> {
  return chain(hold(NO_INPUT, 20), taps(...Array<Button>(index).fill('down'), 'a'));
}
