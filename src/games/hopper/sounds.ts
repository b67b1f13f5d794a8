import { tune } from '../../kit/index.ts';

// A beat is a quaver. Each loop has sixteen bars, and keeps high, where a buzzer is loudest.

/** C major, in four. */
export const MARCH = tune(
  `
  C5 - G4 C5 E5 - D5 C5 | D5 - A4 D5 F5:2 - E5 | E5 G5 E5 C5 A4 - C5 A4 | G4:2 B4 D5 G5:2 -:2
  C5 - G4 C5 E5 - D5 C5 | F5 - C5 F5 A5:2 - G5 | G5 E5 C5 E5 D5 - B4 G4 | C5:4 -:2 E5 G5
  A5:3 G5 F5:2 A5:2     | G5:3 F5 E5:2 C5:2    | F5:3 E5 D5:2 F#5:2     | G5:2 D5:2 B4:2 G4:2
  C5 - G4 C5 E5 - D5 C5 | F5 - C5 F5 A5:2 - G5 | G5 E5 C5 E5 D5 - B4 G4 | C5:2 G5:2 C5:2 -:2`,
  10,
);

/** G major, in three. */
export const WALTZ = tune(
  `
  D5:2 G5:2 B5:2 | A5:3 G5 F#5:2 | E5:2 G5:2 C6:2 | B5:4 -:2 | C6:2 A5:2 F#5:2 | B5:2 G5:2 E5:2 | C#5:2 E5:2 G5:2 | F#5:4 -:2
  D5:2 G5:2 B5:2 | D6:3 C6 B5:2  | C6:2 G5:2 E5:2 | A5:4 -:2 | B5:2 G5:2 D5:2  | C5:2 E5:2 A5:2 | G5:3 A5 F#5:2   | G5:4 -:2`,
  10,
);

/** A minor, in four. */
export const PROWL = tune(
  `
  A4 - E5 A5 C6 B5 A5 E5 | F5 - A5 C6 D6:2 C6 A5 | G4 - D5 G5 B5 A5 G5 D5  | E5 G#5 B5 D6 B5:2 -:2
  A4 - E5 A5 C6 B5 A5 E5 | D5 - F5 A5 D6:2 - A5  | C6:2 A5:2 B5 - G#5 E5   | A5:2 E5 C5 A4:2 -:2
  F5:2 -:2 F5 E5 D5:2    | E5:2 -:2 E5 D5 C5:2   | D5:2 -:2 D5 C5 B4:2     | C5:2 D5:2 E5:3 -
  F5:2 -:2 A5 G5 F5:2    | E5:2 -:2 A5 E5 C5:2   | B4:2 D5:2 F5:2 D#5:2    | E5:2 B4:2 G#4:2 -:2`,
  10,
);

/** Once, when the last level is done. */
export const FANFARE = tune('G4 C5 E5 G5:2 E5 | A5:2 F5 C6:3 | B5 A5 G5 D6:2 B5 | C6:6', 10);

export const JUMP_SOUND = tune('G4>G5', 6);
export const SPRING_SOUND = tune('C4>C6', 12);
export const CARROT_SOUND = tune('A6 E7:2', 2);
export const STOMP_SOUND = tune('~G3 C5', 4);
export const FLAG_SOUND = tune('E5 G5 C6:2', 4);
export const HURT_SOUND = tune('~C4 A4>A2:2 -:2', 8);
export const HOME_SOUND = tune('C5 E5 G5 C6:2 A5 C6:4', 6);
