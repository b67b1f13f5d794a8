// Reads what a terminal sends: plain keys, xterm's escape sequences, and those of the Kitty keyboard protocol.

export interface KeyEvent {
  readonly kind: 'key';
  /** Named as a browser's `KeyboardEvent.key` names it. */
  readonly key: string;
  /** A terminal without the Kitty protocol sends only presses, for auto-repeat too. */
  readonly action: 'press' | 'repeat' | 'release';
  readonly control: boolean;
}

export type TerminalEvent =
  KeyEvent | { readonly kind: 'keyboard'; readonly reportsRelease: boolean } | { readonly kind: 'focus-lost' };

const ESCAPE = '\x1b';
/** No sequence that we read is longer. The limit keeps noise from piling up unread. */
const MAX_SEQUENCE = 64;
/** What follows the escape character. The final character is absent while the rest is on its way. */
const SEQUENCE = new RegExp(`^(?:\\[([ -?]{0,${MAX_SEQUENCE}})|O)([@-~])?`);

const ARROWS: Readonly<Record<string, string>> = { A: 'ArrowUp', B: 'ArrowDown', C: 'ArrowRight', D: 'ArrowLeft' };
const NAMED_CODES: Readonly<Record<number, string>> = {
  10: 'Enter',
  13: 'Enter',
  27: 'Escape',
  // Kitty gives the keypad codes of its own.
  57414: 'Enter',
  57417: 'ArrowLeft',
  57418: 'ArrowRight',
  57419: 'ArrowUp',
  57420: 'ArrowDown',
};
const ACTIONS = ['press', 'repeat', 'release'] as const;
const KITTY_EVENT_TYPES = 2;
const KITTY_CONTROL = 4;
const PASTE_START = '200~';
const PASTE_END = '201~';

export class KeyParser {
  private pending = '';
  private isPasting = false;

  /** Whether the input ended inside a sequence. Call `flush` if no more comes soon. */
  get isWaiting(): boolean {
    return this.pending !== '';
  }

  feed(text: string): TerminalEvent[] {
    const input = this.pending + text;
    const events: TerminalEvent[] = [];
    let position = 0;
    while (position < input.length) {
      const token = this.read(input.slice(position, position + MAX_SEQUENCE + 4));
      if (!token) break;
      position += token.length;
      if (token.event && !this.isPasting) events.push(token.event);
    }
    this.pending = input.slice(position);
    return events;
  }

  /** Only time tells the Escape key from the start of a sequence. */
  flush(): TerminalEvent[] {
    const wasEscape = this.pending === ESCAPE;
    this.pending = '';
    if (!wasEscape) return [];
    this.isPasting = false;
    return [plainEvent(ESCAPE)];
  }

  /** The first key or sequence of a text, or nothing when it is not all there yet. */
  private read(text: string): { length: number; event?: TerminalEvent } | undefined {
    if (text[0] !== ESCAPE) return { length: 1, event: plainEvent(text[0]) };
    if (text.length === 1) return undefined;
    const match = SEQUENCE.exec(text.slice(1));
    if (!match) return { length: 1, event: plainEvent(ESCAPE) };
    const [sequence, parameters = '', final] = match;
    const length = 1 + sequence.length;
    if (final === undefined) return length === text.length ? undefined : { length };
    if (parameters + final === PASTE_START) this.isPasting = true;
    if (parameters + final === PASTE_END) this.isPasting = false;
    return { length, event: sequenceEvent(parameters, final) };
  }
}

function plainEvent(character: string): KeyEvent {
  const code = character.charCodeAt(0);
  const control = code < 0x20 && NAMED_CODES[code] === undefined;
  const key = control ? String.fromCharCode(code + 0x40).toLowerCase() : (NAMED_CODES[code] ?? character);
  return { kind: 'key', key, action: 'press', control };
}

function sequenceEvent(parameters: string, final: string): TerminalEvent | undefined {
  if (final === 'O') return { kind: 'focus-lost' };
  if (final === 'u' && parameters.startsWith('?')) {
    return { kind: 'keyboard', reportsRelease: (Number(parameters.slice(1)) & KITTY_EVENT_TYPES) !== 0 };
  }
  if (!/^[\d:;]*$/.test(parameters)) return undefined;
  const [codes, [modifiers, type] = []] = parameters.split(';').map((field) => field.split(':').map(Number));
  const key = final === 'u' ? kittyKey(codes) : ARROWS[final];
  const action = ACTIONS[(type || 1) - 1];
  return key && action
    ? { kind: 'key', key, action, control: (((modifiers || 1) - 1) & KITTY_CONTROL) !== 0 }
    : undefined;
}

/** A key outside ASCII is known by the key in its place on a US keyboard, where the terminal says which that is. */
function kittyKey([code, , baseCode]: number[]): string | undefined {
  const chosen = code > 0x7f && baseCode ? baseCode : code;
  return NAMED_CODES[chosen] ?? (chosen >= 0x20 && chosen <= 0xffff ? String.fromCharCode(chosen) : undefined);
}
