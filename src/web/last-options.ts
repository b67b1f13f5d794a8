// The options with which each game was last played, so that a link, the launcher or a bundled page leads back to them.
import * as z from 'zod/mini';
import type { GameDefinition } from '../kit/game.ts';
import { type ChosenOptions, defaultValue, resolveOptions } from '../runtime/options.ts';
import { type JsonFormat, readVersioned, writeVersioned } from '../runtime/versioned-json.ts';
import { readText, writeText } from './storage.ts';

/** Options as an address holds them. */
export type OptionTexts = Readonly<Record<string, string>>;

const FORMAT: JsonFormat<{ options: OptionTexts }> = {
  noun: 'options',
  version: 1,
  maxBytes: 4096,
  schema: z.object({ options: z.record(z.string(), z.string()) }),
};

/** This tab's own choice comes first, since its paused run goes with it. */
export function lastOptions(name: string): OptionTexts {
  try {
    const text = readText('sessionStorage', keyOf(name)) || readText('localStorage', keyOf(name));
    return readVersioned(FORMAT, text).options;
  } catch {
    return {};
  }
}

export function rememberOptions(name: string, options: OptionTexts): void {
  const text = writeVersioned(FORMAT, { options });
  writeText('sessionStorage', keyOf(name), text);
  writeText('localStorage', keyOf(name), Object.keys(options).length > 0 ? text : '');
}

/** Leaves out those that are as in `usual`, which are the game's defaults unless given. */
export function changedOptions(
  { options = {} }: GameDefinition,
  chosen: ChosenOptions,
  usual: ChosenOptions = {},
): OptionTexts {
  const changed = Object.entries(chosen).filter(
    ([name, value]) => value !== (usual[name] ?? defaultValue(options[name])),
  );
  return Object.fromEntries(changed.map(([name, value]) => [name, String(value)]));
}

/** Leaves out those that the game does not take, as when its pack of levels has become shorter. */
export function usableOptions(definition: GameDefinition, options: OptionTexts): OptionTexts {
  const isUsable = ([name, value]: [string, string]): boolean => {
    try {
      resolveOptions(definition, { [name]: value });
      return true;
    } catch {
      return false;
    }
  };
  return Object.fromEntries(Object.entries(options).filter(isUsable));
}

function keyOf(name: string): string {
  return `oledcade:options:${name}`;
}
