// New sprites, maps, tunes and tiles, written as the file's author writes.
import { type Grid, gridOf } from '../grid.ts';
import { definedIn } from './names.ts';
import { KIT } from './reader.ts';
import { indentUnit } from './rows.ts';
import { decode } from './strings.ts';
import { type Change, childrenOf, itemsOf, type Node, type Place, type Source } from './syntax.ts';
import type { Maker } from './values.ts';

export interface Insertion {
  readonly changes: readonly Change[];
  /** Where the new literal begins once the changes are made. */
  readonly from: number;
}

/** Stands where the new literal begins, while its code is put together. */
const MARK = '\0';
const SIZE = 8;
const WALL = ['########', '#...#...', '#...#...', '########', '..#...#.', '..#...#.', '########', '........'];
const COIN = ['........', '..####..', '.##..##.', '.#.##.#.', '.#.##.#.', '.##..##.', '..####..', '........'];
const BLANK = gridOf(SIZE, SIZE, () => '.');

export function quoteIn({ text }: Source): string {
  return /\bfrom\s*(")|\bfrom\s*'/.exec(text)?.[1] ?? "'";
}

/** A name in capitals, made from what was typed, that the file does not use. */
export function freeName({ text }: Source, typed: string): string {
  const stem = typed
    .toUpperCase()
    .replace(/[^\p{L}\p{Nd}]+/gu, '_')
    .replace(/^_|_$/g, '')
    .replace(/^(?=\p{Nd}|$)/u, '_');
  const taken = new Set(text.match(/[\p{L}\p{Nd}_$]+/gu));
  let name = stem;
  for (let count = 2; taken.has(name) || name === 'JSON'; count++) name = `${stem}_${count}`;
  return name;
}

/** A constant under the imports. A sprite or frames are blank unless `grids` are given. */
export function insertLiteral(
  source: Source,
  maker: Maker,
  name: string,
  isExported: boolean,
  grids?: readonly Grid[],
): Insertion {
  const kit = new KitNames(source);
  const [unit, quote] = [indentUnit(source), quoteIn(source)];
  const declare = (left: string, value: string): string =>
    `${isExported ? 'export ' : ''}const ${left} = ${value}${kit.semicolon}`;
  const call = (rest: string): string => declare(name, `${kit.nameOf(maker)}(${MARK}${rest})`);
  const codeOf = (): string => {
    if (maker === 'tune') return call(`${quote}C4 E4 G4 C5:2${quote}, 8`);
    if (maker !== 'level')
      return call(artText(sideBySide(grids ?? (maker === 'frames' ? [BLANK, BLANK] : [BLANK])), unit));
    const tile = (key: string, art: string[], rest: string): string =>
      `${unit}${quote}${key}${quote}: { sprite: ${kit.nameOf('sprite')}(${artText(art, unit + unit)})${rest} },\n`;
    const tiles = freeName(source, `${name}_TILES`);
    const map = gridOf(16, 8, (_, y) => (y === 7 ? '#' : '.'));
    const legend = declare(tiles, `{\n${tile('#', WALL, ', solid: true')}${tile('$', COIN, '')}}`);
    return `${legend}\n${call(`${artText(sideBySide([map]), unit)}, ${tiles}`)}`;
  };
  const code = codeOf();
  const end = kit.end;
  return kit.withImports(end, end === 0 ? `${code}\n\n` : `\n\n${code}`);
}

/** One more tile at the end of a level's list, with a blank picture. */
export function insertTile({ source, node }: Place, key: string, width: number, height: number): Insertion {
  const kit = new KitNames(source);
  const last = itemsOf(node).at(-1);
  const gap = last ? source.gapBefore(last.from) : ' ';
  const rows = sideBySide([gridOf(width, height, () => '.')]);
  const art = artText(rows, source.indentAt(last?.from ?? node.from) + indentUnit(source));
  const quote = quoteIn(source);
  const entry = `${quote}${key}${quote}: { sprite: ${kit.nameOf('sprite')}(${MARK}${art}) }`;
  const comma = childrenOf(node).at(-2);
  if (comma?.name !== ',') return kit.withImports(last?.to ?? node.from + 1, `${last ? ',' : ''}${gap}${entry}`);
  // A comment on the last tile's line stays there.
  const comment = /^[ \t]*\/\/.*/.exec(source.text.slice(comma.to))?.[0] ?? '';
  return kit.withImports(comma.to + (gap === ' ' ? 0 : comment.length), `${gap}${entry},`);
}

function sideBySide(grids: readonly Grid[]): string[] {
  return grids[0].map((_, y) => grids.map((grid) => grid[y].join('')).join(' '));
}

function artText(rows: readonly string[], indent: string): string {
  return `\`${rows.map((row) => `\n${indent}${row}`).join('')}\``;
}

/** What a file calls the kit's functions, and the import of those that it lacks. */
class KitNames {
  readonly semicolon: string;
  /** Of the line on which the imports at the top of the file end. */
  readonly end: number;
  private readonly imports: readonly Node[];
  private readonly lacking = new Map<string, string>();

  constructor(private readonly source: Source) {
    const statements = childrenOf(source.top);
    const all = statements.filter(({ name }) => name === 'ImportDeclaration');
    const body = statements.find(({ name }) => name !== 'ImportDeclaration');
    const last = all.findLast(({ from }) => !body || from < body.from);
    this.imports = all.filter((node) => {
      const string = node.getChild('String');
      return string && decode(source, string).text === KIT && !node.getChild('type');
    });
    this.semicolon = all[0] && !source.textOf(all[0]).endsWith(';') ? '' : ';';
    this.end = last ? last.to + (/^[ \t]*\/\/.*/.exec(source.text.slice(last.to))?.[0].length ?? 0) : 0;
  }

  nameOf(maker: Maker): string {
    const { source } = this;
    for (const declaration of this.imports) {
      const whole = declaration.getChild('Star') && declaration.getChild('VariableDefinition');
      if (whole) return `${source.textOf(whole)}.${maker}`;
      const words = itemsOf(declaration.getChild('ImportGroup')).map((node) => source.textOf(node));
      const index = words.findIndex((word, at) => word === maker && !/^(as|type)$/.test(words[at - 1]));
      if (index >= 0) return words[index + 1] === 'as' ? words[index + 2] : maker;
    }
    const isTaken = definedIn(source.top).some((node) => source.textOf(node) === maker);
    const name = isTaken ? `make${maker[0].toUpperCase()}${maker.slice(1)}` : maker;
    this.lacking.set(maker, isTaken ? `${maker} as ${name}` : maker);
    return name;
  }

  withImports(at: number, marked: string): Insertion {
    const imports = this.importChanges();
    const shift = imports.filter(({ from }) => from <= at).reduce((sum, { insert }) => sum + insert.length, 0);
    const code = { from: at, to: at, insert: marked.replace(MARK, '') };
    return { changes: [...imports, code], from: at + shift + marked.indexOf(MARK) };
  }

  private importChanges(): Change[] {
    const { source, end } = this;
    const names = [...this.lacking.values()].sort();
    if (names.length === 0) return [];
    const [last] = this.imports.flatMap(
      (node) => node.getChild('ImportGroup')?.getChildren('VariableDefinition').slice(-1) ?? [],
    );
    if (last) {
      const gap = source.gapBefore(last.from);
      return [{ from: last.to, to: last.to, insert: names.map((name) => `,${gap}${name}`).join('') }];
    }
    const quote = quoteIn(source);
    const line = `import { ${names.join(', ')} } from ${quote}${KIT}${quote}${this.semicolon}`;
    return [{ from: end, to: end, insert: end === 0 ? `${line}\n\n` : `\n${line}` }];
  }
}
