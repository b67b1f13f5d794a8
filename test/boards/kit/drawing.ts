// Draws with the camera, polygons, shades, flips and fonts, in places that change on every tick.
import {
  type Context,
  clamp,
  defineGame,
  font,
  frames,
  type Input,
  invert,
  rotateBy,
  type Screen,
  sprite,
  TINY_FONT,
} from '../../../src/kit/index.ts';

const FLAG = sprite('#####\n#ooo#\n####.\n#....\n#....\n#....\n#....\n#....\n#....\n##...\n###..');
const TURNED = [30, 100].map((degrees) => rotateBy(invert(FLAG), degrees));
const STRIP = sprite('#..#.'.repeat(70));
const BLOCKS = font('a♥0123456789', frames('# ### ## .# #. .. ## ## #. .# #. .#\n# #.# ## .# #. ## .# #. ## ## .# #.'));
const STAR = [0, 2, 4, 1, 3].map((corner) => ({
  x: Math.round(20 * Math.sin(corner * 1.2566)),
  y: Math.round(-20 * Math.cos(corner * 1.2566)),
}));
const WORDS = 'Вот и\u0306 words that wrap,\nand more';

class Drawing {
  private readonly order = Uint8Array.of(1, 2, 3, 4, 5);
  private tick = 0;
  private picked = 0;
  private cursor = 0;

  update(input: Input, { random }: Context): void {
    this.tick++;
    random.shuffle(this.order);
    this.picked = random.pick(this.order) + Math.floor(random.fraction() * 3);
    if (input.repeated('left', 3, 2)) this.cursor = clamp(this.cursor - 9, 0, 120);
    if (input.repeated('right')) this.cursor = clamp(this.cursor + 9, 0, 120);
  }

  draw(screen: Screen): void {
    const step = this.tick & 63;
    const far = this.tick * 1000;
    screen.camera(far - step, 0 - far);
    if (this.tick % 20 < 10) this.drawShapes(screen, far, 0 - far, step);
    else this.drawWords(screen, far, 0 - far, step);
    screen.camera(0, 0);
    screen.font(BLOCKS);
    screen.label('A♥', this.picked * 10 + this.order[0], this.cursor, 60);
  }

  private drawShapes(screen: Screen, x: number, y: number, step: number): void {
    screen.fillRect(x - 30, y + 3, 40, step, 'darkGray');
    screen.fillCircle(x + 40, y + 40, step >> 2, 'lightGray');
    screen.fillTriangle(x - 900, y + step, x + 20, y - 3000, x + step, y + 50, 'invert');
    screen.triangle(x, y, x + 60, y + step, x + 5, y + 70);
    screen.fillPolygon(STAR, x + 30, y + step, 'gray');
    screen.polygon(STAR, x - 10, y + 30, 'invert');
    screen.polygon(
      [
        { x: step / 3, y: 1.5 },
        { x: 9, y: step },
        { x: 30, y: 9 },
      ],
      x,
      y,
    );
    screen.line(x - 99, y, x + 99, y + step);
    screen.flippedSprite(FLAG, x - 20, y + step - 5, (step & 2) === 0, (step & 4) === 0);
    screen.sprite(TURNED[(step >> 1) & 1], x, y + 20);
    screen.sprite(STRIP, x - 330, y + 55);
    screen.sprite(FLAG, x + 634, y);
  }

  private drawWords(screen: Screen, x: number, y: number, step: number): void {
    if ((step & 2) === 0) screen.font(TINY_FONT);
    screen.paragraph(WORDS, x, y - 2, 20 + step, 'center', step < 48 ? 'small' : 'large');
    screen.rect(x + 30, y, screen.textWidth(WORDS) >> 1, screen.textHeight(WORDS, 20 + step), 'invert');
    screen.text(`Tick ${step}`, x - screen.textWidth('Never drawn: WЖ') + 70, y + 40);
    screen.font();
    screen.number(20 - step, x + 60, y + 50, 'right');
  }
}

export default defineGame({ id: 'drawing', title: 'Drawing', create: () => new Drawing() });
