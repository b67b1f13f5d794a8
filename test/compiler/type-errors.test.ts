import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/compiler/package-root.ts';
import { Program } from '../../src/compiler/program.ts';
import { gameText } from '../web/dev-game.ts';

const update = (code) => gameText({ update: code });
const draw = (code) => gameText({ draw: code });
const changed = (from, to) => gameText().replace(from, to);
const WHOLE_GAME = 'create: () => new MyGame()';

const SLIPS = [
  ...[
    'setTimeout(() => {}, 9)',
    'setInterval(() => {}, 9)',
    'performance.now()',
    'requestAnimationFrame(() => {})',
  ].map((call) => [update(`${call};`), 'Count ticks']),
  [update('window.focus();'), '`window` belongs to a web page'],
  [update("document.title = 'a';"), 'Read buttons from `input`'],
  [update("input.pressed('space');"), "Use one of 'up', 'down', 'left', 'right', 'a', 'b', 'pause', 'end'."],
  [changed('title:', "controls: [{ buttons: ['w'], does: 'Jump' }], title:"), "Use one of 'up',"],
  [draw("screen.pixel(1, 1, 'red');"), "Use one of 'white', 'black', 'invert'."],
  [update('context.sound.beep();'), 'It has `tone`, `play`, `music`, `stop`.'],
  [update('context.random();'), '`below`, `between`'],
  [update('context.sound.tone(440);'), 'The call is `context.sound.tone(hertz, ticks)`.'],
  [draw('screen.sprite(1, 1, BALL);'), 'The call is `screen.sprite(sprite, x, y, ink?, size?)`.'],
  [draw('screen.text(this.x, 1, 1);'), 'screen.number'],
  [update('screen.pixel(1, 1);'), 'parameter of `draw(screen: Screen)`'],
  [update('this.х = 3;'), 'Type `x` again in the English layout'],
  [update("inрut.held('a');"), 'Type `input` again'],
  [update('this.у = 3;'), 'Declare it in the class'],
  [update('this.x = randint(0, 5);'), '`context.random.between(low, high)`'],
  [update('controller.left.isPressed();'), "`input.held('left')`"],
  [gameText({ top: 'img`. 1`;' }), 'make a picture with `sprite`'],
  [update('this.x = tiles;'), 'Check the spelling'],
  [update('this.y = 3;'), '`y = 0;`'],
  [update("this.x = 'a';"), 'Store a value of its type'],
  [update('this.lanes = [1];'), 'without `readonly`'],
  [gameText({ fields: 'y: number;' }), 'Give it a first value'],
  [gameText({ fields: 'y: i16 = 0;' }), "import { type i16 } from 'oledcade';"],
  [gameText({ fields: 'shots = [];', update: 'this.shots.push(1);' }), 'all its items at the start'],
  [gameText({ top: 'tune([440, 2]);' }), "import { tune } from 'oledcade';"],
  [changed('input: Input', 'input'), 'Write `input: Input`'],
  [changed('draw(screen', 'render(screen'), `Property 'draw' is missing. Write \`defineGame`],
  [changed('() => new Walker()', 'new Walker()'), WHOLE_GAME],
  [changed('new Walker()', 'Walker'), WHOLE_GAME],
  [changed('input: Input, context: Context', 'context: Context, input: Input'), WHOLE_GAME],
  [changed('title: "Walker",', ''), "Property 'title' is missing. Write"],
  [changed('title:', 'name:'), '`title`, `summary`'],
];
const BAD_SYNTAX = [
  [update('input.held(‘a’);'), 'plain quotes'],
  [gameText({ fields: 'let y = 0;' }), 'with no `let`'],
  [update('if (this.x > 1) {'), 'missing or extra bracket'],
  [draw("screen.text('a, 1, 1);"), 'Close the quotes'],
];

/** One program holds all the games, as each would otherwise check the standard library afresh. */
function messagesOf(texts: string[]): string[][] {
  const paths = texts.map((_, index) => join(PACKAGE_ROOT, `slip-${index}.ts`));
  const entry = join(PACKAGE_ROOT, 'slips.ts');
  const files = Object.fromEntries(paths.map((path, index) => [path, texts[index]]));
  files[entry] = paths.map((path) => `import ${JSON.stringify(path)};`).join('\n');
  try {
    new Program(entry, files).checkTypes();
    return texts.map(() => []);
  } catch ({ diagnostics }) {
    return paths.map((path) =>
      diagnostics.filter(({ file }) => file === path).map((each) => `${each.problem} ${each.fix}`),
    );
  }
}

test.each([
  ['type', SLIPS],
  ['syntax', BAD_SYNTAX],
])('each %s error gets one message, with what to write', (_, slips) => {
  expect(messagesOf(slips.map(([text]) => text))).toEqual(slips.map(([, fix]) => [expect.stringContaining(fix)]));
});
