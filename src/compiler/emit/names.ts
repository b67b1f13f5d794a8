// C names that stay as close to the author's as C allows.

const KEYWORDS = `alignas alignof asm auto bool break case char const constexpr continue default do double else enum extern false
  float for goto if inline int long nullptr register restrict return short signed sizeof static static_assert struct switch
  thread_local true typedef typeof union unsigned void volatile while linux unix i386 AVR FLASH NULL`;
/** Names that compilers know as library functions, and those of our own C. */
const TAKEN = `main abs exit abort free round floor ceil trunc pow exp log sin cos tan sqrt index rindex y0 y1 yn j0 j1 jn gamma
  remainder puts printf memset memcpy strlen isalpha isdigit toupper tolower finite nan conj Word Identity games`;

const RESERVED = new Set(KEYWORDS.split(/\s+/));
const RESERVED_GLOBALLY = new Set(TAKEN.split(/\s+/));
/** What <stdint.h> and our own helpers define. */
const SYSTEM_NAME =
  /_t$|^(U?INT|SIZE|PTRDIFF|WCHAR|WINT|SIG_ATOMIC)\w*_(MIN|MAX|C|WIDTH)$|^(min|max|abs|sign|floor)_u?int\d+$|^IDENTITY_IN_(RAM|FLASH)$/;

/** A name with only what every C compiler accepts. Other letters become their codes. */
function identifier(name: string): string {
  const plain = name
    .replace(/[^\p{L}\p{N}_]+/gu, '_')
    .replace(/[^\w]/gu, (letter) => `u${letter.codePointAt(0)?.toString(16)}`)
    .replace(/(?<=.)_+$/, '');
  const started = /^[a-z]/i.test(plain) ? plain : `the_${plain.replace(/^_+/, '')}`;
  return RESERVED.has(started) || SYSTEM_NAME.test(started) ? `${started}_` : started;
}

export class Names {
  private readonly given = new Map<unknown, string>();
  private readonly taken = new Set<string>();

  /** The names of `outer` are avoided too. */
  constructor(private readonly outer?: Names) {}

  get count(): number {
    return this.given.size;
  }

  /** The same name every time for the same key. */
  of(key: unknown, wanted: string): string {
    const known = this.given.get(key);
    if (known) return known;
    const base = identifier(wanted);
    let name = base;
    for (let copy = 2; this.has(name); copy++) name = `${base}_${copy}`;
    this.given.set(key, name);
    this.taken.add(name);
    return name;
  }

  private has(name: string): boolean {
    return this.taken.has(name) || (this.outer ? this.outer.taken.has(name) : RESERVED_GLOBALLY.has(name));
  }
}

/** Only names in capitals become macros, so a field named that way must step aside. */
export function memberName(name: string): string {
  return /^[A-Z]/.test(name) ? `member_${identifier(name)}` : identifier(name);
}
