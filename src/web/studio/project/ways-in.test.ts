import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { deflate } from '../../../games/maze/formats/deflated-text.ts';
import { UserError } from '../../../runtime/errors.ts';
import { importProject } from './import.ts';
import { decodeGame, encodeGame, LONGEST_LINK } from './link.ts';
import { zipProject } from './zip.ts';

const GAME = { name: 'Игра', files: { 'game.ts': '// привет\n', 'art/ship.ts': 'export {};' } };

describe('a link', () => {
  it('of version 1 opens, also wrapped and with a full stop', async () => {
    const code =
      '1.eJyrVspLzE1VslK6MOPC5osNFzYo6SilZeakFitZVSulJ-am6pUUK1kp6esrXNh_seHCjgubLmy92BSTp6SjlFhUol-ckVkAUZFaUZBfVKJQXWutVFsLACVHI2o';
    expect(await decodeGame(`${code.slice(0, 30)}\n ${code.slice(30)}.`)).toEqual(GAME);
  });

  it('that is cut or mistyped never gives another game', async () => {
    const code = await encodeGame(GAME);
    const holds = async (at, put, isCut) => {
      const opened = await decodeGame(code.slice(0, at) + (isCut ? '' : put + code.slice(at + 1))).catch(
        (error) => error,
      );
      if (!(opened instanceof UserError)) expect(opened).toEqual(GAME);
    };
    await fc.assert(fc.asyncProperty(fc.nat(code.length), fc.string({ maxLength: 2 }), fc.boolean(), holds), {
      seed: 1,
    });
  });

  it('is refused past its limits, from a later version, and with a path that leads out', async () => {
    const codeOf = async (files) => `1.${await deflate(JSON.stringify({ name: '', files }))}`;
    const noise = randomBytes(LONGEST_LINK).toString('hex');
    await expect(encodeGame({ name: '', files: { 'game.ts': noise } })).rejects.toThrow(/at most 32,000 characters/);
    await expect(decodeGame(`1.${'A'.repeat(LONGEST_LINK)}`)).rejects.toThrow(/at most 32,000 characters/);
    await expect(decodeGame(await codeOf({ 'game.ts': ' '.repeat(9e6) }))).rejects.toThrow(/too large/);
    await expect(decodeGame(await codeOf({ 'game.ts': ' '.repeat(250_001) }))).rejects.toThrow(/250,000 characters/);
    await expect(decodeGame(await codeOf({ 'game.ts': '', '../a.ts': '' }))).rejects.toThrow(/cannot name a file/);
    await expect(decodeGame('2.abc')).rejects.toThrow(/version 2, from a newer/);
  });
});

describe('an import', () => {
  const given = (files) =>
    Object.entries(files).map(([path, content]) => {
      const bytes = typeof content === 'string' ? strToU8(content) : content;
      return { path, size: bytes.length, read: async () => bytes };
    });
  const imported = (files) => importProject(given(files), async () => '// a picture');
  const zip = zipProject({ ...GAME, name: 'Star' }, { 'README.md': '# My game' });

  it('gives back what was exported', async () => {
    expect(await imported({ 'star.zip': zip })).toEqual({ name: 'star', files: GAME.files, leftOut: [] });
  });

  it.each([
    ['with a mark and CRLF', Buffer.from('\ufeff// привет\r\n')],
    ['in UTF-16', Buffer.from('\ufeff// привет\r\n', 'utf16le')],
  ])('reads one file of any name, %s', async (_, bytes) => {
    expect(await imported({ 'Drift.TS': bytes })).toMatchObject({ name: 'Drift', files: { 'game.ts': '// привет\n' } });
  });

  it.each([
    ['tar', './', './игра/'],
    ['PowerShell', 'игра\\art\\', 'игра\\'],
  ])('reads a zip file as %s writes it', async (_, folderEntry, folder) => {
    const entries = { [folderEntry]: strToU8(''), [`${folder}game.ts`]: strToU8('// one') };
    expect(await imported({ 'a.zip': zipSync(entries) })).toEqual({
      name: 'игра',
      files: { 'game.ts': '// one' },
      leftOut: [],
    });
  });

  it('reads names in UTF-8 that a zip file does not mark, and leaves marked ones alone', async () => {
    const marked = Buffer.from(zipSync({ 'café/game.ts': strToU8(''), 'café/é.ts': strToU8('') }));
    const unmarked = Buffer.from(marked);
    for (const { index } of marked.toString('latin1').matchAll(/PK\cA\cB/g)) unmarked[index + 9] = 0;
    for (const bytes of [marked, unmarked])
      expect(await imported({ 'a.zip': bytes })).toMatchObject({ name: 'café', files: { 'é.ts': '' } });
  });

  it('takes the one source that is no test or declaration for the game', async () => {
    const { files, leftOut } = await imported({ 'drift.ts': '// one', 'drift.test.ts': '', 'png.d.ts': '' });
    expect([files['game.ts'], leftOut]).toEqual(['// one', ['drift.test.ts']]);
  });

  it("takes a folder's game, turns its pictures into code, and names what it leaves", async () => {
    const { files, leftOut } = await imported({
      'p/node_modules/x/game.ts': '',
      'p/package.json': '{}',
      'p/game.ts': "import A from './a.png';\n// import B from './b.png';",
      'p/._game.ts': '\0',
      'p/a.png': '',
      'p/b.png': '',
      'p/game.test.ts': '',
    });
    expect(files).toEqual({
      'game.ts': "import A from './a-png.ts';\n// import B from './b.png';",
      'a-png.ts': '// a picture',
    });
    expect(leftOut).toEqual(['b.png', 'game.test.ts']);
  });

  it('refuses what is too large without reading it, and what is not UTF-8', async () => {
    const unread = (path) => [{ path, size: 2 ** 26, read: () => expect.unreachable() }];
    await expect(importProject(unread('a.zip'))).rejects.toThrow(/at most 32 MB/);
    await expect(importProject(unread('game.ts'))).rejects.toThrow(/250,000 characters/);
    const withPicture = [...given({ 'game.ts': "import A from './a.png';" }), ...unread('a.png')];
    await expect(importProject(withPicture)).rejects.toThrow(/"a.png" is too large.*at most 4 MB/);
    await expect(imported({ 'a.zip': zipSync({ 'game.ts': new Uint8Array(2e6) }) })).rejects.toThrow(/250,000/);
    await expect(imported({ 'game.ts': Uint8Array.of(0xef, 0xf0, 0xe8) })).rejects.toThrow(/not UTF-8/);
  });

  it('of a damaged zip file gives a game or a reason', async () => {
    const holds = async (at, byte) => {
      await imported({ 'a.zip': zip.with(at, byte) }).catch((error) => expect(error).toBeInstanceOf(UserError));
    };
    await fc.assert(fc.asyncProperty(fc.nat(zip.length - 1), fc.nat(255), holds), { seed: 1, numRuns: 400 });
  });
});
