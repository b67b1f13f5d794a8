// What the arcade puts on a board: the games that the player picks, each with the options that it has here.
import * as z from 'zod/mini';
import type { GameDefinition } from '../kit/game.ts';
import { inLanguage, type Language } from '../kit/words.ts';
import { UserError } from '../runtime/errors.ts';
import type { ChosenOptions } from '../runtime/options.ts';
import type { GameSetup } from '../runtime/session.ts';
import { type JsonFormat, readVersioned, writeVersioned } from '../runtime/versioned-json.ts';
import { element, hint } from './dom.ts';
import { gameNamed, LISTED_GAMES } from './games.ts';
import { changedOptions, lastOptions, usableOptions } from './last-options.ts';
import type { Place } from './on-board/dialog.ts';
import { offerOurGames } from './on-board/our-games.ts';
import type { BuiltInGame } from './on-board/protocol.ts';
import { BOARD_WORDS } from './on-board/words.ts';
import { readText, writeText } from './storage.ts';

const FORMAT: JsonFormat<{ ids: string[] }> = {
  noun: 'board-games',
  version: 1,
  maxBytes: 4096,
  schema: z.object({ ids: z.array(z.string()) }),
};
const KEY = 'oledcade:board-games';
/** They fit every board together, which all four do not. */
const FIRST_PICKED = ['maze', 'snake', 'dino'];

interface Offer {
  readonly definition: GameDefinition;
  readonly options: ChosenOptions;
  readonly isText: boolean;
}

/** A game's own page begins with that game alone, and the launcher with those that were last picked there. */
export function offerArcade(place: Place, open?: GameSetup): Promise<void> {
  const words = BOARD_WORDS[place.language];
  const offers = offersBeside(open);
  const picked = new Set(open ? [open.definition.id] : lastPicked());
  const chosen = (): Offer[] => offers.filter(({ definition, isText }) => !isText && picked.has(definition.id));
  const pick = (id: string, isOn: boolean): void => {
    if (isOn) picked.add(id);
    else picked.delete(id);
    if (!open) writeText('localStorage', KEY, writeVersioned(FORMAT, { ids: [...picked] }));
  };
  return offerOurGames(place, {
    prefersTilt: picked.has('maze'),
    content() {
      if (chosen().length === 0) throw new UserError(words.noGames);
      return { games: chosen().map(toOrder) };
    },
    fileName: () => (chosen().length === 1 ? chosen()[0].definition.id : 'arcade'),
    fields(onChange) {
      const rows = offers.map((offer) => {
        const { definition, isText } = offer;
        const box = element('input', {
          type: 'checkbox',
          role: 'switch',
          checked: chosen().includes(offer),
          disabled: isText,
        });
        box.addEventListener('change', () => {
          pick(definition.id, box.checked);
          onChange();
        });
        const note = element('small', {}, isText ? words.textOnly : describeOptions(offer, place.language));
        return element(
          'label',
          { class: 'field' },
          element('span', {}, inLanguage(definition.title, place.language), note),
          box,
        );
      });
      return element(
        'fieldset',
        { class: 'game-list' },
        element('legend', {}, words.games),
        ...rows,
        hint(words.withOptions),
      );
    },
  });
}

function offersBeside(open?: GameSetup): Offer[] {
  const listed = LISTED_GAMES.flatMap(({ id, kind }) => {
    const definition = gameNamed(id);
    return definition
      ? { definition, options: usableOptions(definition, lastOptions(id)), isText: kind === 'text' }
      : [];
  });
  if (!open) return listed;
  const { definition, options = {} } = open;
  const own = { definition, options: changedOptions(definition, options), isText: definition.kind === 'text' };
  const place = listed.findIndex((offer) => offer.definition.id === definition.id);
  return place < 0 ? [...listed, own] : listed.with(place, own);
}

function lastPicked(): string[] {
  try {
    return readVersioned(FORMAT, readText('localStorage', KEY)).ids;
  } catch {
    return FIRST_PICKED;
  }
}

function toOrder({ definition, options }: Offer): BuiltInGame {
  return { id: definition.id, options, levels: definition.kind === 'pixels' ? definition.levels?.text : undefined };
}

/** Those that are not the defaults. */
function describeOptions({ definition, options }: Offer, language: Language): string {
  const phrases = Object.entries(definition.options ?? {}).flatMap(([name, option]) => {
    if (!Object.hasOwn(options, name)) return [];
    const [label, value] = [inLanguage(option.label, language), String(options[name])];
    if ('choices' in option) return `${label}: ${inLanguage(option.choices[value] ?? value, language)}`;
    return `${label}: ${'min' in option ? value : BOARD_WORDS[language][value === 'true' ? 'on' : 'off']}`;
  });
  return phrases.join(', ');
}
