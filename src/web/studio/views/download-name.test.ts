import { expect, it } from 'vitest';
import { downloadName } from './download-name.ts';

it.each([
  ['Камнепад Ани, 7Б', 'камнепад-ани-7б'],
  ['../Star: 2?', 'star-2'],
  ['***', 'my-game'],
])('a game named %s is downloaded as %s', (name, file) => {
  expect(downloadName(name)).toBe(file);
});
