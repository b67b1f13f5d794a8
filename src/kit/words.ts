export const LANGUAGES = ['en', 'ru'] as const;
/** English or Russian. */
export type Language = (typeof LANGUAGES)[number];

/** Text for players: one string, or one for each language. */
export type Words = string | Readonly<Record<Language, string>>;

/** Picks the text in a language. On a board, call it at set-up, so that only one language takes flash. */
export function inLanguage(words: Words, language: Language): string {
  return typeof words === 'string' ? words : words[language];
}
