// A game's save as hosts store it: numbers by field name, so that a game can gain, lose and reorder fields.
import * as z from 'zod/mini';
import type { GameDefinition } from '../kit/game.ts';
import { replaces } from '../kit/save.ts';
import { type JsonFormat, readVersioned, writeVersioned } from './versioned-json.ts';

export type SaveData = Readonly<Record<string, readonly number[]>>;

export const SAVE_DATA = z.record(z.string(), z.readonly(z.array(z.int().check(z.minimum(0), z.maximum(0xffff)))));

export const SAVE_FORMAT: JsonFormat<{ fields: SaveData }> = {
  noun: 'save',
  inRussian: 'Файл сохранения',
  version: 1,
  maxBytes: 64 * 2 ** 10,
  schema: z.object({ fields: SAVE_DATA }),
};

/** What a game's save is filed under. It is safe as a file name, and each pack of levels has its own. */
export function saveName(definition: GameDefinition): string {
  const pack = definition.kind === 'pixels' ? definition.levels?.id : undefined;
  return pack ? `${definition.id}.${pack}` : definition.id;
}

export function formatSave(fields: SaveData): string {
  return writeVersioned(SAVE_FORMAT, { fields });
}

/** Throws a UserError for a damaged, foreign or newer save. */
export function parseSave(text: string): SaveData {
  return readVersioned(SAVE_FORMAT, text).fields;
}

/**
 * Joins what is stored with what a running game has, so that neither loses a best result or a field it alone knows.
 * `before` is the game's save before it became `ours`. A 'latest' number that is the same in both was not written by
 * this game, and gives way to the stored one, which another terminal or tab may have written since.
 */
export function mergeSaves(definition: GameDefinition, stored: SaveData, ours: SaveData, before?: SaveData): SaveData {
  const merged = { ...stored };
  for (const [name, { keep }] of Object.entries(definition.save ?? {})) {
    const values = [...(stored[name] ?? [])];
    ours[name]?.forEach((value, index) => {
      const isUntouched = keep === 'latest' && before && value === (before[name]?.[index] ?? 0);
      const kept = values[index];
      if (kept === undefined || (!isUntouched && replaces(keep, kept, value))) values[index] = value;
    });
    merged[name] = values;
  }
  return merged;
}
