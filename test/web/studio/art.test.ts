import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { PHONE, useBrowser } from '../../support/browser.ts';
import { board, drawInStarter, editor, openEditor, placeOf, stroke, use } from './drawing.ts';
import { addressOf, code, gameWith, LAPTOP, press, shown, status, WAIT, write } from './studio.ts';

const open = useBrowser();

/** The file as it is stored, which is what a reload or a crash leaves. */
function stored(page, file = 'game.ts') {
  return page.evaluate((name) => {
    const [key] = Object.keys(localStorage).filter((each) => each.startsWith('oledcade:studio:project:'));
    return key ? JSON.parse(localStorage.getItem(key)).files[name] : '';
  }, file);
}

const gameOf = (setUp, draw = '') =>
  gameWith({ setUp })
    .replace('defineGame, ', 'defineGame, frames, level, sprite, tune, ')
    .replace('screen.fillRect(0, 0, 3, 2);', draw);
const openWith = async (setUp, draw = '', options = LAPTOP) =>
  open(await addressOf('code', gameOf(setUp, draw)), options);
const has = async (page, text, file = undefined) => expect(await stored(page, file)).toContain(text);
const keys = async (page, ...names) => {
  for (const name of names) await page.keyboard.press(name);
};

async function setNumber(page, name, value) {
  await page.getByRole('spinbutton', { name, exact: true }).last().fill(String(value));
  await page.keyboard.press('Enter');
}

it("draws in the starter's sprite, and the game and a reload both have it", async () => {
  const page = await open('studio/', LAPTOP);
  await drawInStarter(page, [
    [7, 0],
    [8, 0],
  ]);
  await has(page, 'sprite(`\n  #......##......#\n  ##............##\n');
  await expect.poll(() => shown(page), WAIT).toContain('#......##......#');
  await page.reload();
  expect(await code(page).textContent(WAIT)).toContain('#......##......#');
});

it("lets the guide's student draw the ship and the rock, and takes a rock of their own for done", async () => {
  const page = await open('studio/#/guide', LAPTOP);
  await openEditor(page, 'Sprite SHIP');
  await stroke(page, [
    [0, 0],
    [6, 0],
  ]);
  await has(page, 'SHIP = sprite(`\n  #######\n');
  await press(page, 'Next');
  expect(await code(page).isVisible()).toBe(true);
  await press(page, 'Next');
  await press(page, 'Add it for me');
  await openEditor(page, 'Sprite ROCK');
  await stroke(page, [[0, 0]]);
  await has(page, 'ROCK = sprite(`\n  #######.\n');
  expect(await page.getByRole('button', { name: 'Add it for me' }).isVisible()).toBe(false);
});

