import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ChangeSet, Text } from '@codemirror/state';
import fc from 'fast-check';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { COURSES } from '../../../../games/hopper/levels.ts';
import * as kit from '../../../../kit/index.ts';
import { gameAfter, STEPS } from '../../guide/steps.ts';
import { gridOf, mirrored, resized } from '../grid.ts';
import { NOTE_TOOLS, NoteStroke } from '../note-stroke.ts';
import { transposed } from '../notes.ts';
import { freeName, insertLiteral, insertTile } from './insert.ts';
import { literalsIn } from './literals.ts';
import { Score } from './score.ts';
import { gridOfSprite, Sheet } from './sheet.ts';
import { Source } from './syntax.ts';
import { MAKERS } from './values.ts';

const IMPORT = "import { flipX, font, frames, level, sprite, tune } from 'oledcade';\n";
const SEEDED = { seed: 13, numRuns: 150 };
const TILES = "{ '#': { sprite: flipX(DOT) } }";

const found = (code, others = {}) => literalsIn({ 'game.ts': IMPORT + code, ...others });
const apply = (text, changes) =>
  ChangeSet.of(changes, text.length)
    .apply(Text.of(text.split('\n')))
    .toString();
const grid = (art) => art.split('/').map((row) => [...row]);
const artOf = (cells) => cells.map((row) => row.join('')).join('/');
const framesOf = (art) => art.split(' ').map((each) => ({ grid: grid(each) }));

/** The code after a change to its first literal that can be edited. */
function edited(code, change) {
  const { content } = found(code).find(({ isComputed }) => !isComputed);
  if (content instanceof Error) throw content;
  return apply(IMPORT + code, change(content)).slice(IMPORT.length);
}

/** What JavaScript and the kit make of the constant `A`. */
function run(code, given = {}) {
  const { outputText, diagnostics } = ts.transpileModule(code, {
    reportDiagnostics: true,
    compilerOptions: { module: ts.ModuleKind.CommonJS },
  });
  expect(
    diagnostics.map(({ messageText }) => messageText),
    code,
  ).toEqual([]);
  return new Function('require', 'exports', `${outputText}; return A;`)(() => ({ ...kit, ...given }), {});
}

function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /(?<!\.test)\.ts$/.test(name),
  );
  const read = (name) =>
    readFileSync(join(folder, name), 'utf8')
      .replaceAll('\r', '')
      .replace(/'[./]+kit\/index.ts'/g, "'oledcade'");
  return Object.fromEntries(names.map((name) => [name.replaceAll('\\', '/'), read(name)]));
}

describe('the games at hand', () => {
  const write = (content, isChanged) => {
    const turned = (cells) => (isChanged ? mirrored(cells) : cells);
    if (content instanceof Score)
      return content.write(content.notes.map((note) => transposed(note, Number(isChanged))));
    if (content instanceof Sheet)
      return content.write(content.frames.map((frame) => ({ ...frame, grid: turned(frame.grid) })));
    return content.write(turned(content.grid));
  };
  const folders = [
    'src/games/hopper',
    'src/games/snake',
    'src/games/maze',
    'examples',
    'template/src',
    'test/fixtures/natural',
  ];

  it.each([...folders.map((name) => [name, filesIn(name)]), ['the guide', { 'game.ts': gameAfter(STEPS.length) }]])(
    'have an editor for each literal in %s, which changes nothing else',
    (_, files) => {
      const literals = literalsIn(files);
      const calls = Object.values(files)
        .join()
        .match(/(?<![.^\w]|get |^ {2}(?=level))(sprite|frames|level|tune)\(/gm);
      expect(new Set(literals.map(({ use }) => use.call.source.name + use.call.node.from)).size).toBe(calls.length);
      for (const { content, source, from, to } of literals) {
        expect(content).not.toBeInstanceOf(Error);
        expect(write(content, false)).toEqual([]);
        for (const change of write(content, true))
          expect(change.from >= from && change.to <= to, source.name).toBe(true);
      }
    },
  );

  it("give Hopper's maps the tiles of another file", () => {
    const maps = literalsIn(filesIn('src/games/hopper')).filter(({ maker }) => maker === 'level');
    const pictures = maps.map(({ content }) => content.tiles.flatMap(({ picture }) => picture?.sprite ?? []));
    expect(pictures).toEqual(COURSES.map(({ level }) => level.tiles.pictures.filter(({ width }) => width > 0)));
    expect(maps[1].label).toBe('COURSES[1]');
  });

  it("offer the parts that Dino's poses are put together from", () => {
    const literals = literalsIn(filesIn('src/games/dino')).filter(({ isComputed }) => !isComputed);
    expect(literals.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['HEAD', 'BODY', 'CROUCH', 'BACK_LEG_DOWN']),
    );
  });
});

