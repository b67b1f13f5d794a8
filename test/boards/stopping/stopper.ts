// A game that stops in a different way for each button, just after it has saved.
import { type Context, defineGame, type Input, type Screen, saveFields, type u32 } from 'oledcade';

const SAVE = saveFields({ launches: { keep: 'latest' }, presses: { keep: 'latest' } });
const LONG =
  'The dragon has no lair to go home to, because this level was drawn without one and nobody has checked it since then';

let presses = 0;

function sumDown(depth: number): number {
  const parts = [depth, depth + 1];
  return depth === 0 ? 0 : (sumDown(depth - 1) + sumDown(0) + parts[depth & 1]) % 1000;
}

class Stopper {
  private readonly hoard: { weight: number }[] = [];
  private isHoarding = false;
  private throwsInDraw = false;
  private depth = 3;
  private sum = 0;
  private launches = 0;
  private seed: u32 = 0x7ffffffc;
  private far = 2 ** 29 + 0.5;

  start({ save }: Context): void {
    this.launches = save.get(SAVE.launches) + 1;
    save.put(SAVE.launches, this.launches);
  }

  update(input: Input, context: Context): void {
    if (input.anyPressed()) context.save.put(SAVE.presses, ++presses);
    if (input.pressed('end')) context.exit();
    if (input.pressed('up')) this.isHoarding = true;
    if (input.pressed('down')) this.depth = 900;
    if (input.pressed('left')) throw new Error(LONG);
    if (input.pressed('right')) throw new Error(`No room ${presses} in launch ${this.launches}`);
    if (input.pressed('b')) this.throwsInDraw = true;
    if (this.isHoarding) for (let count = 0; count < 20; count++) this.hoard.push({ weight: count });
    this.sum = sumDown(this.depth);
    this.seed = this.seed < 0x80000004 ? this.seed + 1 : (this.seed + 0x20000000) >>> 0;
    this.far = this.far > 1e10 ? -1e10 : this.far < 0 ? 0.75 * 2 ** 29 : this.far * 2;
  }

  draw(screen: Screen): void {
    screen.label('presses ', presses, 0, 0);
    screen.label('launch ', this.launches, 0, 10);
    screen.number(this.sum - 500, 0, 20);
    screen.label('seed ', this.seed, 0, 30);
    screen.number(this.far, 0, 40);
    for (const { weight } of this.hoard) screen.pixel(weight, 63);
    if (this.throwsInDraw) screen.invert();
    if (this.throwsInDraw) throw new Error('Cannot draw');
  }
}

export default defineGame({ id: 'stopper', title: 'Stopper', float32: true, save: SAVE, create: () => new Stopper() });
