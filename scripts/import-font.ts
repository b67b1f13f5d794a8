// Writes src/kit/glyphs.ts from the misc-fixed 6x10 font. Needs Debian's xfonts-base and pcf2bdf.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';

const SOURCE = '/usr/share/fonts/X11/misc/6x10.pcf.gz';
const WANTED = /[ -~¡-¬®-žЀ-џҐґ–—‘’“”•…€№←-↓♥]/;
/** The font's dots are small crosses and its zero is a diamond, which read as other signs on an OLED. */
const REDRAWN: Record<string, string> = {
  '0': '0ehjlphe00',
  '.': '000000cc00',
  ',': '000000cc48',
  ':': '000cc0cc00',
  ';': '000cc0cc48',
};

const bdf = execFileSync('pcf2bdf', [SOURCE], { encoding: 'utf8' });
const glyphs: string[] = [];
for (const [, code, bitmap] of bdf.matchAll(/ENCODING (\d+).*?BITMAP\n(.*?)\nENDCHAR/gs)) {
  const character = String.fromCodePoint(Number(code));
  // The sixth column is the gap between letters, so a row is five bits: one digit in base 32.
  const rows = bitmap.split('\n').map((row) => (Number.parseInt(row, 16) >> 3).toString(32));
  if (WANTED.test(character))
    glyphs.push(`${character.replace(/[\\`$]/, '\\$&')}${REDRAWN[character] ?? rows.join('')}`);
}

writeFileSync(
  new URL('../src/kit/glyphs.ts', import.meta.url),
  `// The public-domain misc-fixed 6x10 font with five glyphs redrawn, written by scripts/import-font.ts.
// A line is a character, then its ten rows from the top, each five pixels as one digit in base 32.
export const GLYPHS = \`${glyphs.join('\n').replace('\\$', '$')}\`;
`,
);
