// The wiring as a drawing. The board stands with its USB socket at the top and its pins in their real order. A button lies
// level with its pin. A module's wire goes down a lane beside the board and along a row under it, so any pins can be drawn.
import { type ChosenPart, displayWires, I2C_WIRES, type Wire } from '../../boards/uno/wiring.ts';
import { BUTTONS, type Wiring } from '../../emulator/wiring.ts';
import { svg } from '../icons.ts';
import type { BoardWords } from './words.ts';

const WIDTH = 360;
const MIDDLE = WIDTH / 2;
const BOARD_TOP = 14;
const PIN_PITCH = 15;
const LANE_PITCH = 6;
const ROW_PITCH = 10;
const MODULE_PITCH = 30;
const MODULE_HEIGHT = 74;
/** From the middle. */
const [FIRST_LANE, PART_NEAR, PART_FAR, RAIL] = [63, 110, 168, 176];

const POWER: readonly Wire[] = [
  { names: ['GND'], pin: 'GND' },
  { names: ['VCC'], pin: '5V' },
];
const POWER_COLOURS: Readonly<Record<string, string>> = { GND: '#aab4c2', '5V': '#ff6b60' };
const SIGNAL_COLOURS = ['#60d0ff', '#ffd840', '#7ee2a0', '#d49bff', '#ffa552', '#ff9ecb', '#b8e04a'];

/** From the top, the left header and then the right. A dot is a gap, or a pin without a name. */
const HEADERS = {
  uno: [
    '. . . . . IOREF RESET 3V3 5V GND GND VIN . A0 A1 A2 A3 A4 A5',
    'SCL SDA AREF GND D13 D12 D11 D10 D9 D8 . D7 D6 D5 D4 D3 D2 D1 D0',
  ],
  nano: ['D13 3V3 REF A0 A1 A2 A3 A4 A5 A6 A7 5V RST GND VIN', 'D12 D11 D10 D9 D8 D7 D6 D5 D4 D3 D2 GND RST D0 D1'],
};
const HALF_WIDTH = { uno: 56, nano: 42 };

interface Socket {
  readonly name: string;
  /** -1 is the left. */
  readonly side: number;
  readonly x: number;
  readonly y: number;
}

interface Module {
  readonly kind: 'display' | 'sensor';
  readonly name: string;
  readonly wires: readonly Wire[];
}

export interface Circuit {
  readonly board: keyof typeof HEADERS;
  readonly wiring: Wiring;
  readonly display: string;
  readonly sensor?: string;
}

export function modulesOf({ wiring, display, sensor }: Circuit): Module[] {
  const modules: Module[] = [{ kind: 'display', name: display, wires: [...POWER, ...displayWires(wiring)] }];
  return sensor ? [...modules, { kind: 'sensor', name: sensor, wires: [...POWER, ...I2C_WIRES] }] : modules;
}

/** Each lies between its pin and ground. */
export function groundedParts(wiring: Wiring): ChosenPart[] {
  return [...BUTTONS, 'buzzer' as const].filter((part) => wiring[part].mask !== 0);
}

export function wiringPicture(circuit: Circuit, words: BoardWords): SVGElement {
  const { board, wiring } = circuit;
  const sockets = socketsOf(board);
  const bottom = Math.max(...sockets.map(({ y }) => y)) + PIN_PITCH;
  const modules = modulesOf(circuit);
  const nets = sockets.filter((socket) =>
    modules.some(({ wires }) => wires.some(({ pin }) => find(sockets, pin) === socket)),
  );
  const modulesTop = bottom + (nets.length + 1) * ROW_PITCH;
  const placed = placeModules(
    modules,
    nets.map((net) => laneOf(net, nets)),
    modulesTop,
  );
  const parts = groundedParts(wiring).map((part) => ({ part, socket: find(sockets, wiring[part].name) }));
  const rails = [-1, 1].flatMap((side) =>
    rail(
      sockets,
      side,
      parts.map(({ socket }) => socket),
    ),
  );
  const used = new Set([...nets, ...parts.map(({ socket }) => socket), ...rails.map(({ ground }) => ground)]);
  return svg(
    'svg',
    { viewBox: `0 0 ${WIDTH} ${modulesTop + MODULE_HEIGHT + 2}`, role: 'img', 'aria-label': words.picture },
    ...boardShapes(board, bottom),
    ...rails.map(({ shape }) => shape),
    ...parts.map(({ part, socket }) => partShape(part, socket, words)),
    ...placed.map(({ shape }) => shape),
    ...netShapes(
      nets,
      placed.flatMap(({ legs }) => legs),
      bottom,
      modulesTop,
    ),
    ...sockets.map((socket) => socketShape(socket, used.has(socket))),
  );
}

