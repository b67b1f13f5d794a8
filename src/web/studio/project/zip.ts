// A game as the folder that `oledcade new` makes, in a zip file, and the files of one.
import { strToU8, type UnzipFileFilter, unzipSync, zipSync } from 'fflate';
import { idFrom, manifest } from '../../../authoring/project-files.ts';
import { UserError } from '../../../runtime/errors.ts';
import type { Files, Project } from './project.ts';

/** A project has a copy of oledcade in it. */
export const LARGEST_ZIP = 32 * 2 ** 20;

/** A file that the user gave, which is read only if the game needs it. */
export interface GivenFile {
  readonly path: string;
  readonly size: number;
  read(): Promise<Uint8Array<ArrayBuffer>>;
}

/** The package is on no registry, and the studio has no copy to put in. */
const INSTALL = ['Run `npm install` once', "Run `npm install --save-dev PATH` once, with oledcade's folder or git URL"];

/** The template's test is of the starter. This one holds for any game. */
const TEST = `import { test } from 'node:test';
import { play } from 'oledcade/testing';
import game from '../src/game.ts';

test('the game runs for ten seconds without a fault', () => {
  play(game).tick(600);
});
`;

export function zipProject({ name, files }: Project, template: Files): Uint8Array<ArrayBuffer> {
  const id = idFrom(name);
  const readme = template['README.md'].replace(/^# .*/, () => `# ${name || id}`).replace(INSTALL[0], INSTALL[1]);
  const all = {
    ...template,
    'README.md': readme,
    'package.json': manifest(id),
    'test/game.test.ts': TEST,
    ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`src/${file}`, text])),
  };
  const entries = Object.entries(all).map(([path, text]) => [`${id}/${path}`, strToU8(text)]);
  return zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
}

/** Unpacks nothing until a file is read, and then no more than the size that it states. */
export async function filesInZip(zip: GivenFile): Promise<GivenFile[]> {
  if (zip.size > LARGEST_ZIP) {
    const limit = LARGEST_ZIP / 2 ** 20;
    throw new UserError({
      en: `A zip file may be at most ${limit} MB. Leave node_modules out of it, or import the folder.`,
      ru: `Архив должен быть не больше ${limit} МБ. Уберите из него node_modules или откройте папку.`,
    });
  }
  const bytes = await zip.read();
  const files: GivenFile[] = [];
  unzip(bytes, ({ name, size, originalSize }) => {
    const read = async (): Promise<Uint8Array<ArrayBuffer>> => unzip(bytes, (each) => each.name === name)[name];
    const path = pathOf(name);
    if (!/(^|\/)$/.test(path)) files.push({ path, size: Math.max(size, originalSize), read });
    return false;
  });
  return files;
}

/** PowerShell writes backslashes and `tar` a leading "./". macOS writes UTF-8 without saying so, which is read as Latin-1. */
function pathOf(name: string): string {
  const path = name.replaceAll('\\', '/').replace(/^\.\//, '');
  const asUtf8 = /[\u0100-\uffff]/.test(path) ? path : new TextDecoder().decode(strToU8(path, true));
  return asUtf8.includes('\ufffd') ? path : asUtf8;
}

function unzip(bytes: Uint8Array, filter: UnzipFileFilter): Record<string, Uint8Array<ArrayBuffer>> {
  try {
    return unzipSync(bytes, { filter }) as Record<string, Uint8Array<ArrayBuffer>>;
  } catch {
    throw new UserError({ en: 'This zip file is cut short or damaged.', ru: 'Этот архив обрезан или повреждён.' });
  }
}
