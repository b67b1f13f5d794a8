import { inLanguage, type Words } from './words.ts';

/** A fault in what the user gave us. Its message is the whole story, so it is shown without a stack trace. */
export class UserError extends Error {
  override readonly name = 'UserError';

  /** The message is the English. Give every language for a fault that a page of the web app can show. */
  constructor(readonly words: Words) {
    super(inLanguage(words, 'en'));
  }
}
