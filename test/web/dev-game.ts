// A small game to break in the tests of `dev`, `bundle` and `check`.
export interface Additions {
  top?: string;
  fields?: string;
  update?: string;
  draw?: string;
  title?: string;
  /** More of `defineGame`'s argument. */
  described?: string;
}

/** Each addition has a line of its own. */
export function gameText(additions: Additions = {}) {
  const { top = '', fields = '', update = '', draw = '', title = 'Walker', described = '' } = additions;
  return `import { type Context, type Coord, defineGame, type Input, type Screen, sprite, type u8 } from 'oledcade';

const BALL = sprite('.##.\\n####\\n####\\n.##.');
${top}

class Walker {
  x: Coord = 10;
  ticks: u8 = 0;
  readonly lanes = [3, 1, 2];
  ${fields}

  update(input: Input, context: Context): void {
    this.ticks = (this.ticks + 1) & 255;
    if (input.held('right') && this.x < 120) this.x++;
    context.score = this.ticks;
    ${update}
  }

  draw(screen: Screen): void {
    screen.sprite(BALL, this.x, 30);
    screen.number(this.ticks, 0, 0);
    ${draw}
  }
}

export default defineGame({ id: 'walker', title: ${JSON.stringify(title)}, create: () => new Walker(), ${described} });
`;
}

export function lineOf(text: string, part: string) {
  return text.slice(0, text.indexOf(part)).split('\n').length;
}
