import { idFrom } from '../../../authoring/project-files.ts';

/** A game's name as that of a file, without an extension. It keeps any alphabet, so that a class's files differ. */
export function downloadName(name: string): string {
  return (
    name
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join('-') ?? idFrom(name)
  );
}
