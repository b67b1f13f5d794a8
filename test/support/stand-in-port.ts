// Web Serial's SerialPort over one of the uploader's own ports. It refers to nothing outside itself, so a page can have it too.

/** Keeps to the standard's rules on locks and errors. */
export class StandInPort {
  writable = null;
  private device;
  private stream = null;
  private controller;
  private isLost = false;

  constructor(private readonly port) {}

  get isOpen() {
    return this.device !== undefined;
  }

  get readable() {
    if (!this.isOpen || this.isLost) return null;
    this.stream ??= new ReadableStream({
      start: (controller) => {
        this.controller = controller;
      },
      cancel: () => this.endStream(),
    });
    return this.stream;
  }

  async open({ baudRate }) {
    if (this.isOpen) throw new DOMException('The port is already open.', 'InvalidStateError');
    this.isLost = false;
    this.device = await this.port.open(baudRate, {
      onBytes: (bytes) => this.controller?.enqueue(bytes),
      onLost: () => {
        this.isLost = true;
        this.endStream('NetworkError');
      },
    });
    this.writable = new WritableStream({ write: (bytes) => this.device.write(bytes) });
  }

  async setSignals({ dataTerminalReady }) {
    await this.device.setSignals(dataTerminalReady);
  }

  async close() {
    if (this.stream?.locked || this.writable.locked) throw new TypeError('Cannot cancel a locked stream');
    await this.device.close();
    this.device = undefined;
  }

  endStream(errorName = undefined) {
    if (errorName) this.controller?.error(new DOMException('', errorName));
    this.stream = this.controller = null;
  }
}
