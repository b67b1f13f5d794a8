// Keeps a game that never ends from running again by itself after a reload.
import * as z from 'zod/mini';
import { type JsonFormat, readVersioned, writeVersioned } from '../../runtime/versioned-json.ts';
import type { Problem } from '../dev/protocol.ts';
import { readText, writeText } from '../storage.ts';
import type { Files } from './project/project.ts';
import { PROBLEM } from './sandbox/protocol.ts';

const NOTE = z.object({
  game: z.int(),
  /** When a page last showed that it was alive with this game running. */
  time: z.number(),
  /** The loop that was stopped. */
  problem: z.optional(PROBLEM),
});
type Note = z.infer<typeof NOTE>;

const LIST = z.object({ notes: z.array(NOTE) });
const FORMAT: JsonFormat<z.infer<typeof LIST>> = { noun: 'note', version: 1, maxBytes: 2 ** 22, schema: LIST };
const RUNNING_KEY = 'oledcade:studio:running';
const ENDLESS_KEY = 'oledcade:studio:endless';
/** Other tabs have other games. */
const GAMES_REMEMBERED = 8;
export const BEAT_MILLISECONDS = 1000;

/**
 * Where a browser runs the sandbox on the page's own thread, a hang takes the page with it. So a page notes each second that
 * its game is running, and takes the note away when it is closed or hidden. An old note was left by a page that hung.
 */
export class Heartbeat {
  private game: number | undefined;

  /** With no files, takes this page's note away, and no other's. */
  note(files?: Files): void {
    const game = files && fingerprint(files);
    if (this.game !== undefined && this.game !== game) replace(RUNNING_KEY, this.game);
    this.game = game;
    if (game !== undefined) replace(RUNNING_KEY, game, { game, time: Date.now() });
  }
}

export function noteEndless(files: Files, problem?: Problem): void {
  const game = fingerprint(files);
  replace(ENDLESS_KEY, game, { game, time: Date.now(), problem });
}

export function liftHold(files: Files): void {
  for (const key of [RUNNING_KEY, ENDLESS_KEY]) replace(key, fingerprint(files));
}

/** Whether just these files were stopped, or hung a page. */
export function holdOn(files: Files): { readonly problem?: Problem } | undefined {
  const game = fingerprint(files);
  const [running, endless] = [RUNNING_KEY, ENDLESS_KEY].map((key) => read(key).find((note) => note.game === game));
  return endless ?? (running && Date.now() - running.time > 3 * BEAT_MILLISECONDS ? running : undefined);
}

function replace(key: string, game: number, ...added: Note[]): void {
  const notes = [...added, ...read(key).filter((note) => note.game !== game)].slice(0, GAMES_REMEMBERED);
  writeText('localStorage', key, notes.length > 0 ? writeVersioned(FORMAT, { notes }) : '');
}

function read(key: string): Note[] {
  try {
    return readVersioned(FORMAT, readText('localStorage', key)).notes;
  } catch {
    return [];
  }
}

function fingerprint(files: Files): number {
  let hash = 0;
  for (const text of Object.values(files)) {
    for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  }
  return hash;
}
