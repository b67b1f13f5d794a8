// The icons that the level editor and the studio share.

/** Outlines on a square of 20. */
export const SHARED_ICONS = {
  pen: 'M3 17l1-4L14 3l3 3L7 16zM12 5l3 3',
  line: 'M3 17L17 3',
  rectangle: 'M3 5h14v10H3z',
  eraser: 'M7 17l-4-4L12 4l6 6-7 7zM7 9l6 6M11 17h7',
  zoom: 'M9 3a6 6 0 100 12A6 6 0 009 3M13.5 13.5L18 18M6.5 9h5M9 6.5v5',
  undo: 'M7 4L3 8l4 4M3 8h9a4 4 0 010 8H9',
  redo: 'M13 4l4 4-4 4M17 8H8a4 4 0 000 8h3',
  play: 'M6 4l10 6-10 6z',
};

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string | number>> = {},
  ...children: (Element | string)[]
): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function icon(outline: string): SVGElement {
  return svg('svg', { viewBox: '0 0 20 20', 'aria-hidden': 'true' }, svg('path', { d: outline }));
}
