// Every file that we write is a JSON object that begins by naming its format and version.
import * as z from 'zod/mini';
import { printable, UserError } from './errors.ts';

export interface JsonFormat<Content> {
  /** What people call such a file. Its `format` field is this after "oledcade-". */
  readonly noun: string;
  /** The same as the masculine subject of a sentence, for a format whose faults a page shows. */
  readonly inRussian?: string;
  readonly version: number;
  readonly maxBytes: number;
  readonly schema: z.ZodMiniType<Content>;
}

const FILE_IN_RUSSIAN = 'Файл';
const NAMED = z.object({ format: z.string() });
const VERSIONED = z.object({ version: z.int().check(z.minimum(1)) });

export function writeVersioned<Content>(format: JsonFormat<Content>, content: Content): string {
  return `${JSON.stringify({ format: `oledcade-${format.noun}`, version: format.version, ...content })}\n`;
}

/** Refuses a file by its size, so that it need not be read. */
export function checkSize(format: JsonFormat<unknown>, bytes: number): void {
  if (bytes <= format.maxBytes) return;
  const { noun, maxBytes } = format;
  const [limit, en, ru] = maxBytes >= 2 ** 20 ? [maxBytes / 2 ** 20, 'MB', 'МБ'] : [maxBytes / 2 ** 10, 'KB', 'КБ'];
  throw fault(
    format,
    `This file is too large for a ${noun}: the limit is ${limit} ${en}.`,
    `слишком велик: предел — ${limit} ${ru}.`,
  );
}

export function readVersioned<Content>(format: JsonFormat<Content>, text: string): Content {
  const { noun, version } = format;
  checkSize(format, text.length);
  const json = parseJson(format, text.trim());
  if (NAMED.safeParse(json).data?.format !== `oledcade-${noun}`) throw foreign(format);
  const found = fieldsOf(format, VERSIONED, json).version;
  if (found > version) {
    throw fault(
      format,
      `This ${noun} is version ${found}, from a newer oledcade; this one reads up to version ${version}.`,
      `версии ${found}, а этот oledcade читает версии до ${version}.`,
    );
  }
  return fieldsOf(format, format.schema, json);
}

function fieldsOf<Content>(format: JsonFormat<unknown>, schema: z.ZodMiniType<Content>, json: unknown): Content {
  const content = schema.safeParse(json);
  if (content.success) return content.data;
  const field = printable(content.error.issues[0].path.join('.')).slice(0, 80);
  throw fault(
    format,
    `This ${format.noun} is damaged: "${field}" is missing or has a value that it cannot have.`,
    `повреждён: поле "${field}" пропущено или неверно.`,
  );
}

function parseJson(format: JsonFormat<unknown>, text: string): unknown {
  const { noun } = format;
  if (text === '') throw fault(format, `This ${noun} is empty.`, 'пуст.');
  try {
    return JSON.parse(text);
  } catch {
    if (text.slice(0, 200).includes(`"oledcade-${noun}"`)) {
      throw fault(format, `This ${noun} is cut short or damaged: it is not whole JSON.`, 'обрезан или повреждён.');
    }
    if (!/[\0\ufffd]/.test(text)) throw foreign(format);
    throw fault(
      format,
      `This is not an oledcade ${noun}: it is not UTF-8 text. If it was one, save it again as UTF-8.`,
      'не читается: это не текст в UTF-8. Сохраните его заново в UTF-8.',
    );
  }
}

function foreign(format: JsonFormat<unknown>): UserError {
  const { noun, inRussian = FILE_IN_RUSSIAN } = format;
  return new UserError({ en: `This is not an oledcade ${noun}.`, ru: `Это не ${inRussian.toLowerCase()} oledcade.` });
}

/** The Russian follows the format's name. */
function fault({ inRussian = FILE_IN_RUSSIAN }: JsonFormat<unknown>, en: string, ru: string): UserError {
  return new UserError({ en, ru: `${inRussian} ${ru}` });
}
