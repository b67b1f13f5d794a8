import type { Color, Pane, TextLayout, TextScreen } from '../../kit/index.ts';
import { BULGE, HEAD, linkOf } from '../snake/rules.ts';
import { type ConsoleSnake, RESULT_GUARD_TICKS } from './state.ts';

type Line = readonly [text: string, color: Color];

/** With the standard field and a gap, this fills 80 columns. */
const PANEL_COLUMNS = 18;
/** A smaller field is centred in a pane of this size, which holds every message. */
const LEAST_PANE = { columns: 22, rows: 14 };
const MEAL_TICKS = 12;
const PARTY_COLORS: readonly Color[] = ['lightGreen', 'lightYellow', 'lightMagenta', 'lightCyan'];

const BANNER = [
  '   oooooo        oooooo          ',
  '  oo    oo      oo    oo         ',
  'ooo      oo    oo      ooooO    @',
  '          oooooo                 ',
];
const BANNER_COLORS: Readonly<Record<string, Color>> = { o: 'green', O: 'white', '@': 'red' };

export function layout({ snake: { map }, words }: ConsoleSnake): TextLayout {
  return {
    field: { columns: Math.max(map.columns + 2, LEAST_PANE.columns), rows: Math.max(map.rows + 3, LEAST_PANE.rows) },
    panels: [
      { columns: PANEL_COLUMNS, rows: 6 },
      { columns: PANEL_COLUMNS, rows: words.keys.length + 1 },
    ],
  };
}

export function draw(game: ConsoleSnake, { field, panels }: TextScreen, paused: boolean): void {
  const { words, snake, phase } = game;
  // The pane's cell for the first playable one.
  const left = (field.columns - snake.map.columns) >> 1;
  const top = (field.rows + 1 - snake.map.rows) >> 1;
  centre(field, [words.title, 'lightGreen'], 0);
  drawFigures(game, panels[0]);
  words.keys.forEach(([key, does], row) => {
    drawPair(panels[1], [key, 'lightCyan'], [does, 'gray'], row + 1);
  });
  // The start screen's words would leave only scraps of a wall that is smaller than the pane.
  if (phase !== 'title' || (left === 1 && top === 2)) drawWall(game, field, left, top);
  if (phase === 'title') {
    drawStart(game, field);
    return;
  }
  drawSnake(game, field, left, top);
  // A card goes in the half of the field that the head is not in.
  const middle = Math.round(field.rows * (top + snake.headY < field.rows / 2 ? 0.72 : 0.3));
  if (paused)
    drawCard(
      field,
      [
        [words.paused, 'lightYellow'],
        [words.resume, 'gray'],
      ],
      middle,
    );
  else if (phase !== 'playing') drawCard(field, resultLines(game), middle);
}

/** What the start screen says. */
export function startLines({ words, goal, snake }: ConsoleSnake): Line[] {
  return [
    [words.goal(goal), 'white'],
    [snake.wraps ? words.avoidTail : words.avoidWalls, 'gray'],
    ['', 'gray'],
    [words.start, 'lightYellow'],
  ];
}

/** What a win or a loss says. */
export function resultLines({ words, phase, snake, isNewBest, ticksInPhase }: ConsoleSnake): Line[] {
  const lines: Line[] = [phase === 'won' ? [words.won, 'lightGreen'] : [words.lost, 'lightRed']];
  if (phase === 'wall' || phase === 'self') lines.push([words[phase], 'gray']);
  lines.push([`${words.fruit}: ${snake.score}`, 'white']);
  if (isNewBest) lines.push([words.newBest, 'lightMagenta']);
  lines.push([words.anyKey, ticksInPhase < RESULT_GUARD_TICKS ? 'darkGray' : 'lightYellow']);
  return lines;
}

