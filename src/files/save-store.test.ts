import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../test/support/command.ts';
import { saveFields } from '../kit/save.ts';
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
