// The guided first game: a ship that dodges a rock. Each step adds some lines, and leaves a game that plays.
import type { Phrase } from '../../../kit/user-error.ts';
import { type Files, MAIN_FILE } from '../project/project.ts';

export interface Addition {
  /** The line that it goes under. */
  readonly under: string;
  readonly lines: string;
}

export interface Step {
  readonly title: Phrase;
  /** Code stands between backticks. */
  readonly text: Phrase;
  readonly additions: readonly Addition[];
}

const START = `import type { Context, Input, Screen } from 'oledcade';
import { collides, defineGame, sprite, tune } from 'oledcade';

const SHIP = sprite(\`
  .......
  .......
  ...#...
  ..###..
  .#####.
  ##.#.##\`);
const SHIP_Y = 62 - SHIP.height;

class Dodge {
  x = 60;

  update(input: Input, context: Context): void {
    // This runs 60 times a second.
  }

  draw(screen: Screen): void {
    screen.sprite(SHIP, this.x, SHIP_Y);
  }
}

export default defineGame({
  id: 'dodge',
  title: 'Dodge',
  float32: true,
  create: () => new Dodge(),
});
`;

export const GUIDE_START: Files = { [MAIN_FILE]: START };

export const STEPS: readonly Step[] = [
  {
    title: { en: 'Draw a ship', ru: 'Нарисуйте корабль' },
    text: {
      en: 'Press the little picture beside `SHIP` in the code, and draw a ship of your own. The game follows each stroke, and so does the code: `#` is a lit pixel and `.` is none.',
      ru: 'Нажмите на картинку рядом с `SHIP` в коде и нарисуйте свой корабль. Каждый штрих сразу попадает в игру и в код: `#` — горящая точка, `.` — пустая.',
    },
    additions: [],
  },
  {
    title: { en: 'Steer it', ru: 'Научите его двигаться' },
    text: {
      en: '`update` changes the game, and `draw` shows it. The screen is 128 pixels wide. Add these lines, then click the handheld and press ← and →.',
      ru: '`update` меняет игру, а `draw` её показывает. Ширина экрана — 128 точек. Добавьте эти строки, щёлкните по приставке и нажимайте ← и →.',
    },
    additions: [
      {
        under: '// This runs 60 times a second.',
        lines: `    if (input.held('left') && this.x > 0) this.x -= 2;
    if (input.held('right') && this.x < 120) this.x += 2;`,
      },
    ],
  },
  {
    title: { en: 'Drop a rock', ru: 'Добавьте камень' },
    text: {
      en: 'The rock needs a picture, two numbers for its place, a line that moves it and one that draws it. `y` is 0 at the top, and grows downwards.',
      ru: 'Камню нужны картинка, два числа для его места, строка, которая его двигает, и строка, которая рисует. `y` наверху равен 0 и растёт вниз.',
    },
    additions: [
      {
        under: 'const SHIP_Y = 62 - SHIP.height;',
        lines: 'const ROCK = sprite(`\n  .######.\n  ########\n  ########\n  .######.`);',
      },
      { under: 'x = 60;', lines: '  rockX = 20;\n  rockY = 0;' },
      { under: 'this.x += 2;', lines: '    this.rockY += 1;' },
      { under: 'screen.sprite(SHIP, this.x, SHIP_Y);', lines: '    screen.sprite(ROCK, this.rockX, this.rockY);' },
    ],
  },
  {
    title: { en: 'Keep score', ru: 'Ведите счёт' },
    text: {
      en: 'A rock that has left the screen, which is 64 pixels high, is a point. It then comes back at the top, somewhere near the ship.',
      ru: 'Камень, ушедший за экран высотой 64 точки, приносит очко. Потом он возвращается наверх, куда-то рядом с кораблём.',
    },
    additions: [
      { under: 'rockY = 0;', lines: '  score = 0;' },
      {
        under: 'this.rockY += 1;',
        lines: `    if (this.rockY > 64) {
      this.score += 1;
      this.rockX = this.x + context.random.between(0, 16) - 8;
      this.rockY = -4;
    }`,
      },
      { under: 'screen.sprite(ROCK, this.rockX, this.rockY);', lines: "    screen.label('Score ', this.score, 0, 0);" },
    ],
  },
  {
    title: { en: 'Crash', ru: 'Столкновение' },
    text: {
      en: '`collides` says whether two pictures touch. A hit costs the score and plays a tune. The button beside the notes lets you compose your own.',
      ru: '`collides` говорит, касаются ли две картинки. Удар обнуляет счёт и играет мелодию. Кнопка рядом с нотами позволяет сочинить свою.',
    },
    additions: [
      { under: 'const SHIP_Y = 62 - SHIP.height;', lines: "const CRASH = tune('A3 A2:2', 6);" },
      {
        under: 'this.rockY += 1;',
        lines: `    if (collides(ROCK, this.rockX, this.rockY, SHIP, this.x, SHIP_Y)) {
      context.sound.play(CRASH);
      this.score = 0;
      this.rockY = -30;
    }`,
      },
    ],
  },
  {
    title: { en: 'Make it yours', ru: 'Дальше — сами' },
    text: {
      en: 'That is a game. Make the rock fall faster as the score grows, or add a second one. Type `screen.` in `draw` to see what else you can draw. “Share” makes a link for a friend, and “Put it on my board” takes the game to an Arduino.',
      ru: 'Игра готова. Сделайте так, чтобы камень падал быстрее с ростом счёта, или добавьте второй. Наберите `screen.` в `draw`, чтобы увидеть, что ещё можно рисовать. «Поделиться» даст ссылку для друга, а «Загрузить в плату» перенесёт игру на Arduino.',
    },
    additions: [],
  },
];