describe('a sprite', () => {
  const BLANK = 'const A = sprite(`\n\t....\n\t....\n\t....`);';
  const is = (page, ...rows) => has(page, `sprite(\`\n\t${rows.join('\n\t')}\`);`);

  it('takes each stroke as one step of the Undo that typing has', async () => {
    const page = await openWith(BLANK);
    await openEditor(page, 'Sprite A');
    await use(page, 'Box');
    await stroke(page, [
      [0, 0],
      [1, 1],
      [3, 2],
    ]);
    await use(page, 'Fill');
    await use(page, 'Black');
    await stroke(page, [[1, 1]]);
    await is(page, '####', '#oo#', '####');
    await use(page, 'Pen');
    await stroke(
      page,
      [
        [0, 0],
        [2, 0],
      ],
      { button: 'right' },
    );
    await use(page, 'Swap left and right');
    await use(page, 'Shift down');
    await setNumber(page, 'Width', 5);
    await is(page, '####.', '#....', '#oo#.');
    await keys(page, 'ControlOrMeta+z', 'ControlOrMeta+z');
    await use(page, 'Undo');
    await is(page, '...#', '#oo#', '####');
    await use(page, 'Redo');
    await is(page, '#...', '#oo#', '####');
    await keys(page, 'Escape', ...Array(4).fill('ControlOrMeta+z'));
    await is(page, '....', '....', '....');
  });

  it('is not drawn on by a double click on its button', async () => {
    const page = await openWith(`${'\n'.repeat(10)}${BLANK}`);
    const { x, y } = await page.getByRole('button', { name: 'Edit: Sprite A' }).boundingBox(WAIT);
    const mouse = await page.context().newCDPSession(page);
    const timestamp = Date.now() / 1000;
    for (const clickCount of [1, 2]) {
      for (const type of ['mousePressed', 'mouseReleased'] as const)
        await mouse.send('Input.dispatchMouseEvent', {
          type,
          x: x + 20,
          y: y + 8,
          button: 'left',
          clickCount,
          timestamp,
        });
      await board(page).waitFor(WAIT);
    }
    expect(await page.evaluate(([x, y]) => document.elementFromPoint(x, y).tagName, [x + 20, y + 8])).toBe('CANVAS');
    expect(await stored(page)).toBe('');
  });

  it('makes way when Undo reaches what was typed before', async () => {
    const page = await openWith('');
    await write(page, gameOf(BLANK));
    await keys(page, 'ControlOrMeta+Home');
    await page.keyboard.insertText('// typed\n');
    await openEditor(page, 'Sprite A');
    await stroke(page, [[0, 0]]);
    await use(page, 'Undo');
    expect(await editor(page).count()).toBe(1);
    await use(page, 'Undo');
    expect(await code(page).isVisible()).toBe(true);
    expect(await stored(page)).toBe(gameOf(BLANK));
  });

  it('is opened, drawn and closed by the keyboard alone', async () => {
    const page = await openWith(BLANK);
    await code(page).focus(WAIT);
    await keys(page, 'ArrowDown', 'ArrowDown', 'ControlOrMeta+e', 'Space', 'ArrowDown');
    await page.keyboard.down('Space');
    await keys(page, 'End');
    await page.keyboard.up('Space');
    await keys(page, 'Delete', 'ArrowDown', 'l', 'Enter', 'Home', 'Escape');
    await is(page, '#...', '###.', '....');
    await keys(page, 'Enter', 'ArrowRight', 'Enter');
    expect(await editor(page).locator('[aria-live]').textContent()).toBe('1, 2: Lit');
    await keys(page, 'Escape');
    await is(page, '#...', '###.', '##..');
    expect(await page.evaluate(() => document.activeElement.className)).toContain('cm-content');
  });

  it('refuses a size that the kit would, and says why it cannot open art', async () => {
    const page = await openWith(`${BLANK}\nconst B = sprite('##\\n#');\nconst C = sprite('#'.repeat(3));`);
    await openEditor(page, 'Sprite A');
    await setNumber(page, 'Height', 1001);
    expect(await editor(page).getByRole('alert').textContent()).toContain('1 to 1000 high');
    expect(await page.getByRole('spinbutton', { name: 'Height' }).inputValue()).toBe('3');
    for (const [name, reason] of [
      ['B', 'Row 2 of this sprite is 1 wide'],
      ['C', 'worked out by code'],
    ]) {
      await use(page, 'Done');
      await openEditor(page, `Sprite ${name}`);
      expect(await editor(page).getByRole('alert').textContent()).toContain(reason);
    }
    expect(await stored(page)).toBe('');
  });

  it('follows a second tab, gives up a stroke that crosses its change, and closes when the art is gone', async () => {
    const page = await openWith(BLANK);
    await openEditor(page, 'Sprite A');
    await stroke(page, [[0, 0]]);
    const other = await page.context().newPage();
    await other.goto(page.url());
    const { x, y } = await placeOf(page, [3, 2]);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await write(other, gameOf("const Z = sprite('#');\nconst A = sprite(`\n\t##\n\t..`); // smaller"));
    await board(page).locator('[data-columns="2"]').waitFor(WAIT);
    await page.mouse.up();
    await stroke(page, [[1, 1]]);
    await has(page, "const Z = sprite('#');\nconst A = sprite(`\n\t##\n\t.#`); // smaller");
    await expect.poll(() => code(other).textContent(), WAIT).toContain('.#`');
    await write(other, gameOf("const Z = sprite('#');"));
    await page.getByText('The editor has closed').waitFor(WAIT);
    expect(await editor(page).count()).toBe(0);
  });
});

