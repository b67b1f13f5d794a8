// The uploader as a page has it: bundled for a browser, run with none of Node's globals, over a stand-in for Web Serial.
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { UnoCable, unoWith } from '../../test/support/bootloader-uno.ts';
import { UsbArduboy } from '../../test/support/caterina.ts';
import { StandInPort } from '../../test/support/stand-in-port.ts';
import { finish, imageOf, useFakeClock } from '../../test/support/uploads.ts';

const IMAGE = imageOf(700);
const onProgress = () => {};
let bundle: string;

beforeAll(async () => {
  const contents = ['uno', 'arduboy', 'web-serial'].map((name) => `export * from './${name}.ts';`).join('');
  const stdin = { contents, resolveDir: import.meta.dirname };
  bundle = (await build({ stdin, bundle: true, globalName: 'uploader', write: false })).outputFiles[0].text;
});
beforeEach(useFakeClock);

function page(getPorts = undefined) {
  return runInNewContext(`${bundle}; uploader`, {
    setTimeout,
    clearTimeout,
    performance,
    navigator: { serial: { getPorts } },
  });
}

test('reads on after a framing error, and closes the port to change its rate', async () => {
  const { uploadToUno, webPort } = page();
  const cable = new UnoCable(unoWith('oldNano'));
  const port = new StandInPort(cable);
  const noise = ({ stage }) => stage === 'connecting' && setTimeout(() => port.endStream('FramingError'), 100);
  await finish(uploadToUno(IMAGE, { port: webPort(port), onProgress: noise }));
  expect([port.isOpen, cable.board.runToMark(5000)]).toEqual([false, 42]);
});

test('a pulled cable and a port that another tab has each get a message in both languages', async () => {
  const { uploadToUno, webPort } = page();
  const cable = new UnoCable(unoWith('optiboot'));
  const port = new StandInPort(cable);
  const failure = async (onProgress) =>
    finish(uploadToUno(IMAGE, { port: webPort(port), onProgress })).catch(({ words }) => words);
  expect(await failure(({ stage }) => stage === 'writing' && cable.pull())).toEqual({
    en: expect.stringContaining('was cut off'),
    ru: expect.stringContaining('прервалась'),
  });
  await port.open({ baudRate: 9600 });
  expect((await failure(onProgress)).en).toContain('other tab');
});

test("an Arduboy's upload goes on when the user allows its bootloader", async () => {
  const board = new UsbArduboy({ game: 'game', bootloader: 'bootloader' });
  const ports = { game: new StandInPort(board.port('game')), bootloader: new StandInPort(board.port('bootloader')) };
  const allowed = new Set(['game']);
  const { uploadToArduboy, listWebPorts, webPort } = page(async () =>
    (await board.listPorts()).filter(({ name }) => allowed.has(name)).map(({ name }) => ports[name]),
  );
  const allow = ({ stage }) => stage === 'waiting' && allowed.add('bootloader');
  await finish(uploadToArduboy(IMAGE, { port: webPort(ports.game), listPorts: listWebPorts, onProgress: allow }));
  expect([board.caterina.flash.slice(0, IMAGE.length), board.openPorts]).toEqual([IMAGE, 0]);
});
