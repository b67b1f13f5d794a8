// C names that stay as close to the author's as C allows.

/** The C variable that says which game has the shared RAM, where the code needs to know. */
export const RUNNING_GAME = 'running_game';

const KEYWORDS = `alignas alignof asm auto bool break case char const constexpr continue default do double else enum extern false
  float for goto if inline int long nullptr register restrict return short signed sizeof static static_assert struct switch
  thread_local true typedef typeof union unsigned void volatile while linux unix i386 AVR FLASH NULL
  Word Identity games ${RUNNING_GAME}`;
/** Names that compilers know as library functions, and those that our own C has inside functions. */
const TAKEN = new RegExp(
  `^(${[
    'main|initial|(|l|ll|imax)abs|_?exit|abort|free|(m|c|re|aligned_)alloc|alloca|fork|exec[lv][pe]?|r?index|ffs(|l|ll|imax)',
    'b(cmp|copy|zero)|mem(chr|cmp|p?cpy|move|set)|st[rp]n?(cpy|cat|cmp|casecmp|dup|len)|str(r?chr|c?spn|pbrk|str|ftime|fmon)',
    'isw?(alnum|alpha|ascii|blank|cntrl|x?digit|graph|lower|print|punct|space|upper)|tow?(ascii|lower|upper)|d?c?gettext',
    'v?(|f|s|sn)(print|scan)f|f?put[cs]|putchar|fwrite',
    '(c?a?(sin|cos|tan)h?|atan2|sincos|c?(exp|log|pow|sqrt)(|2|10|b|1p|m1)|cbrt|ceil|floor|trunc|l?l?(round|rint)|roundeven)[fl]?',
    '([fc]abs|c(arg|imag|onj|proj|real|opysign)|f(dim|ma|max|min|mod|rexp|inite)|hypot|ilogb|ldexp|modf|nan|erfc?|[lt]?gamma)[fl]?',
    '([jy][01n]|drem|remainder|remquo|scalb(|n|ln)|sign(bit|ificand)|is(inf|nan)|nearbyint|next(after|toward))[fl]?',
  ].join('|')})$`,
);

const RESERVED = new Set(KEYWORDS.split(/\s+/));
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
    return this.taken.has(name) || (this.outer ? this.outer.taken.has(name) : TAKEN.test(name));
  }
}

/** Only names in capitals become macros, so a field named that way must step aside. */
export function memberName(name: string): string {
  return /^[A-Z]/.test(name) ? `member_${identifier(name)}` : identifier(name);
}
