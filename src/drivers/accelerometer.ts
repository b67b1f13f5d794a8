// Tilt from a BMX055 or an MPU-6050 on I2C, whichever answers. The pose at power-on counts as level.
import type { Int, i16, Tilt, u8 } from '../kit/numbers.ts';
import type { Hardware } from './hardware.ts';

/** How the sensor is mounted. By default its +X rolls a ball to the right and its +Y rolls it up. */
export interface Mounting {
  /** Applied first: the chip's Y gives left and right, and its X up and down. */
  readonly swapAxes: boolean;
  readonly invertX: boolean;
  readonly invertY: boolean;
}

interface SensorChip {
  /** It may also be strapped to this address with the lowest bit switched. */
  readonly address: u8;
  readonly identityRegister: u8;
  /** 0 accepts any answer that a live chip would give, for a chip whose clones each have their own. */
  readonly identity: u8;
  /** Pairs of register and value: awake, 2 g, and a low-pass filter near 50 Hz. */
  readonly setUp: Uint8Array;
  readonly dataRegister: u8;
  readonly isHighByteFirst: boolean;
  /** Whether a dip in its power leaves it asleep, answering with zeros. */
  readonly startsAsleep: boolean;
}

const BMX055: SensorChip = {
  address: 0x19,
  identityRegister: 0x00, // BGW_CHIPID
  identity: 0xfa,
  setUp: Uint8Array.of(0x11, 0x00, 0x0f, 0x03, 0x10, 0x0b), // PMU_LPW, PMU_RANGE, PMU_BW
  dataRegister: 0x02, // ACCD_X_LSB
  isHighByteFirst: false,
  startsAsleep: false,
};

const MPU6050: SensorChip = {
  address: 0x68,
  identityRegister: 0x75, // WHO_AM_I
  identity: 0,
  // The MPU-6500 and 9250, which are sold as this chip, filter by the last. On this one it is the threshold of an unused alarm.
  setUp: Uint8Array.of(0x6b, 0x01, 0x1c, 0x00, 0x1a, 0x03, 0x1d, 0x03), // PWR_MGMT_1, ACCEL_CONFIG, CONFIG, ACCEL_CONFIG_2
  dataRegister: 0x3b, // ACCEL_XOUT_H
  isHighByteFirst: true,
  startsAsleep: true,
};

const CHIPS = [BMX055, MPU6050];

/** Both chips need up to 100 ms after power or waking. */
const TICKS_TO_SETTLE = 7;
const LEVEL_SAMPLES = 8;

/** 1,024 to a g. */
type Counts = Int<-2048, 2047>;
/** The first eight samples, added up. */
type LevelSum = Int<-16384, 16383>;

export class Accelerometer {
  tiltX: Tilt = 0;
  tiltY: Tilt = 0;
  /** Whether a sensor that was there at power-on has stopped answering. */
  isLost = false;
  private chip: SensorChip = BMX055;
  /** 0 while no sensor has been found. */
  private address: u8 = 0;
  private ticksToSettle: u8 = 0;
  private samplesToLevel: u8 = LEVEL_SAMPLES;
  private levelX: LevelSum = 0;
  private levelY: LevelSum = 0;

  constructor(
    private readonly hardware: Hardware,
    private readonly mounting: Mounting,
  ) {}

  /** Looks for a sensor and levels it, which takes about a third of a second. Finding none is no fault. */
  start(): void {
    this.readFor(TICKS_TO_SETTLE);
    // A sensor that has just been found is set up like one that has come back.
    this.isLost = this.probe();
    if (this.isLost) this.readFor(1 + TICKS_TO_SETTLE + LEVEL_SAMPLES);
  }

  /**
   * Call it once a tick. The tilt is 0 while the sensor is away, and it keeps its level when it comes back. It leaves the
   * bus naming the register for the next tick, so that other work can be done meanwhile. Then call `releaseBus`.
   */
  read(): void {
    this.tiltX = 0;
    this.tiltY = 0;
    if (this.address === 0) return;
    if (this.isLost) this.ticksToSettle = TICKS_TO_SETTLE + 1;
    if (this.ticksToSettle === 0) {
      this.sample();
      return;
    }
    this.ticksToSettle--;
    // Repeated, because a chip that has only just got power may acknowledge its settings and drop them.
    this.isLost = !this.configure();
    this.select(this.chip.dataRegister);
  }

  releaseBus(): void {
    if (this.address !== 0 && !this.hardware.i2cEnd()) this.isLost = true;
  }

  private readFor(ticks: u8): void {
    for (let tick: u8 = 0; tick < ticks; tick++) {
      this.hardware.awaitTicks();
      this.read();
      this.releaseBus();
    }
  }

  /** Each address is asked twice: after a reset in the middle of a byte, the first transfer only frees the bus. */
  private probe(): boolean {
    for (let attempt: u8 = 0; attempt < CHIPS.length * 4; attempt++) {
      const chip = CHIPS[attempt >> 2];
      this.chip = chip;
      this.address = chip.address ^ (attempt & 1);
      this.select(chip.identityRegister);
      this.hardware.i2cEnd();
      this.hardware.i2cRequest(this.address, 1);
      const identity = this.hardware.i2cRead();
      const isKnown = chip.identity === 0 ? identity !== 0 && identity !== 0xff : identity === chip.identity;
      if (this.hardware.i2cEnd() && isKnown) return true;
    }
    this.address = 0;
    return false;
  }

  private configure(): boolean {
    const hardware = this.hardware;
    const setUp = this.chip.setUp;
    for (let index: u8 = 0; index < setUp.length; index += 2) {
      this.select(setUp[index]);
      hardware.i2cWrite(setUp[index + 1]);
      if (!hardware.i2cEnd()) return false;
    }
    return true;
  }

  private sample(): void {
    this.hardware.i2cRequest(this.address, 4);
    const countsX = this.readAxis();
    const countsY = this.readAxis();
    this.isLost = !this.hardware.i2cEnd();
    if (this.chip.startsAsleep && countsX === 0 && countsY === 0) this.configure();
    this.select(this.chip.dataRegister);
    if (this.isLost) return;
    if (this.samplesToLevel > 0) {
      this.samplesToLevel--;
      this.levelX += countsX;
      this.levelY += countsY;
      return;
    }
    const x = toTilt(countsX, this.levelX);
    const y = toTilt(countsY, this.levelY);
    const right = this.mounting.swapAxes ? y : x;
    const up = this.mounting.swapAxes ? x : y;
    this.tiltX = this.mounting.invertX ? -right : right;
    this.tiltY = this.mounting.invertY ? up : -up;
  }

  /** Begins a transfer. A chip's next read starts at the register that it was last given. */
  private select(register: u8): void {
    this.hardware.i2cBegin(this.address);
    this.hardware.i2cWrite(register);
  }

  /** Both chips give 16 signed bits for ±2 g, of which the top 12 are worth having. */
  private readAxis(): Counts {
    const first = this.hardware.i2cRead();
    const second = this.hardware.i2cRead();
    const high = this.chip.isHighByteFirst ? first : second;
    const low = this.chip.isHighByteFirst ? second : first;
    return ((high ^ 0x80) << 4) + (low >> 4) - 2048;
  }
}

function toTilt(counts: Counts, level: LevelSum): Tilt {
  // Times 981 / 1,024, rounded. A shift by two whole bytes costs an AVR nothing.
  const hundredths: i16 = ((counts - (level >> 3)) * (981 * 64) + 0x8000) >> 16;
  return Math.max(-2047, Math.min(hundredths, 2047));
}
