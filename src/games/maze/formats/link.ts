// A pack inside a link: "1." and then its .maze text, deflated, in URL-safe base 64. Deflate's checksum shows damage.
import { UserError } from '../../../kit/user-error.ts';
import { deflate, inflate } from './deflated-text.ts';
import { checkLevelCount, type Level, type Pack } from './level.ts';
import { hasMazeHeader, readMaze, writeMaze } from './maze-format.ts';

const VERSION = 1;
export const MAX_LINK_LENGTH = 32_000;
export const MAX_LINK_LEVELS = 200;
/** Room for that many levels with the longest names. */
const MAX_TEXT_BYTES = MAX_LINK_LEVELS * 2400;

const MOST_LINKS = 50;
/** How many words after a link are tried as the rest of it. */
const MOST_WORDS_AFTER = 60;

const LIMITS = {
  en: `a link holds at most ${MAX_LINK_LEVELS} levels in ${MAX_LINK_LENGTH} characters`,
  ru: `в ссылке помещается не больше ${MAX_LINK_LEVELS} уровней и ${MAX_LINK_LENGTH} знаков`,
};

/** A line break with the marks of a quoted letter, or a hint that a page put in a long word to let it wrap. */
const WRAP = /[\r\n][\s>]*|[\u00ad\u200b]/g;
/** A line may end anywhere, and a mail filter may have escaped the address. */
const PARAMETER = /(?:[?&;]|%3F|%26)\s*p\s*a\s*c\s*k\s*(?:=|%3D)/i;
const CODE = /^\s*(\d{1,9})\s*\.([\w\s-]*)/;
/** How JSON and a sketch open. */
const BRACES = /\{\s*[\d"{/]/;

/** The pack as letters, digits, `.`, `-` and `_`, ready for a URL's fragment. */
export async function encodeLink(pack: Pack): Promise<string> {
  const tooLarge = new UserError({
    en: `This pack is too large to share: ${LIMITS.en}. Export a file instead.`,
    ru: `Набор слишком велик: ${LIMITS.ru}. Скачайте его как файл.`,
  });
  if (pack.length > MAX_LINK_LEVELS) throw tooLarge;
  const code = `${VERSION}.${await deflate(writeMaze(pack))}`;
  if (code.length > MAX_LINK_LENGTH) throw tooLarge;
  return code;
}

/** Whether a text is a link or a message with links, and not a file of levels that mentions one. */
export function holdsLinks(text: string): boolean {
  if (hasMazeHeader(text) || BRACES.test(text)) return false;
  return PARAMETER.test(text.replace(WRAP, ' ')) || /^https?:\S*$/i.test(text.trim());
}

/** The levels of every link in a text. A link that is there twice counts once. */
export async function readLinks(text: string): Promise<Level[]> {
  const [, first = '', ...others] = text.replace(WRAP, ' ').split(PARAMETER, MOST_LINKS + 2);
  if (others.length === MOST_LINKS) {
    throw new UserError({ en: `This text has over ${MOST_LINKS} links.`, ru: `В тексте больше ${MOST_LINKS} ссылок.` });
  }
  const packs = new Set<string>();
  for (const code of [first, ...others]) packs.add(await textOf(code));
  const levels = [...packs].flatMap(readMaze);
  checkLevelCount(levels.length);
  return levels;
}

/** Passes over spaces in the code, and whatever follows it, such as the full stop of a sentence. */
export async function decodeLink(code: string): Promise<Level[]> {
  return readMaze(await textOf(code));
}

async function textOf(code: string): Promise<string> {
  const [, version = '0', rest = ''] = CODE.exec(code) ?? [];
  if (Number(version) < VERSION) {
    throw new UserError({ en: 'This link holds no maze levels.', ru: 'В этой ссылке нет уровней.' });
  }
  if (Number(version) > VERSION) {
    throw new UserError({
      en: `This link is version ${version}, from a newer oledcade; this one reads version ${VERSION}.`,
      ru: `Это ссылка версии ${version}, а этот oledcade читает версию ${VERSION}.`,
    });
  }
  for (const base64 of possibleCodes(rest)) {
    try {
      return await inflate(base64, MAX_TEXT_BYTES, linkTooLarge);
    } catch (error) {
      if (error instanceof UserError) throw error;
    }
  }
  throw new UserError({
    en: 'This link is cut short or damaged. Copy all of it again.',
    ru: 'Ссылка обрезана или повреждена. Скопируйте её ещё раз целиком.',
  });
}

/** Only the checksum can tell the last line of a wrapped code from the words after it. The first word is tried first. */
function possibleCodes(text: string): Set<string> {
  const [first, ...words] = text.trim().split(/\s+/, MAX_LINK_LENGTH);
  const room = MAX_LINK_LENGTH - `${VERSION}.`.length;
  if (first.length > room) throw linkTooLarge();
  const joined = [first];
  for (const word of words) joined.push(joined.at(-1) + word);
  return new Set([
    first,
    ...joined
      .filter(({ length }) => length <= room)
      .slice(-MOST_WORDS_AFTER)
      .reverse(),
  ]);
}

function linkTooLarge(): UserError {
  return new UserError({ en: `This link is too large: ${LIMITS.en}.`, ru: `Ссылка слишком велика: ${LIMITS.ru}.` });
}
