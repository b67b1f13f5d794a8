import { button, element, setUsable } from '../dom.ts';
import { icon, SHARED_ICONS } from '../icons.ts';
import type { Board } from './board.ts';
import type { Desk } from './desk.ts';
import { isMarker, TOOLS } from './drawing.ts';
import { letterOf } from './keys.ts';
import type { EditorWords } from './words.ts';

/** Outlines on a square of 20. */
const ICONS = {
  ...SHARED_ICONS,
  ball: 'M10 6a4 4 0 100 8 4 4 0 000-8',
  hole: 'M10 4a6 6 0 100 12 6 6 0 000-12',
  size: '',
};

export function toolbar(desk: Desk, board: Board, words: EditorWords, playTest: () => void): HTMLElement {
  const { work } = desk;
  const iconButton = (name: keyof typeof ICONS, keys: string, onClick: () => void): HTMLButtonElement => {
    const made = button('', onClick, { class: `tool-${name}`, title: `${words[name]} (${keys})` });
    made.append(icon(ICONS[name]), element('span', {}, words[name]));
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
