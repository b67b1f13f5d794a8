import { Screen } from '../../src/kit/screen.ts';
import { frameToText } from '../../src/runtime/frame.ts';

/** The top left corner of what some draw calls paint on a blank screen, as ASCII art. */
export function paint(draw: (screen: Screen) => void, width = 128, height = 64): string {
  const screen = new Screen(64);
  screen.begin(0, 8, 0, 128, false);
  draw(screen);
  return frameToText({
    kind: 'pixels',
    width: 128,
    height: 64,
    pixels: screen.raster.pixels,
    inverted: screen.inverted,
  })
    .split('\n')
    .slice(0, height)
    .map((row) => row.slice(0, width))
    .join('\n');
}

/** ASCII art without its indentation. */
export function art(text: string): string {
  return text.trim().replace(/^ +/gm, '');
}
