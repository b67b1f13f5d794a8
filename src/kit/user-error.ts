import { inLanguage, type Language, type Words } from './words.ts';

/** A message, or a part of one, in every language. */
export type Phrase = Readonly<Record<Language, string>>;

/** A fault in what the user gave us. Its message is the whole story, so it is shown without a stack trace. */
export class UserError extends Error {
  override readonly name = 'UserError';

  /** The message is the English. Give every language for a fault that a page of the web app can show. */
  constructor(readonly words: Words) {
    super(inLanguage(words, 'en'));
  }
}
