// The Pmod sources, compiled for this PC against the stand-in drivers and loaded into the test.
import { join } from 'node:path';
import koffi, { type LibraryHandle } from 'koffi';
import { runTool } from '../../../src/boards/toolchain.ts';
import { I2cBus } from '../../../src/emulator/i2c-bus.ts';
import type { VirtualBoard } from '../../../src/emulator/virtual-board.ts';
import { type Button, buttonBit } from '../../../src/kit/input.ts';
import type { PixelFrame } from '../../../src/runtime/frame.ts';

const STAND_IN = join(import.meta.dirname, 'stand-in');
export const STRICT_FLAGS = ['-Wall', '-Wextra', '-Werror', '-I', STAND_IN];

/** By their bits in the driver's mask. */
const KEYS = '0FED789C456B123A';
const KEY_FOR: Record<Button, string> = {
  up: '2',
  down: '8',
  left: '4',
  right: '6',
  a: '0',
  b: 'B',
  pause: 'A',
  end: 'C',
};

let libraries = 0;

export class VirtualPmod implements VirtualBoard {
  readonly bus = new I2cBus();
  readonly storage = new Uint8Array();
  readonly isLedOn = false;
  private readonly rig;

  private constructor(library: LibraryHandle) {
    this.rig = {
      run: library.func('int rig_run(uint32_t)'),
      press: library.func('void rig_press(uint16_t)'),
      copyGlass: library.func('void rig_copyGlass(void *)'),
      microseconds: library.func('uint64_t rig_microseconds()'),
      log: library.func('const char *rig_log()'),
    };
  }

  static async compile(directory: string, flags: readonly string[]): Promise<VirtualPmod> {
    // A library that is loaded twice has its variables only once.
    const file = join(directory, `rig-${libraries++}.so`);
    const linking = ['-shared', '-fPIC', '-Wl,-Bsymbolic,--no-undefined,--wrap=hardware_mark'];
    const sources = ['main.c', 'game.c', join(STAND_IN, 'rig.c')];
    await runTool('gcc', [...STRICT_FLAGS, ...flags, ...linking, ...sources, '-o', file], { directory });
    return new VirtualPmod(koffi.load(file));
  }

  get milliseconds(): number {
    return this.rig.microseconds() / 1000;
  }

  /** The lines of the UART, and in brackets the calls to the drivers. */
  get log(): string[] {
    return this.rig.log().trim().split(/\r?\n/);
  }

  runToMark(maxMilliseconds: number): number | undefined {
    return this.rig.run(Math.ceil(maxMilliseconds * 1000)) || undefined;
  }

  pressKeys(keys: Iterable<string>): void {
    this.rig.press([...keys].reduce((mask, key) => mask | (1 << KEYS.indexOf(key)), 0));
  }

  setButtons(buttons: number): void {
    const pressed = (Object.keys(KEY_FOR) as Button[]).filter((button) => buttons & buttonBit(button));
    this.pressKeys(pressed.map((button) => KEY_FOR[button]));
  }

  setTilt(): void {}

  frame(): PixelFrame {
    const pixels = new Uint8Array(512);
    this.rig.copyGlass(pixels);
    return { kind: 'pixels', width: 128, height: 32, pixels, inverted: false };
  }
}
