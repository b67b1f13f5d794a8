import type { GameDefinition, Rows } from '../kit/game.ts';
import type { Option, OptionValue } from '../kit/options.ts';
import type { Language } from '../kit/words.ts';
import { quote, UserError } from './errors.ts';

export type ChosenOptions = Readonly<Record<string, OptionValue>>;

const SWITCH_WORDS = new Map([
  ...['on', 'true', 'yes', '1'].map((word) => [word, true] as const),
  ...['off', 'false', 'no', '0'].map((word) => [word, false] as const),
]);

export function defaultValue(option: Option, rows?: Rows): OptionValue {
  if (!('choices' in option)) return option.default;
  const names = Object.keys(option.choices);
  return names.find((name) => rowsNeeded(option, name, rows) === undefined) ?? names[0];
}

/** The height that a value needs, where it cannot use this one. */
function rowsNeeded(option: Option, value: OptionValue, rows?: Rows): Rows | undefined {
  const limits = 'choices' in option ? Object.entries(option.rows ?? {}) : [];
  const heights = limits.find(([name]) => name === value)?.[1];
  return rows === undefined || heights?.includes(rows) ? undefined : heights?.[0];
}

/** The values that an option takes, as a phrase for help and errors. */
export function describeValues(option: Option, language: Language = 'en'): string {
  if ('choices' in option) return Object.keys(option.choices).join(', ');
  if (!('min' in option)) return 'on, off';
  const { min, max } = option;
  return { en: `a whole number from ${min} to ${max}`, ru: `целое число от ${min} до ${max}` }[language];
}

/** Checks options, given as values or as text from a flag or a URL, and fills in the defaults for a screen. */
export function resolveOptions(definition: GameDefinition, given: ChosenOptions = {}, rows?: Rows): ChosenOptions {
  const options = definition.options ?? {};
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(options, name));
  if (unknown !== undefined) {
    const known = Object.keys(options).join(', ');
    throw new UserError({
      en: `${definition.id} has no option ${quote(unknown)}. Its options: ${known || 'none'}.`,
      ru: `У ${definition.id} нет параметра ${quote(unknown)}.${known && ` Есть: ${known}.`}`,
    });
  }
  return Object.fromEntries(
    Object.entries(options).map(([name, option]) => {
      const text = String(Object.hasOwn(given, name) ? given[name] : defaultValue(option, rows));
      const value = parseValue(option, text.trim().toLowerCase());
      if (value === undefined) {
        throw new UserError({
          en: `${quote(text)} is no ${name} of ${definition.id}. Use ${describeValues(option)}.`,
          ru: `${quote(text)} не годится для ${name} в ${definition.id}. Можно: ${describeValues(option, 'ru')}.`,
        });
      }
      const needed = rowsNeeded(option, value, rows);
      if (needed !== undefined) {
        throw new UserError({
          en: `The ${name} ${value} of ${definition.id} needs a screen of ${needed} rows, and this one has ${rows}.`,
          ru: `Для ${name} ${value} в ${definition.id} нужен экран высотой ${needed}, а не ${rows}.`,
        });
      }
      return [name, value];
    }),
  );
}

function parseValue(option: Option, text: string): OptionValue | undefined {
  if ('choices' in option) return Object.keys(option.choices).find((name) => name.toLowerCase() === text);
  if (!('min' in option)) return SWITCH_WORDS.get(text);
  const value = /^-?\d+$/.test(text) ? Number(text) : Number.NaN;
  return value >= option.min && value <= option.max ? value : undefined;
}
