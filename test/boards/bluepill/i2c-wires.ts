// Turns the levels on SDA and SCL into calls on a bus of devices, and holds the master to fast mode's timing.
import type { I2cBus } from '../../../src/emulator/i2c-bus.ts';
import { demand } from './rules.ts';

/** The least that the I2C specification allows at 400 kHz, in nanoseconds. */
const LEAST = { low: 1300, high: 600, period: 2500, dataSetUp: 100, startOrStop: 600, busFree: 1300 };
/** From the SSD1306's data sheet. */
const LEAST_DATA_HOLD = 300;
const ACKNOWLEDGE_BIT = 8;

export class I2cWires {
  /** The shortest clock period so far, in nanoseconds. */
  shortestPeriod = Number.POSITIVE_INFINITY;
  /** They are on the modules, so without any the lines read low. */
  hasPullUps = true;
  /** A device that was cut off in mid-byte holds SDA low for this many more clocks. */
  stuckClocks = 0;
  private masterSda = true;
  private masterScl = true;
  private deviceSda = true;
  private phase: 'idle' | 'address' | 'write' | 'read' | 'refused' = 'idle';
  private bit = 0;
  private byte = 0;
  private roseAt = Number.NEGATIVE_INFINITY;
  private fellAt = Number.NEGATIVE_INFINITY;
  private dataChangedAt = Number.NEGATIVE_INFINITY;
  private startedAt = Number.NEGATIVE_INFINITY;
  private stoppedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly bus: I2cBus) {}

  get sda(): boolean {
    return this.hasPullUps && this.masterSda && this.deviceSda && this.stuckClocks === 0;
  }

  get scl(): boolean {
    return this.hasPullUps && this.masterScl;
  }

  /** True lets a line go. Returns whether that changed anything. */
  drive(sda: boolean, scl: boolean, now: number): boolean {
    const [sdaChanges, sclChanges] = [sda !== this.masterSda, scl !== this.masterScl];
    demand(!(sdaChanges && sclChanges), 'SDA and SCL never change together');
    const wasHigh = this.sda;
    this.masterSda = sda;
    this.masterScl = scl;
    if (sdaChanges) demandTime(now - this.fellAt, LEAST_DATA_HOLD, 'SDA is held for 300 ns after SCL falls');
    if (sdaChanges) this.dataChangedAt = now;
    if (this.hasPullUps && sclChanges) this[scl ? 'rise' : 'fall'](now);
    else if (this.scl && this.sda !== wasHigh) this[this.sda ? 'stop' : 'start'](now);
    return sdaChanges || sclChanges;
  }

  private start(now: number): void {
    demandTime(now - this.stoppedAt, LEAST.busFree, 'the bus is free for 1.3 µs before a START');
    demandTime(now - this.roseAt, LEAST.startOrStop, 'SCL is high for 0.6 µs before a START');
    demand(this.phase === 'idle' || this.bit === 1, 'a START comes only between bytes');
    this.startedAt = now;
    this.phase = 'address';
    this.bit = 0;
  }

  private stop(now: number): void {
    demandTime(now - this.roseAt, LEAST.startOrStop, 'SCL is high for 0.6 µs before a STOP');
    demand(this.phase === 'idle' || this.bit === 1, 'a STOP comes only between bytes');
    demand(this.phase !== 'read', 'the last byte of a read gets no acknowledge');
    this.stoppedAt = now;
    this.phase = 'idle';
    this.bus.stop();
  }

  private rise(now: number): void {
    demandTime(now - this.fellAt, LEAST.low, 'SCL is low for 1.3 µs');
    demandTime(now - this.roseAt, LEAST.period, 'the clock runs at 400 kHz at most');
    demandTime(now - this.dataChangedAt, LEAST.dataSetUp, 'SDA settles 100 ns before SCL rises');
    this.shortestPeriod = Math.min(this.shortestPeriod, now - this.roseAt);
    this.roseAt = now;
    if (this.phase === 'idle') return;
    if (this.bit < ACKNOWLEDGE_BIT && this.phase !== 'read') this.byte = ((this.byte << 1) | Number(this.sda)) & 0xff;
    if (this.bit === ACKNOWLEDGE_BIT && this.sda) this.phase = 'refused';
    this.bit++;
  }

  private fall(now: number): void {
    demandTime(now - this.roseAt, LEAST.high, 'SCL is high for 0.6 µs');
    demandTime(now - this.startedAt, LEAST.startOrStop, 'a START is held for 0.6 µs');
    this.fellAt = now;
    this.stuckClocks = Math.max(this.stuckClocks - 1, 0);
    if (this.phase === 'idle') return;
    if (this.bit > ACKNOWLEDGE_BIT) this.beginByte();
    if (this.bit === ACKNOWLEDGE_BIT) this.deviceSda = !this.deliverByte();
    else this.deviceSda = this.phase !== 'read' || ((this.byte << this.bit) & 0x80) !== 0;
  }

  private beginByte(): void {
    this.bit = 0;
    if (this.phase === 'address') this.phase = this.byte & 1 ? 'read' : 'write';
    if (this.phase === 'read') this.byte = this.bus.read();
  }

  /** Returns whether a device acknowledges. */
  private deliverByte(): boolean {
    demand(this.phase !== 'refused', 'nothing more is sent after a missing acknowledge');
    if (this.phase === 'address') return this.bus.start(this.byte >> 1, (this.byte & 1) === 1);
    return this.phase === 'write' && this.bus.write(this.byte);
  }
}

function demandTime(nanoseconds: number, least: number, rule: string): void {
  // Times are sums of fractions, so one that is exactly at the limit may be a hair below it.
  demand(nanoseconds + 0.01 >= least, rule);
}
