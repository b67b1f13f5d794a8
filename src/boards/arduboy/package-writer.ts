// Writes the .arduboy file: a zip with the image, a title picture and info.json, which the community's uploaders and
// emulators open. It uses no Node API, so whoever calls it brings the way to a PNG.
import { strToU8, zipSync } from 'fflate';
import { MARK_SHOWN } from '../../drivers/hardware.ts';
import { VirtualArduboy } from '../../emulator/arduboy.ts';
import { readIntelHex } from '../../emulator/intel-hex.ts';
import { Panel, type PanelSettings } from '../../emulator/panel.ts';
import { inLanguage } from '../../kit/words.ts';
import { isPixelLit } from '../../runtime/frame.ts';
import type { FirmwarePlan } from '../plan.ts';

export const INFO = 'info.json';
export const DEVICE = 'Arduboy';
const IMAGE = 'firmware.hex';
/** The name under which tools look for the picture in a flash cart's menu. */
const PICTURE = 'cart.png';
/** So that the same image gives the same file. */
const FILE_DATE = '2020-01-01T12:00';
/** By then the first frame is on the panel. */
const TITLE_MILLISECONDS = 500;
const [LIT, DARK] = [
  [255, 255, 255, 255],
  [0, 0, 0, 255],
];

export interface About {
  readonly title: string;
  readonly description: string;
  readonly author?: string;
  readonly version?: string;
}

/** Four bytes a pixel. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

export function aboutGames({ setup: { games, language }, files }: FirmwarePlan): About {
  const definitions = games.slice(-files.length).map(({ definition }) => definition);
  return {
    title: definitions.map(({ title }) => inLanguage(title, language)).join(', '),
    description: definitions.map(({ title, summary = title }) => inLanguage(summary, language)).join(' '),
  };
}

export function titleScreen(hex: string, panel?: PanelSettings): Picture {
  const board = new VirtualArduboy(readIntelHex(hex), { panel: new Panel(panel) });
  while (board.milliseconds < TITLE_MILLISECONDS && board.runToMark(TITLE_MILLISECONDS) !== MARK_SHOWN);
  const frame = board.frame();
  const { width, height } = frame;
  const data = new Uint8ClampedArray(width * height * 4);
  for (let index = 0; index < width * height; index++)
    data.set(isPixelLit(frame, index % width, Math.floor(index / width)) ? LIT : DARK, index * 4);
  return { width, height, data };
}

export function writePackage(hex: string, about: About, titlePng: Uint8Array): Uint8Array<ArrayBuffer> {
  const { title, description, author = 'Unknown', version = '1.0' } = about;
  const binaries = [{ title, filename: IMAGE, device: DEVICE }];
  const info = { schemaVersion: 2, title, description, author, version, banner: PICTURE, binaries };
  const files = { [INFO]: strToU8(JSON.stringify(info, null, 2)), [IMAGE]: strToU8(hex), [PICTURE]: titlePng };
  return zipSync(files, { mtime: FILE_DATE }) as Uint8Array<ArrayBuffer>;
}
