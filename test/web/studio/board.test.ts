// From the studio to a board.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { readPackage } from '../../../src/boards/arduboy/package.ts';
import { VirtualArduboy } from '../../../src/emulator/arduboy.ts';
import { Panel } from '../../../src/emulator/panel.ts';
import { PHONE, useBrowser } from '../../support/browser.ts';
import { scratchFolder } from '../../support/command.ts';
import { writeFiles } from '../../support/project.ts';
import { pixelsOfCanvas } from '../picture.ts';
import {
  builtByCommand,
  chooseBoard,
  dialog,
  expectInFlash,
  expectSameFrames,
  inputOf,
  openDialog,
  pressIn,
  savedFrom,
  says,
  turn,
  upload,
} from './board.ts';
import { drawInStarter } from './drawing.ts';
import {
  addressOf,
  downloaded,
  gameWith,
  LAPTOP,
  press,
  problems,
  shown,
  stage,
  status,
  WAIT,
  write,
} from './studio.ts';
import { arduboyOnUsb, UnoOnUsb, Usb } from './usb.ts';

const open = useBrowser();

const STEERING = inputOf([20], [25, 'left'], [40, 'right'], [15]);
const DRAWN_ROW = '#......##......#';
const WALKER = `import { defineGame, type Input, type Screen, type u8 } from 'oledcade';
class Walker {
  x: u8 = 40;
  update(input: Input): void {
    if (input.held('right') && this.x < 120) this.x++;
    if (input.held('left') && this.x > 0) this.x--;
  }
  draw(screen: Screen): void {
    screen.fillRect(this.x, 0, 8, 8);
  }
}
export default defineGame({ id: 'walker', title: 'Walker', create: () => new Walker() });
`;
const LEAKY = WALKER.replace('x: u8 = 40;', 'x: u8 = 40; trail: { x: u8 }[] = [];')
  .replace("if (input.held('right')", 'this.trail.push({ x: this.x }); $&')
  .replace('screen.fillRect', 'screen.fillRect(this.trail[0]?.x ?? 0, 9, 1, 1); $&');
const TEXT_GAME = `import { defineTextGame } from 'oledcade';
export default defineTextGame({
  id: 'letters',
  title: 'Letters',
  create: () => ({ update() {} }),
  layout: () => ({ field: { columns: 10, rows: 5 }, panels: [] }),
  draw() {},
});
`;

async function openWith(game, usb = undefined, options = LAPTOP) {
  const page = await open(usb ? 'studio/#/nowhere' : await addressOf('code', game), options);
  if (!usb) return page;
  await usb.plugInto(page);
  await page.goto(new URL(`../${await addressOf('code', game)}`, page.url()).href);
  return page;
}

it('goes from an empty profile to an edited game on an Uno, with the frames of the page and the hex of the command', async () => {
  const uno = new UnoOnUsb();
  const page = await open('studio/', LAPTOP);
  const usb = await new Usb({ uno }).plugInto(page);
  await status(page, 'No problems');
  const starter = readFileSync(join(import.meta.dirname, '../../../template/src/game.ts'), 'utf8');
  await write(page, starter.replace('basketX = 56', 'basketX = 20'));
  await page.keyboard.press('ControlOrMeta+Home');
  await drawInStarter(page, [
    [7, 0],
    [8, 0],
  ]);
  await expect.poll(() => shown(page), WAIT).toContain(DRAWN_ROW);

  await openDialog(page);
  await says(page, 'ready for the Uno');
  expect([usb.timesAsked, uno.requests]).toEqual([0, 0]);
  const shares = new Set();
  uno.gate = async () =>
    uno.requests % 60 === 59 && shares.add(await dialog(page).locator('progress').getAttribute('value'));
  await dialog(page).getByRole('button', { name: 'Upload to the board' }).dblclick();
  await says(page, 'It is running on your board');
  expect([usb.timesAsked, shares.size > 3]).toEqual([1, true]);
  await page.keyboard.press('Escape');

  const pictures = await expectSameFrames(uno.withParts({ panel: new Panel() }), stage(page), STEERING);
  expect(pictures[0]).toContain(DRAWN_ROW);
  const hex = await downloaded(page, 'Download firmware');
  expectInFlash(uno.board.flash, String(hex.bytes));
  await press(page, 'Share');
  const folder = scratchFolder();
  writeFiles(folder, unzipSync((await downloaded(page, 'Download the project')).bytes));
  await page.close();
  expect([hex.name, String(hex.bytes)]).toEqual(['my-game.hex', builtByCommand(folder, 'my-game --board uno')]);
});