function socketsOf(board: Circuit['board']): Socket[] {
  return HEADERS[board].flatMap((header, index) => {
    const side = index === 0 ? -1 : 1;
    const x = MIDDLE + side * (HALF_WIDTH[board] - 7);
    const all = header.split(' ').map((name, row) => ({ name, side, x, y: BOARD_TOP + (row + 2) * PIN_PITCH }));
    return all.filter(({ name }) => name !== '.');
  });
}

function find(sockets: readonly Socket[], name: string): Socket {
  const socket = sockets.find((each) => each.name === name);
  if (!socket) throw new Error(`The drawing has no pin ${name}.`);
  return socket;
}

function boardShapes(board: Circuit['board'], bottom: number): SVGElement[] {
  const half = HALF_WIDTH[board];
  const [usbLeft, usbWidth] = board === 'uno' ? [MIDDLE - 6, 30] : [MIDDLE - 12, 24];
  const middleY = (BOARD_TOP + bottom) / 2 + 20;
  return [
    svg('rect', {
      class: `pcb ${board}`,
      x: MIDDLE - half,
      y: BOARD_TOP,
      width: 2 * half,
      height: bottom - BOARD_TOP,
      rx: 7,
    }),
    svg('rect', { class: 'metal', x: usbLeft, y: 2, width: usbWidth, height: 28, rx: 2 }),
    svg('text', { class: 'on-metal', x: usbLeft + usbWidth / 2, y: 16 }, 'USB'),
    svg('text', { class: 'board-name', transform: `translate(${MIDDLE} ${middleY}) rotate(90)` }, board.toUpperCase()),
  ];
}

function socketShape({ name, side, x, y }: Socket, isUsed: boolean): SVGElement {
  return svg(
    'g',
    { class: isUsed ? 'socket used' : 'socket' },
    svg('circle', { cx: x, cy: y, r: 3.5 }),
    svg('text', { x: x - side * 7, y, 'text-anchor': side < 0 ? 'start' : 'end' }, name),
  );
}

/** The wire that joins the far legs of one side's buttons to that side's GND. */
function rail(
  sockets: readonly Socket[],
  side: number,
  taken: readonly Socket[],
): { ground: Socket; shape: SVGElement }[] {
  const ground = find(
    sockets.filter((socket) => socket.side === side),
    'GND',
  );
  const rows = taken.filter((socket) => socket.side === side).map(({ y }) => y);
  if (rows.length === 0) return [];
  const [x, far] = [MIDDLE + side * RAIL, MIDDLE + side * PART_FAR];
  const stubs = rows.map((y) => `M${far} ${y}H${x}`).join('');
  const d = `M${ground.x} ${ground.y}H${x}M${x} ${Math.min(ground.y, ...rows)}V${Math.max(ground.y, ...rows)}${stubs}`;
  return [{ ground, shape: svg('path', { class: 'wire', stroke: POWER_COLOURS.GND, d }) }];
}

function partShape(part: ChosenPart, { name, side, x, y }: Socket, words: BoardWords): SVGElement {
  const left = MIDDLE + Math.min(side * PART_NEAR, side * PART_FAR);
  return svg(
    'g',
    { class: part === 'buzzer' ? 'part buzzer' : 'part', 'data-part': part, 'data-pin': name },
    svg('path', { class: 'wire', d: `M${x} ${y}H${MIDDLE + side * PART_NEAR}` }),
    svg('rect', { x: left, y: y - 6.5, width: PART_FAR - PART_NEAR, height: 13, rx: 3 }),
    svg('circle', { cx: left + 8, cy: y, r: 4 }),
    svg('text', { x: left + 16, y, 'text-anchor': 'start' }, words.parts[part]),
  );
}

