// A sketch, compiled for this PC against the stand-in core, loaded into the test and wired to the device models.
import { copyFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import koffi from 'koffi';
import { onTestFinished } from 'vitest';
import { runTool } from '../../../src/boards/toolchain.ts';
import { I2cBus } from '../../../src/emulator/i2c-bus.ts';
import { Panel } from '../../../src/emulator/panel.ts';
import { createSensor } from '../../../src/emulator/sensors.ts';
import type { InputFrame } from '../../../src/runtime/input-frame.ts';

const STRICT = ['-Wall', '-Wextra', '-Werror', '-fPIC'];
/** The size of an Uno R4's. */
const STORAGE_BYTES = 8192;
const ERASED = 0xff;

/** As in host.h. */
const CALLBACKS = {
  i2cStart: koffi.pointer(koffi.proto('bool I2cStart(uint8_t, bool)')),
  i2cWrite: koffi.pointer(koffi.proto('bool I2cWrite(uint8_t)')),
  i2cRead: koffi.pointer(koffi.proto('uint8_t I2cRead()')),
  i2cStop: koffi.pointer(koffi.proto('void I2cStop()')),
  isGrounded: koffi.pointer(koffi.proto('bool IsGrounded(uint8_t)')),
  edge: koffi.pointer(koffi.proto('void Edge(uint8_t)')),
  load: koffi.pointer(koffi.proto('uint8_t Load(int)')),
  store: koffi.pointer(koffi.proto('void Store(int, uint8_t)')),
  erase: koffi.pointer(koffi.proto('void Erase(int, int)')),
  fault: koffi.pointer(koffi.proto('void Fault(const char *)')),
};
koffi.struct('Host', CALLBACKS);

let libraries = 0;

export async function compileGame(sketch: string): Promise<void> {
  await runTool('gcc', [...STRICT, '-c', 'game.c'], { directory: dirname(sketch) });
}

/** After `compileGame`. Returns the path of a library. */
export async function compileSketch(sketch: string, macros: readonly string[]): Promise<string> {
  const library = join(dirname(sketch), `sketch-${libraries++}.so`);
  const flags = [...STRICT, '-std=gnu++11', `-I${import.meta.dirname}`, ...macros.map((macro) => `-D${macro}`)];
  const linking = ['-shared', '-Wl,-Bsymbolic,--no-undefined', '-o', library];
  // The IDE puts Arduino.h above a sketch.
  const sources = ['game.o', join(import.meta.dirname, 'core.cpp'), '-include', 'Arduino.h', '-x', 'c++', sketch];
  await runTool('g++', [...flags, ...linking, ...sources], { directory: dirname(sketch) });
  return library;
}

export class HostedSketch {
  readonly panel = new Panel();
  readonly sensor = createSensor('mpu6050');
  readonly bus = new I2cBus([this.panel, this.sensor]);
  readonly storage = new Uint8Array(STORAGE_BYTES).fill(ERASED);
  /** What storage held after each change: all that a power cut could have left. */
  readonly pastStorage: Uint8Array[] = [];
  /** How often each output has changed. */
  readonly edges = new Map<number, number>();
  readonly faults = new Set<string>();
  private buttons = 0;
  private readonly loop: () => void;

  /** Powers on, with buttons wired to these pins in the order of their bits. */
  constructor(
    library: string,
    private readonly buttonPins: readonly number[],
    storage: Uint8Array = new Uint8Array(),
  ) {
    this.storage.set(storage);
    // A library that is loaded twice has its variables only once.
    const copy = `${library}.${libraries++}`;
    copyFileSync(library, copy);
    const core = koffi.load(copy);
    const host = Object.entries(this.host()).map(([name, action]) => [name, koffi.register(action, CALLBACKS[name])]);
    onTestFinished(() => {
      for (const [, callback] of host) koffi.unregister(callback);
    });
    core.func('void core_setup(const Host *)')(Object.fromEntries(host));
    this.loop = core.func('void core_loop()');
  }

  /** Only waiting takes time here, so each turn of the loop is one tick. */
  tick({ buttons, tiltX, tiltY }: InputFrame): void {
    this.buttons = buttons;
    this.sensor.setTilt(tiltX, tiltY);
    this.loop();
  }

  private host() {
    return {
      i2cStart: (address, isRead) => this.bus.start(address, isRead),
      i2cWrite: (value) => this.bus.write(value),
      i2cRead: () => this.bus.read(),
      i2cStop: () => this.bus.stop(),
      isGrounded: (pin) => this.buttonPins.some((wired, bit) => wired === pin && (this.buttons >> bit) & 1),
      edge: (pin) => this.edges.set(pin, (this.edges.get(pin) ?? 0) + 1),
      load: (address) => this.storage[address],
      store: (address, value) => this.change(address, 1, value),
      erase: (address, count) => this.change(address, count, ERASED),
      fault: (message) => this.faults.add(message),
    };
  }

  private change(address: number, count: number, value: number): void {
    const cells = this.storage.subarray(address, address + count);
    if (cells.every((cell) => cell === value)) return;
    cells.fill(value);
    this.pastStorage.push(this.storage.slice());
  }
}
