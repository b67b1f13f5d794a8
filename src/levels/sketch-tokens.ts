// Cuts C, and any prose round it, into words and signs. Comments and quoted strings are left out.

export interface Token {
  readonly text: string;
  readonly line: number;
}

// In prose, a web address or a path such as "src/*.ino" opens no comment, and an apostrophe stays inside a word or a number.
const TOKEN =
  /\n|https?:\/\/|\/\/[^\n]*|(?<=[a-z])\/\*\.[a-z]|\/\*|"[^"\n]{0,200}"|-?[\p{L}\p{N}_][\p{L}\p{N}_'.]{0,200}|\S/gu;

export function tokenize(source: string): Token[] {
  const text = source.replace(/\r\n?/g, '\n');
  const lastCommentEnd = text.lastIndexOf('*/');
  const pattern = new RegExp(TOKEN);
  const tokens: Token[] = [];
  let line = 1;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [token] = match;
    if (token === '\n') line++;
    else if (token === '/*' && pattern.lastIndex <= lastCommentEnd) {
      const end = text.indexOf('*/', pattern.lastIndex);
      line += text.slice(match.index, end).split('\n').length - 1;
      pattern.lastIndex = end + 2;
    } else if (!token.startsWith('//') && !token.startsWith('"')) tokens.push({ text: token, line });
  }
  return tokens;
}

const FORMS: readonly (readonly [pattern: RegExp, radix: number])[] = [
  [/^0?b([01]+)$/, 2],
  [/^0x([0-9a-f]+)$/, 16],
  [/^(0[0-7]*)$/, 8],
  [/^(-?[1-9]\d*)$/, 10],
];

/** The value of a C integer as a board would read it, so 010 is 8. Arduino's B0101 counts too. */
export function integerValue(text: string): number | undefined {
  const bare = text.toLowerCase().replace(/'|(ul{0,2}|l{1,2}u?)$/g, '');
  for (const [pattern, radix] of FORMS) {
    const digits = pattern.exec(bare);
    if (digits) return Number.parseInt(digits[1], radix);
  }
  return undefined;
}
