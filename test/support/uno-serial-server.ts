// A virtual Uno with one of the Arduino core's real bootloaders, on a loopback port that avrdude takes as net:HOST:PORT.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { ERASED, UNO_FLASH_BYTES } from '../../src/emulator/intel-hex.ts';
import { Panel } from '../../src/emulator/panel.ts';
import { VirtualUno } from '../../src/emulator/uno.ts';
import { runFor } from '../../src/emulator/virtual-board.ts';

const FOLDER = '/usr/share/arduino/hardware/arduino/avr/bootloaders';

const BOOTLOADERS = {
  // Debian's build is 532 bytes, and so runs off the end of flash from its own address. Its jumps are all relative, so it
  // goes unchanged into the 1 KB boot section.
  optiboot: { file: 'optiboot/optiboot_atmega328.hex', linkedAt: 0x7e00, resetAddress: 0x7c00 },
  oldNano: { file: 'atmega/ATmegaBOOT_168_atmega328.hex', linkedAt: 0x7800, resetAddress: 0x7800 },
};

const ATMEGA328P = '1e950f';

/** Optiboot blinks for this long before it listens. */
const LONGEST_ANSWER_MS = 600;

/**
 * avrdude begins with two requests whose answers it throws away for a quarter of a second each. A busy test machine
 * would answer later than that, so they are lost, as on a board that is still in reset.
 */
const WARM_UP_BYTES = 4;

function flashWith({ file, linkedAt, resetAddress }) {
  const flash = new Uint8Array(UNO_FLASH_BYTES).fill(ERASED);
  const records = [...readFileSync(join(FOLDER, file), 'utf8').matchAll(/^:\w\w(\w{4})00(\w+)\w\w/gm)];
  // Last to first, so that the code wins over the version number that Debian's build lays across it.
  for (const [, address, payload] of records.reverse()) {
    flash.set(Buffer.from(payload, 'hex'), Number.parseInt(address, 16) - linkedAt + resetAddress);
  }
  return flash;
}

/** The board's time runs only while it is answering, so a slow test machine cannot outlast the bootloader's patience. */
function exchange(board, request) {
  const answer = [];
  board.serial.onByte = (byte) => answer.push(byte);
  board.serial.send(request);
  for (let waited = 0, before = 0; waited < LONGEST_ANSWER_MS; waited++, before = answer.length) {
    runFor(board, 1);
    if (before > 0 && answer.length === before) break;
  }
  return Buffer.from(answer);
}

/**
 * Each connection resets the board, as opening its port does. A socket has no baud rate, so the first `garbled`
 * connections get the noise that a wrong one gives. A `signature` in hexadecimal makes it claim to be another chip.
 */
export async function serveUno(bootloader = 'optiboot', garbled = 0, signature = ATMEGA328P) {
  const panel = new Panel();
  const board = new VirtualUno(flashWith(BOOTLOADERS[bootloader]), { panel }, BOOTLOADERS[bootloader]);
  let connections = 0;
  const server = createServer({ noDelay: true }, (socket) => {
    const isGarbled = connections++ < garbled;
    board.pressReset();
    let received = 0;
    socket.on('data', (bytes) => {
      const request = bytes.subarray(Math.max(WARM_UP_BYTES - received, 0));
      received += bytes.length;
      if (request.length === 0) return;
      const answer = isGarbled ? 'e0' : exchange(board, request).toString('hex');
      socket.write(Buffer.from(answer === `14${ATMEGA328P}10` ? `14${signature}10` : answer, 'hex'));
    });
    socket.on('error', () => socket.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { board, panel, port: `net:127.0.0.1:${server.address().port}`, close: () => server.close() };
}
