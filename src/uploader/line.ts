// The byte stream that the protocols talk over, and the little that a platform must supply for it.
import { UserError } from '../runtime/errors.ts';

/** A serial port that is not open yet. */
export interface Port {
  /** For messages, with nothing in it that a terminal would obey. */
  readonly name: string;
  /** Equal for the same port in two listings. */
  readonly id: unknown;
  /** Opens it with 8 data bits, no parity and one stop bit, or throws a `PortError`. */
  open(baud: number, listener: PortListener): Promise<OpenPort>;
}

export interface PortListener {
  onBytes(bytes: Uint8Array): void;
  /** The port has gone, as when its cable is pulled. */
  onLost(): void;
}

export interface OpenPort {
  write(bytes: Uint8Array): Promise<void>;
  /** Sets DTR and RTS together. Boards are wired to one or the other. */
  setSignals(areOn: boolean): Promise<void>;
  close(): Promise<void>;
}

/** A port cannot be opened. The message says why, and what to do. */
export class PortError extends UserError {}

/** The port was lost, or the board's reply was late or wrong. */
export class LineError extends Error {}

const REPLY_MILLISECONDS = 5000;
/** Far more than any reply. A running sketch may print without end. */
const MAX_UNREAD_BYTES = 4096;

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Opens the port for as long as `use` takes. */
export async function withLine<Result>(
  port: Port,
  baud: number,
  use: (line: Line) => Promise<Result>,
): Promise<Result> {
  const inbox = new Inbox();
  const opened = await port.open(baud, inbox);
  try {
    return await use(new Line(opened, inbox));
  } finally {
    // A port that has gone cannot be closed, and need not be.
    await opened.close().catch(() => {});
  }
}

export class Line {
  constructor(
    private readonly port: OpenPort,
    private readonly inbox: Inbox,
  ) {}

  /** It does not wait, since a stalled port would hold it for ever. The wait for the reply has a limit. */
  send(bytes: readonly number[]): void {
    this.port.write(Uint8Array.from(bytes)).catch(() => this.inbox.onLost());
  }

  /** Some ports have no such wires, and work all the same when the board is reset by hand. */
  async setSignals(areOn: boolean): Promise<void> {
    await this.port.setSignals(areOn).catch(() => {});
  }

  discardUnread(): void {
    this.inbox.bytes = [];
  }

  async read(count: number, milliseconds = REPLY_MILLISECONDS): Promise<number[]> {
    if (!(await this.inbox.until(() => this.inbox.bytes.length >= count, milliseconds))) throw new LineError();
    return this.inbox.bytes.splice(0, count);
  }

  async expect(byte: number): Promise<void> {
    if ((await this.read(1))[0] !== byte) throw new LineError();
  }

  /** Reads up to and including two bytes in a row, and returns whether they came in time. */
  async skipPast(first: number, second: number, milliseconds = REPLY_MILLISECONDS): Promise<boolean> {
    const find = () =>
      this.inbox.bytes.findIndex((byte, index, bytes) => byte === first && bytes[index + 1] === second);
    if (!(await this.inbox.until(() => find() >= 0, milliseconds))) return false;
    this.inbox.bytes.splice(0, find() + 2);
    return true;
  }
}

class Inbox implements PortListener {
  bytes: number[] = [];
  private isLost = false;
  private onChange: (() => void) | undefined;

  onBytes(bytes: Uint8Array): void {
    this.bytes = [...this.bytes, ...bytes].slice(-MAX_UNREAD_BYTES);
    this.onChange?.();
  }

  onLost(): void {
    this.isLost = true;
    this.onChange?.();
  }

  /** Returns whether the condition came to hold in time. */
  async until(holds: () => boolean, milliseconds: number): Promise<boolean> {
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.onChange = () => {
        if (!holds() && !this.isLost) return;
        clearTimeout(timer);
        resolve();
      };
      this.onChange();
    });
    this.onChange = undefined;
    if (holds()) return true;
    if (this.isLost) throw new LineError();
    return false;
  }
}
