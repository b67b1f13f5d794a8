// Every board that `--board` takes. Adding one is a folder and a line here.
import { quote, UserError } from '../runtime/errors.ts';
import { ARDUBOY } from './arduboy/board.ts';
import { ARDUINO } from './arduino/board.ts';
import { BLUEPILL } from './bluepill/board.ts';
import type { Board } from './board.ts';
import { PMOD } from './pmod/board.ts';
import { NANO, UNO } from './uno/board.ts';

export const BOARDS: readonly Board[] = [UNO, NANO, ARDUBOY, BLUEPILL, PMOD, ARDUINO];

export function findBoard(id: string): Board {
  const board = BOARDS.find((candidate) => candidate.id === id.trim().toLowerCase());
  if (board) return board;
  throw new UserError(
    `There is no board ${quote(id)}. The boards: ${BOARDS.map((known) => known.id).join(', ')}. ` +
      `--board ${ARDUINO.id} writes a sketch for any board of the Arduino IDE, such as a Mega, an ESP32 or a Pico.`,
  );
}
