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

export default defineGame({ id: 'dodge', title: 'Dodge', float32: true, create: () => new Dodge() });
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
    title: { en: 'Drop a rock', ru: 'Сбросьте камень' },
    text: {
      en: 'The rock needs a picture, two numbers for its place, a line that moves it and one that draws it. `y` counts down from the top.',
      ru: 'Камню нужны картинка, два числа для его места, строка, которая его двигает, и строка, которая рисует. `y` считается сверху вниз.',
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
    title: { en: 'Make it yours', ru: 'Сделайте её своей' },
    text: {
      en: 'That is a game. Make the rock fall faster as the score grows, or add a second one. Type `screen.` in `draw` to see what else you can draw. Share makes a link for a friend.',
      ru: 'Игра готова. Пусть камень падает быстрее с ростом счёта, или добавьте второй. Наберите `screen.` в `draw`, чтобы увидеть, что ещё можно рисовать. «Поделиться» даст ссылку для друга.',
    },
    additions: [],
  },
];

/** However the lines were spaced, and with either kind of quotes. A picture or a tune may have been made anew. */
export function hasAddition(text: string, { lines }: Addition): boolean {
  const bare = (code: string): string =>
    `\n${code}\n`
      .replace(/[^\S\n]|;/g, '')
      .replace(/\n+/g, '\n')
      .replaceAll('"', "'");
  const [start] = /^\nconst\w+=(?:sprite|tune)\(/.exec(bare(lines)) ?? [bare(lines)];
  return bare(text).includes(start);
}

/** The text with what it lacks of these additions. It is undefined when a line that one goes under is not there. */
export function withAdditions(text: string, additions: readonly Addition[]): string | undefined {
  let result = text;
  for (const addition of additions) {
    if (hasAddition(result, addition)) continue;
    const lines = result.split('\n');
    const index = lines.findIndex((line) => line.trimEnd().endsWith(addition.under));
    if (index < 0) return undefined;
    result = lines.toSpliced(index + 1, 0, addition.lines).join('\n');
  }
  return result;
}

/** The guide's own game at the end of a step. */
export function gameAfter(step: number): string {
  const additions = STEPS.slice(0, step + 1).flatMap((each) => each.additions);
  return withAdditions(START, additions) as string;
}
