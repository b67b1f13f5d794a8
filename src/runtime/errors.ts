export { UserError } from '../kit/user-error.ts';

const LONGEST_QUOTE = 60;

export const SAVE_AS_UTF8 = 'Save it from your editor with the encoding UTF-8.';

/** Quotes a user's text for a one-line message: shortened, and with nothing left that a terminal would obey. */
export function quote(text: string): string {
  const shortened = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return `"${printable(shortened)}"`;
}

/** Replaces control and formatting characters, line breaks among them. */
export function printable(text: string): string {
  return text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, '\ufffd');
}