it('says what to do about each problem of an upload, and trying again works, on a Nano with the old bootloader', async () => {
  const [usb, nano] = [new Usb(), new UnoOnUsb('oldNano')];
  const page = await openWith(WALKER, usb);
  const failsWith = async (advice) => {
    await pressIn(page, 'Upload to the board');
    await dialog(page).getByRole('alert').getByText(advice).waitFor(WAIT);
  };
  await openDialog(page);
  await chooseBoard(page, 'Nano');
  await failsWith('No port was chosen. Plug the board in');
  usb.refusal = 'SecurityError';
  await failsWith('Allow serial ports');
  usb.refusal = undefined;
  usb.devices = { modem: { open() {}, setSignals() {}, write: () => [] } };
  await failsWith('Check that this is the port of an Uno R3 or a classic Nano');
  usb.devices = { nano };
  nano.isBusy = true;
  await failsWith('close any serial monitor or other tab');
  Object.assign(nano, { isBusy: false, pullAt: 20 });
  await failsWith('The upload was cut off');

  let isOpenAfterEscape = false;
  nano.gate = async () => {
    if (nano.requests !== 60) return;
    await page.keyboard.press('Escape');
    await page.keyboard.press('Escape');
    isOpenAfterEscape = await dialog(page).isVisible();
  };
  await upload(page);
  expect(isOpenAfterEscape).toBe(true);
  await page.keyboard.press('Escape');
  await expectSameFrames(nano.withParts({ panel: new Panel() }), stage(page), STEERING);
});

it('offers the test card after an upload, builds it with the plain choices, and remembers them', async () => {
  const uno = new UnoOnUsb();
  const page = await openWith(WALKER, new Usb({ uno }));
  await openDialog(page);
  await upload(page);
  await pressIn(page, 'Wrong picture? Try the test card');
  await dialog(page).getByLabel('Display').first().selectOption('sh1106');
  await dialog(page).getByLabel("The display's pins").selectOption('spi');
  await dialog(page).getByLabel('Tilt sensor').selectOption('MPU-6050');
  await dialog(page).getByLabel('A side of the frame is missing').selectOption('4');
  for (const cure of ['upside down', 'Tilting sideways', 'Left and right']) await turn(page, cure);
  await dialog(page).getByText('Use other pins').click();
  await dialog(page).getByRole('combobox', { name: 'Buzzer' }).selectOption('D3');
  await upload(page);
  const flags = '--display sh1106 --bus spi --column-offset 4 --rotate --swap-axes --invert-x --pins down=9,buzzer=3';
  expectInFlash(uno.board.flash, builtByCommand(scratchFolder(), `test-card --board uno ${flags}`));
  await pressIn(page, 'back to the game');
  await says(page, 'Walker: ready');

  await page.reload();
  await openDialog(page);
  expect(await dialog(page).locator('.wiring li').allTextContents()).toEqual([
    'Display SH1106: GND to GND, VCC to 5V, MOSI (SDA, D1) to D11, SCK (SCL, D0) to D13, CS to D10, DC to A0, RESET to A1',
    'Tilt sensor MPU-6050: GND to GND, VCC to 5V, SDA to A4, SCL to A5',
    'One leg to GND, and the other: Up to D2, Down to D9, Left to D4, Right to D5, A to D6, B to D7, Pause to D8, End to A2, Buzzer to D3',
  ]);
  const drawn = await dialog(page).locator('svg .used text').allTextContents();
  expect(drawn.sort().join(' ')).toBe('5V A0 A1 A2 A4 A5 D10 D11 D13 D2 D3 D4 D5 D6 D7 D8 D9 GND GND');
  expect(await dialog(page).locator('svg [data-part=buzzer]').getAttribute('data-pin')).toBe('D3');
});

it('uploads to an Arduboy once its bootloader is allowed too, and gives its package', async () => {
  const usb = new Usb();
  const caterina = arduboyOnUsb(usb);
  const page = await openWith(WALKER, usb);
  await openDialog(page);
  await chooseBoard(page, 'Arduboy');
  await pressIn(page, 'Upload to the board');
  await pressIn(page, 'Choose the port again');
  await says(page, 'It is running on your board');
  const { name, bytes } = await savedFrom(page, 'Download .arduboy');
  await page.keyboard.press('Escape');
  await expectSameFrames(new VirtualArduboy(caterina.flash, { panel: new Panel() }), stage(page), STEERING);
  await page.close();

  const folder = scratchFolder();
  writeFiles(folder, { 'game.ts': WALKER });
  const hex = builtByCommand(folder, './game.ts --board arduboy');
  expectInFlash(caterina.flash, hex);
  expect([name, readPackage(bytes)]).toEqual(['probe.arduboy', hex]);
  const partsOf = (zip) => {
    const parts = unzipSync(zip);
    return [strFromU8(parts['info.json']), PNG.sync.read(Buffer.from(parts['cart.png'])).data.toString('base64')];
  };
  expect(partsOf(bytes)).toEqual(partsOf(readFileSync(join(folder, 'out', 'firmware.arduboy'))));
});

