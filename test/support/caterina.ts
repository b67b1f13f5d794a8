// A model of Caterina, the Arduboy's bootloader, and of the USB ports that the board brings and takes away. The real one
// cannot run here, since the emulator has no USB. A test holds the model to the real avrdude.
import { PortError } from '../../src/uploader/line.ts';

const PAGE_BYTES = 128;
const BOOT_START = 0x7000;
const DONE = 0x0d;
const text = (letters) => [...Buffer.from(letters)];

/** The commands that take no argument and change nothing. */
const REPLIES = {
  '\x1b': [],
  P: [DONE],
  L: [DONE],
  S: text('CATERIN'),
  V: text('10'),
  p: text('S'),
  a: text('Y'),
  t: [0x44, 0],
  b: [...text('Y'), 0, PAGE_BYTES],
};

export class Caterina {
  /** Nothing guards the bootloader's own bytes, as on a board whose lock bits are not set. */
  readonly flash = new Uint8Array(0x8000).fill(0xff).fill(0xb0, BOOT_START);
  readonly eeprom = new Uint8Array(1024).fill(0x5a);
  signature = [0x1e, 0x95, 0x87];
  onExit = () => {};
  onPageWritten = () => {};
  private address = 0;
  private command;

  get isEmpty() {
    return this.flash[0] === 0xff && this.flash[1] === 0xff;
  }

  restart() {
    this.command = undefined;
  }

  /** What follows a whole command in the packet is dropped. */
  receivePacket(bytes) {
    for (const byte of bytes) {
      const step = this.command ? this.command.next(byte) : this.begin(String.fromCharCode(byte));
      if (!step.done) continue;
      this.command = undefined;
      return step.value;
    }
    return [];
  }

  /** For a stream, which has no packets. */
  receiveStream(bytes) {
    return [...bytes].flatMap((byte) => this.receivePacket([byte]));
  }

  private begin(letter) {
    this.command = this.run(letter);
    return this.command.next();
  }

  /** Each `yield` takes a byte from the host. It returns the reply. */
  private *run(letter) {
    if (letter === 's') return this.signature.toReversed();
    if (letter === 'B' || letter === 'g') return yield* this.block(letter === 'B');
    if (letter === 'A') this.address = ((yield) << 9) | ((yield) << 1);
    else if (letter === 'T') yield;
    else if (letter === 'e') this.flash.fill(0xff, 0, BOOT_START);
    else if (letter === 'E') this.onExit();
    else return REPLIES[letter] ?? text('?');
    return [DONE];
  }

  private *block(isWrite) {
    const count = ((yield) << 8) | (yield);
    const kind = String.fromCharCode(yield);
    if (kind !== 'F' && kind !== 'E') return text('?');
    const [memory, start] = kind === 'F' ? [this.flash, this.address] : [this.eeprom, this.address >> 1];
    this.address += kind === 'F' ? count : count * 2;
    if (!isWrite) return [...memory.subarray(start, start + count)];
    // A block erases and writes one page, and wraps round in it.
    const page = start & -PAGE_BYTES;
    if (kind === 'F') memory.fill(0xff, page, page + PAGE_BYTES);
    for (let at = start; at < start + count; at++) memory[kind === 'F' ? page + (at % PAGE_BYTES) : at] = yield;
    this.onPageWritten();
    return [DONE];
  }
}

const WATCHDOG_MILLISECONDS = 120;
const ENUMERATION_MILLISECONDS = 700;
/** Until the system's rules have given the new port its group. */
const FORBIDDEN_MILLISECONDS = 500;
const PATIENCE_MILLISECONDS = 8000;

/** For a fake clock. Each of the two programs has a port of the given name while it runs; a game may have none. */
export class UsbArduboy {
  readonly caterina = new Caterina();
  running = 'game';
  /** What the game prints when it is sent something. */
  chatter = [];
  openPorts = 0;
  private listedAt = Number.NEGATIVE_INFINITY;
  private listener;
  private timer;

  constructor(private readonly names) {
    this.caterina.flash.fill(0x11, 0, BOOT_START);
    this.caterina.onExit = () => this.after(500, () => this.start('game'));
  }

  readonly listPorts = async () => (this.portName === undefined ? [] : [this.port(this.portName)]);

  pressReset() {
    this.start('bootloader');
  }

  /** The power goes too. */
  replug() {
    this.start(this.caterina.isEmpty ? 'bootloader' : 'game');
  }

  port(name) {
    return { name, id: name, open: async (baud, listener) => this.open(name, baud, listener) };
  }

  private get portName() {
    return performance.now() < this.listedAt ? undefined : this.names[this.running];
  }

  private after(milliseconds, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }

  private start(program) {
    this.listener?.onLost();
    this.listener = undefined;
    this.running = program;
    this.listedAt = performance.now() + ENUMERATION_MILLISECONDS;
    this.caterina.restart();
    clearTimeout(this.timer);
    if (program === 'game') return;
    this.after(PATIENCE_MILLISECONDS, () => this.caterina.isEmpty || this.start('game'));
  }

  private open(name, baud, listener) {
    if (name !== this.portName) throw new PortError(`There is no board at ${name}.`);
    if (performance.now() < this.listedAt + FORBIDDEN_MILLISECONDS) throw new PortError('You have no permission.');
    // Any other setting calls off a reset that is under way.
    if (this.running === 'game') clearTimeout(this.timer);
    this.listener = listener;
    this.openPorts++;
    return {
      write: async (bytes) => {
        if (this.listener !== listener) throw new Error('The device has been lost.');
        const reply = this.running === 'game' ? this.chatter : this.caterina.receivePacket(bytes);
        this.listener?.onBytes(Uint8Array.from(reply));
      },
      setSignals: async (areOn) => {
        if (this.running === 'game' && baud === 1200 && !areOn)
          this.after(WATCHDOG_MILLISECONDS, () => this.pressReset());
      },
      close: async () => {
        this.openPorts--;
      },
    };
  }
}
