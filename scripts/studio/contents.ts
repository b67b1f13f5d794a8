// What the studio takes from the rest of the project: the template, the examples and the manual.
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { Marked } from 'marked';
import { PNG } from 'pngjs';
import { loadGame } from '../../src/authoring/load.ts';
import { PACKAGE_ROOT } from '../../src/compiler/package-root.ts';
import { pngModule } from '../../src/compiler/png-module.ts';
import { inLanguage } from '../../src/kit/words.ts';
import { isPixelLit, type PixelFrame } from '../../src/runtime/frame.ts';
import { NO_INPUT } from '../../src/runtime/input-frame.ts';
import { Session } from '../../src/runtime/session.ts';
import type { Example } from '../../src/web/studio/examples.ts';
import { withPicturesAsCode } from '../../src/web/studio/project/pictures.ts';
import { cleanText, type Files, isFileName, MAIN_FILE } from '../../src/web/studio/project/project.ts';
import type { GameBuild } from '../../src/web/studio/sandbox/protocol.ts';
import { Language } from '../../src/web/studio/tools/language.ts';
import { withoutOwnFolder } from './scripts.ts';

const STARTER_TITLE = { en: 'My game', ru: 'Моя игра' };
const EMPTY_TITLE = { en: 'Empty', ru: 'Пустая' };
/** The studio's games are all text, and it has an editor for sprites. */
const STARTER_HINT = [
  /^\/\/ A sprite can also come from a picture.*$/m,
  '// Press a little picture to draw on it. The game follows each change.',
] as const;
const KIT_FROM_A_GAME = "'../../kit/index.ts'";
const TICKS_BEFORE_PICTURE = 330;
const LIT = [96, 208, 255, 255];
const MANUAL_PAGES = ['kit', 'subset'];

function read(...path: string[]): string {
  return cleanText(readFileSync(join(PACKAGE_ROOT, ...path), 'utf8'));
}

export function template(): Files {
  return {
    'README.md': read('template/README.md'),
    '.gitignore': read('template/gitignore'),
    'tsconfig.json': read('template/tsconfig.json'),
  };
}

export async function examples(): Promise<Example[]> {
  const folders = readdirSync(join(PACKAGE_ROOT, 'examples'), { withFileTypes: true }).filter((each) =>
    each.isDirectory(),
  );
  const others = folders.map(({ name }) => exampleIn(`examples/${name}`, name));
  const [starter, empty, ...rest] = await Promise.all([
    exampleIn('template/src', 'starter'),
    exampleIn('scripts/studio/empty', 'empty'),
    exampleIn('src/games/hopper', 'hopper'),
    ...others,
  ]);
  const files = { ...starter.files, [MAIN_FILE]: starter.files[MAIN_FILE].replace(...STARTER_HINT) };
  return [{ ...starter, files, title: STARTER_TITLE }, { ...empty, title: EMPTY_TITLE }, ...rest];
}

async function exampleIn(folder: string, id: string): Promise<Example> {
  const paths = readdirSync(join(PACKAGE_ROOT, folder), { recursive: true, encoding: 'utf8' });
  const names = paths
    .map((path) => path.replaceAll(sep, '/'))
    .filter((name) => isFileName(name) && !name.endsWith('.test.ts'));
  const texts = Object.fromEntries(names.map((name) => [name, asAuthors(read(folder, name), id)]));
  const files = await withPicturesAsCode(texts, async (name) => pngModule(join(PACKAGE_ROOT, folder, name)));
  const definition = await loadGame(join(PACKAGE_ROOT, folder, MAIN_FILE));
  const session = new Session({ games: [{ definition }], seed: 1 });
  for (let tick = 0; tick < TICKS_BEFORE_PICTURE; tick++) session.tick(definition.bot ? session.botInput() : NO_INPUT);
  const title = { en: inLanguage(definition.title, 'en'), ru: inLanguage(definition.title, 'ru') };
  return { id, title, files, picture: pictureOf(session.draw() as PixelFrame) };
}

/** A built-in game imports the kit by its path, and a copy with its id would share its saves. */
function asAuthors(text: string, id: string): string {
  if (!text.includes(KIT_FROM_A_GAME)) return text;
  return text.replaceAll(KIT_FROM_A_GAME, "'oledcade'").replace(`id: '${id}'`, `id: 'my-${id}'`);
}

function pictureOf(frame: PixelFrame): string {
  const { width, height } = frame;
  const png = new PNG({ width, height });
  for (let index = 0; index < width * height; index++) {
    if (isPixelLit(frame, index % width, Math.floor(index / width))) png.data.set(LIT, index * 4);
  }
  return `data:image/png;base64,${PNG.sync.write(png).toString('base64')}`;
}

export function starterBuild({ files }: Example): GameBuild {
  const { build, problems } = new Language().build(files);
  if (!build) throw new Error(`The starter does not build in the studio: ${problems[0].problem}`);
  return JSON.parse(withoutOwnFolder(JSON.stringify(build)));
}

/** A link to any other page of the manual becomes its text. */
export function reference(): string {
  const contents: string[] = [];
  const pages = MANUAL_PAGES.map((page) => {
    const marked = new Marked({
      renderer: {
        heading({ text, depth, tokens }) {
          const slug = text
            .toLowerCase()
            .replace(/[^\w -]/g, '')
            .replaceAll(' ', '-');
          const id = depth === 1 ? page : `${page}-${slug}`;
          const html = this.parser.parseInline(tokens);
          if (depth === (page === MANUAL_PAGES[0] ? 2 : 1)) contents.push(`<a href="#${id}">${html}</a>`);
          return `<h${Math.max(depth, 2)} id="${id}">${html}</h${Math.max(depth, 2)}>`;
        },
        link({ href, tokens }) {
          const [file, part] = href.split('#');
          const target = file.replace(/\.md$/, '') || page;
          const html = this.parser.parseInline(tokens);
          return MANUAL_PAGES.includes(target) ? `<a href="#${part ? `${target}-${part}` : target}">${html}</a>` : html;
        },
      },
    });
    return marked.parse(read('docs', `${page}.md`), { async: false });
  });
  return `<nav>${contents.join('')}</nav>${pages.join('')}`;
}
