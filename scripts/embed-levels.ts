// Copies the built-in .maze files into a module, because a game cannot read files. Run it after changing one.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const directory = new URL('../src/games/maze/levels/', import.meta.url);
const text = readdirSync(directory)
  .filter((name) => name.endsWith('.maze'))
  .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
  .map((name) => readFileSync(new URL(name, directory), 'utf8'))
  .join('\n');

writeFileSync(
  new URL('embedded.ts', directory),
  `// Made from the .maze files beside it by \`npx tsx scripts/embed-levels.ts\`. Edit those, not this.
export const BUILT_IN_TEXT = \`${text.replace(/[\\`$]/g, '\\$&')}\`;
`,
);
