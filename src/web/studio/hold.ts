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

const FORMAT: JsonFormat<Note> = { noun: 'note', version: 1, maxBytes: 2 ** 20, schema: NOTE };
const RUNNING_KEY = 'oledcade:studio:running';
const ENDLESS_KEY = 'oledcade:studio:endless';
export const BEAT_MILLISECONDS = 1000;

/**
 * Where a browser runs the sandbox on the page's own thread, a hang takes the page with it. So a page notes each second that
 * its game is running, and takes the note away when it is closed or hidden. An old note was left by a page that hung.
 */
export function noteRunning(files: Files | undefined): void {
  write(RUNNING_KEY, files && { game: fingerprint(files), time: Date.now() });
}

/** With no files, lifts the hold. */
export function noteEndless(files?: Files, problem?: Problem): void {
  write(ENDLESS_KEY, files && { game: fingerprint(files), time: Date.now(), problem });
}

/** Whether just these files were stopped, or hung a page. */
export function holdOn(files: Files): { readonly problem?: Problem } | undefined {
  const game = fingerprint(files);
  const running = read(RUNNING_KEY);
  if (running?.game === game && Date.now() - running.time > 3 * BEAT_MILLISECONDS) noteEndless(files);
  const endless = read(ENDLESS_KEY);
  return endless?.game === game ? endless : undefined;
}

function write(key: string, note: Note | undefined): void {
  writeText('localStorage', key, note ? writeVersioned(FORMAT, note) : '');
}

function read(key: string): Note | undefined {
  try {
    return readVersioned(FORMAT, readText('localStorage', key));
  } catch {
    return undefined;
  }
}

function fingerprint(files: Files): number {
  let hash = 0;
  for (const text of Object.values(files)) {
    for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  }
  return hash;
}
