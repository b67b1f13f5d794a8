import { button, element } from '../dom.ts';
import type { Board } from './board.ts';
import type { Desk } from './desk.ts';
import { isMarker, TOOLS } from './drawing.ts';
import { letterOf } from './keys.ts';
import { svg } from './scene.ts';
import type { EditorWords } from './words.ts';

/** Outlines on a square of 20. */
const ICONS = {
  pen: 'M3 17l1-4L14 3l3 3L7 16zM12 5l3 3',
  line: 'M3 17L17 3',
  rectangle: 'M3 5h14v10H3z',
  eraser: 'M7 17l-4-4L12 4l6 6-7 7zM7 9l6 6M11 17h7',
  ball: 'M10 6a4 4 0 100 8 4 4 0 000-8',
  hole: 'M10 4a6 6 0 100 12 6 6 0 000-12',
  size: '',
  zoom: 'M9 3a6 6 0 100 12A6 6 0 009 3M13.5 13.5L18 18M6.5 9h5M9 6.5v5',
  undo: 'M7 4L3 8l4 4M3 8h9a4 4 0 010 8H9',
  redo: 'M13 4l4 4-4 4M17 8H8a4 4 0 000 8h3',
  play: 'M6 4l10 6-10 6z',
};

/** A button that cannot be used keeps its place in the tab order, so that the focus is not lost when it turns so. */
export function setUsable(control: HTMLElement, isUsable: boolean): void {
  control.setAttribute('aria-disabled', String(!isUsable));
}

export function toolbar(desk: Desk, board: Board, words: EditorWords, playTest: () => void): HTMLElement {
  const { work } = desk;
  const iconButton = (name: keyof typeof ICONS, keys: string, onClick: () => void): HTMLButtonElement => {
    const made = button('', onClick, { class: `tool-${name}`, title: `${words[name]} (${keys})` });
    const icon = svg('svg', { viewBox: '0 0 20 20', 'aria-hidden': 'true' }, svg('path', { d: ICONS[name] }));
    made.append(icon, element('span', {}, words[name]));
    return made;
  };
  const tools = TOOLS.map((tool) => iconButton(tool, letterOf(tool), () => desk.choose(tool)));
  const size = iconButton('size', 'S', () => desk.nextSize());
  const zoom = iconButton('zoom', 'Z', () => board.nextZoom());
  const undo = iconButton('undo', 'Ctrl+Z', () => desk.undo());
  const redo = iconButton('redo', 'Ctrl+Y', () => work.redo());
  const show = (): void => {
    for (const [index, tool] of TOOLS.entries()) tools[index].setAttribute('aria-pressed', String(tool === desk.tool));
    if (!desk.stroke) showSize(size, desk.brush.size, words);
    setUsable(size, !isMarker(desk.tool));
    setUsable(undo, work.canUndo);
    setUsable(redo, work.canRedo);
  };
  desk.onChange(show);
  show();
  const controls = [...tools, size, zoom, undo, redo, iconButton('play', 'T', playTest)];
  return element('div', { class: 'tools', role: 'group', 'aria-label': words.tools }, ...controls);
}

function showSize(control: HTMLElement, size: number, words: EditorWords): void {
  const side = size * 3;
  control.querySelector('path')?.setAttribute('d', `M${10 - side / 2} ${10 - side / 2}h${side}v${side}h${-side}z`);
  control.setAttribute('aria-label', `${words.size} ${size}`);
}
