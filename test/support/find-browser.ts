import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path in the variable of the browser's name, such as CHROMIUM, or else the first of its commands on PATH. */
export function findBrowser(name: string, commands: readonly string[]): string {
  const variable = name.toUpperCase();
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = commands.flatMap((command) => folders.map((folder) => join(folder, command))).find(existsSync);
  const path = process.env[variable] ?? onPath;
  if (!path) throw new Error(`These tests need ${name} on PATH, or its path in the variable ${variable}.`);
  return path;
}