function drawFigures({ words, snake, goal, length, stepMs, best, ticksSinceMeal }: ConsoleSnake, panel: Pane): void {
  const color = ticksSinceMeal < MEAL_TICKS ? 'lightYellow' : 'white';
  drawPair(panel, [words.fruit, 'gray'], [`${snake.score}/${goal}`, color], 1);
  drawPair(panel, [words.length, 'gray'], [`${length}`, color], 2);
  drawPair(panel, [words.speed, 'gray'], [`${(1000 / stepMs).toFixed(1)}${words.perSecond}`, color], 3);
  drawPair(panel, [words.best, 'gray'], [`${best}`, 'white'], 4);
}

function drawPair(panel: Pane, [name, nameColor]: Line, [value, valueColor]: Line, row: number): void {
  panel.text(name, 1, row, nameColor);
  panel.text(value, panel.columns - 1 - value.length, row, valueColor);
}

function drawWall({ snake, phase, ticksInPhase }: ConsoleSnake, field: Pane, left: number, top: number): void {
  const { columns, rows } = snake.map;
  const brick = snake.wraps ? '.' : '#';
  const color = phase === 'wall' && ticksInPhase < RESULT_GUARD_TICKS ? 'lightRed' : 'lightCyan';
  for (const row of [top - 1, top + rows]) field.text(brick.repeat(columns + 2), left - 1, row, color);
  for (let row = top; row < top + rows; row++) {
    field.text(brick, left - 1, row, color);
    field.text(brick, left + columns, row, color);
  }
}

function drawSnake(game: ConsoleSnake, field: Pane, left: number, top: number): void {
  const { snake, phase } = game;
  if (phase !== 'won') field.text('@', left + snake.foodX, top + snake.foodY, 'red');
  let { tailX: x, tailY: y } = snake;
  for (let cell = 1; cell < snake.length; cell++) {
    const tile = snake.map.get(x, y);
    const bodyColor = tile >= BULGE && tile < HEAD ? 'lightGreen' : 'green';
    const partyColor = PARTY_COLORS[((cell + (game.ticksInPhase >> 2)) >> 2) % PARTY_COLORS.length];
    field.text('o', left + x, top + y, phase === 'won' ? partyColor : bodyColor);
    x = snake.columnAfter(x, linkOf(tile));
    y = snake.rowAfter(y, linkOf(tile));
  }
  const isDead = phase === 'wall' || phase === 'self';
  field.text(isDead ? 'X' : 'O', left + x, top + y, isDead ? 'lightRed' : 'white');
}

function drawStart(game: ConsoleSnake, field: Pane): void {
  const hasBanner = field.columns >= 42 && field.rows >= 18;
  const middle = (field.rows + 1) >> 1;
  drawCard(field, startLines(game), hasBanner ? middle + 3 : middle);
  if (!hasBanner) return;
  const left = (field.columns - BANNER[0].length) >> 1;
  BANNER.forEach((line, row) => {
    [...line].forEach((cell, column) => {
      if (cell !== ' ') field.text(cell, left + column, middle - 6 + row, BANNER_COLORS[cell]);
    });
  });
}

/** Centred lines on a blank patch, kept between the top and bottom rows of the wall. */
function drawCard(field: Pane, text: readonly Line[], middle: number): void {
  const lines = text.flatMap(([words, color]) => wrap(words, field.columns - 4).map((part): Line => [part, color]));
  const blank = ' '.repeat(Math.max(...lines.map(([part]) => part.length)) + 2);
  const top = Math.max(2, Math.min(middle - (lines.length >> 1), field.rows - 1 - lines.length));
  lines.forEach((line, row) => {
    centre(field, [blank, 'gray'], top + row);
    centre(field, line, top + row);
  });
}

function centre(pane: Pane, [text, color]: Line, row: number): void {
  pane.text(text, (pane.columns - text.length) >> 1, row, color);
}

/** Breaks a text at spaces into lines of at most `width` characters. */
function wrap(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)`, 'g')) ?? [''];
}
