// The two accelerometers. Each gives readings only once it is awake, at the scale of the range it was set to.
import type { I2cDevice } from './i2c-bus.ts';

export const SENSOR_CHIPS = ['bmx055', 'mpu6050'] as const;
export type SensorChip = (typeof SENSOR_CHIPS)[number];

export interface SensorSettings {
  readonly address?: number;
  /** For a clone that reports another one. */
  readonly identity?: number;
  /** How the chip is fixed to the rig, in the terms of the firmware's settings that undo it. */
  readonly mounting?: { readonly swapAxes?: boolean; readonly invertX?: boolean; readonly invertY?: boolean };
}

const HUNDREDTHS_PER_G = 981;
const COUNTS_PER_G = 1024;
/** Where twelve bits at a range of 2 g run out. */
const STEEPEST = 1961;

/** The nearest tilt, in hundredths of m/s², that a sensor can report in any mounting. */
export function snapTilt(tilt: number): number {
  return Math.max(-STEEPEST, Math.min(Math.round(tilt), STEEPEST)) | 0;
}

function toCounts(tilt: number): number {
  return Math.round((tilt * COUNTS_PER_G) / HUNDREDTHS_PER_G);
}

export abstract class Sensor implements I2cDevice {
  /** How many times the X axis has been read. */
  samples = 0;
  protected readonly registers = new Uint8Array(256);
  private counts = [0, 0, COUNTS_PER_G];
  private pointer = 0;
  private expectsPointer = false;

  constructor(
    readonly address: number,
    private readonly dataRegister: number,
    protected readonly settings: SensorSettings,
  ) {
    this.powerOn();
  }

  /** Towards the right and the bottom. Firmware that was levelled at 0, 0 reads exactly `snapTilt` of each. */
  setTilt(tiltX: number, tiltY: number): void {
    const { swapAxes, invertX, invertY } = this.settings.mounting ?? {};
    const right = toCounts(snapTilt(invertX ? -tiltX : tiltX));
    const up = toCounts(snapTilt(invertY ? tiltY : -tiltY));
    this.counts = swapAxes ? [up, right, COUNTS_PER_G] : [right, up, COUNTS_PER_G];
  }

  powerOn(): void {
    this.registers.fill(0);
    this.pointer = 0;
    this.loadDefaults();
  }

  begin(isRead: boolean): void {
    this.expectsPointer = !isRead;
    // Both chips hold a sample still while it is being read.
    if (isRead && this.isAwake()) this.latch(new DataView(this.registers.buffer, this.dataRegister), this.counts);
  }

  write(value: number): boolean {
    if (this.expectsPointer) this.pointer = value;
    else if (this.isReset(this.pointer, value)) this.powerOn();
    else this.registers[this.nextRegister()] = value;
    this.expectsPointer = false;
    return true;
  }

  read(): number {
    if (this.pointer === this.dataRegister) this.samples++;
    return this.registers[this.nextRegister()];
  }

  private nextRegister(): number {
    const register = this.pointer;
    this.pointer = (register + 1) & 0xff;
    return register;
  }

  /** The nominal corner of the accelerometer's low-pass filter. The readings themselves have no noise and no delay. */
  abstract get filterHertz(): number;
  protected abstract loadDefaults(): void;
  protected abstract isAwake(): boolean;
  protected abstract isReset(register: number, value: number): boolean;
  protected abstract latch(data: DataView, counts: readonly number[]): void;
}

const BMX055_RANGES = [0x03, 0x05, 0x08, 0x0c];
const BMX055_NEW_DATA = 1;

export class Bmx055 extends Sensor {
  constructor(settings: SensorSettings = {}) {
    super(settings.address ?? 0x19, 0x02, settings);
  }

  get filterHertz(): number {
    const setting = Math.max(0x08, Math.min(this.registers[0x10] & 0x1f, 0x0f)); // PMU_BW
    return 1000 / 2 ** (0x0f - setting);
  }

  protected loadDefaults(): void {
    this.registers[0x00] = this.settings.identity ?? 0xfa; // BGW_CHIPID
    this.registers[0x0f] = BMX055_RANGES[0]; // PMU_RANGE
    this.registers[0x10] = 0x0f; // PMU_BW
  }

  protected isAwake(): boolean {
    return (this.registers[0x11] & 0xa0) === 0; // PMU_LPW: neither kind of suspend
  }

  protected isReset(register: number, value: number): boolean {
    return register === 0x14 && value === 0xb6; // BGW_SOFTRESET
  }

  protected latch(data: DataView, counts: readonly number[]): void {
    const range = Math.max(BMX055_RANGES.indexOf(this.registers[0x0f]), 0);
    for (const [axis, count] of counts.entries())
      data.setInt16(axis * 2, ((count >> range) << 4) | BMX055_NEW_DATA, true);
  }
}

const MPU6050_IDENTITY = 0x68;
const MPU6050_SLEEP = 0x40;
const MPU6050_FILTERS = [256, 188, 98, 42, 20, 10, 5, 2100];

export class Mpu6050 extends Sensor {
  constructor(settings: SensorSettings = {}) {
    super(settings.address ?? 0x68, 0x3b, settings);
  }

  /** In the later chips, which have other identities, CONFIG filters only the gyroscope. */
  get filterHertz(): number {
    const register = this.registers[0x75] === MPU6050_IDENTITY ? 0x1a : 0x1d; // CONFIG, ACCEL_CONFIG_2
    return MPU6050_FILTERS[this.registers[register] & 7];
  }

  protected loadDefaults(): void {
    this.registers[0x75] = this.settings.identity ?? MPU6050_IDENTITY; // WHO_AM_I
    this.registers[0x6b] = MPU6050_SLEEP; // PWR_MGMT_1
  }

  protected isAwake(): boolean {
    return (this.registers[0x6b] & MPU6050_SLEEP) === 0;
  }

  protected isReset(register: number, value: number): boolean {
    return register === 0x6b && value >= 0x80;
  }

  protected latch(data: DataView, counts: readonly number[]): void {
    const range = (this.registers[0x1c] >> 3) & 3; // ACCEL_CONFIG
    for (const [axis, count] of counts.entries()) data.setInt16(axis * 2, (count << 4) >> range);
  }
}

export function createSensor(chip: SensorChip, settings: SensorSettings = {}): Sensor {
  return chip === 'bmx055' ? new Bmx055(settings) : new Mpu6050(settings);
}
