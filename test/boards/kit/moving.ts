// Bounces a box through two long levels, takes and drops coins, and plays music under its effects.
import {
  type Context,
  defineGame,
  type Input,
  level,
  overlaps,
  type Screen,
  sprite,
  tune,
  World,
} from '../../../src/kit/index.ts';

const TILES = {
  '#': { sprite: sprite('######\n#....#\n#....#\n#....#\n######'), solid: true },
  '-': { sprite: sprite('######\n......\n......\n......\n......'), solid: 'top' as const },
  // As a Tiled map gives a coin behind a ledge.
  '=': { sprite: sprite('######\n..##..\n.#..#.\n..##..\n......'), layers: [['$', '-']] as const },
  $: {
    sprite: sprite('......\n..##..\n.#oo#.\n..##..\n......'),
    under: { sprite: sprite('......\n......\n..#...\n......\n......') },
  },
};
const LEVELS = [7, 11].map((salt) => {
  const cell = (column: number, row: number): string =>
    row % 5 === 0 && row !== 5 ? '#' : '$.-...$.=..#..='[(column * salt + row * row * 3 + (column >> 3)) % 15];
  return level(
    Array.from({ length: 11 }, (_, row) => Array.from({ length: 700 }, (_, column) => cell(column, row))),
    TILES,
  );
});
const MUSIC = tune('C4 E4 G4:2 C5>C4 - '.repeat(12), 5);
const COIN = tune('~C6:3', 1);

class Moving {
  private readonly world = new World(LEVELS[0], 100);
  private readonly ball = { x: 4100, y: 12, width: 4, height: 3 };
  private readonly gate = { x: 4090, y: 0, width: 20, height: 30 };
  private speedX = 2.7;
  private speedY = 1.3;
  private tick = 0;
  private coins = 0;
  private hertz = 0;

  update(input: Input, { sound }: Context): void {
    const { world, ball } = this;
    this.tick++;
    sound.music(MUSIC);
    if (this.tick % 40 === 0) world.load(LEVELS[(this.tick >> 3) & 1]);
    if (world.moveX(ball, this.speedX) || input.pressed('a')) this.speedX = 0 - this.speedX;
    if (world.moveY(ball, this.speedY)) this.speedY = 0 - this.speedY;
    if (world.touches(ball, '$')) sound.play(COIN);
    if (this.tick % 70 === 0) sound.stop();
    this.hertz = sound.hertz;
    this.coins += world.take(ball, '$');
    if (this.tick === 3) console.log('A board leaves this out', ball, `${this.coins}`);
    const column = Math.floor(ball.x / 6) - 3;
    if (this.tick % 5 === 0) world.set(column, 4, world.get(column, 4) === '.' ? '$' : '.');
  }

  draw(screen: Screen): void {
    screen.camera((Math.floor(this.ball.x) & ~15) - 50, -7);
    screen.world(this.world);
    screen.fillRect(this.ball.x, this.ball.y, 4, 3, overlaps(this.ball, this.gate) ? 'gray' : 'white');
    screen.camera(0, 0);
    screen.number(this.coins, 0, -1);
    // Frames are what is compared, so the pitch is shown too.
    screen.number(this.hertz, 24, -1);
    // This shows the last bits of the sums.
    screen.number(this.ball.x * 2048, 128, -1, 'right');
  }
}

export default defineGame({ id: 'moving', title: 'Moving', float32: true, create: () => new Moving() });