it('adds, copies, moves and deletes frames, with their names', async () => {
  const page = await openWith('const [UP, DOWN] = frames(`\n  #.  ..\n  ..  .#`);');
  await openEditor(page, 'Frames UP…');
  await use(page, 'Copy the frame');
  await stroke(page, [[1, 0]]);
  await use(page, 'Move the frame later');
  await use(page, 'Add a frame');
  await has(page, 'const [UP, DOWN, UP_2, FRAME] = frames(`\n  #.  ..  ##  ..\n  ..  .#  ..  ..`);');
  const picture = () =>
    board(page)
      .locator('canvas')
      .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const plain = await picture();
  await use(page, 'Show the frame before');
  expect(await picture()).not.toBe(plain);
  await use(page, 'Frame 1: UP');
  await use(page, 'Delete the frame');
  await has(page, 'const [DOWN, UP_2, FRAME] = frames(`\n  ..  ##  ..\n  .#  ..  ..`);');
  await use(page, 'Animate');
  const seen = new Set();
  const preview = () => page.locator('.art-preview canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await expect.poll(async () => seen.add(await preview()).size, WAIT).toBe(3);
});

it('paints the far end of a map of 4,096 pixels, and goes to a tile in another file and back', async () => {
  const tiles = `import { frames } from 'oledcade';
const [GRASS, BRICK] = frames(\`${'\n  ######## #.#.#.#.'.repeat(8)}\`);
export const TILES = {
  '#': { sprite: GRASS },
  B: { sprite: BRICK },
  w: {},
};`;
  const maps = `import { TILES } from './art.ts';\nconst MAPS = ['#', \`${'\n  ..'.repeat(4)}\`].map((art) => level(art, TILES));`;
  const page = await open(await addressOf('code', gameOf(maps), { 'art.ts': tiles }), LAPTOP);
  await press(page, 'Draw');
  await page.getByRole('dialog').getByRole('button', { name: 'MAPS[1]' }).click();
  await setNumber(page, 'Columns', 512);
  await use(page, 'Tile B');
  await use(page, 'Block');
  await board(page).press('End');
  await stroke(page, [
    [510, 1],
    [511, 2],
  ]);
  const rows = async () => (await stored(page)).match(/^ {2}\S{512}/gm).map((row) => row.slice(-3));
  expect(await rows()).toEqual(['...', '.BB', '.BB', '...']);

  await use(page, 'Draw this tile');
  expect(await editor(page).locator('.art-frames [aria-pressed=true]').textContent()).toBe('BRICK');
  await use(page, 'Back to the map');
  await use(page, 'New tile');
  await stroke(page, [[0, 0]]);
  await has(page, "  w: {},\n  'a': { sprite: sprite(`\n    #.......\n", 'art.ts');
  await use(page, 'Back to the map');
  await stroke(page, [[509, 0]]);
  expect((await rows())[0]).toBe('a..');
  await status(page, 'No problems');
});

describe('a tune', () => {
  const KEYS = { gutter: 40 };
  const [C5, A4, G4, E4] = [59, 62, 64, 67];

  it('has notes drawn, stretched, moved and erased, and keeps its bars', async () => {
    const page = await openWith('const T = tune("c5 - | G4 E4");');
    await openEditor(page, 'Tune T');
    await stroke(page, [[1, A4]], KEYS);
    await stroke(
      page,
      [
        [3, E4],
        [4, E4],
      ],
      KEYS,
    );
    await stroke(
      page,
      [
        [2, G4],
        [2, A4],
      ],
      KEYS,
    );
    await has(page, 'tune("c5 A4 | A4 E4:2")');
    await stroke(page, [[1, A4]], { ...KEYS, button: 'right' });
    await use(page, 'Slide');
    await stroke(
      page,
      [
        [6, E4],
        [7, C5],
      ],
      KEYS,
    );
    await editor(page).getByRole('switch', { name: 'Noise' }).click();
    await setNumber(page, 'Ticks a beat', 12);
    await has(page, 'tune("c5 - | A4 E4:2 - ~E4>C5:2", 12)');
    await status(page, 'No problems');
  });

  it('is played through the beeper, until it ends or is stopped', async () => {
    const before = () => {
      const { setValueAtTime } = AudioParam.prototype;
      globalThis.heard = [];
      AudioParam.prototype.setValueAtTime = function (hertz, time) {
        globalThis.heard.push(hertz);
        return setValueAtTime.call(this, hertz, time);
      };
    };
    const page = await openWith('const T = tune([880, 3], [1320, 4]);', '', { ...LAPTOP, before });
    const heard = () => page.evaluate(() => globalThis.heard);
    await openEditor(page, 'Tune T');
    await use(page, 'Play');
    await expect.poll(heard, WAIT).toEqual([880, 1320]);
    await use(page, 'Use note names');
    await has(page, "tune('A5:3 E6:4', 1)");
    await use(page, 'Loop');
    await use(page, 'Play');
    await expect.poll(async () => (await heard()).slice(2, 6), WAIT).toEqual([880, 1319, 880, 1319]);
    await use(page, 'Stop');
    await editor(page).getByRole('button', { name: 'Play' }).waitFor(WAIT);
  });
});

describe('something new', () => {
  it('of each kind goes into the code with its import, and Undo takes it out', async () => {
    const page = await open(await addressOf('code', gameWith()), LAPTOP);
    for (const kind of ['sprite', 'animation', 'map', 'tune']) {
      await press(page, kind === 'sprite' ? 'Draw' : 'Pictures and tunes');
      if (kind === 'sprite') await page.getByRole('dialog').getByRole('textbox').fill('my ship');
      await press(page, `New ${kind}`);
      await expect.poll(() => page.evaluate(() => document.activeElement.role), WAIT).toBe('application');
    }
    await has(page, "type Screen, sprite, frames, level, tune } from 'oledcade';\n\nconst THEME = tune(");
    await has(page, 'const MY_SHIP = sprite(`\n  ........\n');
    await status(page, 'No problems');
    await use(page, 'Undo');
    expect(await editor(page).count()).toBe(0);
    expect(await stored(page)).not.toContain('tune');
  });

  it('shows lines that use it, which work as they stand, until the game does use it', async () => {
    const page = await open(await addressOf('code', gameWith()), LAPTOP);
    const lines = { 'At the top:': '', 'In the class:': '', 'In update:': '', 'In draw:': '' };
    for (const kind of ['sprite', 'animation', 'map', 'tune']) {
      await press(page, 'Draw');
      await press(page, `New ${kind}`);
      await editor(page).locator('.usage').first().waitFor(WAIT);
      for (const text of await editor(page).locator('.usage').allTextContents()) {
        const [, place, line] = /^(.*?:) (.*)/.exec(text);
        lines[place] += `\n${line}`;
      }
      await use(page, 'Done');
    }
    const [top, fields, update, draw] = Object.values(lines);
    const game = (await stored(page))
      .replace('n = 1;', fields)
      .replace('Input): void {', `Input, context: Context): void {${update}`)
      .replace('screen.fillRect(0, 0, 3, 2);', draw);
    await write(page, `import type { Context } from 'oledcade';${top}\n${game}`);
    await expect.poll(async () => (await shown(page)).split('\n')[56], WAIT).toBe('#'.repeat(128));
    await page.keyboard.press('ControlOrMeta+Home');
    await openEditor(page, 'Tune THEME');
    expect(await editor(page).locator('.usage').count()).toBe(0);
  });

  async function choosePng(page, name, buffer) {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser', WAIT), press(page, 'Import a PNG')]);
    await chooser.setFiles({ name, mimeType: 'image/png', buffer });
  }

  /** B is black, W white and a space transparent. */
  function pngOf(...rows) {
    const png = new PNG({ width: rows[0].length, height: rows.length });
    png.data.set([...rows.join('')].flatMap((dot) => [...Array(3).fill(dot === 'W' ? 255 : 0), dot === ' ' ? 0 : 255]));
    return PNG.sync.write(png);
  }

  it('comes from a strip that is black on white, from a picture over a sprite, and not from a JPEG', async () => {
    const page = await openWith("const A = sprite('#');");
    await press(page, 'Draw');
    await choosePng(page, 'run cycle.png', pngOf('WWWWWW', 'WBWBBB', 'WWWWWW'));
    await page.getByText('This looks drawn in black').waitFor(WAIT);
    await setNumber(page, 'Frame width', 4);
    expect(await page.getByRole('button', { name: 'Add to the game' }).isDisabled()).toBe(true);
    await setNumber(page, 'Frame width', 3);
    await press(page, 'Add to the game');
    await has(page, 'const RUN_CYCLE = frames(`\n  ... ...\n  .#. ###\n  ... ...`);');

    await use(page, 'Done');
    await openEditor(page, 'Sprite A');
    await choosePng(page, 'eye.png', pngOf(' W ', 'WB ', '   '));
    await press(page, 'Replace the picture');
    await has(page, "const A = sprite('.#.\\n#o.\\n...');");
    const enlarged = ['W  W', ' WW ', ' WW ', 'W   '].flatMap((row) =>
      Array(200).fill(row.replace(/./g, (dot) => dot.repeat(200))),
    );
    await choosePng(page, 'large.png', pngOf(...enlarged));
    await page.getByText('One picture of 4×4').waitFor(WAIT);
    await setNumber(page, 'Times smaller than the file', 1);
    expect(await page.getByRole('dialog').getByRole('alert').textContent()).toContain('800x800');
    await setNumber(page, 'Times smaller than the file', 200);
    await press(page, 'Replace the picture');
    await has(page, "const A = sprite('#..#\\n.##.\\n.##.\\n#...');");
    await choosePng(page, 'photo.png', Buffer.from([0xff, 0xd8, 0xff, 0xe0, ...Array(40).fill(0)]));
    expect(await page.getByRole('dialog').getByRole('alert').textContent(WAIT)).toMatch(
      /^photo.png: This is not a PNG/,
    );
  });
});

it('on a phone, in Russian, draws with one finger and scrolls with two', async () => {
  const map = `const M = level(\`\n${`  ${'.'.repeat(64)}\n`.repeat(4)}\`, { x: { sprite: sprite('##\\n##') } });`;
  const page = await open(`${await addressOf('code', gameOf(map))}&lang=ru`, PHONE);
  await press(page, 'Код');
  await page.getByRole('button', { name: 'Изменить: Карта M' }).tap(WAIT);
  const touch = await page.context().newCDPSession(page);
  const drag = async (from, to) => {
    const [start, end] = await Promise.all(
      [from, to].map((spots) => Promise.all(spots.map((spot) => placeOf(page, spot)))),
    );
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: start });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: end });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  };
  await drag([[1, 1]], [[3, 1]]);
  await expect.poll(() => stored(page), WAIT).toContain('\n  .xxx....');
  await drag(
    [
      [9, 0],
      [9, 3],
    ],
    [
      [2, 0],
      [2, 3],
    ],
  );
  await expect.poll(() => board(page).evaluate((each) => each.scrollLeft), WAIT).toBeGreaterThan(100);
  expect(
    (await stored(page))
      .match(/[.x]{64}/g)
      .join('')
      .replaceAll('.', ''),
  ).toBe('xxx');
  expect(await editor(page).evaluate((panel) => [panel.scrollWidth, panel.offsetHeight])).toEqual([360, 640]);

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await use(page, 'Сдвинуть вниз');
  await editor(page)
    .getByText(/^Не сохранено/)
    .waitFor(WAIT);
});
