/** The kit's functions that no board can run in play. The compiler refuses them, and `play` and `run` warn of them. */
export const SET_UP_ONLY: readonly string[] = [
  'sprite',
  'spriteFrom',
  'flipX',
  'flipY',
  'rotate',
  'rotateBy',
  'outline',
  'invert',
  'frames',
  'font',
  'level',
  'tune',
  'saveFields',
];