it('without Web Serial, on a phone, gives the firmware as a file and plays it on the virtual board', async () => {
  const page = await openWith(WALKER, undefined, { ...PHONE, before: () => delete Navigator.prototype.serial });
  for (const name of ['Download firmware', 'Put it on my board']) {
    const { x, width } = await page.getByRole('button', { name }).boundingBox(WAIT);
    expect([x >= 0, x + width <= PHONE.viewport.width]).toEqual([true, true]);
  }
  await openDialog(page);
  await says(page, 'This browser cannot reach a board');
  expect(await dialog(page).getByRole('button', { name: 'Upload' }).count()).toBe(0);
  expect((await savedFrom(page)).name).toBe('probe.hex');
  await says(page, 'avrdude -p m328p -c arduino -b 115200 -P PORT -D -U flash:w:probe.hex');
  expect(await dialog(page).evaluate((box) => box.scrollWidth <= box.clientWidth)).toBe(true);

  await pressIn(page, 'Play on a virtual board');
  const walkerAt = async () =>
    (await dialog(page).locator('canvas').evaluate(pixelsOfCanvas, undefined, WAIT)).indexOf('########');
  await expect.poll(walkerAt, WAIT).toBe(40);
  await page.keyboard.down('ArrowRight');
  await expect.poll(walkerAt, WAIT).toBe(120);
  await page.keyboard.up('ArrowRight');
  await pressIn(page, 'Reset');
  await expect.poll(walkerAt, WAIT).toBe(40);
  await pressIn(page, 'Back');
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Play on a virtual board');
});

it('says why a game cannot go on a board and what to cut, and keeps an image for an Uno from a Nano', async () => {
  const uno = new UnoOnUsb();
  const withTable = (bytes) =>
    gameWith({
      setUp: `const TABLE = Array.from({ length: ${bytes} }, (_, index) => (index * 7) % 251);`,
      update: `this.n = (this.n * 3 + TABLE[this.n % ${bytes}] + 1) % 30011;`,
    }).replace('fillRect(0,', 'fillRect(this.n % 100,');
  const usb = new Usb({ uno });
  const page = await openWith(withTable(32_000), usb);
  const rewrite = async (game) => {
    await page.keyboard.press('Escape');
    await write(page, game);
    await openDialog(page);
  };
  await page.getByRole('button', { name: 'Download firmware' }).press('Enter', WAIT);
  await says(page, /does not fit the Uno: it needs [\d,]+\sB of flash, and there is room for 32,256\sB. Use fewer/);
  const needed = Number(/needs ([\d,]+)/.exec(await dialog(page).getByRole('alert').textContent())[1].replace(',', ''));
  await says(page, /The biggest parts: .*TABLE.* \(32,\d+\sB\)/);
  await pressIn(page, 'Upload to the board');

  await rewrite(gameWith({ update: 'this.n = /a/.test(String(this.n)) ? 1 : 2;' }));
  await says(page, /game.ts:6: .*regular expression/i);
  await page.keyboard.press('Escape');
  await write(page, LEAKY);
  await page.getByText('Will not run on a board').waitFor(WAIT);
  await expect.poll(() => problems(page), WAIT).toMatch(/heap|memory/);
  await openDialog(page);
  await says(page, /But a trial run on an Uno found this: .*(heap|memory)/);
  await rewrite(TEXT_GAME);
  await says(page, 'This game is made of text');
  await rewrite(WALKER);
  await dialog(page).getByLabel('Display').first().selectOption('ssd1306-32');
  await says(page, 'walker needs a screen of 64 rows, and this one has 32. Choose another display.');
  await dialog(page).getByLabel('Display').first().selectOption('ssd1306');

  await rewrite(withTable(32_000 - needed + 31_500));
  await says(page, 'It is too large for a Nano');
  await pressIn(page, 'Upload to the board');
  await says(page, 'Confirm that your board is an Uno');
  expect(usb.timesAsked).toBe(0);
  await turn(page, 'My board is an Uno');
  uno.pullAt = 10;
  await pressIn(page, 'Upload to the board');
  await says(page, 'The upload was cut off');
  await chooseBoard(page, 'Nano');
  await says(page, /there is room for 30,720\sB/);
});

it.each(['Uno', 'Nano'])("keeps each joint in the %s's wiring clear of the other wires", async (name) => {
  const page = await open('studio/', LAPTOP);
  await openDialog(page);
  await chooseBoard(page, name);
  await dialog(page).getByRole('combobox', { name: 'Tilt sensor' }).selectOption('MPU-6050');
  const gaps = await page.locator('.wiring svg').evaluate((picture) => {
    const nets = [...picture.querySelectorAll('g[data-pin][fill]')];
    const pointsOf = (path) => Array.from({ length: path.getTotalLength() }, (_, at) => path.getPointAtLength(at));
    const wires = nets.map((net) => pointsOf(net.querySelector('path')));
    return nets.flatMap((net, index) =>
      [...net.querySelectorAll('circle')].map(({ cx, cy }) => {
        const others = wires.toSpliced(index, 1).flat();
        return Math.min(...others.map(({ x, y }) => Math.hypot(x - cx.baseVal.value, y - cy.baseVal.value)));
      }),
    );
  });
  expect(gaps.length).toBeGreaterThan(8);
  expect(Math.min(...gaps)).toBeGreaterThan(5);
});
