import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../test/support/command.ts';
import { saveFields } from '../kit/save.ts';
import { Session } from '../runtime/session.ts';
import { SaveStore } from './save-store.ts';

const game = { id: 'game', kind: 'text', save: saveFields({ best: { keep: 'highest', count: 60 } }) };

function open(folder = scratchFolder()) {
  const messages = [];
  return { folder, messages, store: new SaveStore(folder, (message) => messages.push(message)) };
}

it('loses no result when two processes save at once', async () => {
  const { folder, store } = open();
  const script = `
    import { SaveStore } from ${JSON.stringify(new URL('save-store.ts', import.meta.url))};
    const store = new SaveStore(process.argv[1], console.error);
    console.log('ready');
    process.stdin.on('data', () => {
      for (let slot = Number(process.argv[2]); slot < 60; slot += 2) {
        store.store(${JSON.stringify(game)}, { best: Array.from({ length: 60 }, (_, index) => (index === slot ? 7 : 0)) });
      }
    });`;
  const runs = ['0', '1'].map((first) =>
    promisify(execFile)(process.execPath, ['--import=tsx', '--input-type=module', '-e', script, folder, first]),
  );
  await Promise.all(runs.map(({ child }) => new Promise((ready) => child.stdout.once('data', ready))));
  for (const { child } of runs) child.stdin.end('go');
  await Promise.all(runs);
  expect(store.load(game)).toEqual({ best: Array(60).fill(7) });
  expect(readdirSync(folder)).toEqual(['game.json']);
});

const PURSE = saveFields({ best: { keep: 'highest' }, coins: { keep: 'latest', count: 2 } });

/** A `play` of its own, and a function that has its game put a number. */
function player(folder) {
  const { store } = open(folder);
  const definition = { id: 'purse', kind: 'text', save: PURSE, create: () => ({ update() {} }) };
  const games = [{ definition, save: store.load(definition) }];
  const session = new Session({ games }, (...change) => store.store(...change));
  return (...offer) => {
    session.context.save.put(...offer);
    session.tick();
    return store.load(definition);
  };
}

it("keeps a 'latest' number that another player wrote and this one did not", () => {
  const folder = scratchFolder();
  const [first, second] = [player(folder), player(folder)];
  first(PURSE.coins, 77);
  expect(second(PURSE.best, 120)).toEqual({ best: [120], coins: [77, 0] });
  expect(second(PURSE.coins, 5, 1).coins).toEqual([77, 5]);
  expect(second(PURSE.coins, 3).coins).toEqual([3, 5]);
  expect(first(PURSE.best, 130).coins).toEqual([3, 5]);
  expect(first(PURSE.coins, 0).coins).toEqual([0, 5]);
});

it("writes a 'latest' number with the next change, when it could not be written at once", () => {
  const folder = join(scratchFolder(), 'data');
  const put = player(folder);
  put(PURSE.coins, 1);
  const file = readFileSync(join(folder, 'purse.json'));
  rmSync(folder, { recursive: true });
  writeFileSync(folder, '');
  put(PURSE.coins, 2);
  rmSync(folder);
  mkdirSync(folder);
  writeFileSync(join(folder, 'purse.json'), file);
  expect(put(PURSE.best, 9).coins).toEqual([2, 0]);
});

it('sets each bad save aside under a name of its own', () => {
  const { folder, store, messages } = open();
  const texts = ['', '{"format":"oledcade-save","version":2}', ' '.repeat(70_000)];
  texts.forEach((text, index) => {
    writeFileSync(join(folder, 'game.json'), text);
    expect(store.load(game)).toEqual({});
    expect(readFileSync(join(folder, `game.json.damaged-${index + 1}`), 'utf8')).toBe(text);
  });
  expect(messages.join('\n')).toMatch(/empty.*\n.*newer.*\n.*64 KB/);
});

it('says so of a save that an editor left in UTF-16', () => {
  const { folder, store, messages } = open();
  writeFileSync(join(folder, 'game.json'), '\ufeff{"format":"oledcade-save","version":1,"fields":{}}', 'utf16le');
  store.load(game);
  expect(messages).toEqual([expect.stringMatching(/not UTF-8 text.* set aside/)]);
});

it('breaks a lock that a dead process left', () => {
  const { folder, store } = open();
  mkdirSync(join(folder, 'game.json.lock'));
  utimesSync(join(folder, 'game.json.lock'), 0, 0);
  store.store(game, { best: [3] });
  expect(store.load(game)).toEqual({ best: [3] });
});

it('reports a folder that it cannot write to, and does not throw', () => {
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, '');
  const { store, messages } = open(join(file, 'data'));
  store.store(game, { best: [3] });
  expect(store.load(game)).toEqual({});
  expect(messages).toEqual([expect.stringMatching(/^Results are not being saved: .*not a directory/)]);
});
