// Shows whether a board is wired and set up rightly. The frame touches all four edges, so a wrong chip or offset cuts
// one off. The corners hold one to four marks, clockwise from the top left, so a turned or mirrored picture shows too.
import {
  type Button,
  type Context,
  defineGame,
  type Game,
  type Input,
  type Rows,
  type Screen,
  sprite,
  type Tilt,
  type u8,
  type u16,
} from '../../kit/index.ts';

interface Lamp {
  readonly button: Button;
  readonly letter: string;
  readonly x: u8;
  /** From the top of the row of lamps. */
  readonly y: u8;
  readonly hertz: u16;
}

const LAMP_WIDTH = 9;
const LAMP_HEIGHT = 11;
const LAMPS: readonly Lamp[] = [
  { button: 'up', letter: 'U', x: 17, y: 0, hertz: 523 },
  { button: 'left', letter: 'L', x: 7, y: 12, hertz: 587 },
  { button: 'down', letter: 'D', x: 17, y: 12, hertz: 659 },
  { button: 'right', letter: 'R', x: 27, y: 12, hertz: 698 },
  { button: 'a', letter: 'A', x: 41, y: 0, hertz: 784 },
  { button: 'b', letter: 'B', x: 51, y: 0, hertz: 880 },
  { button: 'pause', letter: 'P', x: 41, y: 12, hertz: 988 },
  { button: 'end', letter: 'E', x: 51, y: 12, hertz: 1047 },
];

const CORNER_MARKS = [1, 2, 3, 4].map((count) => sprite(`${'.##'.repeat(count).slice(1)}\n`.repeat(2)));

const GAUGE_X = 75;
const GAUGE_RADIUS = 11;
/** The ball moves a pixel for each 0.64 m/s², and stops at the rim. */
const TILT_SHIFT = 6;
const BALL_REACH = 8;

const ICON = sprite(`
  ####################
  #..................#
  #.##..........##.#.#
  #.......####.......#
  #......#....#......#
  #.....#..##..#.....#
  #.....#..##..#.....#
  #......#....#......#
  #.......####.......#
  #.##.#.#....#.#.##.#
  #..................#
  ####################`);

class TestCard implements Game {
  /** A bit for each of LAMPS. */
  held: u8 = 0;
  private tiltX: Tilt = 0;
  private tiltY: Tilt = 0;
  private readonly rows: u8;
  private readonly caption: string;
  private readonly hint: string;

  constructor(rows: Rows, caption: string, hint: string) {
    this.rows = rows;
    this.caption = caption;
    this.hint = hint;
  }

  /** Outside play the Pause button pauses nothing, and lights its lamp like any other. */
  start(context: Context): void {
    context.stopPlay();
  }

  update(input: Input, context: Context): void {
    this.held = 0;
    for (let index: u8 = 0; index < LAMPS.length; index++) {
      const lamp = LAMPS[index];
      if (input.held(lamp.button)) this.held |= 1 << index;
      if (input.pressed(lamp.button)) context.sound.tone(lamp.hertz, 6);
    }
    this.tiltX = input.tiltX;
    this.tiltY = input.tiltY;
  }

  draw(screen: Screen): void {
    const middle = this.rows >> 1;
    screen.rect(0, 0, 128, this.rows);
    screen.sprite(CORNER_MARKS[0], 2, 2);
    screen.sprite(CORNER_MARKS[1], 121, 2);
    screen.sprite(CORNER_MARKS[2], 118, this.rows - 4);
    screen.sprite(CORNER_MARKS[3], 2, this.rows - 4);
    if (this.rows === 64) {
      screen.text(this.caption, 64, 4, 'center');
      screen.text(this.hint, 64, 48, 'center');
    }
    screen.circle(GAUGE_X, middle, GAUGE_RADIUS);
    screen.fillCircle(GAUGE_X + ballOffset(this.tiltX), middle + ballOffset(this.tiltY), 2);
    screen.label('X', this.tiltX, 90, middle - 10);
    screen.label('Y', this.tiltY, 90, middle);
    const top = middle - 13;
    for (const lamp of LAMPS) screen.text(lamp.letter, lamp.x + 2, top + lamp.y + 1);
    for (let index: u8 = 0; index < LAMPS.length; index++) {
      const lamp = LAMPS[index];
      if (((this.held >> index) & 1) !== 0) screen.fillRect(lamp.x, top + lamp.y, LAMP_WIDTH, LAMP_HEIGHT, 'invert');
    }
  }
}

function ballOffset(tilt: Tilt): Tilt {
  return Math.max(-BALL_REACH, Math.min((tilt + (1 << (TILT_SHIFT - 1))) >> TILT_SHIFT, BALL_REACH));
}

export default defineGame({
  id: 'test-card',
  title: { en: 'Test card', ru: 'Тест экрана' },
  summary: {
    en: 'Check the panel, the buttons, the buzzer and the tilt sensor of a board.',
    ru: 'Проверьте экран, кнопки, зуммер и датчик наклона платы.',
  },
  controls: [
    { buttons: ['up', 'down', 'left', 'right', 'a', 'b', 'pause'], does: { en: 'Light a lamp', ru: 'Зажечь лампу' } },
    { buttons: ['end'], does: { en: 'Hold to leave', ru: 'Держать для выхода' } },
  ],
  prefersTilt: true,
  rows: [64, 32],
  icon: ICON,
  create: ({ rows, language }) =>
    language === 'ru'
      ? new TestCard(rows, 'ВЕРХ 128x64', 'Выход - держать E')
      : new TestCard(rows, 'TOP 128x64', 'Hold E to leave'),
  announce: ({ held }) => LAMPS.flatMap(({ button }, index) => ((held >> index) & 1 ? button : [])).join(', '),
});
