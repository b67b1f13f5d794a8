import type { Phrase } from '../../kit/user-error.ts';
import type { Files } from './project/project.ts';

/** A game that opens as a copy. */
export interface Example {
  readonly id: string;
  readonly title: Phrase;
  readonly files: Files;
  /** A moment of its play, as the address of a picture. */
  readonly picture: string;
}
