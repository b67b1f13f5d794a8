// The player's preferences. They last for the visit even where the browser refuses to store them.
import * as z from 'zod/mini';
import { LANGUAGES } from '../kit/words.ts';
import { type JsonFormat, readVersioned, writeVersioned } from '../runtime/versioned-json.ts';
import { readText, writeText } from './storage.ts';

export const TINTS = ['white', 'blue', 'yellowBlue'] as const;
export type Tint = (typeof TINTS)[number];

/** By button: where a key of the player's own lies, and what was printed on it. Both are as in a `KeyboardEvent`. */
const OWN_KEYS = z.record(z.string(), z.object({ code: z.string(), key: z.string() }));
export type OwnKeys = z.infer<typeof OWN_KEYS>;

export const SETTINGS = z.object({
  language: z.optional(z.enum(LANGUAGES)),
  tint: z.optional(z.enum(TINTS)),
  muted: z.optional(z.boolean()),
  /** Whether games that are steered by tilt show the pad and not the stick. */
  padOnly: z.optional(z.boolean()),
  keys: z.optional(OWN_KEYS),
});
export type Chosen = z.infer<typeof SETTINGS>;
export type Settings = Required<Chosen>;

const FORMAT: JsonFormat<Chosen> = { noun: 'settings', version: 1, maxBytes: 4096, schema: SETTINGS };
const KEY = 'oledcade:settings';

let chosen = readStored();
let overrides: Chosen = {};
let listener: ((change: Chosen) => void) | undefined;

export function settings(): Settings {
  const language = navigator.language.startsWith('ru') ? 'ru' : 'en';
  return { language, tint: 'blue', muted: false, padOnly: false, keys: {}, ...chosen, ...overrides };
}

export function changeSettings(change: Chosen): void {
  chosen = { ...chosen, ...change };
  writeText('localStorage', KEY, writeVersioned(FORMAT, { ...readStored(), ...change }));
  listener?.(change);
}

/** Puts an address's values before the stored ones, which stay as they are. `onChange` must take out what is changed. */
export function overrideSettings(values: Chosen, onChange: (change: Chosen) => void): void {
  overrides = values;
  listener = onChange;
}

function readStored(): Chosen {
  try {
    return readVersioned(FORMAT, readText('localStorage', KEY));
  } catch {
    return {};
  }
}
