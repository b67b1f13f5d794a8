// STK500 version 1, as far as Optiboot and the old Nano's bootloader speak it. The names are those of Optiboot's stk500.h.
import { A_PAGE_OF_FLASH, ATMEL, type Bootloader, formatSignature, PAGE_BYTES } from './bootloader.ts';
import { type Line, pause } from './line.ts';

const GET_SYNC = 0x30;
const ENTER_PROGMODE = 0x50;
const LEAVE_PROGMODE = 0x51;
const LOAD_ADDRESS = 0x55;
const PROG_PAGE = 0x64;
const READ_PAGE = 0x74;
const READ_SIGN = 0x75;
const CRC_EOP = 0x20;
const INSYNC = 0x14;
const OK = 0x10;
/** An `rjmp` to itself. */
const ENDLESS_LOOP = [0xff, 0xcf];

/** The signals reach the reset pin through a capacitor, which must empty first. */
const DISCHARGE_MILLISECONDS = 250;
/** The chip takes 65 ms to start, and hears nothing until then. */
const START_UP_MILLISECONDS = 200;
/**
 * Optiboot blinks for 375 ms before it reads, and meanwhile the chip holds three bytes. A second request in that time
 * would lose a byte, and Optiboot gives up at the first request that is broken.
 */
const SYNC_MILLISECONDS = 500;
/** By then both bootloaders have started the program. */
const SYNC_ATTEMPTS = 3;

/** Resets the board, and returns its bootloader if one answers at the line's baud rate. */
export async function connectStk500(line: Line): Promise<Bootloader | undefined> {
  await reset(line);
  if (!(await synchronise(line))) return undefined;
  line.send([READ_SIGN, CRC_EOP]);
  // Late replies to the earlier attempts may come first.
  if (!(await line.skipPast(INSYNC, ATMEL))) return undefined;
  const [size, model, end] = await line.read(3);
  // Anything else was a running sketch's chatter.
  return end === OK ? bootloaderOn(line, formatSignature([ATMEL, size, model])) : undefined;
}

async function reset(line: Line): Promise<void> {
  await line.setSignals(false);
  await pause(DISCHARGE_MILLISECONDS);
  await line.setSignals(true);
  await pause(START_UP_MILLISECONDS);
  line.discardUnread();
}

async function synchronise(line: Line): Promise<boolean> {
  for (let attempt = 0; attempt < SYNC_ATTEMPTS; attempt++) {
    line.send([GET_SYNC, CRC_EOP]);
    if (await line.skipPast(INSYNC, OK, SYNC_MILLISECONDS)) return true;
  }
  return false;
}

function bootloaderOn(line: Line, signature: string): Bootloader {
  async function request(bytes: readonly number[], replyBytes = 0): Promise<number[]> {
    line.send([...bytes, CRC_EOP]);
    await line.expect(INSYNC);
    const reply = await line.read(replyBytes);
    await line.expect(OK);
    return reply;
  }
  // In words, low byte first.
  const goTo = (address: number) => request([LOAD_ADDRESS, (address >> 1) & 0xff, address >> 9]);
  return {
    signature,
    harmlessStart: ENDLESS_LOOP,
    async begin() {
      await request([ENTER_PROGMODE]);
    },
    async writePage(address, bytes) {
      await goTo(address);
      await request([PROG_PAGE, ...A_PAGE_OF_FLASH, ...bytes]);
    },
    async readPage(address) {
      await goTo(address);
      return request([READ_PAGE, ...A_PAGE_OF_FLASH], PAGE_BYTES);
    },
    async leave() {
      await request([LEAVE_PROGMODE]);
    },
  };
}
