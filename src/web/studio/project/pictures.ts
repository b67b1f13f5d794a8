// A game in the studio is all text, so an imported PNG becomes a file with its sprite in it: ship.png, ship-png.ts.
import { dirname, join } from 'pathe';
import type { Files } from './project.ts';

const PICTURE_IMPORT = /^([ \t]*(?:import|export)\b[\w\s{},$*]{0,200}?\bfrom\s*['"])(\.[^'"\n]*)\.(png)(?=['"])/gim;

/** `moduleOf` gives a picture's TypeScript by its path. An import of one that is missing stays, and shows as an error. */
export async function withPicturesAsCode(
  files: Files,
  moduleOf: (picture: string) => Promise<string | undefined>,
): Promise<Files> {
  const result = { ...files };
  for (const [name, text] of Object.entries(files)) {
    const codeFile = (stem: string): string => join(dirname(name), `${stem}-png.ts`);
    for (const [, , stem, extension] of text.matchAll(PICTURE_IMPORT)) {
      const module = result[codeFile(stem)] ?? (await moduleOf(join(dirname(name), `${stem}.${extension}`)));
      if (module !== undefined) result[codeFile(stem)] = module;
    }
    result[name] = text.replace(PICTURE_IMPORT, (whole, start, stem) =>
      Object.hasOwn(result, codeFile(stem)) ? `${start}${stem}-png.ts` : whole,
    );
  }
  return result;
}