describe('finding', () => {
  const arts = (code, others = {}) =>
    found(code, others).map(({ content }) =>
      content instanceof Sheet ? content.frames.map((frame) => artOf(frame.grid)).join(' ') : content.message,
    );

  it.each([
    'import { sprite as s } from "oledcade"; s("#.")',
    'import * as kit from "oledcade"; kit.sprite("#.")',
    'import * as kit from "oledcade"; const { sprite: s } = kit; s("#.")',
    'const ART = "#." as const; sprite(/* it */ ART!)',
    'const ARTS = { a: { b: `#.` } } satisfies object; sprite(ARTS.a["b"])',
    'sprite(String.raw`#.`.trim())',
    'sprite("\\x23\\u002e")',
    '["#."].map(sprite)',
    '["#."].map((art) => flipX(sprite(art)))',
    'for (const { art } of [{ art: "#." }]) sprite(art)',
    'const ARTS = ["#."]; class G { start(n: number) { sprite(ARTS[n]); } }',
    'const make = (n: number, art: string) => sprite(art); const pass = function (art) { return make(1, art); }; pass("#.")',
    'class G { art = "#."; a = sprite(this.art); }',
    'class G { static ART = "#."; } sprite(G.ART)',
    'const SHEET = sprite("#."); frames(SHEET, 2, 1)',
    'function f() { const sprite = String; sprite("##"); } screen.sprite("##"); /* sprite("##") */ sprite("#.")',
    'sprite("#."); class { if (',
  ])('%s', (code) => expect(arts(code)).toEqual(['#.']));

  it.each([
    ['import { A } from "./a"', { 'a.ts': 'export const A = "#."' }],
    ['import A from "./x/a.js"', { 'x/a.ts': 'const B = "#."; export default B' }],
    [
      'import * as all from "./x"; const { A } = all',
      { 'x/index.ts': 'export * from "../a.ts"', 'a.ts': 'const B = "#."; export { B as A }' },
    ],
    ['import { A } from "./a.ts"', { 'a.ts': 'export { B as A } from "./b.ts"', 'b.ts': 'export const [B] = ["#."]' }],
  ])('%s', (code, others) => expect(arts(`${code}; sprite(A)`, others)).toEqual(['#.']));

  it.each([
    ['sprite("#".repeat(2))', 'worked out by code'],
    ['const A = B, B = A; sprite(A)', 'worked out by code'],
    ['function f(a) { return f(a); } sprite(f("#"))', 'worked out by code'],
    ['sprite(`#.', 'worked out by code'],
    ['sprite("#" + ".")', 'split into strings'],
    ['sprite("#x")', 'Row 1 of this sprite has "x"'],
    ['frames("##", Math.max(1))', 'A number'],
    ['level("##\\n#", {})', 'Row 2 of this level'],
    ['level("", {})', 'A level has 1 to'],
    ['tune("H4")', 'Note 1 of this tune'],
    ['tune([440, 300])', '1 to 255 ticks'],
  ])('says why %s has no editor', (code, reason) => expect(arts(code)).toEqual([expect.stringContaining(reason)]));

  it('marks a tile as stray only when the whole list is known', () => {
    const strays = (tiles) => found(`level('#x', ${tiles})`)[0].content.tiles.map(({ isStray }) => !!isStray);
    expect([strays("{ '#': {} }"), strays("{ ...more(), '#': {} }")]).toEqual([
      [false, true],
      [false, false],
    ]);
  });

  it("gives a font's glyphs their characters", () =>
    expect(found("font('ab', frames('# .#'))")[0].use.characters).toBe('ab'));

  it("takes a tune's bar from its first bar line", () => expect(found("tune('C4:2 - | D4')")[0].content.bar).toBe(3));

  it('ends on code that doubles its work at each line', () => {
    const lines = (line) => Array.from({ length: 60 }, (_, n) => line(n)).join('\n');
    const lists = `const L0 = ["#"];${lines((n) => `const L${n + 1} = [...L${n}, ...L${n}];`)}`;
    const calls = `const f0 = (a) => a;${lines((n) => `const f${n + 1} = (a) => [f${n}(a), f${n}(a)];`)}`;
    for (const code of [`${lists} L60.map(sprite);`, `${calls} f60("#");`])
      expect(arts(`sprite("#.");${code}`)[0]).toBe('#.');
  });

  it('takes code that is cut and spliced anywhere', () => {
    const whole = Object.values(filesIn('src/games/hopper'))
      .join('\n')
      .replace(/[#.]{12,}/g, '#.');
    const place = fc.nat(whole.length);
    const piece = fc.tuple(place, fc.nat(900)).map(([from, length]) => whole.slice(from, from + length));
    const sign = fc.constantFrom(
      'sprite(',
      'tune(',
      'level(',
      'frames(',
      '`',
      "'\\u{110000}'",
      '[',
      ')',
      '...',
      'import ',
      'export ',
      '=>',
    );
    const check = (pieces) => {
      for (const { content, from, to } of found(pieces.join(''))) expect(content && from <= to).toBe(true);
    };
    fc.assert(fc.property(fc.array(fc.oneof(piece, sign), { maxLength: 12 }), check), { ...SEEDED, numRuns: 400 });
  });
});

describe('writing back', () => {
  it.each([
    ['sprite(`\n\t\t..\n\n\t\t..\n\t`)', '#./../.#', 'sprite(`\n\t\t#.\n\n\t\t..\n\t\t.#\n\t`)'],
    ['sprite(`..`)', '#./.#', 'sprite(`#.\n  .#`)'],
    ['sprite("..\\n..")', '#/./#', 'sprite("#\\n.\\n#")'],
    [
      'sprite([\n  "..", // head\n  "..",\n].join("\\n"))',
      '#./../.#',
      'sprite([\n  "#.", // head\n  "..",\n  ".#",\n].join("\\n"))',
    ],
    ["sprite(\n  '..\\n' +\n  '..')", '#./../.#', "sprite(\n  '#.\\n' +\n  '..\\n' +\n  '.#')"],
    ['frames(`#.  ..`.trim())', '#. .. ##', 'frames(`#.  ..  ##`.trim())'],
    ['frames("#..#", 2, 1)', '#.. ..#', 'frames("#....#", 3, 1)'],
    ['frames(sprite("#."))', '#. .#', 'frames(sprite("#..#"), 2)'],
    ['frames("#.\\n.#", 1, 1)', '# # . . # .', 'frames("##\\n..\\n#.", 1, 1)'],
  ])('%j', (code, art, expected) => expect(edited(code, (sheet) => sheet.write(framesOf(art)))).toBe(expected));

  it('leaves alone a number that other code may share', () => {
    expect(() => edited('const W = 1; frames("#.", W)', (sheet) => sheet.write(framesOf('## ..')))).toThrow(
      'set elsewhere',
    );
    expect(() => edited('const B = 6; tune("C4", B)', (score) => score.writeBeat(7))).toThrow('set elsewhere');
  });

  const wrapped = (rows, quote) => rows.map((row) => quote + row.replace(/[\\'"`$]/g, '\\$&') + quote);
  const STYLES = [
    (rows) => wrapped([`\n\t${rows.join('\n\t')}\n`], '`')[0],
    (rows) => wrapped([rows.join('\n   ')], '`')[0],
    (rows) => JSON.stringify(rows.join('\n')),
    (rows) => `[${wrapped(rows, "'").join(', ')}].join('\\n')`,
    (rows) =>
      `[\n${wrapped(rows, '"')
        .map((row) => `    ${row}, // a row\n`)
        .join('')}].join("\\n")`,
    (rows) =>
      `(${wrapped(rows, "'")
        .map((row) => row.replace(/'$/, "\\n'"))
        .join('\n  + ')})`,
  ];
  const style = fc.constantFrom(...STYLES);
  const size = fc.integer({ min: 1, max: 4 });
  const grids = (cells) =>
    fc
      .tuple(size, size, size, fc.infiniteStream(fc.constantFrom(...cells)))
      .map(([count, width, height, stream]) =>
        Array.from({ length: count }, () => gridOf(width, height, () => stream.next().value)),
      );
  const rowsOf = (all, gap) => all[0].map((_, y) => all.map((each) => each[y].join('')).join(gap));

  it('gives the frames that were drawn, when the code is run', () => {
    const calls = fc.constantFrom(
      (write, all) => `frames(${write(rowsOf(all, '  '))})`,
      (write, all) => `frames(${write(rowsOf(all, ' '))}, ${all[0][0].length})`,
      (write, all) => `frames(sprite(${write(rowsOf([all.flat()], ''))}), ${all[0][0].length}, ${all[0].length},)`,
    );
    const check = (write, call, before, after) => {
      const code = edited(`const A = ${call(write, before)};`, (sheet) => {
        expect(sheet.frames.map((frame) => frame.grid)).toEqual(before);
        return sheet.write(after.map((each) => ({ grid: each })));
      });
      expect(run(IMPORT + code).map(gridOfSprite)).toEqual(after);
    };
    fc.assert(fc.property(style, calls, grids('#.o'), grids('#.o'), check), SEEDED);
  });

  it('gives the map that was drawn, whatever its characters', () => {
    const cells = grids([...'.#\\\'"`${я🌲']);
    const asLists = (rows) => `[\n${rows.map((row) => `  ${JSON.stringify([...row])},\n`).join('')}]`;
    const check = (write, [before], [after]) => {
      const code = edited(`const DOT = 0, A = level(${write(rowsOf([before], ''))}, ${TILES});`, (map) => {
        expect(map.grid).toEqual(before);
        return map.write(after);
      });
      const art = run(IMPORT + code, { level: (given) => given, flipX: String });
      expect(
        typeof art === 'string'
          ? art
              .trim()
              .split(/\s+/)
              .map((row) => [...row])
          : art,
      ).toEqual(after);
    };
    fc.assert(fc.property(fc.constantFrom(...STYLES, asLists), cells, cells, check), SEEDED);
  });

  it('refuses a map that is too large', () => {
    expect(() => edited(`level('#', ${TILES})`, (map) => map.write(resized(map.grid, 2001, 1)))).toThrow(
      '16000 pixels',
    );
  });

  const drawn = (score, tool, from, to, step = 1) => {
    const stroke = new NoteStroke(
      score.notes,
      { tool, step, beat: score.beat, beats: step },
      { column: from[0], row: from[1] },
    );
    stroke.moveTo({ column: to[0], row: to[1] });
    return stroke.notes;
  };
  const [C5, A4] = [59, 62];

  it.each([
    ["tune('c5 - | Bb4:2 ~')", 'note', [1, A4 - 1], [1, A4 - 1], "tune('c5 Bb4 | Bb4:2 ~')"],
    ["tune('C4, D4, E4')", 'note', [4, A4], [4, A4], "tune('C4, D4, E4, -, A4')"],
    ['tune(`C4 D4 |\n  E4 F4`)', 'note', [1, C5], [2, C5], 'tune(`C4 C5:2 |\n  F4`)'],
    ["tune('A4:2 C4')", 'note', [0, A4], [4, C5], "tune('-:2 C4 - C5:2')"],
    ["tune('C4 | A4 C4')", 'eraser', [1, A4], [1, A4], "tune('C4 | - C4')"],
    ["tune('')", 'slide', [0, A4], [0, A4], "tune('A4>A5')"],
    ['tune([441, 2], [0, 1])', 'note', [1, A4], [3, A4], 'tune([441, 4])'],
    [
      'const N = 9; tune(\n  [N, 1],\n  [N, 1],\n)',
      'note',
      [2, A4],
      [2, A4],
      'const N = 9; tune(\n  [N, 1],\n  [N, 1],\n  [440, 1],\n)',
    ],
    [
      'const N = [[9, 1]] as const; tune(...N)',
      'note',
      [1, A4],
      [1, A4],
      'const N = [[9, 1], [440, 1]] as const; tune(...N)',
    ],
  ])('%j', (code, tool, from, to, expected) =>
    expect(edited(code, (score) => score.write(drawn(score, tool, from, to)))).toBe(expected),
  );

  it('gives the tune that was drawn, when the code is run', () => {
    const words = fc.array(fc.constantFrom('A4', 'bb4:2', '-', '-:1.5', '~', '~C5>A4:3', 'C5:.5', '|', 'A4>C5'), {
      maxLength: 8,
    });
    const pairs = fc.array(fc.tuple(fc.constantFrom(0, 440, 450, 523), size), { maxLength: 5 });
    const calls = fc.oneof(
      fc.tuple(style, words).map(([write, all]) => `${write([all.slice(0, 4).join(' '), all.slice(4).join(' ')])}, 8`),
      pairs.map((all) => all.map((pair) => `${JSON.stringify(pair)},`).join('\n')),
    );
    const spot = fc.tuple(fc.nat(12), fc.integer({ min: C5, max: A4 }));
    const check = (given, tool, from, to, step) => {
      let expected: unknown;
      const code = edited(`const A = tune(${given});`, (score) => {
        const notes = score.hasNames ? drawn(score, tool, from, to, step) : drawn(score, 'note', from, to);
        expected = score.tuneOf(notes);
        return score.write(notes);
      });
      expect(run(IMPORT + code)).toEqual(expected);
    };
    fc.assert(fc.property(calls, fc.constantFrom(...NOTE_TOOLS), spot, spot, fc.constantFrom(1, 0.5), check), SEEDED);
  });
});

describe('inserting', () => {
  const FILES = [
    '',
    IMPORT,
    'import type { Screen } from "oledcade" // types\nif (1) {\n\tlet level\n}',
    "import {\n  defineGame,\n  sprite as picture,\n} from 'oledcade';\nconst level = 1, tune = 2;",
    "import * as kit from 'oledcade';",
  ];

  it.each(FILES.flatMap((text) => MAKERS.map((maker) => [maker, text])))('a %s into %j', (maker, text) => {
    const { changes, from } = insertLiteral(new Source('game.ts', text), maker, 'A', false);
    const code = apply(text, changes);
    const literal = literalsIn({ 'game.ts': code }).find((each) => each.from === from);
    expect([literal.name, literal.maker, literal.content instanceof Error]).toEqual(['A', maker, false]);
    expect(run(code)).toBeTypeOf('object');
  });

  it("keeps the file's quotes, semicolons and indentation", () => {
    const { changes } = insertLiteral(new Source('game.ts', FILES[2]), 'sprite', 'A', true, [grid('#/.')]);
    expect(apply(FILES[2], changes)).toContain(
      '// types\nimport { sprite } from "oledcade"\n\nexport const A = sprite(`\n\t#\n\t.`)\nif',
    );
  });

  it('adds a tile under the last one', () => {
    const code = 'level("#", {\n  "#": {}, // wall\n})';
    expect(edited(code, (map) => insertTile(map.legend, 'a', 2, 1).changes)).toBe(
      'level("#", {\n  "#": {}, // wall\n  \'a\': { sprite: sprite(`\n    ..`) },\n})',
    );
  });

  it.each([
    ['my ship', 'MY_SHIP'],
    ['hero', 'HERO_2'],
    ['8-ball!', '_8_BALL'],
    ['кот', 'КОТ'],
  ])('names %s %s', (typed, name) => expect(freeName(new Source('game.ts', 'const HERO = 1'), typed)).toBe(name));
});
