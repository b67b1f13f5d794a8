// From the arcade and the level editor to a board, with the studio's compiler.
import { expect, it, onTestFinished } from 'vitest';
import { Panel } from '../../../src/emulator/panel.ts';
import { createSensor } from '../../../src/emulator/sensors.ts';
import { BUILT_IN_LEVELS } from '../../../src/games/maze/built-in.ts';
import { writeMaze } from '../../../src/games/maze/formats/maze-format.ts';
import { serveFiles } from '../../../src/server/static-server.ts';
import { builtWebApp, useBrowser, withPlayer } from '../../support/browser.ts';
import { scratchFolder } from '../../support/command.ts';
import { writeFiles } from '../../support/project.ts';
import { chooseFiles, drag, press, storedPack, verdict } from '../editor.ts';
import {
  builtByCommand,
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
import { LAPTOP, WAIT } from './studio.ts';
import { UnoOnUsb, Usb } from './usb.ts';

const open = useBrowser();

it('a level that is drawn in the editor goes on an Uno, where tilting plays it as on the page', async () => {
  const uno = new UnoOnUsb();
  const page = await open('#/editor', LAPTOP);
  await new Usb({ uno }).plugInto(page);
  await drag(page, [
    [64, 0],
    [64, 63],
  ]);
  await openDialog(page);
  await says(page, /Level 1: .* Mend or delete it/);
  await page.keyboard.press('Escape');
  await press(page, 'Undo');
  await drag(page, [
    [64, 0],
    [64, 40],
  ]);
  expect(await verdict(page)).toMatch(/^Can be won/);
  await openDialog(page);
  await dialog(page).getByLabel('Tilt sensor').selectOption('MPU-6050');
  await upload(page);
  await page.keyboard.press('Escape');

  const folder = scratchFolder();
  writeFiles(folder, { 'drawn.maze': writeMaze(await storedPack(page)) });
  await press(page, 'Play');
  const board = uno.withParts({ panel: new Panel(), sensor: createSensor('mpu6050') });
  await expectSameFrames(board, page, inputOf([10], [5, 'a'], [130], [60, { tiltX: 400 }], [40, { tiltY: 400 }]));
  await page.close();
  expectInFlash(uno.board.flash, builtByCommand(folder, 'maze --board uno --levels drawn.maze'));
});

it('says how many levels of a long pack fit', async () => {
  const page = await open('#/editor', LAPTOP);
  await verdict(page);
  await chooseFiles(page, { 'long.maze': writeMaze(Array(140).fill(BUILT_IN_LEVELS[0])) });
  await expect.poll(() => page.getByRole('listbox').getByRole('option').count(), WAIT).toBeGreaterThan(139);
  await openDialog(page);
  await says(page, /The Uno has room for \d\d of these 14\d levels/);
});

it('the arcade puts on the open game with its options, or the games that are picked', async () => {
  const uno = new UnoOnUsb();
  const page = await open('#/snake?wrap=on', LAPTOP);
  await new Usb({ uno }).plugInto(page);
  await page.getByRole('button', { name: 'Put it on my board' }).dblclick();
  await upload(page);
  const ticksNow = () => withPlayer(page, (player) => player.session.ticks);
  const ticks = await ticksNow();
  expect(await dialog(page).getByRole('switch', { name: 'Console Snake' }).isDisabled()).toBe(true);
  await turn(page, 'Wrap', false);
  await says(page, 'Choose at least one game');
  expect(await ticksNow()).toBe(ticks);
  await page.keyboard.press('Escape');
  await expect.poll(ticksNow, WAIT).toBeGreaterThan(ticks);
  await expectSameFrames(uno.withParts({ panel: new Panel() }), page, inputOf([10], [5, 'a'], [60], [5, 'up'], [120]));

  await page.getByRole('link', { name: 'Arcade' }).click();
  await page.getByRole('heading', { name: 'Arcade' }).waitFor();
  await openDialog(page);
  await says(page, 'Maze, Snake, Dino: ready');
  await turn(page, 'Dino', false);
  await page.keyboard.press('Escape');
  await openDialog(page);
  const { name, bytes } = await savedFrom(page);
  await page.close();
  const hex = builtByCommand(scratchFolder(), 'maze snake --board uno --option snake.wrap=on');
  expect([name, String(bytes)]).toEqual(['arcade.hex', hex]);
});

it('works under a sub-path, tries again for a compiler that did not come, and then works offline', async () => {
  const files = new Map([...builtWebApp()].map(([path, content]) => [`club/${path}`, content]));
  const compiler = files.get('club/studio/compiler.js');
  const server = await serveFiles({ files, port: 0 });
  let isServing = true;
  onTestFinished(() => (isServing ? server.close() : undefined));
  files.delete('club/studio/compiler.js');
  const page = await open(`${server.url}club/#/test-card`, { ...LAPTOP, serviceWorkers: 'allow' });
  await openDialog(page);
  await says(page, 'The compiler could not be fetched');
  files.set('club/studio/compiler.js', compiler);
  const online = await savedFrom(page);
  const states = () =>
    page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).map(({ active }) => active?.state));
  await expect.poll(states, WAIT).toEqual(['activated', 'activated']);
  isServing = false;
  await server.close();

  await page.reload();
  await openDialog(page);
  expect(await savedFrom(page)).toEqual(online);
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Studio' }).click();
  await openDialog(page);
  await pressIn(page, 'Play on a virtual board');
  await dialog(page).getByText('Virtual Uno').waitFor(WAIT);
});
