// How to join the board up: the picture, and the same in words.
import { describeWires, wireUno } from '../../boards/uno/wiring.ts';
import { element, hint } from '../dom.ts';
import { svg } from '../icons.ts';
import { DISPLAYS, SENSOR_NAMES } from './choice.ts';
import type { Form } from './fields.ts';
import { type Circuit, groundedParts, modulesOf, wiringPicture } from './wiring-picture.ts';
import type { BoardWords } from './words.ts';

export class WiringView {
  readonly element: HTMLElement;
  private readonly picture = element('div', { class: 'picture' });
  private readonly list = element('ul');

  constructor(private readonly form: Form) {
    const { words } = form;
    const inWords = element('details', {}, element('summary', {}, words.inWords), this.list);
    this.element = element(
      'section',
      { class: 'wiring' },
      this.picture,
      element('div', { class: 'for-loose-parts' }, hint(words.wiringHint), inWords),
      hint(`${words.noWiring} ${words.findArduboy} ${words.chords}`, 'for-arduboy'),
    );
  }

  show(): void {
    const { choice, sensor, words } = this.form;
    if (choice.board === 'arduboy') {
      this.picture.replaceChildren(arduboyPicture(words));
      return;
    }
    const circuit: Circuit = {
      board: choice.board,
      wiring: wireUno(choice),
      display: DISPLAYS[choice.display].chip.toUpperCase(),
      sensor: sensor === 'none' ? undefined : SENSOR_NAMES[sensor],
    };
    this.picture.replaceChildren(wiringPicture(circuit, words));
    this.list.replaceChildren(...linesOf(circuit, words).map((line) => element('li', {}, line)));
  }
}

function linesOf(circuit: Circuit, words: BoardWords): string[] {
  const { wiring } = circuit;
  const modules = modulesOf(circuit).map(
    ({ kind, name, wires }) => `${words[kind]} ${name}: ${describeWires(wires, words.to)}`,
  );
  const parts = groundedParts(wiring).map((part) => `${words.parts[part]} ${words.to} ${wiring[part].name}`);
  return parts.length > 0 ? [...modules, `${words.toGround} ${parts.join(', ')}`] : modules;
}

function arduboyPicture(words: BoardWords): SVGElement {
  const key = (cx: number, cy: number, kind = 'metal'): SVGElement => svg('circle', { class: kind, cx, cy, r: 10 });
  return svg(
    'svg',
    { viewBox: '0 0 360 290', role: 'img', 'aria-label': words.noWiring },
    svg('path', { class: 'cable', d: 'M180 250v14q0 14 14 14h100' }),
    svg('text', { x: 316, y: 278 }, 'USB'),
    svg('rect', { class: 'metal', x: 170, y: 232, width: 20, height: 22, rx: 3 }),
    svg('rect', { class: 'case', x: 105, y: 4, width: 150, height: 234, rx: 12 }),
    svg('rect', { class: 'face', x: 122, y: 34, width: 116, height: 62, rx: 3 }),
    svg('text', { class: 'module-name', x: 180, y: 65 }, 'ARDUBOY'),
    ...[key(146, 140, 'wanted'), key(146, 184), key(124, 162), key(168, 162), key(208, 170), key(234, 156)],
    svg('text', { class: 'on-metal', x: 146, y: 140 }, '▲'),
  );
}