/** A line without what a student may well write another way: its spacing, semicolons, quotes, numbers and a remark. */
function bare(line: string): string {
  return line
    .replace(/(?<=\S\s*)\/\/.*/, '')
    .replace(/[\s;]/g, '')
    .replaceAll('"', "'")
    .replace(/\d+(\.\d+)?/g, '0');
}

function bareText(code: string): string {
  return `\n${code.split('\n').map(bare).filter(Boolean).join('\n')}\n`;
}

/** The lines that the text lacks of an addition. A picture or a tune may have been made anew. */
function lackedOf(text: string, { lines }: Addition): string[] {
  const code = bareText(text);
  const [art] = /^\nconst\w+=(?:sprite|tune)\(/.exec(bareText(lines)) ?? [];
  const isWhole = art !== undefined || lines.includes('{');
  const parts = isWhole ? [lines] : lines.split('\n');
  return parts.filter((part) => !code.includes(art ?? bareText(part)));
}

export function hasAddition(text: string, addition: Addition): boolean {
  return lackedOf(text, addition).length === 0;
}

/** The number, from 1, of the line that an addition goes under. */
export function lineAbove(text: string, { under }: Addition): number | undefined {
  const wanted = bare(under);
  const isIt = (line: string): boolean => line === wanted || line.endsWith(`)${wanted}`);
  return text.split('\n').map(bare).findIndex(isIt) + 1 || undefined;
}

/** The text with what it lacks of these additions. It is undefined when a line that one goes under is not there. */
export function withAdditions(text: string, additions: readonly Addition[]): string | undefined {
  let result = text;
  for (const addition of additions) {
    const lacked = lackedOf(result, addition);
    if (lacked.length === 0) continue;
    const line = lineAbove(result, addition);
    if (!line) return undefined;
    result = result
      .split('\n')
      .toSpliced(line, 0, ...lacked)
      .join('\n');
  }
  return result;
}

/** The guide's own game at the end of a step. */
export function gameAfter(step: number): string {
  const additions = STEPS.slice(0, step + 1).flatMap((each) => each.additions);
  return withAdditions(START, additions) as string;
}
