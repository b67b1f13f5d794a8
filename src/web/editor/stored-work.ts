// Keeps the editor's work in localStorage, and the same in every tab.
import * as z from 'zod/mini';
import { type Level, MAX_FILE_BYTES } from '../../games/maze/formats/level.ts';
import { joinMazeLevels, readMaze, writeMazeLevel } from '../../games/maze/formats/maze-format.ts';
import { type JsonFormat, readVersioned, writeVersioned } from '../../runtime/versioned-json.ts';
import { messageOf } from '../dom.ts';
import { clamp } from './drawing.ts';
import { type Draft, Work } from './work.ts';

const KEY = 'oledcade:editor';
/** A longer pack would hold up every stroke, so it is stored after a pause, or when the person leaves. */
const MOST_LEVELS_STORED_AT_ONCE = 200;
const PAUSE_MS = 1000;
const SCHEMA = z.object({ selected: z.int(), levels: z.string() });
const FORMAT: JsonFormat<z.infer<typeof SCHEMA>> = {
  noun: 'draft',
  version: 1,
  maxBytes: MAX_FILE_BYTES,
  schema: SCHEMA,
};

export interface DraftTrouble {
  /** The stored work could not be read, and is now under this key. */
  setAside(key: string, reason: string): void;
  /** Called after each write. It fails when the browser's storage is blocked or full. */
  written(isSafe: boolean): void;
}

/** Work that storage refused. It lasts while the person visits the app's other pages. */
let unsaved: Draft | undefined;
/** A stroke changes one level of what may be thousands. */
const levelTexts = new WeakMap<Level, string>();

export function openStoredWork(trouble: DraftTrouble, signal: AbortSignal): Work {
  const work = new Work(unsaved ?? read(trouble));
  let stored = work.draft;
  if (unsaved) trouble.written(false);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = (): void => {
    clearTimeout(timer);
    if (work.draft === stored) return;
    stored = work.draft;
    unsaved = write(stored) ? undefined : stored;
    trouble.written(unsaved === undefined);
  };
  work.onChange(() => {
    clearTimeout(timer);
    if (work.pack.length <= MOST_LEVELS_STORED_AT_ONCE) flush();
    else timer = setTimeout(flush, PAUSE_MS);
  });
  addEventListener('pagehide', flush, { signal });
  addEventListener('blur', flush, { signal });
  document.addEventListener('visibilitychange', flush, { signal });
  signal.addEventListener('abort', flush);
  // Following another tab's changes keeps this one from writing an old pack over them.
  const follow = ({ key }: StorageEvent): void => {
    const draft = key === KEY ? read(trouble) : undefined;
    if (!draft) return;
    stored = draft;
    unsaved = undefined;
    work.replace(draft, 'another tab');
  };
  addEventListener('storage', follow, { signal });
  return work;
}

function parseDraft(text: string): Draft {
  const { levels, selected } = readVersioned(FORMAT, text);
  const pack = readMaze(levels);
  return { pack, selected: clamp(selected, 0, pack.length - 1) };
}

function read(trouble: DraftTrouble): Draft | undefined {
  let text: string | null = null;
  try {
    text = localStorage.getItem(KEY);
    return text === null ? undefined : parseDraft(text);
  } catch (error) {
    if (text !== null) setAside(text, messageOf(error), trouble);
    return undefined;
  }
}

function setAside(text: string, reason: string, trouble: DraftTrouble): void {
  const key = `${KEY}:damaged:${Date.now()}`;
  // Removing it first makes room for the copy.
  localStorage.removeItem(KEY);
  if (store(key, text)) trouble.setAside(key, reason);
  else if (store(KEY, text)) trouble.setAside(KEY, reason);
}

function write({ pack, selected }: Draft): boolean {
  return store(KEY, writeVersioned(FORMAT, { selected, levels: joinMazeLevels(pack.map(textOf)) }));
}

function textOf(level: Level): string {
  const text = levelTexts.get(level) ?? writeMazeLevel(level);
  levelTexts.set(level, text);
  return text;
}

function store(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
