// Everything that the compiler can say. Each message names the problem and shows how to write it instead.
import type { Message } from './diagnostics.ts';

const POOL = 'Make all that you may need in the constructor, give each an `active` flag, and reuse them.';
const LOOP = 'Write a loop: `for (const item of items) { … }`.';

const say = (problem: string, fix: string): Message => ({ problem, fix });

/** Each is a line that works as it stands. */
function insteadOfMath(name: string): string {
  const table = (value: string): string =>
    `Make a table at the top of the file, and index it: \`const ${name.toUpperCase()} = Int16Array.from({ length: 64 }, (_, i) => Math.round(${value}));\``;
  if (/^[A-Z]/.test(name))
    return `Keep hundredths at the top of the file: \`const ${name} = Math.round(100 * Math.${name});\``;
  if (name === 'sqrt' || name === 'hypot') return 'Compare squares: `dx * dx + dy * dy < radius * radius`.';
  if (name === 'sin' || name === 'cos') {
    return `${table(`100 * Math.${name}((i * Math.PI) / 32)`)} It holds one turn, in hundredths.`;
  }
  return table(`100 * Math.${name}(${name === 'atan2' ? 'i, 64' : 'i'})`);
}

export const MESSAGES = {
  // Numbers
  fraction: (value: number) =>
    say(
      `${value} is not a whole number, and a board has only those.`,
      'Count in smaller units: keep sixteenths of a pixel (0.5 is 8), and draw at `x >> 4`.',
    ),
  division: () => say('`/` can give a fraction.', 'Write `Math.trunc(a / b)` or `Math.floor(a / b)`.'),
  divisionByZero: () => say('This always divides by zero.', 'Divide by another number.'),
  power: () => say('`**` does not run on a board.', 'Write `x * x`, or `1 << n` for a power of two.'),
  tooLarge: (value: number) =>
    say(
      `${value} does not fit in 32 bits.`,
      'Keep numbers from -2147483648 to 2147483647, or to 4294967295 in a `u32`.',
    ),
  outOfRange: (value: string, low: number, high: number) =>
    say(
      `${value} never fits here: the type holds ${low} to ${high}.`,
      'Use a value in that range or, where the type is your own, widen it to `i16` or `number`.',
    ),
  outOfBounds: (length: number) =>
    say(
      `This index is always outside the array, whose length is ${length}.`,
      'Indexes run from 0 to the length less 1.',
    ),
  mixedSigns: () =>
    say(
      'This mixes a `u32` with a number that may be negative, which needs more than 32 bits.',
      'Turn the `u32` into a signed number with `| 0`, or the other into a `u32` with `>>> 0`.',
    ),
  unsignedInNumber: () =>
    say('This may be above 2147483647, which a `number` cannot hold on a board.', 'Declare it as `u32`, or add `| 0`.'),
  random: () =>
    say(
      '`Math.random` differs on every run, so replays and boards would not match.',
      'Use `context.random.below(n)` or `context.random.between(low, high)`; `update` gets `context` after `input`.',
    ),
  mathFunction: (name: string) =>
    say(`\`Math.${name}\` works with fractions, and a board has only whole numbers.`, insteadOfMath(name)),
  clock: () => say('A board has no clock or timers.', 'Count ticks in a field: `update` runs 60 times a second.'),

  // Memory
  allocation: (what: string) => say(`${what} needs new memory, and a board has none to give once a game runs.`, POOL),
  newObject: () =>
    say(
      'A new object needs new memory, and a board has none to give once a game runs.',
      'Make it once, as a field, and change it in place: `Object.assign(this.ball, { x: 0, y: 0 })`.',
    ),
  untestedFind: () =>
    say(
      '`find` may give `undefined`, which a board does not have.',
      'For objects write `const item = items.find(…); if (item) { … }`, and otherwise use `findIndex`.',
    ),
  resize: (name: string) => say(`\`${name}\` changes the length of an array, which is fixed on a board.`, POOL),
  arrayMethod: (name: string) =>
    say(
      `An array's \`${name}\` does not run on a board.`,
      `${LOOP} Or use \`forEach\`, \`some\`, \`every\`, \`find\` or \`reduce\`.`,
    ),
  collection: (name: string) =>
    say(
      `A ${name} does not run on a board.`,
      'Use an array of fixed length, a `Uint8Array`, an `Int16Array` or a `TileMap`.',
    ),
  tooLong: (length: number, limit: number) =>
    say(
      `This has ${length} items, and an array on a board has at most ${limit}.`,
      'Make it smaller: an Uno has 2,048 bytes of RAM.',
    ),
  mixedArrays: () =>
    say('This stores into typed arrays of different kinds, which wrap differently.', 'Give them the same kind.'),
  moduleState: (name: string) =>
    say(
      `\`${name}\` is outside the game, so a change to it would outlive a restart.`,
      "Make it a field of your game's class, or a `const` that never changes.",
    ),
  changedInDraw: () =>
    say(
      '`draw` leads to this change of state, but a board calls `draw` several times a frame.',
      'Change state and take random numbers in `update`, and only read in `draw`.',
    ),
  nothing: (what: string) =>
    say(
      `${what}, and a board has neither \`null\` nor \`undefined\`.`,
      'Always keep a value there, with a flag such as `active` or an index of -1 for "none".',
    ),
  absent: (name: string) =>
    say(
      `\`${name}\` is missing from an object that can get here.`,
      "Give every object one, or test a `const` first: `const foe = this.foes[i]; if (foe.kind === 'bat') foe.flap();`.",
    ),
  sharedBuffer: () =>
    say(
      'This changes an array that shares its memory with another, and on a board each has its own.',
      'Keep one array and index it with an offset, or copy with `slice` in place of `subarray`.',
    ),
  mixedKinds: () => say('This holds values of different kinds.', 'Keep numbers, strings, arrays and objects apart.'),
  privateName: () => say('A `#private` field cannot be copied to a board.', 'Write `private name` instead.'),
  computedKey: () =>
    say(
      'Only an array can be written through `[…]`, or indexed by a number that has no entry.',
      'Use an array, or `object.name`.',
    ),

  // Strings
  stringBuilding: () =>
    say(
      'This builds a string, and a board has only fixed ones.',
      "Draw the parts: `screen.label('Score ', score, x, y)`, `screen.number(score, x, y)` or `screen.text(…)`.",
    ),
  stringMethod: (name: string) =>
    say(
      `${name} does not run on a board, where a string has only \`length\`, \`[…]\`, \`charCodeAt\` and \`===\`.`,
      'Prepare the strings in a `const` at the top of the file, where any TypeScript runs.',
    ),
  missingGlyph: (character: string) =>
    character === '\n'
      ? say('A text is one line, and this has a line break.', 'Draw each line with a call of its own, 10 pixels lower.')
      : say(
          `The font has no "${character}".`,
          'Use Latin or Cyrillic letters, digits and punctuation, or draw it as a sprite.',
        ),
  longText: (limit: number) => say(`This text is drawn, but has over ${limit} characters.`, 'Split it into lines.'),

  // Functions and control
  closure: () =>
    say(
      'A function cannot be made or passed round on a board.',
      'Make it a method or a top-level function, and call it by name.',
    ),
  changedInCallback: (name: string) => say(`On a board, a callback can read \`${name}\` but not change it.`, LOOP),
  captured: (name: string) =>
    say(
      `\`${name}\` belongs to a function that has ended by the time the game runs.`,
      'Copy it into a field of your class in the constructor.',
    ),
  recursion: (name: string) =>
    say(
      `\`${name}\` ends up calling itself, so its stack has no known limit.`,
      'Write a loop, with an array of work to do.',
    ),
  foreignCode: (name: string) =>
    say(
      `\`${name}\` has no source that could run on a board.`,
      'Use it at the top of the file, and keep the result in a `const`.',
    ),
  console: () =>
    say('A board has no console.', 'Show the value with `screen.number`, or watch the fields in `oledcade dev`.'),
  page: (name: string) =>
    say(
      `\`${name}\` belongs to a web page, and a game also runs in a terminal and on a board.`,
      'Read buttons from `input`, draw on `screen`, and use `context.sound` and `context.save`.',
    ),
  truthiness: () =>
    say('Only a boolean or a number can be a condition.', "Compare it: `text !== ''` or `items.length > 0`."),
  logicalValue: () => say('`&&` and `||` give only booleans or numbers on a board.', 'Write `test ? a : b`.'),
  exception: () => say('A board has no exceptions.', 'Test for the problem with `if`, and return early.'),
  unsupported: (what: string, fix: string) => say(`${what} does not run on a board.`, fix),

  // Before translation, and advice
  setUpOnly: (name: string) =>
    say(
      `\`${name}\` is for set-up, and this calls it while the game runs.`,
      'Call it once at the top of the file or in the constructor, keep the result in a `const` or a field, and use that here.',
    ),
  undeclaredSave: () =>
    say(
      'This uses the save, but the game was defined without one.',
      'Give `defineGame` the result of `saveFields`: `defineGame({ id, title, save: SAVE, create })`.',
    ),
  notAGame: (cause: string) =>
    say(
      cause,
      "Write `defineGame({ id: 'my-game', title: 'My game', create: () => new MyGame() })`, where the class has " +
        '`update(input: Input, context: Context)` and `draw(screen: Screen)`.',
    ),
  setUpFailed: (reason: string) => say(reason, 'This stopped the set-up code, which runs when the game is loaded.'),
  wideArithmetic: () =>
    say(
      'This is computed in 32 bits, which is slow on an Uno.',
      'Narrower types, such as `u8`, `i16` or `Coord`, may avoid it.',
    ),
} as const;
