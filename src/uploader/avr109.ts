// AVR109, as far as Caterina and its descendants on the Arduboy speak it. Each command is a letter. Caterina drops what
// follows a command in the same USB packet, so each one waits for its reply.
import { A_PAGE_OF_FLASH, ATMEL, type Bootloader, ERASED, formatSignature, PAGE_BYTES } from './bootloader.ts';
import type { Line } from './line.ts';

const READ_SIGNATURE = 's';
const CHECK_BLOCK_SUPPORT = 'b';
const ENTER_PROGRAMMING = 'P';
const SET_ADDRESS = 'A';
const WRITE_BLOCK = 'B';
const READ_BLOCK = 'g';
const LEAVE_PROGRAMMING = 'L';
const EXIT_BOOTLOADER = 'E';
const YES = 0x59;
const DONE = 0x0d;

const ANSWER_MILLISECONDS = 1000;

/** Returns the bootloader if it is one that is running, and not a sketch. Silence is a `LineError`. */
export async function connectAvr109(line: Line): Promise<Bootloader | undefined> {
  await line.setSignals(true);
  line.discardUnread();
  send(line, READ_SIGNATURE);
  const signature = (await line.read(3, ANSWER_MILLISECONDS)).reverse();
  if (signature[0] !== ATMEL) return undefined;
  send(line, CHECK_BLOCK_SUPPORT);
  const [hasBlocks] = await line.read(3, ANSWER_MILLISECONDS);
  return hasBlocks === YES ? bootloaderOn(line, formatSignature(signature)) : undefined;
}

function send(line: Line, command: string, bytes: readonly number[] = []): void {
  line.send([command.charCodeAt(0), ...bytes]);
}

function bootloaderOn(line: Line, signature: string): Bootloader {
  function request(command: string, bytes: readonly number[] = []): Promise<void> {
    send(line, command, bytes);
    return line.expect(DONE);
  }
  // In words, high byte first.
  const goTo = (address: number) => request(SET_ADDRESS, [address >> 9, (address >> 1) & 0xff]);
  return {
    signature,
    // Caterina takes this for an empty chip and waits for ever, so the next try needs no reset.
    harmlessStart: [ERASED, ERASED],
    begin: () => request(ENTER_PROGRAMMING),
    async writePage(address, bytes) {
      await goTo(address);
      await request(WRITE_BLOCK, [...A_PAGE_OF_FLASH, ...bytes]);
    },
    async readPage(address) {
      await goTo(address);
      send(line, READ_BLOCK, A_PAGE_OF_FLASH);
      return line.read(PAGE_BYTES);
    },
    async leave() {
      await request(LEAVE_PROGRAMMING);
      await request(EXIT_BOOTLOADER);
    },
  };
}
