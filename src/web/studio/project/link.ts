// A game inside a link: "1." and then its name and files as JSON, deflated, in URL-safe base 64.
import * as z from 'zod/mini';
import { deflate, inflate } from '../../../games/maze/formats/deflated-text.ts';
import { UserError } from '../../../runtime/errors.ts';
import { checkFiles, cleanText, MOST_CHARACTERS, PROJECT_FIELDS, type Project } from './project.ts';

const VERSION = 1;
export const LONGEST_LINK = 32_000;
/** Room for a game of the largest size in any alphabet. */
const MOST_BYTES = 4 * MOST_CHARACTERS;
const PROJECT = z.object(PROJECT_FIELDS);

export async function encodeGame({ name, files }: Project): Promise<string> {
  const code = `${VERSION}.${await deflate(JSON.stringify({ name, files }))}`;
  if (code.length > LONGEST_LINK) throw linkTooLarge();
  return code;
}

/** Passes over line breaks in the code, and punctuation after it. Throws a UserError. */
export async function decodeGame(code: string): Promise<Project> {
  if (code.length > 2 * LONGEST_LINK) throw linkTooLarge();
  const [found = '', version = '0', base64 = ''] = /^(\d{1,9})\.([\w-]*)/.exec(code.replace(/\s/g, '')) ?? [];
  if (found.length > LONGEST_LINK) throw linkTooLarge();
  if (Number(version) > VERSION) {
    throw new UserError({
      en: `This link is version ${version}, from a newer oledcade; this one reads version ${VERSION}.`,
      ru: `Это ссылка версии ${version}, а этот oledcade читает версию ${VERSION}.`,
    });
  }
  try {
    const { name, files } = PROJECT.parse(JSON.parse(await inflate(base64, MOST_BYTES, linkTooLarge)));
    checkFiles(files);
    return { name, files: Object.fromEntries(Object.entries(files).map(([file, text]) => [file, cleanText(text)])) };
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError({
      en: 'This link is cut short or damaged. Copy all of it again.',
      ru: 'Ссылка обрезана или повреждена. Скопируйте её ещё раз целиком.',
    });
  }
}

function linkTooLarge(): UserError {
  return new UserError({
    en: `This game is too large for a link, which holds at most ${LONGEST_LINK.toLocaleString('en')} characters. Send it as a file.`,
    ru: `Игра слишком велика для ссылки: в ней не больше ${LONGEST_LINK.toLocaleString('ru')} знаков. Отправьте её файлом.`,
  });
}
