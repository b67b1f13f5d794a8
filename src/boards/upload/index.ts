import { flashArduboy, flashNano, flashUno } from './avr.ts';
import { uploadToStm32 } from './stm32.ts';
import type { Uploader } from './uploader.ts';

/** By board id. The other boards get sources, which the user's own tools upload. */
export const UPLOADERS: ReadonlyMap<string, Uploader> = new Map([
  ['uno', flashUno],
  ['nano', flashNano],
  ['arduboy', flashArduboy],
  ['bluepill', uploadToStm32],
]);
