import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { Caterina, UsbArduboy } from '../../test/support/caterina.ts';
import { scratchFolder } from '../../test/support/command.ts';
import { serveOnLoopback } from '../../test/support/serial-servers.ts';
import { finish, imageOf, useFakeClock } from '../../test/support/uploads.ts';
import { runTool } from '../boards/toolchain.ts';
import { nodePort } from '../boards/upload/node-port.ts';
import { uploadToArduboy } from './arduboy.ts';
import { PortError } from './line.ts';

const IMAGE = imageOf(700);
const RENAMED = { game: 'COM3', bootloader: 'COM4' };

test('the real avrdude leaves the model as the uploader does', async () => {
  const [theirs, ours] = [new Caterina(), new Caterina()];
  const directory = scratchFolder();
  const image = imageOf(28_672);
  writeFileSync(join(directory, 'image.bin'), image);
  const serve = (caterina) => serveOnLoopback((bytes) => caterina.receiveStream(bytes));
  // As the Arduino IDE runs it for a Leonardo.
  const args = ['-p', 'atmega32u4', '-c', 'avr109', '-P', await serve(theirs), '-D', '-U', 'flash:w:image.bin:r'];
  await runTool('avrdude', args, { directory });
  await uploadToArduboy(image, { port: nodePort(await serve(ours)), listPorts: async () => [], onProgress() {} });
  expect(theirs.flash.join()).toBe([...image, ...Array(4096).fill(0xb0)].join());
  expect([ours.flash.join(), ours.eeprom.join()]).toEqual([theirs.flash.join(), theirs.eeprom.join()]);
});

describe('over USB', () => {
  beforeEach(useFakeClock);

  /** Returns the stages that it went through. */
  async function upload(board, { image = IMAGE, onWaiting = () => {}, ...options } = {}) {
    const stages = new Set();
    const onProgress = ({ stage }) => stages.add(stage) && stage === 'waiting' && onWaiting();
    const [port] = await board.listPorts();
    await finish(uploadToArduboy(image, { port, listPorts: board.listPorts, onProgress, ...options }));
    return [...stages];
  }

  async function expectPlaying(board) {
    await vi.advanceTimersByTimeAsync(600);
    expect(board.caterina.flash.slice(0, IMAGE.length)).toEqual(IMAGE);
    expect([board.running, board.openPorts, new Set(board.caterina.eeprom)]).toEqual(['game', 0, new Set([0x5a])]);
  }

  test.each([
    ['another name', RENAMED],
    ['the same name', { game: 'ttyACM0', bootloader: 'ttyACM0' }],
  ])('resets a game at 1200 baud, and finds the bootloader under %s', async (_, names) => {
    const board = new UsbArduboy(names);
    board.chatter = [...Buffer.from('Score: 12\n')];
    expect(await upload(board)).toEqual(['connecting', 'writing', 'checking']);
    await expectPlaying(board);
  });

  test('asks for the reset button when the game has no port, and leaves other ports alone', async () => {
    const board = new UsbArduboy({ bootloader: 'COM4' });
    const modem = { name: 'COM1', id: 'COM1', open: vi.fn() };
    const listPorts = async () => [modem, ...(await board.listPorts())];
    await upload(board, { listPorts, onWaiting: () => setTimeout(() => board.pressReset(), 10_000) });
    await expectPlaying(board);
    expect(modem.open).not.toHaveBeenCalled();
  });

  test('after a pulled cable the bootloader waits, even for a game without a port, and the next try works', async () => {
    const board = new UsbArduboy({ bootloader: 'COM4' });
    let pages = 0;
    board.caterina.onPageWritten = () => ++pages === 3 && board.replug();
    await expect(upload(board, { onWaiting: () => board.pressReset() })).rejects.toThrow('was cut off');
    await vi.advanceTimersByTimeAsync(60_000);
    expect(await upload(board)).not.toContain('waiting');
    await expectPlaying(board);
  });

  test.each([
    ['there is no board', {}],
    ['the board is of another kind', { game: 'COM3' }],
  ])('says what to check when %s', async (_, names) => {
    await expect(upload(new UsbArduboy(names))).rejects.toThrow("No Arduboy's bootloader answered");
  });

  test("says why the bootloader's port cannot be opened", async () => {
    const forbidden = {
      name: 'COM4',
      id: 'COM4',
      open: () => Promise.reject(new PortError('You have no permission.')),
    };
    const listPorts = vi.fn().mockResolvedValueOnce([]).mockResolvedValue([forbidden]);
    await expect(upload(new UsbArduboy({}), { listPorts })).rejects.toThrow('no permission');
  });

  test('writes nothing to another chip, and nothing that would reach the bootloader', async () => {
    const board = new UsbArduboy(RENAMED);
    await expect(upload(board, { image: imageOf(28_673) })).rejects.toThrow('room for 28,672 B');
    board.caterina.signature = [0x1e, 0x94, 0x89];
    await expect(upload(board)).rejects.toThrow(/no ATmega32U4.*1E 94 89/);
    expect([board.caterina.flash[0], board.openPorts]).toEqual([0x11, 0]);
  });
});
