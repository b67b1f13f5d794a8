// Checked runs: a game's own TypeScript, made to stop wherever a board could differ from the browser.
import { dirname, join, resolve } from '#path';
import { isOwnSource, KIT_INDEX, OWN_SOURCE, type Program } from '../program.ts';
import { type GrowingTable, instrument } from './instrument.ts';

export interface CheckedSources {
  /** The text to bundle in place of each file, by its absolute path. */
  readonly texts: ReadonlyMap<string, string>;
  /** The text of the module that those import as `oledcade:checks`. */
  readonly checksModule: string;
}

/** The rest of the package never runs inside a game. */
const PORTABLE = [dirname(KIT_INDEX), join(OWN_SOURCE, 'games')];

/** The package's own files are most of the work and stay the same from one save to the next, so they are done once. */
const ownTable: GrowingTable = { files: [], sites: [] };
const ownTexts = new Map<string, { readonly plain: string; readonly checked: string }>();

/** Instruments a program's files. Each game that those define is then checked while it runs. */
export function instrumentProgram({ checker, sources }: Program): CheckedSources {
  const texts = new Map<string, string>();
  for (const source of sources) {
    const path = resolve(source.fileName);
    if (!PORTABLE.some((folder) => path.startsWith(folder))) continue;
    const known = ownTexts.get(path);
    const checked = known?.plain === source.text ? known.checked : instrument(checker, source, ownTable);
    ownTexts.set(path, { plain: source.text, checked });
    texts.set(path, checked);
  }
  const table = { files: [...ownTable.files], sites: [...ownTable.sites] };
  for (const source of sources) {
    if (!isOwnSource(source.fileName)) texts.set(resolve(source.fileName), instrument(checker, source, table));
  }
  const checks = JSON.stringify(join(OWN_SOURCE, 'compiler', 'checked', 'checks.ts'));
  // A bundler and an engine both read a string far faster than a literal with thousands of lists.
  const tableText = `JSON.parse(${JSON.stringify(JSON.stringify(table))})`;
  return { texts, checksModule: `import { Checks } from ${checks};\nexport const checks = new Checks(${tableText});` };
}
