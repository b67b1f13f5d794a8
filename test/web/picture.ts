import type { Page } from 'playwright-core';

/** What the canvas really shows, a character a dot, as `frameToText` writes a frame. It runs in the page. */
export function pixelsOfCanvas(canvas) {
  const scale = canvas.width / 128;
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const dot = (x, y) => (data[(y * canvas.width + x) * scale * 4 + 1] > 128 ? '#' : '.');
  const line = (y) => Array.from({ length: 128 }, (_, x) => dot(x, y)).join('');
  return Array.from({ length: canvas.height / scale }, (_, y) => line(y)).join('\n');
}

export function shownPixels(page: Page) {
  return page.locator('canvas').evaluate(pixelsOfCanvas);
}
