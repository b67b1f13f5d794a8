// From what a user gives, a project's folder, its zip file or some files, to a game.
import { quote, UserError } from '../../../runtime/errors.ts';
import { withPicturesAsCode } from './pictures.ts';
import {
  checkFiles,
  cleanText,
  isFileName,
  LONGEST_NAME,
  MAIN_FILE,
  MOST_CHARACTERS,
  MOST_FILES,
  type Project,
  tooLarge,
} from './project.ts';
import { filesInZip, type GivenFile } from './zip.ts';

export interface Imported extends Project {
  /** The files beside the game's own that the studio has no use for. */
  readonly leftOut: readonly string[];
}

/** What npm, git, editors and macOS put in a folder. */
const NOT_THE_AUTHORS = /(^|\/)(node_modules\/|__MACOSX\/|\.)/;
const SETTINGS = /^(package(-lock)?|tsconfig)\.json$/;
const MAIN = /(^|\/)game\.ts$/i;
const PICTURE = /\.png$/i;
const TEST = /\.test\.ts$/i;
const PICTURE_MEGABYTES = 4;

/** `pictureModule` gives the TypeScript that stands for a PNG. Throws a UserError. */
export async function importProject(
  given: readonly GivenFile[],
  pictureModule: (png: Uint8Array<ArrayBuffer>) => Promise<string>,
): Promise<Imported> {
  const isZip = given.length === 1 && /\.zip$/i.test(given[0].path);
  const all = (isZip ? await filesInZip(given[0]) : given).filter(({ path }) => !NOT_THE_AUTHORS.test(path));
  const main = mainFileOf(all);
  const folder = main.path.replace(/[^/]*$/, '');
  const nameOf = (file: GivenFile): string => (file === main ? MAIN_FILE : file.path.slice(folder.length).normalize());
  const inFolder = all.filter((file) => file.path.startsWith(folder) && !SETTINGS.test(nameOf(file)));
  const sources = inFolder.filter((file) => isFileName(nameOf(file)) && !TEST.test(file.path));
  const pictures = inFolder.filter(({ path }) => PICTURE.test(path));
  if (sources.length > MOST_FILES || sources.reduce((sum, { size }) => sum + size, 0) > 4 * MOST_CHARACTERS)
    throw tooLarge();

  const texts = Object.fromEntries(await Promise.all(sources.map(async (file) => [nameOf(file), await textOf(file)])));
  const used = new Set(sources);
  const files = await withPicturesAsCode(texts, async (name) => {
    const picture = pictures.find((file) => nameOf(file) === name);
    if (!picture) return undefined;
    if (picture.size > PICTURE_MEGABYTES * 2 ** 20) throw pictureTooLarge(name);
    used.add(picture);
    return pictureModule(await picture.read()).catch((error) => {
      throw new UserError(`${quote(name)}: ${error.message}`);
    });
  });
  checkFiles(files);
  return { name: projectName(main, given[0]), files, leftOut: inFolder.filter((file) => !used.has(file)).map(nameOf) };
}

function pictureTooLarge(name: string): UserError {
  return new UserError({
    en: `${quote(name)} is too large. A game's picture may be at most ${PICTURE_MEGABYTES} MB.`,
    ru: `Файл ${quote(name)} слишком велик. Картинка в игре должна быть не больше ${PICTURE_MEGABYTES} МБ.`,
  });
}

/** The outermost game.ts, or else the only source. */
function mainFileOf(files: readonly GivenFile[]): GivenFile {
  const sources = files.filter(({ path }) => /(?<!\.d)\.ts$/i.test(path) && !TEST.test(path));
  const [named] = sources.filter(({ path }) => MAIN.test(path)).sort((a, b) => a.path.length - b.path.length);
  const main = named ?? (sources.length === 1 ? sources[0] : undefined);
  if (main) return main;
  throw new UserError({
    en: `There is no ${MAIN_FILE} here. Choose a project's folder or zip file, or a game's .ts files.`,
    ru: `Здесь нет ${MAIN_FILE}. Выберите папку или архив проекта либо файлы .ts одной игры.`,
  });
}

function projectName(main: GivenFile, chosen: GivenFile): string {
  const folder = main.path
    .split('/')
    .slice(0, -1)
    .findLast((name) => name !== 'src');
  return (folder ?? chosen.path.replace(/\.\w+$/, '')).slice(0, LONGEST_NAME);
}

async function textOf(file: GivenFile): Promise<string> {
  const bytes = await file.read();
  const mark = (bytes[0] << 8) | bytes[1];
  // Notepad and PowerShell write UTF-16 after its mark.
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  try {
    const text = cleanText(new TextDecoder(encoding, { fatal: true }).decode(bytes));
    if (!text.includes('\0')) return text;
  } catch {
    // It is refused below.
  }
  throw new UserError({
    en: `${quote(file.path)} is not UTF-8 text. Save it from your editor with the encoding UTF-8.`,
    ru: `${quote(file.path)} — не текст в UTF-8. Сохраните его в редакторе в кодировке UTF-8.`,
  });
}
