import { tune } from '../../kit/index.ts';

const BY_DAY = tune(
  `
  C5 - G4 C5 E5 - D5 C5 | D5 - A4 D5 F5:2 - E5 | E5 G5 E5 C5 A4 - C5 A4 | G4:2 B4 D5 G4:2 -:2
  C5 - G4 C5 E5 - D5 C5 | F5 - C5 F5 A5:2 - G5 | G5 E5 C5 E5 D5 - B4 G4 | C5:2 G4 E4 C4:2 -:2`,
  9,
);

const BY_NIGHT = tune(
  `
  A3 - E4 A4 C5 B4 A4 E4 | F4 - A4 C5 D5:2 C5 A4 | G3 - D4 G4 B4 A4 G4 D4 | E4 G#4 B4 D5 E5:2 -:2
  A3 - E4 A4 C5 D5 E5 C5 | D5 - F5 D5 A4:2 - D5 | C5 E5 C5 A4 B4 - G#4 E4 | A4:2 E4 C4 A3:2 -:2`,
  9,
);

/** The levels take turns. */
export const MUSIC = [BY_DAY, BY_NIGHT];

export const JUMP_SOUND = tune('G4>G5', 6);
export const SPRING_SOUND = tune('C4>C6', 12);
export const CARROT_SOUND = tune('A5 E6:2', 2);
export const STOMP_SOUND = tune('~G3 C5', 4);
export const FLAG_SOUND = tune('E5 G5 C6:2', 4);
export const HURT_SOUND = tune('~C4 A4>A2:2 -:2', 8);
export const HOME_SOUND = tune('C5 E5 G5 C6:2 A5 C6:4', 6);
