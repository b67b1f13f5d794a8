// Against the real bootloaders, on a virtual Uno that keeps time with the uploader's clock.
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { UnoCable, unoWith } from '../../test/support/bootloader-uno.ts';
import { finish, imageOf, useFakeClock } from '../../test/support/uploads.ts';
import { UserError } from '../runtime/errors.ts';
import { uploadToNano, uploadToUno } from './uno.ts';

const IMAGE = imageOf(700);

beforeEach(useFakeClock);

/** Returns the baud rates that were tried. */
async function upload(port, { to = uploadToUno, image = IMAGE, ...options } = {}) {
  const bauds = [];
  await finish(to(image, { port, ...options, onProgress: ({ baud }) => baud && bauds.push(baud) }));
  return bauds;
}

/** A port on which each request gets the next of these replies. */
function scripted(replies) {
  const open = async (_, listener) => ({
    write: async () => listener.onBytes(Uint8Array.from(replies.shift() ?? [])),
    setSignals: () => Promise.reject(new Error('There are no such wires.')),
    close: async () => {},
  });
  return { name: 'the port', open };
}

/** Makes the board give another signature, which is the fourth to sixth byte that it sends. */
function claiming(signature) {
  const cable = new UnoCable(unoWith('optiboot'));
  let count = 0;
  cable.tamper = (byte) => signature[count++ - 3] ?? byte;
  return cable;
}

test.each([
  ['optiboot', uploadToUno, [115_200]],
  ['oldNano', uploadToUno, [115_200, 57_600]],
  ['oldNano', uploadToNano, [57_600]],
  ['optiboot', uploadToNano, [57_600, 115_200]],
])('finds the rate of %s by %o, changes only the pages of the image, and starts it', async (bootloader, to, bauds) => {
  const cable = new UnoCable(unoWith(bootloader, imageOf(1024)));
  const { board } = cable;
  const expected = board.flash.slice();
  expected.set(IMAGE);
  expect(await upload(cable, { to })).toEqual(bauds);
  expect([board.flash.join() === expected.join(), board.eeprom.writes, cable.isOpen]).toEqual([true, 0, false]);
  expect(board.runToMark(5000)).toBe(42);
});

test.each([[[0x1e, 0x95, 0x16]], [[0x1e, 0x95, 0x14]]])("takes a clone's chip of signature %j", async (signature) => {
  const cable = claiming(signature);
  await upload(cable);
  expect(cable.board.runToMark(100)).toBe(42);
});

test('writes nothing to an ATmega168', async () => {
  const cable = claiming([0x1e, 0x94, 0x06]);
  await expect(upload(cable)).rejects.toThrow(/no ATmega328P.*1E 94 06/);
  expect([cable.board.flash[0], cable.isOpen]).toEqual([0xff, false]);
});

test.each([
  ['writing', 20],
  ['reading back', 300],
])('a cable pulled in %s leaves a board that runs nothing, and the next try works', async (_, replyBytes) => {
  const cable = new UnoCable(unoWith('optiboot'));
  cable.board.flash.set(IMAGE);
  let count = 0;
  cable.tamper = (byte) => (++count === replyBytes ? cable.pull() : byte);
  await expect(upload(cable)).rejects.toThrow('was cut off');
  expect([cable.isOpen, cable.board.runToMark(1200), cable.board.cpu.pc]).toEqual([false, undefined, 0]);
  await upload(cable);
  expect(cable.board.runToMark(100)).toBe(42);
});

test('an image that reads back wrong is not started', async () => {
  const cable = new UnoCable(unoWith('optiboot'));
  let count = 0;
  cable.tamper = (byte) => (++count === 100 ? byte ^ 1 : byte);
  await expect(upload(cable)).rejects.toThrow('did not keep');
  expect([...cable.board.flash.subarray(0, 2)]).toEqual([0xff, 0xcf]);
});

test.each([
  [{}, '115200 or 57600 baud'],
  [{ notANano: true }, 'at 115200 baud'],
  [{ baud: 19_200 }, 'at 19200 baud'],
])('says so when nothing answers, with %j', async (options, rates) => {
  await expect(upload(scripted([]), options)).rejects.toThrow(new RegExp(`No bootloader answered.*${rates}`));
});

test('gets past chatter and the late reply to an earlier request, and gives up on a board that falls silent', async () => {
  const replies = [[0x48, 0x14], [0x69, 0x14, 0x10], [0x14, 0x10, 0x14, 0x1e, 0x95, 0x0f, 0x10], [0x14, 0x10], [0x14]];
  await expect(upload(scripted(replies))).rejects.toThrow('was cut off');
  expect(replies).toEqual([]);
});

test.each([
  [30_721, {}, 'would lock it out'],
  [30_721, { baud: 115_200 }, 'would lock it out'],
  [30_721, { baud: 57_600, notANano: true }, 'would lock it out'],
  [30_721, { to: uploadToNano }, 'room for 30,720 B'],
  [32_257, { notANano: true }, 'room for 32,256 B'],
  [32_256, { notANano: true }, 'No bootloader answered'],
  [30_720, {}, 'No bootloader answered'],
])('an image of %d bytes with %j: %s', async (length, options, message) => {
  await expect(upload(scripted([]), { image: imageOf(length), ...options })).rejects.toThrow(message);
});

test('any replies end in a message', async () => {
  const reply = fc.oneof(
    fc.constantFrom([0x14, 0x10], [0x14, 0x1e, 0x95, 0x0f, 0x10]),
    fc.array(fc.constantFrom(0x14, 0x10, 0x1e, 0x15, 0), { maxLength: 5 }),
  );
  const check = (replies) => expect(upload(scripted([...replies]), { baud: 9600 })).rejects.toBeInstanceOf(UserError);
  await fc.assert(
    fc.asyncProperty(fc.array(reply), async (replies) => void (await check(replies))),
    { seed: 1, numRuns: 40 },
  );
});