interface Leg {
  readonly pin: string;
  readonly x: number;
}

/** A module's legs begin on this grid and the lanes between its lines, so that no wire runs along another. */
function onGrid(x: number): number {
  return Math.round(x / LANE_PITCH) * LANE_PITCH;
}

function legsAt(left: number, { wires }: Module): Leg[] {
  return wires.map(({ pin }, place) => ({ pin, x: left + (LANE_PITCH + MODULE_PITCH) / 2 + place * MODULE_PITCH }));
}

/** Of the places within `room` of `left`, the one whose legs are furthest from the lanes: a joint seems to join a wire near it. */
function clearOfLanes(module: Module, left: number, room: number, lanes: readonly number[]): number {
  const places = [0, -1, 1, -2, 2, -3, 3, -4, 4].map((steps) => onGrid(left) + (steps * LANE_PITCH) / 2);
  const clearance = (at: number): number =>
    Math.min(2 * LANE_PITCH, ...legsAt(at, module).flatMap(({ x }) => lanes.map((lane) => Math.abs(lane - x))));
  const free = places.filter((at, index) => index === 0 || Math.abs(at - left) <= room);
  return free.toSorted((a, b) => clearance(b) - clearance(a))[0];
}

function placeModules(
  modules: readonly Module[],
  lanes: readonly number[],
  top: number,
): { shape: SVGElement; legs: Leg[] }[] {
  const widths = modules.map(({ wires }) => wires.length * MODULE_PITCH + LANE_PITCH);
  const gap = (WIDTH - widths.reduce((sum, width) => sum + width)) / (modules.length + 1);
  return modules.map((module, index) => {
    const { kind, name, wires } = module;
    const [left, width] = [clearOfLanes(module, gap + index * (widths[0] + gap), gap / 2, lanes), widths[index]];
    const legs = legsAt(left, module);
    const shape = svg(
      'g',
      { class: `module ${kind}-module` },
      svg('rect', { class: 'pcb', x: left, y: top, width, height: MODULE_HEIGHT, rx: 5 }),
      ...wires.map(({ names }, place) => svg('text', { x: legs[place].x, y: top + 17 }, names[0])),
      svg('rect', { class: 'face', x: left + 8, y: top + 27, width: width - 16, height: MODULE_HEIGHT - 35, rx: 2 }),
      svg('text', { class: 'module-name', x: left + width / 2, y: top + 47 }, name),
    );
    return { shape, legs };
  });
}

/** The lower a pin, the nearer its lane and the higher its row, so that one side's wires do not cross beside the board. */
function laneOf({ side, y }: Socket, nets: readonly Socket[]): number {
  const lower = nets.filter((other) => other.side === side && other.y > y);
  return MIDDLE + side * (FIRST_LANE + lower.length * LANE_PITCH);
}

function netShapes(nets: readonly Socket[], legs: readonly Leg[], bottom: number, modulesTop: number): SVGElement[] {
  const signals = [...new Set(legs.map(({ pin }) => pin))].filter((pin) => !POWER_COLOURS[pin]);
  const sorted = nets.toSorted((a, b) => b.y - a.y);
  return sorted.map((socket, index) => {
    const { name, x, y } = socket;
    const [lane, row] = [laneOf(socket, nets), bottom + (index + 1) * ROW_PITCH];
    const ends = legs.filter(({ pin }) => pin === name).map((leg) => leg.x);
    const [from, to] = [Math.min(lane, ...ends), Math.max(lane, ...ends)];
    const drops = ends.map((end) => `M${end} ${row}V${modulesTop + 6}`).join('');
    const joints = [lane, ...ends].filter((at) => at > from && at < to).map((cx) => ({ cx, cy: row }));
    const dots = [...joints, ...ends.map((cx) => ({ cx, cy: modulesTop + 6 }))];
    const colour = POWER_COLOURS[name] ?? SIGNAL_COLOURS[signals.indexOf(name)];
    return svg(
      'g',
      { 'data-pin': name, fill: colour },
      svg('path', { class: 'wire', stroke: colour, d: `M${x} ${y}H${lane}V${row}M${from} ${row}H${to}${drops}` }),
      ...dots.map((dot) => svg('circle', { ...dot, r: 3 })),
    );
  });
}
