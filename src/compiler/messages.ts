// Everything that the compiler can say. Each message names the problem and shows how to write it instead.
import type { Message } from './diagnostics.ts';

const AT_SET_UP = 'Use it at the top of the file, and keep the result in a `const`.';
const BY_SPREAD =
  'Copy with `{ ...object }` or `rows.map((row) => [...row])`, or call the function that made it again.';
const IN_STEPS = 'Keep the step that you have reached in a field, and do one step in each `update`.';

const say = (problem: string, fix: string): Message => ({ problem, fix });

export const MESSAGES = {
  // What is left out
  waiting: () => say('A board has no `async`, `await` or promises.', IN_STEPS),
  generator: () => say('A board has no generators.', `Return a list. Or: ${IN_STEPS.replace('Keep', 'keep')}`),
  catching: () =>
    say(
      'A board cannot catch: `throw` stops the game there.',
      'Test for the problem with `if`, or return `null` for it.',
    ),
  pattern: () =>
    say(
      'A board has no regular expressions.',
      'Use `includes`, `startsWith`, `indexOf` or `split`, or match at the top of the file.',
    ),
  evaluation: () => say('A board cannot run text as code.', 'Write the code as a function.'),
  clock: () => say('A board has no clock or timers.', 'Count ticks in a field: `update` runs 60 times a second.'),
  classInPlay: () =>
    say('A class or an enum cannot be declared while a game runs on a board.', 'Move it to the top of the file.'),
  foreignCode: (name: string) =>
    say(
      `\`${name}\` has no source that could run on a board.`,
      /^(structuredClone|JSON\.)/.test(name)
        ? BY_SPREAD
        : name.endsWith('.bind')
          ? 'Write an arrow function.'
          : AT_SET_UP,
    ),
  foreignValue: (value: unknown): Message => {
    if (value instanceof Date) return MESSAGES.clock();
    if (value instanceof RegExp) return MESSAGES.pattern();
    if (value instanceof Promise) return MESSAGES.waiting();
    const { length } = Object(value);
    if (length > 0)
      return say(
        `This has ${length} items, and a list on a board has at most 32767.`,
        'Make it smaller: an Uno has 2,048 bytes of RAM.',
      );
    return say(
      `A board has no ${Number.isNaN(value) ? 'NaN' : Object(value).constructor?.name}.`,
      'Use numbers, strings, lists, maps, sets and your own objects.',
    );
  },
  builtIn: (name: string) =>
    say(`\`${name}\` does not run on a board.`, `Write a loop. Or: ${AT_SET_UP.replace('Use', 'use')}`),
  page: (name: string) =>
    say(
      `\`${name}\` belongs to a web page, and a game also runs in a terminal and on a board.`,
      'Read buttons from `input`, draw on `screen`, and use `context.sound` and `context.save`.',
    ),
  unsupported: (what: string, fix: string) => say(`${what} does not run on a board.`, fix),

  // Numbers
  divisionByZero: () => say('This always divides by zero.', 'Divide by another number.'),
  tooLarge: () =>
    say(
      'This whole number never fits in 32 bits.',
      'Keep whole numbers from -2147483648 to 4294967295, or divide sooner.',
    ),
  outOfRange: (value: string, low: number, high: number) =>
    say(
      `${value} never fits here: the type holds ${low} to ${high}.`,
      'Use a value in that range or, where the type is your own, widen it to `i16` or `number`.',
    ),
  mixedSigns: () =>
    say(
      'This mixes a `u32` with a number that may be negative, which needs more than 32 bits.',
      'Turn the `u32` into a signed number with `| 0`, or the other into a `u32` with `>>> 0`.',
    ),

  // Objects
  notANumber: () =>
    say('This is an object, and is used as a number.', 'Use one of its fields, and give it a type in place of `any`.'),
  notAnObject: () =>
    say(
      'This is no object here, so it has no such property.',
      'Give it a type in place of `any`, and TypeScript will show where it goes wrong.',
    ),
  addedProperty: (name: string) =>
    say(
      `This adds \`${name}\` to an object whose type lacks it.`,
      `Declare it in the type, as \`${name}?: …\`, and leave out \`any\`.`,
    ),
  replacedMethod: (name: string) =>
    say(`This replaces the method \`${name}\`.`, `Declare it as a field: \`${name} = () => { … }\`.`),
  openClass: () => say('This takes the fields of a class for keys that come and go.', 'Keep such keys in a `Map`.'),
  mixedKinds: (number: string, object: string) =>
    say(
      `This holds values of different kinds: ${number}, and ${object}.`,
      'Keep them in two places, or wrap the number in an object. Either may share its place with `null` or `false`.',
    ),
  notIterable: () =>
    say(
      'On a board, only a list, a string, a Map or a Set can be gone through.',
      'Give the class a method that returns a list.',
    ),
  unevenSpread: () =>
    say('This spreads a list whose length is not known.', 'Pass the list itself, or its items by index.'),
  outOfBounds: (length: number) =>
    say(
      `This index is always outside the array, whose length is ${length}.`,
      'Indexes run from 0 to the length less 1. To add an item, use `push`.',
    ),
  sharedBuffer: () =>
    say(
      'This changes an array that shares its memory with another, and on a board each has its own.',
      'Keep one array and index it with an offset, or copy with `slice` in place of `subarray`.',
    ),
  changedInDraw: () =>
    say(
      '`draw` leads to this change of state, but a board calls `draw` several times a frame.',
      'Change state and take random numbers in `update`, and only read in `draw`.',
    ),

  // Text
  objectAsText: () =>
    say(
      'This turns an object into text, which gives "[object Object]".',
      'Show one of its fields, or give it a `toString` method.',
    ),
  missingGlyph: (character: string) =>
    character === '\n'
      ? say('A text is one line, and this has a line break.', 'Draw it with `screen.paragraph`.')
      : say(
          `The font has no "${character}".`,
          'Use Latin or Cyrillic letters, digits and punctuation, or draw it as a sprite.',
        ),
  missingTinyGlyph: (character: string) =>
    say(`TINY_FONT has no "${character}".`, 'Keep to ASCII and Russian letters, or go back with `screen.font()`.'),
  longText: (limit: number) => say(`This text is drawn, but has over ${limit} characters.`, 'Split it into lines.'),

  // Before translation, and advice
  setUpOnly: (name: string) =>
    say(
      `\`${name}\` is for set-up, and this calls it while the game runs.`,
      'Call it once at the top of the file or in the constructor, keep the result in a `const` or a field, and use that here.',
    ),
  clockAtSetUp: () =>
    say(
      'This reads the clock at set-up, and a board would keep that time for ever.',
      'Take chance from `context.random` or `Math.random()`, and count ticks for time.',
    ),
  topLevelAwait: () =>
    say('`await` at the top of a file does not run on a board.', 'Use a plain `import`, or a call that does not wait.'),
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
