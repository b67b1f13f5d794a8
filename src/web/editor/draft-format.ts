// The work as it is stored. What follows `levels` is optional, so this reads the first release's work, and it ours.
import * as z from 'zod/mini';
import { type Level, MAX_FILE_BYTES, packId } from '../../games/maze/formats/level.ts';
import { joinMazeLevels, readMaze, writeMazeLevel } from '../../games/maze/formats/maze-format.ts';
import { type JsonFormat, readVersioned, writeVersioned } from '../../runtime/versioned-json.ts';
import { type Draft, type Entry, inPack, tidied } from './draft.ts';
import { blankLevel } from './drawing.ts';

export interface StoredDraft {
  readonly draft: Draft;
  readonly selected: number;
  /** An id for this write, and then for the last few that led to it. */
  readonly writes: readonly string[];
}

const SCHEMA = z.object({
  selected: z.int(),
  levels: z.string(),
  deleted: z.optional(z.string()),
  /** The id and `deletedAt` of each entry, in order. */
  entries: z.optional(z.array(z.tuple([z.string(), z.number()]))),
  writes: z.optional(z.array(z.string())),
});
const FORMAT: JsonFormat<z.infer<typeof SCHEMA>> = {
  noun: 'draft',
  inRussian: 'Черновик',
  version: 1,
  maxBytes: MAX_FILE_BYTES * 2,
  schema: SCHEMA,
};

/** A stroke changes one level of what may be thousands. */
const levelTexts = new WeakMap<Level, string>();

export function parseDraft(text: string): StoredDraft {
  const { selected, levels, deleted, entries = [], writes = [] } = readVersioned(FORMAT, text);
  const [pack, gone] = [readMaze(levels), deleted ? readMaze(deleted) : []];
  const listed = entries.flatMap(([id, deletedAt]) => {
    const level = (deletedAt > 0 ? gone : pack).shift();
    return level ? { id, level, deletedAt: Math.max(deletedAt, 0) } : [];
  });
  // Every tab must come to the same ids for levels that have none.
  const unlisted = pack.map((level, index) => ({ id: `${index}-${packId([level]).slice(8)}`, level, deletedAt: 0 }));
  return { draft: tidied([...listed, ...unlisted]), selected, writes };
}

export function formatDraft({ draft, selected, writes }: StoredDraft): string {
  const [pack, gone] = [inPack(draft), draft.filter(({ deletedAt }) => deletedAt > 0)];
  return writeVersioned(FORMAT, {
    selected,
    levels: joinMazeLevels(pack.length > 0 ? pack.map(textOf) : [writeMazeLevel(blankLevel())]),
    deleted: gone.length > 0 ? joinMazeLevels(gone.map(textOf)) : undefined,
    entries: draft.map(({ id, deletedAt }): [string, number] => [id, deletedAt]),
    writes: [...writes],
  });
}

function textOf({ level }: Entry): string {
  const text = levelTexts.get(level) ?? writeMazeLevel(level);
  levelTexts.set(level, text);
  return text;
}
