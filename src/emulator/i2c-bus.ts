/** A target on the bus, seen a byte at a time. */
export interface I2cDevice {
  /** 7 bits. */
  readonly address: number;
  /** A second address at which it answers. */
  readonly otherAddress?: number;
  /** Returns to the state after power-on. */
  powerOn(): void;
  /** The device has been addressed after a START. */
  begin(isRead: boolean, address: number): void;
  /** Returns whether it acknowledges the byte. */
  write(value: number): boolean;
  read(): number;
}

/** What the pull-ups give when nobody drives the data line. */
const IDLE_BYTE = 0xff;

/** An I2C bus without time. A board's model decodes its controller or its pins into these calls. */
export class I2cBus {
  /** Every byte that has crossed the wire, addresses included. */
  bytes = 0;
  /** Called before each byte, so that a fault can strike at an exact place. */
  onByte: (() => void) | undefined;
  /** The addresses that have been called in vain. */
  readonly unanswered = new Set<number>();
  private readonly devices = new Set<I2cDevice>();
  private selected: I2cDevice | undefined;
  private isReading = false;

  constructor(devices: readonly I2cDevice[] = []) {
    for (const device of devices) this.plug(device);
  }

  /** A device takes its power from the same plug, so it starts afresh. */
  plug(device: I2cDevice): void {
    if (this.devices.has(device)) return;
    device.powerOn();
    this.devices.add(device);
  }

  unplug(device: I2cDevice): void {
    if (this.devices.delete(device)) device.powerOn();
    if (this.selected === device) this.selected = undefined;
  }

  /** A START or repeated START and then the address byte. Returns whether a device acknowledged. */
  start(address: number, isRead: boolean): boolean {
    this.countByte();
    this.selected = [...this.devices].find((device) => device.address === address || device.otherAddress === address);
    this.isReading = isRead;
    this.selected?.begin(isRead, address);
    if (!this.selected) this.unanswered.add(address);
    return this.selected !== undefined;
  }

  /** Returns whether the byte was acknowledged. */
  write(value: number): boolean {
    this.countByte();
    return !this.isReading && (this.selected?.write(value) ?? false);
  }

  read(): number {
    this.countByte();
    return this.isReading ? (this.selected?.read() ?? IDLE_BYTE) : IDLE_BYTE;
  }

  stop(): void {
    this.selected = undefined;
  }

  private countByte(): void {
    this.onByte?.();
    this.bytes++;
  }
}
