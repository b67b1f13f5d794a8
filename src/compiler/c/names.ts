// C names that stay as close to the author's as C allows. Our macros are in capitals, and locals and members start with a
// small letter, so no macro of ours or of a vendor's can change one.

const KEYWORDS = `alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return co_yield
  compl concept const const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast else
  enum explicit export extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr
  operator or or_eq private protected public register reinterpret_cast requires restrict return short signed sizeof static
  static_assert static_cast std struct switch template this thread_local throw true try typedef typeid typename typeof
  typeof_unqual union unsigned using virtual void volatile while xor xor_eq`;
/** What compilers, the Arduino core and vendors' builds define. */
const MACROS = `linux unix i386 errno stdin stdout stderr offsetof setjmp longjmp NULL AVR DEBUG NDEBUG F_CPU F_OSC PICO PLATFORMIO SDT TEENSYDUINO`;
/** What the printer's own C defines. */
const OWN_NAMES = `FLASH FLASH_MARK IN_FLASH IN_EITHER ALIASED ALIGNED ALIGNMENT UNUSED FALL_THROUGH INFINITE SPARE_BYTES RECURSION_LIMIT
  ROOT_COUNT game_spareBytes game_recursionLimit game_rootCount attempt_start bits_of float_from plus_zero nothing
  QUOTIENT REMAINDER byte_quotient byte_remainder`;
const RESERVED = new Set(`${KEYWORDS} ${MACROS} ${OWN_NAMES}`.split(/\s+/));
const RESERVED_PATTERN = new RegExp(
  [
    '_t$',
    '^(U?INT|SIZE|PTRDIFF|WCHAR|WINT|SIG_ATOMIC)\\w*_(MIN|MAX|C|WIDTH)$',
    '^(ARDUINO|ESP(32|8266|_)|USB_|STM32|NRF5|LWIP_|MBED)',
    '^(min|max|abs|size|divide|modulo|read)_(u?int(\\d+|ptr)|float|bool)$',
    '^copy_from_(ram|flash|either)$',
  ].join('|'),
);
/** Names that compilers know as library functions. */
const TAKEN = new RegExp(
  `^(${[
    'main|_?(sig)?(set|long)jmp|(sig)?jmp_buf|(|l|ll|imax)abs|_?exit|abort|free|(m|c|re|aligned_)alloc|alloca|fork|exec[lv][pe]?|r?index|ffs(|l|ll|imax)',
    'b(cmp|copy|zero)|mem(chr|cmp|p?cpy|move|set)|st[rp]n?(cpy|cat|cmp|casecmp|dup|len)|str(r?chr|c?spn|pbrk|str|ftime|fmon)',
    'isw?(alnum|alpha|ascii|blank|cntrl|x?digit|graph|lower|print|punct|space|upper)|tow?(ascii|lower|upper)|d?c?gettext',
    'v?(|f|s|sn)(print|scan)f|f?put[cs]|putchar|fwrite',
    '(c?a?(sin|cos|tan)h?|atan2|sincos|c?(exp|log|pow|sqrt)(|2|10|b|1p|m1)|cbrt|ceil|floor|trunc|l?l?(round|rint)|roundeven)[fl]?',
    '([fc]abs|c(arg|imag|onj|proj|real|opysign)|f(dim|ma|max|min|mod|rexp|inite)|hypot|ilogb|ldexp|modf|nan|erfc?|[lt]?gamma)[fl]?',
    '([jy][01n]|drem|remainder|remquo|scalb(|n|ln)|sign(bit|ificand)|is(inf|nan)|nearbyint|next(after|toward))[fl]?',
  ].join('|')})$`,
);

/** A name with only what every C compiler accepts. Other letters become their codes. */
function identifier(name: string): string {
  const plain = name
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/\W/gu, (letter) => `u${letter.codePointAt(0)?.toString(16)}`)
    .replace(/^_|_$/g, '');
  const started = /^[a-z]/i.test(plain) ? plain : `the_${plain}`;
  return RESERVED.has(started) || RESERVED_PATTERN.test(started) ? stepAside(started) : started;
}

/** `class` becomes `the_class`, and `size_t` becomes `size_t_2`. The result is a name that `identifier` leaves alone. */
function stepAside(name: string): string {
  return identifier(name.endsWith('_t') ? `${name}_2` : `the_${name}`);
}

/** For a local or a member. `SPEED` becomes `speed`, and `Speed` too. */
export function smallName(name: string): string {
  const plain = identifier(name);
  return /[a-z]/.test(plain) ? plain[0].toLowerCase() + plain.slice(1) : plain.toLowerCase();
}

/** For a macro. `topSpeed` becomes `TOP_SPEED`. */
export function capitalName(name: string): string {
  return identifier(name.replace(/([a-z\d])([A-Z])/g, '$1_$2').toUpperCase()).toUpperCase();
}

/** The names of one scope. None of them hides a name of an outer scope. */
export class Names {
  private readonly taken = new Set<string>();

  /** Only the file's scope has to keep clear of the C library. */
  constructor(private readonly outer?: Names | 'file') {}

  /** For a name that the boards know, and that must stay as it is. */
  keep(name: string): string {
    this.taken.add(name);
    return name;
  }

  fresh(wanted: string): string {
    const plain = identifier(wanted);
    const base = this.outer === 'file' && TAKEN.test(plain) ? `own_${plain}` : plain;
    let name = base;
    for (let copy = 2; this.has(name); copy++) name = `${base}_${copy}`;
    return this.keep(name);
  }

  private has(name: string): boolean {
    return this.taken.has(name) || (this.outer instanceof Names && this.outer.has(name));
  }
}

/** Has nothing that could end the comment, continue it on the next line or hide code. */
export function comment(text: string): string {
  return `// ${text.replace(/[^\p{L}\p{N}.,:;!'"()_+=<>#%&@[\]-]+/gu, ' ').trim()}`.trimEnd();
}
