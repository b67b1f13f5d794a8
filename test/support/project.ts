// An author's files on disk.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>): void {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
}

/** A PNG file from rows in which `#` is white, `o` is black and `.` is transparent. */
export function pngOf(...rows: string[]): Buffer {
  const colors: Record<string, number[]> = { '#': [255, 255, 255, 255], o: [0, 0, 0, 255], '.': [255, 255, 255, 0] };
  const png = new PNG({ width: rows[0].length, height: rows.length });
  png.data = Buffer.from([...rows.join('')].flatMap((pixel) => colors[pixel]));
  return PNG.sync.write(png);
}
