// A Cortex-M3 core from libunicorn 2, with plain memory and with peripherals that are JavaScript functions.
import koffi from 'koffi';

const ARCH_ARM = 1;
// The M-class mode would accept instructions that an M3 lacks, so this is Thumb mode with the M3 as its model.
const MODE_THUMB = 16;
const SET_CPU_MODEL = 0x44000007;
const MODEL_CORTEX_M3 = 8;
const REGISTER_PC = 11;
const REGISTER_SP = 12;
const READ_AND_WRITE = 3;
const READ_AND_EXECUTE = 5;
const THUMB_BIT = 1;
const NEVER_REACHED = 0xfffffffe;

const library = koffi.load(process.platform === 'darwin' ? 'libunicorn.2.dylib' : 'libunicorn.so.2');
const OnRead = koffi.pointer(koffi.proto('uint64_t', ['void *', 'uint64_t', 'uint32_t', 'void *']));
const OnWrite = koffi.pointer(koffi.proto('void', ['void *', 'uint64_t', 'uint32_t', 'uint64_t', 'void *']));
const unicorn = {
  open: library.func('int uc_open(int, int, _Out_ void **)'),
  close: library.func('int uc_close(void *)'),
  control: library.func('int uc_ctl(void *, int, ...)'),
  map: library.func('int uc_mem_map(void *, uint64_t, size_t, uint32_t)'),
  mapDevice: library.func('uc_mmio_map', 'int', ['void *', 'uint64_t', 'size_t', OnRead, 'void *', OnWrite, 'void *']),
  read: library.func('int uc_mem_read(void *, uint64_t, void *, size_t)'),
  write: library.func('int uc_mem_write(void *, uint64_t, const void *, size_t)'),
  getRegister: library.func('int uc_reg_read(void *, int, void *)'),
  setRegister: library.func('int uc_reg_write(void *, int, const void *)'),
  start: library.func('int uc_emu_start(void *, uint64_t, uint64_t, uint64_t, size_t)'),
  stop: library.func('int uc_emu_stop(void *)'),
  describe: library.func('const char *uc_strerror(int)'),
};

/** Throwing from either function ends the run with that error. */
export interface Device {
  read(offset: number, bytes: number): number;
  write(offset: number, value: number, bytes: number): void;
}

export class CortexM3 {
  private readonly engine: unknown;
  private readonly callbacks: bigint[] = [];
  private failure: unknown;

  constructor() {
    const engine = [null];
    check(unicorn.open(ARCH_ARM, MODE_THUMB, engine));
    this.engine = engine[0];
    check(unicorn.control(this.engine, SET_CPU_MODEL, 'int', MODEL_CORTEX_M3));
  }

  mapMemory(address: number, contents: Uint8Array, kind: 'rom' | 'ram'): void {
    check(unicorn.map(this.engine, address, contents.length, kind === 'rom' ? READ_AND_EXECUTE : READ_AND_WRITE));
    check(unicorn.write(this.engine, address, contents, contents.length));
  }

  mapDevice(address: number, length: number, device: Device): void {
    const onRead = koffi.register((_: unknown, offset: number, bytes: number) => {
      try {
        return device.read(offset, bytes) >>> 0;
      } catch (error) {
        return this.fail(error);
      }
    }, OnRead);
    const onWrite = koffi.register((_: unknown, offset: number, bytes: number, value: number) => {
      try {
        device.write(offset, value, bytes);
      } catch (error) {
        this.fail(error);
      }
    }, OnWrite);
    this.callbacks.push(onRead, onWrite);
    check(unicorn.mapDevice(this.engine, address, length, onRead, null, onWrite, null));
  }

  readMemory(address: number, length: number): Uint8Array {
    const bytes = new Uint8Array(length);
    check(unicorn.read(this.engine, address, bytes, length));
    return bytes;
  }

  reset(stackTop: number, entry: number): void {
    if ((entry & THUMB_BIT) === 0) throw new Error('The reset vector is not a Thumb address.');
    check(unicorn.setRegister(this.engine, REGISTER_SP, Uint32Array.of(stackTop)));
    check(unicorn.setRegister(this.engine, REGISTER_PC, Uint32Array.of(entry)));
  }

  /** Runs until `stop` is called, or for that many instructions. */
  run(instructions: number): void {
    const counter = new Uint32Array(1);
    check(unicorn.getRegister(this.engine, REGISTER_PC, counter));
    const result = unicorn.start(this.engine, counter[0] | THUMB_BIT, NEVER_REACHED, 0, instructions);
    if (this.failure) throw this.failure;
    check(result);
  }

  /** The access during which this is called may be repeated by the next run, so that must do no harm. */
  stop(): void {
    unicorn.stop(this.engine);
  }

  close(): void {
    unicorn.close(this.engine);
    for (const callback of this.callbacks) koffi.unregister(callback);
  }

  private fail(error: unknown): number {
    this.failure ??= error;
    this.stop();
    return 0;
  }
}

function check(result: number): void {
  if (result !== 0) throw new Error(unicorn.describe(result));
}
