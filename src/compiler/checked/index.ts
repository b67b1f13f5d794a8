// Checked runs: a game's own TypeScript, made to stop wherever a board could differ from the browser.
import { dirname, join, resolve } from 'node:path';
import { KIT_INDEX, OWN_SOURCE, Program, type VirtualFiles } from '../program.ts';
import { instrument } from './instrument.ts';

export interface CheckedSources {
  /** The text to bundle in place of each file, by its absolute path. */
  readonly texts: ReadonlyMap<string, string>;
  /** The text of the module that those import as `oledcade:checks`. */
  readonly checksModule: string;
}

/** The rest of the package never runs inside a game. */
const PORTABLE = [dirname(KIT_INDEX), join(OWN_SOURCE, 'games'), join(OWN_SOURCE, 'levels')];

/** Instruments a module and all that it imports. Each game that those define is then checked while it runs. */
export function checkedSources(entry: string, files?: VirtualFiles): CheckedSources {
  const program = new Program(entry, files);
  const sources = program.sources.filter(({ fileName }) => {
    const file = resolve(fileName);
    return !file.startsWith(OWN_SOURCE) || PORTABLE.some((folder) => file.startsWith(folder));
  });
  const { texts, table } = instrument(program, sources);
  const checks = JSON.stringify(join(OWN_SOURCE, 'compiler', 'checked', 'checks.ts'));
  const checksModule = `import { Checks } from ${checks};\nexport const checks = new Checks(${JSON.stringify(table)});`;
  return { texts, checksModule };
}
