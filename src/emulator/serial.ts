import { AVRUSART, type CPU, usart0Config } from 'avr8js';

const RECEIVE_COMPLETE = 0x80;
/** A little less than a character takes at 115,200 baud. */
const POLL_CYCLES = 1000;

/** The far end of the UART, as through the Uno's USB bridge. Bytes for the chip wait until it has read the one before. */
export class Serial {
  onByte: ((value: number) => void) | undefined;
  private waiting: number[] = [];
  private cpu!: CPU;
  private usart!: AVRUSART;

  /** What the program has set the UART to. */
  get baudRate(): number {
    return this.usart.baudRate;
  }

  /** The bytes that have been sent to the chip, and that its program has yet to read. */
  get unread(): number {
    return this.waiting.length + Number(this.usart.rxBusy || this.isByteWaiting);
  }

  private get isByteWaiting(): boolean {
    return (this.cpu.data[usart0Config.UCSRA] & RECEIVE_COMPLETE) !== 0;
  }

  send(bytes: Iterable<number>): void {
    for (const byte of bytes) this.waiting.push(byte);
    this.cpu.clearClockEvent(this.deliver);
    this.deliver();
  }

  attach(cpu: CPU, hertz: number): void {
    this.cpu = cpu;
    this.waiting = [];
    this.usart = new AVRUSART(cpu, usart0Config, hertz);
    this.usart.onByteTransmit = (value) => this.onByte?.(value);
  }

  private readonly deliver = (): void => {
    if (this.waiting.length === 0) return;
    if (this.usart.rxEnable && !this.usart.rxBusy && !this.isByteWaiting)
      this.usart.writeByte(this.waiting.shift() as number);
    this.cpu.addClockEvent(this.deliver, POLL_CYCLES);
  };
}
