// A virtual Uno with one of the Arduino core's real bootloaders, and two ways to talk to it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ERASED, UNO_FLASH_BYTES } from '../../src/emulator/intel-hex.ts';
import { Panel } from '../../src/emulator/panel.ts';
import { VirtualUno } from '../../src/emulator/uno.ts';
import { runFor } from '../../src/emulator/virtual-board.ts';

const FOLDER = '/usr/share/arduino/hardware/arduino/avr/bootloaders';

export const BOOTLOADERS = {
  // Debian's build is 532 bytes, and so runs off the end of flash from its own address. Its jumps are all relative, so it
  // goes unchanged into the 1 KB boot section.
  optiboot: { file: 'optiboot/optiboot_atmega328.hex', linkedAt: 0x7e00, resetAddress: 0x7c00 },
  oldNano: { file: 'atmega/ATmegaBOOT_168_atmega328.hex', linkedAt: 0x7800, resetAddress: 0x7800 },
};

/** Optiboot blinks for this long before it listens. */
const BLINK_MILLISECONDS = 400;
const LONGEST_ANSWER_MILLISECONDS = 50;
/** The receiver's buffer and its shift register. */
const HELD_BYTES = 3;
/** What a byte at the wrong baud rate comes out as. */
const NOISE = 0xe0;

function flashWith({ file, linkedAt, resetAddress }) {
  const flash = new Uint8Array(UNO_FLASH_BYTES).fill(ERASED);
  const records = [...readFileSync(join(FOLDER, file), 'utf8').matchAll(/^:\w\w(\w{4})00(\w+)\w\w/gm)];
  // Last to first, so that the code wins over the version number that Debian's build lays across it.
  for (const [, address, payload] of records.reverse()) {
    flash.set(Buffer.from(payload, 'hex'), Number.parseInt(address, 16) - linkedAt + resetAddress);
  }
  return flash;
}

export function unoWith(bootloader, storage = undefined) {
  return new VirtualUno(flashWith(BOOTLOADERS[bootloader]), { panel: new Panel(), storage }, BOOTLOADERS[bootloader]);
}

/**
 * For a real clock. It resets the board, and returns a function from a request to its answer. The board's time runs only
 * in that, so a slow test machine cannot outlast the bootloader's patience.
 */
export function answering(board) {
  board.pressReset();
  runFor(board, BLINK_MILLISECONDS);
  return (request) => {
    const answer = [];
    board.serial.onByte = (byte) => answer.push(byte);
    board.serial.send(request);
    for (let waited = 0, before = 0; waited < LONGEST_ANSWER_MILLISECONDS; waited++, before = answer.length) {
      runFor(board, 1);
      if (before > 0 && answer.length === before) break;
    }
    return answer;
  };
}

/** For a fake clock, with which the board keeps time: a USB bridge with its baud rate, its reset wire and a cable. */
export class UnoCable {
  readonly name = 'the port';
  readonly id = this;
  /** May change each byte from the board, or pull the cable. */
  tamper = (byte) => byte;
  private listener;

  constructor(readonly board) {}

  get isOpen() {
    return this.listener !== undefined;
  }

  pull() {
    this.listener?.onLost();
    this.board.serial.onByte = undefined;
  }

  async open(baud, listener) {
    const { board } = this;
    const garble = (byte) => (Math.abs(board.serial.baudRate / baud - 1) < 0.04 ? byte : NOISE);
    const clock = setInterval(() => runFor(board, 1), 1);
    let areOn = true;
    this.listener = listener;
    board.serial.onByte = (byte) => {
      const passed = this.tamper(garble(byte));
      if (board.serial.onByte) listener.onBytes(Uint8Array.of(passed));
    };
    return {
      write: async (bytes) => {
        const { unread } = board.serial;
        board.serial.send(bytes.map(garble).subarray(0, unread > 0 ? Math.max(HELD_BYTES - unread, 0) : undefined));
      },
      setSignals: async (toOn) => {
        if (toOn && !areOn) board.pressReset();
        areOn = toOn;
      },
      close: async () => {
        clearInterval(clock);
        this.listener = board.serial.onByte = undefined;
      },
    };
  }
}
