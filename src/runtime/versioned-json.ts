// Every file that we write is a JSON object that begins by naming its format and version.
import * as z from 'zod/mini';
import { printable, UserError } from './errors.ts';

export interface JsonFormat<Content> {
  /** What people call such a file. Its `format` field is this after "oledcade-". */
  readonly noun: string;
  readonly version: number;
  readonly maxBytes: number;
  readonly schema: z.ZodMiniType<Content>;
}

const NAMED = z.object({ format: z.string() });
const VERSIONED = z.object({ version: z.int().check(z.minimum(1)) });

export function writeVersioned<Content>(format: JsonFormat<Content>, content: Content): string {
  return `${JSON.stringify({ format: `oledcade-${format.noun}`, version: format.version, ...content })}\n`;
}

/** Refuses a file by its size, so that it need not be read. */
export function checkSize(format: JsonFormat<unknown>, bytes: number): void {
  if (bytes <= format.maxBytes) return;
  const limit = format.maxBytes >= 2 ** 20 ? `${format.maxBytes / 2 ** 20} MB` : `${format.maxBytes / 2 ** 10} KB`;
  throw new UserError(`This file is too large for a ${format.noun}: the limit is ${limit}.`);
}

export function readVersioned<Content>(format: JsonFormat<Content>, text: string): Content {
  const { noun, version } = format;
  checkSize(format, text.length);
  const json = parseJson(noun, text.trim());
  if (NAMED.safeParse(json).data?.format !== `oledcade-${noun}`) throw foreign(noun);
  const found = fieldsOf(noun, VERSIONED, json).version;
  if (found > version) {
    throw new UserError(
      `This ${noun} is version ${found}, from a newer oledcade; this one reads up to version ${version}.`,
    );
  }
  return fieldsOf(noun, format.schema, json);
}

function fieldsOf<Content>(noun: string, schema: z.ZodMiniType<Content>, json: unknown): Content {
  const content = schema.safeParse(json);
  if (content.success) return content.data;
  const field = printable(content.error.issues[0].path.join('.')).slice(0, 80);
  throw new UserError(`This ${noun} is damaged: "${field}" is missing or has a value that it cannot have.`);
}

function parseJson(noun: string, text: string): unknown {
  if (text === '') throw new UserError(`This ${noun} is empty.`);
  try {
    return JSON.parse(text);
  } catch {
    const beginsAsOurs = text.slice(0, 200).includes(`"oledcade-${noun}"`);
    throw beginsAsOurs ? new UserError(`This ${noun} is cut short or damaged: it is not whole JSON.`) : foreign(noun);
  }
}

function foreign(noun: string): UserError {
  return new UserError(`This is not an oledcade ${noun}.`);
}
