// The built `oledcade` command, as a user runs it. `npm test` builds it first.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const BIN = fileURLToPath(new URL('../../bin/oledcade.js', import.meta.url));

/** A folder that lasts for one test. Its name is awkward on purpose. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'oledcade игра '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the command in a folder, with its saves in `data` there. */
export function oledcade(folder: string, ...words: string[]) {
  const env = { ...process.env, OLEDCADE_DATA_DIR: join(folder, 'data') };
  return spawnSync(process.execPath, [BIN, ...words], { cwd: folder, env, encoding: 'utf8' });
}
