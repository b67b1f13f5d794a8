// Compiled firmware on the simulator, with the emulator's panel and sensor for a rig. It has no time but ticks.
import type { LowProgram } from '../../compiler/low/ir.ts';
import { type Native, Simulator, type SimulatorOptions } from '../../compiler/simulator/index.ts';
import { type Hardware, MARK_SHOWN } from '../../drivers/hardware.ts';
import { I2cBus } from '../../emulator/i2c-bus.ts';
import type { Rig } from '../../emulator/virtual-board.ts';
import type { PixelFrame } from '../../runtime/frame.ts';
import type { InputFrame } from '../../runtime/input-frame.ts';
import type { FirmwarePlan } from '../plan.ts';
import { rigFor } from '../verify.ts';

const BANK_BYTES = 512;

export class SimulatedBoard {
  readonly simulator: Simulator;
  /** What the firmware passed to `mark` in the latest tick. */
  readonly marks = new Set<number>();
  private readonly rig: Rig;
  private buttons = 0;

  /** The plan must have the I2C display. */
  constructor(program: LowProgram, plan: FirmwarePlan, options: Omit<SimulatorOptions, 'natives'>) {
    this.rig = rigFor(plan, 2 * BANK_BYTES, 'bmx055');
    const natives = Object.entries(this.hardware()).map(([name, native]) => [`hardware_${name}`, native as Native]);
    this.simulator = new Simulator(program, { ...options, natives: Object.fromEntries(natives) });
  }

  boot(): void {
    this.simulator.call('boot');
  }

  tick({ buttons, tiltX, tiltY }: InputFrame): void {
    this.buttons = buttons;
    this.rig.sensor?.setTilt(tiltX, tiltY);
    this.marks.clear();
    this.simulator.call('step');
  }

  /** The latest tick's frame. There is none while the panel starts up. */
  frame(): PixelFrame | undefined {
    return this.marks.has(MARK_SHOWN) ? this.rig.panel.frame() : undefined;
  }

  private hardware(): Hardware {
    const { panel, sensor, storage = new Uint8Array(0) } = this.rig;
    const bus = new I2cBus(sensor ? [panel, sensor] : [panel]);
    const ignore = (): void => {};
    let isAnswered = false;
    return {
      awaitTicks: () => 1,
      buttons: () => this.buttons,
      tone: ignore,
      led: ignore,
      mark: (event) => this.marks.add(event),
      i2cBegin(address) {
        isAnswered = bus.start(address, false);
      },
      i2cWrite: (value) => bus.write(value),
      i2cRequest(address) {
        isAnswered = bus.start(address, true);
      },
      i2cRead: () => bus.read(),
      i2cEnd() {
        bus.stop();
        return isAnswered;
      },
      storageRead: (bank, offset) => storage[bank * BANK_BYTES + offset],
      storageReady: () => true,
      storageIsFlash: () => false,
      storageErase: ignore,
      storageWrite: (bank, offset, value) => storage.set([value], bank * BANK_BYTES + offset),
    };
  }
}
