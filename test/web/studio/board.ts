// What the tests of "Put it on my board" do in its dialog, and how they compare a board with a page and with the command.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FrameLocator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { MARK_SHOWN, MARK_TICK } from '../../../src/drivers/hardware.ts';
import { readIntelHex } from '../../../src/emulator/intel-hex.ts';
import { buttonBit } from '../../../src/kit/input.ts';
import { frameToText } from '../../../src/runtime/frame.ts';
import { oledcade } from '../../support/command.ts';
import { pixelsOfCanvas } from '../picture.ts';
import { WAIT } from './studio.ts';

const TICKS_APART = 12;

export const dialog = (page: Page) => page.locator('dialog.on-board');
export const says = (page: Page, text: string | RegExp) => dialog(page).locator('footer').getByText(text).waitFor(WAIT);
export const pressIn = (page: Page, name: string) => dialog(page).getByRole('button', { name }).press('Enter', WAIT);
export const turn = (page: Page, name: string, isOn = true) =>
  dialog(page).getByRole('switch', { name }).setChecked(isOn, WAIT);
export const chooseBoard = (page: Page, name: string) => dialog(page).getByRole('radio', { name }).check(WAIT);

export async function openDialog(page: Page) {
  await page.getByRole('button', { name: 'Put it on my board' }).press('Enter', WAIT);
  await dialog(page).waitFor(WAIT);
}

export async function upload(page: Page) {
  await pressIn(page, 'Upload to the board');
  await says(page, /is running on your board|is on your board/);
}

export async function savedFrom(page: Page, name = 'Download firmware') {
  const [download] = await Promise.all([page.waitForEvent('download', WAIT), pressIn(page, name)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** The hex of `oledcade build --compiler builtin` with these words. */
export function builtByCommand(folder: string, words: string) {
  const { stderr } = oledcade(folder, 'build', ...words.split(' '), '--compiler', 'builtin', '--out', 'out');
  expect(stderr).toBe('');
  return readFileSync(join(folder, 'out', 'firmware.hex'), 'utf8');
}

export function expectInFlash(flash: Uint8Array, hex: string) {
  const image = readIntelHex(hex);
  expect(Buffer.from(flash.subarray(0, image.length)).equals(image)).toBe(true);
}

/** Input from stretches such as `[30, 'a']` or `[60, { tiltX: 300 }]`. */
export function inputOf(...stretches) {
  return stretches.flatMap(([ticks, what]) => {
    const part = typeof what === 'string' ? { buttons: buttonBit(what) } : what;
    return Array(ticks).fill({ buttons: 0, again: 0, tiltX: 0, tiltY: 0, ...part });
  });
}

/** Gives both the same input from the start, and compares the panel with the page's canvas. It returns the pictures. */
export async function expectSameFrames(board, within: Page | FrameLocator, input) {
  const pictures = [];
  for (const [ticks, picture] of framesOf(board, input)) {
    await within.locator('.player').evaluate(playFromStart, input.slice(0, ticks));
    expect(await within.locator('.player canvas').evaluate(pixelsOfCanvas), `after tick ${ticks}`).toBe(picture);
    pictures.push(picture);
  }
  expect(new Set(pictures).size).toBeGreaterThan(3);
  return pictures;
}

/** It runs in the page. A board has seed 0, no saves and no launcher round a single game. */
function playFromStart({ player }, input) {
  const games = player.games.map(({ definition, options }) => ({ definition, options }));
  player.pause();
  player.continueFrom({ games, seed: 0, language: 'en' }, input);
}

function* framesOf(board, input) {
  let [ticks, lastTaken] = [0, 0];
  while (ticks < input.length) {
    const mark = board.runToMark(5000);
    if (mark === undefined) throw new Error(`The board stopped after tick ${ticks}.`);
    if (mark === MARK_TICK) {
      const { buttons, tiltX, tiltY } = input[ticks++];
      board.setButtons(buttons);
      board.setTilt(tiltX, tiltY);
    } else if (mark === MARK_SHOWN && ticks >= lastTaken + TICKS_APART) {
      lastTaken = ticks;
      yield [ticks, frameToText(board.frame())];
    }
  }
}
