// Builds an AVR's image with the compiler's own back end, which needs no other program.
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { HOST } from '#host';
import type { Chip } from '../../compiler/avr/index.ts';
import type { BoardOutput, GeneratedC } from '../board.ts';
import { LISTING, refuseForeign } from '../sources.ts';
import { linkImage } from './image.ts';

export async function buildWithBuiltIn(chip: Chip, generated: GeneratedC, directory: string): Promise<BoardOutput> {
  const [hex, listing] = ['firmware.hex', LISTING].map((name) => join(directory, name));
  await refuseForeign(listing);
  const { image, memory } = linkImage(chip, generated);
  await Promise.all([writeFile(hex, image.hex), writeFile(listing, image.listing(sourceReader()))]);
  return { files: [hex, listing], memory, compiler: 'the built-in compiler', codeMap: image.codeMap };
}

/** The entry module is in no file. */
function sourceReader(): (file: string) => { name: string; text: string } | undefined {
  const texts = new Map<string, string | undefined>();
  return (file) => {
    if (!texts.has(file)) texts.set(file, HOST.readFile(file));
    const text = texts.get(file);
    return text === undefined ? undefined : { name: basename(file), text };
  };
}
