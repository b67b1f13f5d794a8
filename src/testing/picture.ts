// Comparing the screen with ASCII art.

/** A part of the screen. It begins at the top left corner, and reaches the far edges, unless it says otherwise. */
export interface Area {
  readonly x?: number;
  readonly y?: number;
  readonly width?: number;
  readonly height?: number;
}

/** @internal */
export function crop(screen: string, { x = 0, y = 0, width, height }: Area): string {
  const rows = screen.split('\n');
  const right = width === undefined ? rows[0].length : x + width;
  const bottom = height === undefined ? rows.length : y + height;
  const isInside = x >= 0 && y >= 0 && x < right && y < bottom && right <= rows[0].length && bottom <= rows.length;
  if (!isInside || ![x, y, right, bottom].every(Number.isInteger)) {
    const screenSize = `${rows[0].length}x${rows.length}`;
    throw new RangeError(`${right - x}x${bottom - y} at (${x}, ${y}) is not a part of the ${screenSize} screen.`);
  }
  return rows
    .slice(y, bottom)
    .map((row) => row.slice(x, right))
    .join('\n');
}

/** @internal Says how the screen differs from the art, if it does. */
export function differenceFrom(screen: string, art: string, x: number, y: number): string | undefined {
  const wanted = readArt(art);
  const shown = crop(screen, { x, y, width: wanted[0].length, height: wanted.length }).split('\n');
  const wrong = wanted.map((row, index) =>
    [...row].findIndex((pixel, at) => pixel !== '?' && pixel !== shown[index][at]),
  );
  const firstRow = wrong.findIndex((column) => column >= 0);
  if (firstRow < 0) return undefined;
  const marked = (rows: string[]): string[] => rows.map((row, index) => `  ${row}${wrong[index] < 0 ? '' : '  <'}`);
  const place = `(${x + wrong[firstRow]}, ${y + firstRow})`;
  return [`the screen differs, first at ${place}.`, 'Expected:', ...marked(wanted), 'Shown:', ...marked(shown)].join(
    '\n',
  );
}

function readArt(art: string): string[] {
  const rows = art.split('\n').flatMap((line) => line.trim() || []);
  if (!/[#.]/.test(art)) throw new Error('This picture is empty, so it would match any screen.');
  rows.forEach((row, index) => {
    const stray = /[^#.?]/u.exec(row);
    if (stray)
      throw new Error(
        `Row ${index + 1} of this picture has "${stray[0]}". Use # for lit, . for dark and ? for either.`,
      );
    if (row.length !== rows[0].length) {
      throw new Error(`Row ${index + 1} of this picture is ${row.length} wide and row 1 is ${rows[0].length}.`);
    }
  });
  return rows;
}
